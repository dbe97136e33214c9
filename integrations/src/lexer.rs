//! The tokens, which borrow from the input.

use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'s> {
    Int(u64),
    Name(&'s str),
    Sign(char),
}

lexlane::lexer! {
    pub struct Lexer;
    type Token<'s> = Token<'s>;

    r"[0-9]+" => Token::Int(lex.text().parse()?),
    r"\p{XID_Start}\p{XID_Continue}*" => Token::Name(lex.text()),
    r"[+*(),]" => Token::Sign(lex.text().parse()?),
    r"\s+" => (),
}

/// The parsers show tokens in their errors.
impl Display for Token<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
            Self::Sign(sign) => sign.fmt(f),
        }
    }
}

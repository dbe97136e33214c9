//! What the macros write must compile here without a warning.

#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings, clippy::pedantic)]

#[derive(renamed::Lex)]
#[lexlane(crate = renamed, skip " +")]
pub enum Token<'s> {
    #[token("let")]
    Let,
    #[regex("[a-z]+")]
    Name(&'s str),
}

renamed::lexer! {
    pub struct Script { comments: usize = 0 }
    type Token<'s> = Token<'s>;
    exclusive Comment;

    "let" / r"\s" => Token::Let,
    r"(?<name>[a-z]+)'*" if name.len() < 9 => Token::Name(name),
    "(" => { self.comments += 1; lex.begin(Comment) }
    <Comment> ")" => lex.end(),
    <*> _ => (),
}

/// Runs both lexers, so that a build makes machine code of them.
#[must_use]
pub fn count(input: &str) -> usize {
    <Token<'_> as renamed::Lex<'_>>::lexer(input).count() + Script::new().tokens(input).count()
}

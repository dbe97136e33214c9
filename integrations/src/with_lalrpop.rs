//! lalrpop pulls `triples()` as it needs them. The grammar is `grammar.lalrpop`.

use lalrpop_util::ParseError;
use lexlane::{Error, Locator, TokenSource};

use crate::Expr;
use crate::lexer::Lexer;

lalrpop_util::lalrpop_mod!(grammar);

pub fn parse(input: &str) -> Result<Expr<'_>, Error> {
    let parsed = grammar::SumParser::new().parse(Lexer::new().tokens(input).triples());

    let mut locator = Locator::new(input);
    parsed.map_err(|error| match error {
        ParseError::User { error } => error,
        ParseError::UnrecognizedToken { token: (start, token, end), .. }
        | ParseError::ExtraToken { token: (start, token, end) } => {
            locator.error(start..end, format!("unexpected `{token}`"))
        }
        ParseError::UnrecognizedEof { location, .. } | ParseError::InvalidToken { location } => {
            locator.error(location..location, "unexpected end of input")
        }
    })
}

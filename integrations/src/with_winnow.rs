//! winnow reads the slice that `spanned_tokens()` gives, as a `TokenSlice`.

use lexlane::{Error, Locator, Span, TokenSource};
use winnow::combinator::{delimited, opt, separated, terminated};
use winnow::error::ContextError;
use winnow::stream::TokenSlice;
use winnow::token::any;
use winnow::{Parser, Result};

use crate::Expr;
use crate::lexer::{Lexer, Token};

type Input<'t, 's> = TokenSlice<'t, (Token<'s>, Span)>;

pub fn parse(input: &str) -> Result<Expr<'_>, Error> {
    let tokens = Lexer::new().tokens(input).spanned_tokens()?;
    let parsed = sum.parse(TokenSlice::new(&tokens));

    let mut locator = Locator::new(input);
    parsed.map_err(|error| match tokens.get(error.offset()) {
        Some((token, span)) => locator.error(span.clone(), format!("unexpected `{token}`")),
        None => locator.error(input.len()..input.len(), "unexpected end of input"),
    })
}

/// The next token's value, if `value` finds one in it.
fn token<'t, 's: 't, V>(
    value: impl Fn(Token<'s>) -> Option<V>,
) -> impl Parser<Input<'t, 's>, V, ContextError> {
    any.verify_map(move |(token, _): &(Token<'s>, Span)| value(*token))
}

fn sign<'t, 's: 't>(sign: char) -> impl Parser<Input<'t, 's>, (), ContextError> {
    token(move |token| (token == Token::Sign(sign)).then_some(()))
}

fn sum<'s>(input: &mut Input<'_, 's>) -> Result<Expr<'s>> {
    let mut left = product(input)?;
    while opt(sign('+')).parse_next(input)?.is_some() {
        left = left.sum(product(input)?);
    }
    Ok(left)
}

fn product<'s>(input: &mut Input<'_, 's>) -> Result<Expr<'s>> {
    let mut left = atom(input)?;
    while opt(sign('*')).parse_next(input)?.is_some() {
        left = left.product(atom(input)?);
    }
    Ok(left)
}

fn atom<'s>(input: &mut Input<'_, 's>) -> Result<Expr<'s>> {
    let value = |token| match token {
        Token::Int(number) => Some(Expr::Int(number)),
        Token::Name(name) => Some(Expr::Name(name)),
        Token::Sign(_) => None,
    };
    match opt(token(value)).parse_next(input)? {
        Some(Expr::Name(name)) if opt(sign('(')).parse_next(input)?.is_some() => {
            let arguments = terminated(separated(1.., sum, sign(',')), sign(')'));
            arguments.map(|all| Expr::Call(name, all)).parse_next(input)
        }
        Some(atom) => Ok(atom),
        None => delimited(sign('('), sum, sign(')')).parse_next(input),
    }
}

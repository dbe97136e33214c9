//! chumsky reads the slice that `spanned_tokens()` gives.

use chumsky::input::ValueInput;
use chumsky::prelude::*;
use lexlane::{Error, Locator, Span, TokenSource};

use crate::Expr;
use crate::lexer::{Lexer, Token};

pub fn parse(input: &str) -> Result<Expr<'_>, Error> {
    let tokens = Lexer::new().tokens(input).spanned_tokens()?;
    let parsed = sum().parse(tokens.split_token_span(input.len()..input.len())).into_result();

    parsed.map_err(|errors| Locator::new(input).error(errors[0].span().clone(), errors[0].reason()))
}

fn sum<'t, 's: 't, I>() -> impl Parser<'t, I, Expr<'s>, extra::Err<Rich<'t, Token<'s>, Span>>>
where
    I: ValueInput<'t, Token = Token<'s>, Span = Span>,
{
    let sign = |sign| just(Token::Sign(sign));
    recursive(|sum| {
        let int = select! { Token::Int(number) => Expr::Int(number) }.labelled("a number");
        let name = select! { Token::Name(name) => name }.labelled("a name");
        let arguments = sum.clone().separated_by(sign(',')).at_least(1).collect();
        let call = name.then(arguments.delimited_by(sign('('), sign(')')).or_not()).map(
            |(name, arguments)| arguments.map_or(Expr::Name(name), |all| Expr::Call(name, all)),
        );
        let atom = choice((int, call, sum.delimited_by(sign('('), sign(')'))));
        let product = atom.clone().foldl(sign('*').ignore_then(atom).repeated(), Expr::product);
        product.clone().foldl(sign('+').ignore_then(product).repeated(), Expr::sum)
    })
}

//! `#[derive(Lex)]`.

mod against_logos;
mod answers;
mod beyond_logos;
mod chunks;
mod conditions;
mod ends;
mod enums;
mod lexer;

use lexlane::{Lex, Span};

/// The items of `input`, each with its span.
fn spanned<'s, T: Lex<'s, Extras: Default>>(
    input: &'s T::Source,
) -> Vec<(Result<T, T::Error>, Span)> {
    T::lexer(input).spanned().collect()
}

/// The items of `input`.
fn items<'s, T: Lex<'s, Extras: Default>>(input: &'s T::Source) -> Vec<Result<T, T::Error>> {
    T::lexer(input).collect()
}

/// The tokens of `input`, which has no errors.
fn tokens<'s, T: Lex<'s, Extras: Default>>(input: &'s T::Source) -> Vec<T> {
    T::lexer(input).map(Result::unwrap).collect()
}

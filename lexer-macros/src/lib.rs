//! The macros of lexlane. Depend on `lexlane`, which documents and re-exports them.
//!
//! A front end (`lexer`, `derive`) parses and checks its input into a grammar. `lexer_compiler`
//! turns that into tables, and the front end emits them beside the user's actions.

mod arms;
mod conditions;
mod derive;
mod draft;
mod emit;
mod lexer;
mod limits;
mod messages;
mod tools;
mod unfinished;
mod walk;

use proc_macro::TokenStream;

/// The body of `lexlane::lexer!`. Its input starts with the path of that crate.
#[doc(hidden)]
#[proc_macro]
pub fn lexer(input: TokenStream) -> TokenStream {
    lexer::expand(input.into()).into()
}

/// The body of `lexlane::rules!`. Its input starts with the path of that crate.
#[doc(hidden)]
#[proc_macro]
pub fn rules(input: TokenStream) -> TokenStream {
    lexer::expand_set(input.into()).into()
}

/// The manual's page `docs/derive.md` lists all attributes.
#[proc_macro_derive(Lex, attributes(lexlane, token, regex))]
pub fn derive_lex(input: TokenStream) -> TokenStream {
    derive::expand(input.into()).into()
}

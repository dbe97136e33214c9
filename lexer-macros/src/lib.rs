//! The macros of lexlane. Depend on `lexlane`, which documents and re-exports them.
//!
//! A front end (`lexer`, `derive`) parses and checks its input into a grammar. `lexer_compiler`
//! turns that into tables, and the front end emits them beside the user's actions.

mod appends;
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

// A crate of macros exports nothing else, so the fuzzers build these files as a plain library.
#[cfg(feature = "library")]
extern crate proc_macro;
#[cfg(feature = "library")]
pub use {derive::expand as expand_derive, lexer::expand as expand_lexer};

use proc_macro::TokenStream;

/// The body of `lexlane::lexer!`. Its input starts with the path of that crate.
#[doc(hidden)]
#[cfg_attr(not(feature = "library"), proc_macro)]
pub fn lexer(input: TokenStream) -> TokenStream {
    lexer::expand(input.into()).into()
}

/// The body of `lexlane::rules!`. Its input starts with the path of that crate.
#[doc(hidden)]
#[cfg_attr(not(feature = "library"), proc_macro)]
pub fn rules(input: TokenStream) -> TokenStream {
    lexer::expand_set(input.into()).into()
}

/// The manual's page `docs/derive.md` lists all attributes.
#[cfg_attr(not(feature = "library"), proc_macro_derive(Lex, attributes(lexlane, token, regex)))]
pub fn derive_lex(input: TokenStream) -> TokenStream {
    derive::expand(input.into()).into()
}

#[cfg(test)]
mod tests {
    use lexlane_naive::{draw, source};

    #[test]
    fn the_same_grammar_expands_to_the_same_code() {
        for seed in source::LEXERS {
            let block = format!("lexlane {}", source::block(&draw::spec(seed)));
            let expand = || crate::lexer::expand(block.parse().unwrap()).to_string();
            let code = expand();
            assert!(code == expand() && !code.contains("compile_error"), "{block}");
        }
    }
}

//! The front end of `lexer!`: `parse` reads the `syntax`, `check` makes a grammar of it, and `emit`
//! writes the struct, its `api` and each `action`.

mod action;
mod api;
mod check;
mod convert;
mod definitions;
mod emit;
mod options;
mod parse;
mod syntax;
mod types;
mod usage;

pub use check::conditions;
pub use options::max_states;
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};

use crate::messages::Messages;

pub fn expand(input: TokenStream) -> TokenStream {
    let mut messages = Messages::default();
    let lexer = (|input: ParseStream<'_>| parse::lexer(input, &mut messages)).parse2(input);
    let code = messages.note(lexer).map(|lexer| {
        let mut checked = check::check(&lexer, &mut messages);
        let spans = &checked.spans;
        let words = crate::emit::tables(
            &mut checked.grammar,
            &mut messages,
            |rule| spans[rule.index()],
            |_, _, _| (),
        );
        emit::lexer(&lexer, &checked, &words)
    });
    let messages = messages.into_tokens();
    quote!(#messages #code)
}

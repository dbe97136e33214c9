//! The front end of `lexer!`: `parse` reads the `syntax`, `check` makes a grammar of it, and `emit`
//! writes the struct, its `api` and each `action`.

mod action;
mod allow;
mod api;
mod check;
mod convert;
mod definitions;
mod emit;
mod options;
mod parse;
mod recover;
mod stateless;
mod syntax;
mod types;
mod usage;

pub use check::conditions;
use lexer_compiler::lint::Subject;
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
        let (source, tools, mut graphs) = (&checked.source, checked.options.tools, Vec::new());
        let words = crate::emit::tables(
            &mut checked.grammar,
            &mut messages,
            source,
            |grammar, automata, messages| {
                let subject = Subject { grammar, automata, source };
                messages.review(subject);
                graphs = tools.draw(subject);
            },
        );
        emit::lexer(&lexer, &checked, &words, &graphs)
    });
    let messages = messages.into_tokens(|name| format!("`#[allow({name})]`"));
    // The code comes first for the sake of editors. See `unfinished`.
    quote!(#code #messages)
}

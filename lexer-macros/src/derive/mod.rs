//! The front end of `#[derive(Lex)]`: `parse` reads the `syntax`, `check` makes a grammar of it
//! with the help of `patterns`, `ties` ranks its rules, and `emit` implements the trait, and
//! `streams` the one for chunks.

mod callback;
mod check;
mod emit;
mod export;
mod generics;
mod names;
mod parse;
mod patterns;
mod source;
mod streams;
mod syntax;
mod ties;

use lexer_compiler::lint::Subject;
use proc_macro2::TokenStream;
use quote::quote;

use crate::messages::Messages;

pub fn expand(input: TokenStream) -> TokenStream {
    let mut messages = Messages::default();
    let item = messages.note(syn::parse2(input));
    let code = item.and_then(|item| parse::tokens(item, &mut messages)).map(|tokens| {
        let mut checked = check::check(&tokens, &mut messages);
        let (claims, source, mut graphs) = (&checked.claims, &checked.source, Vec::new());
        let words = crate::emit::tables(
            &mut checked.grammar,
            &mut messages,
            source,
            |grammar, automata, messages| {
                ties::settle(grammar, automata, claims, messages);
                let subject = Subject { grammar, automata, source };
                messages.review(subject);
                graphs = tokens.settings.tools.draw(subject);
                if let Some(place) = &tokens.settings.export_dir
                    && !messages.has_errors()
                {
                    export::export(place, &tokens.name, subject);
                }
            },
        );
        emit::tokens(&tokens, &checked, &words, &graphs, &mut messages)
    });
    let messages = messages.into_tokens(|name| {
        format!("`allow({name})` in the rule's attribute, or in `#[lexlane(..)]` on the enum")
    });
    // The code comes first for the sake of editors. See `unfinished`.
    quote!(#code #messages)
}

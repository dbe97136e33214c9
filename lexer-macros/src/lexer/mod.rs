//! The front end of `lexer!`: `parse` reads the `syntax`, `check` makes a grammar of it, and `emit`
//! writes the struct, its `api` and each `action`. `sets` is the front end of `rules!`.

mod action;
mod answers;
mod api;
mod attributes;
mod check;
mod construct;
mod constructor;
mod convert;
mod definitions;
mod dispatch;
mod emit;
mod items;
mod mistakes;
mod names;
mod options;
mod parse;
mod patterns;
mod recover;
mod rewind;
mod sets;
mod stateless;
mod syntax;
mod types;
mod usage;

use lexer_compiler::lint::Subject;
use proc_macro2::TokenStream;
use quote::quote;
pub use sets::expand as expand_set;
use syn::parse::{ParseStream, Parser};

use crate::messages::Messages;

pub fn expand(input: TokenStream) -> TokenStream {
    let (call, mut messages) = (answers::Call::new(input), Messages::default());
    let mut answers = call.answers();
    let parse =
        |input: ParseStream<'_>| parse::lexer(input, &call.root, &mut answers, &mut messages);
    let lexer = parse.parse2(call.body.clone());
    if let Some(question) = &answers.open {
        return call.ask("lexer", question);
    }
    let code = messages.note(lexer).flatten().map(|mut lexer| {
        mistakes::mend(&mut lexer, &mut messages);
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

//! The parts of an expansion that both front ends share: the tables and the enum of conditions.

use lexer_compiler::automaton::{self, Automata};
use lexer_compiler::grammar::{Condition, Grammar, Options};
use lexer_compiler::source::Source;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use syn::Visibility;

use crate::messages::Messages;

/// Builds the tables. `review` sees the automata first, and may change the rules' ranks. If the
/// grammar is too large, that is an error at a rule, and the tables are a stub.
pub fn tables(
    grammar: &mut Grammar,
    messages: &mut Messages,
    source: &Source,
    review: impl FnOnce(&mut Grammar, &Automata, &mut Messages),
) -> Vec<u16> {
    let words = automaton::explore(grammar).and_then(|automata| {
        review(grammar, &automata, messages);
        automaton::assemble(grammar, &automata)
    });
    words.unwrap_or_else(|error| {
        crate::limits::report(&error, source, messages);
        let stub = Grammar {
            options: Options::DEFAULT,
            conditions: vec![Condition::initial()],
            rules: Vec::new(),
        };
        automaton::compile(&stub).unwrap_or_default()
    })
}

/// The static `__GRAMMAR` and its parts, with `private` the path of the runtime's hidden module. One
/// byte string costs the compiler a tenth of what a list of numbers does.
pub fn grammar(
    private: &TokenStream,
    grammar: &Grammar,
    words: &[u16],
    limits: &[(Ident, syn::Expr)],
    is_enum: bool,
) -> TokenStream {
    let (mut bytes, mut i) = (vec![0; 2 * words.len()], 0);
    let slice = bytes.as_mut_slice();
    while i < words.len() {
        (slice[2 * i], slice[2 * i + 1]) = (words[i] as u8, (words[i] >> 8) as u8);
        i += 1;
    }
    let (len, bytes) = (words.len(), Literal::byte_string(&bytes));
    let names = grammar.conditions.iter().map(|condition| &condition.name);
    let limits = limits.iter().map(|(limit, value)| quote!(#limit: #value));
    quote! {
        static __WORDS: [u16; #len] = #private::words(#bytes);
        static __DEFERRED: #private::Deferred = #private::Deferred::new();
        static __GRAMMAR: #private::Grammar = #private::Grammar {
            tables: #private::Automaton::new(&__WORDS, &__DEFERRED),
            conditions: &[#(#names),*],
            limits: #private::Limits { #(#limits,)* ..#private::Limits::DEFAULT },
            is_enum: #is_enum,
        };
    }
}

/// The enum `name` of the conditions of `owner`.
pub fn conditions(
    private: &TokenStream,
    visibility: &Visibility,
    owner: &Ident,
    name: &Ident,
    variants: &[Ident],
) -> TokenStream {
    let doc = format!("The conditions of `{owner}`.");
    let names: Vec<_> = variants.iter().map(Ident::to_string).collect();
    let docs = names.iter().map(|name| format!("The condition `{name}`."));
    quote! {
        #[doc = #doc]
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash, ::core::fmt::Debug)]
        #[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms, clippy::enum_variant_names)]
        #visibility enum #name { #(#[doc = #docs] #variants,)* }

        impl #private::Condition for #name {
            const ALL: &'static [Self] = &[#(Self::#variants),*];
            #[inline]
            fn index(self) -> u16 { self as u16 }
        }
    }
}

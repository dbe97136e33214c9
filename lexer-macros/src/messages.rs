//! Collects what the user must be told, so that one expansion reports every mistake.

use std::fmt::Display;

use lexer_compiler::lint::{self, Subject};
use lexer_compiler::order::sort;
use lexer_compiler::source::Place;
use lexer_compiler::warning::Lint;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;

#[derive(Default)]
pub struct Messages {
    errors: Vec<syn::Error>,
    warnings: Vec<(Lint, Span, String)>,
    /// Whether a mistake has been reported by another expansion.
    follows_error: bool,
    /// The span of each `Place` that the compiler was given.
    spans: Vec<Span>,
}

impl Messages {
    pub fn error(&mut self, span: Span, text: impl Display) {
        self.push(syn::Error::new(span, text));
    }

    pub fn push(&mut self, error: syn::Error) {
        self.errors.push(error);
    }

    /// The value, or `None` with the error noted.
    pub fn note<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// The number of errors so far.
    pub fn count(&self) -> usize {
        self.errors.len()
    }

    /// Drops the errors after the first `count`, which another expansion has reported.
    pub fn withdraw_since(&mut self, count: usize) {
        self.follows_error |= self.errors.len() > count;
        self.errors.truncate(count);
    }

    pub fn has_errors(&self) -> bool {
        self.follows_error || !self.errors.is_empty()
    }

    /// `text` says what is wrong, and on a second line what to do.
    pub fn warn(&mut self, lint: Lint, span: Span, text: impl Display) {
        self.warnings.push((lint, span, text.to_string()));
    }

    /// Describes `span` to the compiler.
    pub fn place(&mut self, span: Span) -> Place {
        self.spans.push(span);
        let id = self.spans.len() - 1;
        if !proc_macro::is_available() {
            return Place { id, ..Place::default() };
        }
        Place { file: span.unwrap().file(), line: span.unwrap().line() as u32, id }
    }

    /// The span that [`Messages::place`] made `place` of.
    pub fn span(&self, place: &Place) -> Span {
        self.spans[place.id]
    }

    /// Adds the compiler's warnings about a grammar.
    pub fn review(&mut self, subject: Subject<'_>) {
        // A rule with a mistake is missing from the grammar, which would mislead.
        if !self.has_errors() {
            for warning in lint::review(subject) {
                self.warn(warning.lint, self.span(&warning.place), warning.text);
            }
        }
    }

    /// The errors, or the warnings if there are none. `opt_out` spells how a name is allowed.
    pub fn into_tokens(mut self, opt_out: fn(&str) -> String) -> TokenStream {
        if self.has_errors() {
            sort_by_place(&mut self.errors, syn::Error::span);
            return self.errors.into_iter().map(syn::Error::into_compile_error).collect();
        }
        sort_by_place(&mut self.warnings, |warning| warning.1);
        let warning = |(lint, span, text): (Lint, _, _)| {
            let note = format!("{text}\nif this is intended, say so with {}", opt_out(lint.name()));
            warning(&Ident::new(lint.name(), span), &note)
        };
        self.warnings.into_iter().map(warning).collect()
    }
}

/// Stable Rust lets a macro warn only by using something deprecated.
fn warning(name: &Ident, note: &str) -> TokenStream {
    quote_spanned! {name.span()=>
        const _: () = {
            #[deprecated(note = #note)]
            macro_rules! #name { () => {} }
            #name!();
        };
    }
}

fn sort_by_place<T>(list: &mut [T], span_of: fn(&T) -> Span) {
    sort(list, |item| position(span_of(item)).1);
    sort(list, |item| position(span_of(item)).0);
}

/// The line and column of `span`. Outside the compiler there are none.
pub fn position(span: Span) -> (usize, usize) {
    let place = |span: proc_macro::Span| (span.line(), span.column());
    if proc_macro::is_available() { place(span.unwrap()) } else { (0, 0) }
}

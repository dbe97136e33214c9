//! Collects what the user must be told, so that one expansion reports every mistake.

use std::fmt::Display;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;

use crate::lint::Lint;
use crate::order::sort;

#[derive(Default)]
pub struct Messages {
    errors: Vec<syn::Error>,
    warnings: Vec<(Lint, Span, String)>,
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

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// `text` says what is wrong, and on a second line what to do.
    pub fn warn(&mut self, lint: Lint, span: Span, text: impl Display) {
        self.warnings.push((lint, span, text.to_string()));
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
    sort(list, |item| place(span_of(item)).1);
    sort(list, |item| place(span_of(item)).0);
}

/// The line and column of `span`. Outside the compiler there are none.
pub fn place(span: Span) -> (usize, usize) {
    let place = |span: proc_macro::Span| (span.line(), span.column());
    if proc_macro::is_available() { place(span.unwrap()) } else { (0, 0) }
}

/// Code points or bytes as a Rust literal, which is short and has no control characters.
pub fn quoted(symbols: &[u32], is_text: bool) -> String {
    const LONGEST: usize = 60;
    let (shown, rest) = symbols.split_at(symbols.len().min(LONGEST));
    let literal = if is_text {
        format!("{:?}", shown.iter().copied().filter_map(char::from_u32).collect::<String>())
    } else {
        let bytes: Vec<_> = shown.iter().map(|&byte| byte as u8).collect();
        format!("b\"{}\"", bytes.escape_ascii())
    };
    literal + if rest.is_empty() { "" } else { "..." }
}

/// `text` with escapes for its control characters, line ends too.
pub fn printable(text: &str) -> String {
    let show =
        |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(show).collect()
}

/// The one of `known` that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distances = known
        .into_iter()
        .map(|other| (distance(&name.to_lowercase(), &other.to_lowercase()), other));
    let is_near = |&(distance, other): &(usize, &str)| 2 * distance <= name.len().max(other.len());
    distances.filter(is_near).min_by_key(|&(distance, _)| distance).map(|(_, other)| other)
}

/// Says that there is no `what` called `name`, and suggests one of `known` or else `advice`.
pub fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    advice: &str,
) -> String {
    match nearest(name, known) {
        Some(other) => format!("there is no {what} `{name}`; did you mean `{other}`?"),
        None => format!("there is no {what} `{name}`; {advice}"),
    }
}

/// Levenshtein's.
fn distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.chars().count()).collect();
    for (i, x) in a.chars().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, y) in b.chars().enumerate() {
            let best = (diagonal + usize::from(x != y)).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    row[row.len() - 1]
}

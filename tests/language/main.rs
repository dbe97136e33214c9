//! `lexer!`, as the manual describes it.

// What the macro writes must pass the strictest lints that its users turn on.
#![warn(clippy::pedantic, unused_lifetimes, unused_qualifications, trivial_casts)]

/// The items that a lexer makes of `input` as text, with errors in `<>`. They must be the same
/// in one pass and in chunks of every size.
macro_rules! items {
    ($lexer:expr, $input:expr) => {
        items!($lexer, $input, crate::show)
    };
    ($lexer:expr, $input:expr, $show:path) => {{
        let (input, mut whole) = ($input, Vec::new());
        items!(@take whole, $show, $lexer.tokens(input));
        let bytes: &[u8] = input.as_ref();
        for size in 1..=bytes.len() {
            let (mut lexer, mut pieces) = ($lexer, Vec::new());
            items!(@take pieces, $show, lexer.start(""));
            for chunk in bytes.chunks(size) {
                items!(@take pieces, $show, lexer.continue_(chunk));
            }
            items!(@take pieces, $show, lexer.finish());
            assert_eq!(pieces, whole, "in chunks of {size}");
        }
        whole.into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
    }};
    (@take $all:ident, $show:path, $run:expr) => {{
        let mut run = $run;
        // A run that a limit has ended refuses each further chunk.
        while let Some(text) = run.next().filter(|item| !crate::is_refusal(item)).map($show) {
            $all.push((text, run.span()));
        }
    }};
}

/// As `items!`, with each error as its kind and its span.
macro_rules! kinds {
    ($lexer:expr, $input:expr) => {
        items!($lexer, $input, crate::show_kind)
    };
}

fn is_refusal<T, E>(item: &Result<T, lexlane::Error<E>>) -> bool {
    let ended = |kind: &_| matches!(kind, lexlane::ErrorKind::Misuse(lexlane::Misuse::Ended));
    item.as_ref().is_err_and(|error| ended(error.kind()))
}

fn show_kind<T: std::fmt::Debug>(item: Result<T, lexlane::Error>) -> String {
    show(item.map_err(|error| format!("{:?} {:?}", error.kind(), error.span())))
}

fn show<T: std::fmt::Debug, E: std::fmt::Display>(item: Result<T, E>) -> String {
    item.map_or_else(|error| format!("<{error}>"), |token| format!("{token:?}").replace('"', ""))
}

/// The rules and spans of `text`, where `first` gives the rule and the length of the first token.
fn split(text: &str, first: fn(&str) -> (u8, usize)) -> Vec<(u8, std::ops::Range<usize>)> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let (rule, len) = first(&text[at..]);
        tokens.push((rule, at..at + len));
        at += len;
    }
    tokens
}

mod backing_up;
mod before;
mod cases;
mod configuration;
mod cursor;
mod declarations;
#[cfg(feature = "dynamic")]
mod dynamic;
mod first_lexer;
mod guards;
mod held_text;
mod indentation;
mod line_ends;
mod lines;
mod margins;
mod misuse;
mod openers;
mod overruns;
mod patterns;
mod places;
mod running;
mod sets;
mod sharing;
mod sources;
mod values;

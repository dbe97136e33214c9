//! `lexer!`, as the manual describes it.

// What the macro writes must pass the strictest lints that its users turn on.
#![warn(clippy::pedantic, unused_lifetimes, unused_qualifications, trivial_casts)]

/// The items that a lexer makes of `input` as text, with errors in `<>`. They must be the same
/// in one pass and in chunks of every size.
macro_rules! items {
    ($lexer:expr, $input:expr) => {{
        let (input, mut whole) = ($input, Vec::new());
        items!(@take whole, $lexer.tokens(input));
        let bytes: &[u8] = input.as_ref();
        for size in 1..=bytes.len() {
            let (mut lexer, mut pieces) = ($lexer, Vec::new());
            items!(@take pieces, lexer.start(""));
            for chunk in bytes.chunks(size) {
                items!(@take pieces, lexer.continue_(chunk));
            }
            items!(@take pieces, lexer.finish());
            assert_eq!(pieces, whole, "in chunks of {size}");
        }
        whole.into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
    }};
    (@take $all:ident, $run:expr) => {{
        let mut run = $run;
        while let Some(text) = run.next().map(crate::show) {
            $all.push((text, run.span()));
        }
    }};
}

fn show<T: std::fmt::Debug, E: std::fmt::Display>(item: Result<T, E>) -> String {
    item.map_or_else(|error| format!("<{error}>"), |token| format!("{token:?}").replace('"', ""))
}

mod cases;
mod configuration;
mod cursor;
mod declarations;
mod first_lexer;
mod indentation;
mod line_ends;
mod misuse;
mod patterns;
mod running;
mod sets;
mod sharing;
mod sources;
mod values;

//! Turns a C, Rust or JSON file into an HTML page, without losing a byte.
//!
//! `cargo run --example highlight [FILE] > page.html`

#[path = "../tokenize/c.rs"]
mod c;
#[path = "../tokenize/colour.rs"]
#[expect(dead_code, reason = "a page needs the colours, but not a terminal's codes for them")]
mod colour;
#[path = "../common/mod.rs"]
mod common;
mod html;
#[path = "../tokenize/json.rs"]
mod json;
#[path = "../tokenize/rust.rs"]
mod rust;

use std::io::Write;
use std::process::ExitCode;

use colour::Colour;
use common::{Outcome, Output};
use html::{Code, STYLE, Words};
use lexlane::TokenSource;

fn main() -> ExitCode {
    let sample = ("sample.c", include_str!("../tokenize/samples/sample.c"));
    common::run(&[sample], |path, text, out| {
        let title = path.to_string_lossy();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("c" | "h") => page(&title, text, c::Lexer::new().tokens(text), out),
            Some("rs") => page(&title, text, rust::Lexer::new().tokens(text), out),
            Some("json") => page(&title, text, json::Lexer::new().tokens(text), out),
            _ => Err("unknown kind of file; its name must end in .c, .h, .rs or .json".into()),
        }
    })
}

fn page(
    title: &str,
    text: &str,
    run: impl TokenSource<Token: Into<Colour>, Error = String>,
    out: &mut Output,
) -> Outcome {
    writeln!(out, "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{}</title>", Words(title))?;
    // A line break directly after `<pre>` would be dropped.
    write!(out, "<style>\n{STYLE}</style>\n<pre><code>")?;

    // All text comes from the input by its offsets, so what the lexer skips is written too.
    let mut written = 0;
    for item in run.triples() {
        let (span, colour, hint) = match item {
            Ok((start, token, end)) => (start..end, token.into(), String::new()),
            Err(error) => {
                let hint = format!(" title=\"{}\"", Words(&error.kind().to_string()));
                (error.span(), Colour::Red, hint)
            }
        };
        // An error can point back, to where something that is never closed began.
        if let Some(class) = class(colour).filter(|_| span.start >= written) {
            let (before, token) = (Code(&text[written..span.start]), Code(&text[span.clone()]));
            write!(out, "{before}<span class=\"{class}\"{hint}>{token}</span>")?;
            written = span.end;
        }
    }
    Ok(writeln!(out, "{}</code></pre>", Code(&text[written..]))?)
}

fn class(colour: Colour) -> Option<&'static str> {
    match colour {
        Colour::Plain => None,
        Colour::Grey => Some("comment"),
        Colour::Red => Some("error"),
        Colour::Green => Some("string"),
        Colour::Yellow => Some("special"),
        Colour::Magenta => Some("keyword"),
        Colour::Cyan => Some("number"),
    }
}

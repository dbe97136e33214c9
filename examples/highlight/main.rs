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

use std::process::ExitCode;

use colour::Colour;
use html::page;

fn main() -> ExitCode {
    let sample = ("sample.c", include_str!("../tokenize/samples/sample.c"));
    common::run(&[sample], |path, text, out| {
        let title = path.to_string_lossy();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("c" | "h") => page(&title, text, c::Lexer::new().tokens(text), class, out),
            Some("rs") => page(&title, text, rust::Lexer::new().tokens(text), class, out),
            Some("json") => page(&title, text, json::Lexer::new().tokens(text), class, out),
            _ => Err("unknown kind of file; its name must end in .c, .h, .rs or .json".into()),
        }
    })
}

fn class(token: impl Into<Colour>) -> Option<&'static str> {
    match token.into() {
        Colour::Plain => None,
        Colour::Grey => Some("comment"),
        Colour::Red => Some("error"),
        Colour::Green => Some("string"),
        Colour::Yellow => Some("special"),
        Colour::Magenta => Some("keyword"),
        Colour::Cyan => Some("number"),
    }
}

//! Counts lines and characters. A line break is both, so its rule rejects it after counting it.
//!
//! `cargo run --example count [FILE...]`

#[path = "../common/mod.rs"]
mod common;

use std::io::Write;
use std::process::ExitCode;

lexlane::lexer! {
    #[lexlane(first_match)]
    struct Count { lines: usize = 0, characters: usize = 0 }

    post -> (usize, usize) { (self.lines, self.characters) }

    // The last line counts even without a line break.
    '\n' | r".\z" => { self.lines += 1; reject!() }
    // A line break is one character, however it was saved.
    '\r' / '\n' => (),
    _ => self.characters += 1,
}

fn main() -> ExitCode {
    common::run(&[("sample", "één\ntwee\ndrie\n")], |_, text, out| {
        let (lines, characters) = Count::new().eval(text)?;
        Ok(writeln!(out, "{lines} lines, {characters} characters")?)
    })
}

//! Shows the tokens of Python files under the names and at the positions that Python's own
//! `tokenize` gives them, so columns count from 0. `scripts/compare-python` checks that.
//!
//! `cargo run --example python [FILE...]`

#[path = "../common/mod.rs"]
mod common;
mod lexer;

use std::io::Write;
use std::process::ExitCode;

use common::Escaped;
use lexer::{Python, Token};

const SAMPLE: &str = "def mean(values,
         start=0):  # brackets join lines
    return sum(values, start) / 1e0
";

fn main() -> ExitCode {
    common::run(&[("sample.py", SAMPLE)], |_, text, out| {
        let has_open_line = !text.rsplit(['\r', '\n']).next().unwrap_or_default().trim().is_empty();
        let mut run = Python::new().tokens(text);
        while let Some(token) = run.next().transpose()? {
            // Python puts an indent at the start of its line, and the last dedents below the text.
            let (line, column) = match token {
                Token::Indent => (run.line(), 0),
                Token::Dedent if run.span().end == text.len() => {
                    (run.line() + usize::from(has_open_line), 0)
                }
                _ => (run.line(), run.column() - 1),
            };
            let name = format!("{token:?}").to_uppercase();
            let gap = if run.slice().is_empty() { "" } else { " " };
            writeln!(out, "{name} {line}:{column}{gap}{}", Escaped(run.slice()))?;
        }
        Ok(())
    })
}

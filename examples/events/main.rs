//! Loads a game's event scripts with a parser written by hand, and lists what they do. A file whose
//! name ends in `.gz` is decompressed as it is read.
//!
//! `cargo run --example events [FILE...]`

#[path = "../common/mod.rs"]
mod common;
mod lexer;
mod parser;

use std::io::Write;
use std::process::ExitCode;

use common::{Escaped, Outcome, Output};
use flate2::read::MultiGzDecoder;
use lexer::Lexer;
use parser::{Operation, Step, parse};

fn main() -> ExitCode {
    common::stream(&[("gate.events", include_str!("gate.events"))], |path, input, out| {
        let events = if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz")) {
            parse(Lexer::new().read(MultiGzDecoder::new(input)))?
        } else {
            parse(Lexer::new().read(input))?
        };
        for event in events {
            writeln!(out, "on {}:", event.name)?;
            list(&event.steps, 2, out)?;
        }
        Ok(())
    })
}

fn list(steps: &[Step], indent: usize, out: &mut Output) -> Outcome {
    let show = |Operation { variable, sign, number }: &_| format!("{variable} {sign} {number}");
    for step in steps {
        write!(out, "{:indent$}", "")?;
        match step {
            Step::Say { speaker, words } => writeln!(out, "{speaker} says: {}", Escaped(words))?,
            Step::Wait(seconds) => writeln!(out, "wait for {seconds} s")?,
            Step::Set(operation) => writeln!(out, "set {}", show(operation))?,
            Step::If { test, then, otherwise } => {
                writeln!(out, "if {}:", show(test))?;
                list(then, indent + 2, out)?;
                if !otherwise.is_empty() {
                    writeln!(out, "{:indent$}otherwise:", "")?;
                    list(otherwise, indent + 2, out)?;
                }
            }
        }
    }
    Ok(())
}

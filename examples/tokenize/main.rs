//! Shows the tokens of C, Rust and JSON files, and how fast they were found.
//!
//! `cargo run --release --example tokenize [FILE...]`

mod c;
mod colour;
#[path = "../common/mod.rs"]
mod common;
mod json;
mod rust;

use std::fmt::Write as _;
use std::hint::black_box;
use std::io::Write as _;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use colour::{Colour, Palette};
use common::{Escaped, Outcome, Output};

const SAMPLES: [(&str, &str); 3] = [
    ("sample.c", include_str!("samples/sample.c")),
    ("sample.rs", include_str!("samples/sample.rs.txt")),
    ("sample.json", include_str!("samples/sample.json")),
];

fn main() -> ExitCode {
    common::run(&SAMPLES, tokenize)
}

fn tokenize(path: &Path, text: &str, out: &mut Output) -> Outcome {
    // The three runs have the same methods, but not the same type.
    macro_rules! show {
        ($lexer:expr) => {{
            let (mut listing, mut run) = (Listing::new(out), $lexer.tokens(text));
            while let Some(item) = run.next() {
                match item {
                    Ok(token) => listing.token((run.line(), run.column()), token, run.slice())?,
                    Err(error) => listing.error(error)?,
                }
            }
            listing.finish(path, text.len(), time(|| $lexer.tokens(text)))
        }};
    }
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("c" | "h") => show!(c::Lexer::new()),
        Some("rs") => show!(rust::Lexer::new()),
        Some("json") => show!(json::Lexer::new()),
        _ => Err("unknown kind of file; its name must end in .c, .h, .rs or .json".into()),
    }
}

/// The seconds that a run takes by itself. Printing its tokens takes many times as long.
fn time<I: Iterator>(run: impl Fn() -> I) -> f64 {
    let start = Instant::now();
    for item in run() {
        black_box(&item);
    }
    start.elapsed().as_secs_f64()
}

/// Prints the items of one file, and counts them.
struct Listing<'a> {
    out: &'a mut Output,
    palette: Palette,
    /// Reused, since a derived `Debug` cannot pad a name.
    name: String,
    tokens: usize,
    errors: usize,
    first_error: Option<lexlane::Error>,
}

impl<'a> Listing<'a> {
    fn new(out: &'a mut Output) -> Self {
        let (palette, name) = (Palette::of_stdout(), String::new());
        Self { out, palette, name, tokens: 0, errors: 0, first_error: None }
    }

    fn token(
        &mut self,
        place: (usize, usize),
        token: impl Into<Colour> + std::fmt::Debug,
        text: &str,
    ) -> Outcome {
        self.tokens += 1;
        self.name.clear();
        write!(self.name, "{token:?}")?;
        self.row(place, token.into(), text)
    }

    fn error(&mut self, error: lexlane::Error) -> Outcome {
        self.errors += 1;
        "Error".clone_into(&mut self.name);
        self.row((error.line(), error.column()), Colour::Red, &error.kind().to_string())?;
        self.first_error.get_or_insert(error);
        Ok(())
    }

    fn row(&mut self, (line, column): (usize, usize), colour: Colour, text: &str) -> Outcome {
        let (name, text, [on, off]) = (&self.name, Escaped(text), self.palette.codes(colour));
        Ok(writeln!(self.out, "{line:>6}:{column:<4} {name:<12} {on}{text}{off}")?)
    }

    /// Prints the totals, and fails with the first error, which may have scrolled out of sight.
    #[expect(clippy::cast_precision_loss, reason = "the speed is shown rounded")]
    fn finish(self, path: &Path, bytes: usize, seconds: f64) -> Outcome {
        let Self { tokens, errors, .. } = self;
        let speed = bytes as f64 / 1e6 / seconds.max(1e-9);
        let note = if cfg!(debug_assertions) { " (without --release)" } else { "" };
        writeln!(
            self.out,
            "{}: {tokens} tokens, {errors} errors, {bytes} bytes, {speed:.1} MB/s{note}",
            Escaped(&path.to_string_lossy()),
        )?;
        self.first_error.map_or(Ok(()), |error| Err(error.into()))
    }
}

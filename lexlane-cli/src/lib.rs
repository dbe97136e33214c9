//! The passes behind the command `lexlane`. This interface changes without notice.
//!
//! `read` parses a flex file to its `syntax`, and `translate` makes a [`lexer::Lexer`] of that, whose
//! patterns are spelled as `lexer!` wants them. `compile` gives those spellings to the grammar
//! compiler. Then `write` prints the Rust module, or [`run`] builds the lexer and matches an input.

#![forbid(unsafe_code)]

mod c;
mod compile;
mod definitions;
pub mod lexer;
mod read;
mod regex;
pub mod run;
mod syntax;
mod translate;
mod write;

pub use compile::{Compiled, Unknown, compile};
pub use write::write;

/// An error, a warning or a note about a line of the flex file.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub line: usize,
    pub text: String,
}

impl Message {
    fn new(line: usize, text: impl Into<String>) -> Self {
        Self { line, text: text.into() }
    }
}

/// Reads and translates the flex file that has the content `source`.
pub fn load(source: &[u8]) -> Result<lexer::Lexer, Message> {
    read::read(source).map(|file| translate::translate(&file))
}

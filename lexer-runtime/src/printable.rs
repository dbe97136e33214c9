//! Writes users' text so that it cannot steer a terminal, and measures it in columns.

use alloc::string::String;
use core::fmt::{self, Display, Formatter, Write};

use lexer_format::needs_escape;
use unicode_width::UnicodeWidthStr;

/// Displays text with escapes for the characters that a terminal would obey or hide.
pub(crate) struct Printable<'a>(pub &'a str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            if needs_escape(c) { c.escape_default().fmt(f) } else { f.write_char(c) }
        })
    }
}

/// The columns that `text` takes in a terminal.
pub(crate) fn width(text: &str) -> usize {
    text.width()
}

/// `text`, and spaces up to this many columns.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    String::from(text) + &" ".repeat(columns.saturating_sub(width(text)))
}

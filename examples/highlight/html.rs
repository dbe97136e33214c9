//! Writes text so that a browser shows it as text.

use std::fmt::{self, Display, Formatter, Write};

use crate::common::{Escaped, steers};

pub const STYLE: &str = "\
.comment { color: #666 }
.string { color: #171 }
.special { color: #950 }
.keyword { color: #808; font-weight: bold }
.number { color: #067 }
.error { color: #c00; text-decoration: underline wavy }
kbd { border: 1px solid; font-size: smaller }
";

/// A title or an attribute's value.
pub struct Words<'a>(pub &'a str);

impl Display for Words<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Escaped(self.0).to_string().chars().try_for_each(|c| write_char(c, f))
    }
}

/// Source text, of which every character can be read back from the page.
pub struct Code<'a>(pub &'a str);

impl Display for Code<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '\n' | '\t' => f.write_char(c),
            // A browser would drop a plain carriage return, and an editor a byte-order mark.
            '\r' | '\u{FEFF}' => write!(f, "&#{};", u32::from(c)),
            // HTML cannot hold some of these, and the others would hide or reorder the code.
            _ if steers(c) => write!(f, "<kbd>U+{:04X}</kbd>", u32::from(c)),
            _ => write_char(c, f),
        })
    }
}

fn write_char(c: char, f: &mut Formatter<'_>) -> fmt::Result {
    match c {
        '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
        _ => f.write_char(c),
    }
}

//! Writes a page of marked tokens, so that a browser shows all text as text.

use std::fmt::{self, Display, Formatter, Write as _};
use std::io::Write as _;

use lexlane::TokenSource;

use crate::common::{Escaped, Outcome, Output, steers};

const STYLE: &str = "\
.comment { color: #666 }
.string { color: #171 }
.special { color: #950 }
.keyword { color: #808; font-weight: bold }
.number { color: #067 }
.error { color: #c00; text-decoration: underline wavy }
kbd { border: 1px solid; font-size: smaller }
";

/// Writes the page for `text`, of which `run` has the tokens. A token without a `class` stays plain.
pub fn page<T>(
    title: &str,
    text: &str,
    run: impl TokenSource<Token = T, Error = String>,
    class: impl Fn(T) -> Option<&'static str>,
    out: &mut Output,
) -> Outcome {
    writeln!(out, "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{}</title>", Words(title))?;
    // A line break directly after `<pre>` would be dropped.
    write!(out, "<style>\n{STYLE}</style>\n<pre><code>")?;

    // All text comes from the input by its offsets, so what the lexer skips is written too.
    let mut written = 0;
    for item in run.triples() {
        let (span, class, hint) = match item {
            Ok((start, token, end)) => (start..end, class(token), String::new()),
            Err(error) => {
                let hint = format!(" title=\"{}\"", Words(&error.kind().to_string()));
                (error.span(), Some("error"), hint)
            }
        };
        // An error can point back, to where something that is never closed began.
        if let Some(class) = class.filter(|_| span.start >= written) {
            let (before, token) = (Code(&text[written..span.start]), Code(&text[span.clone()]));
            write!(out, "{before}<span class=\"{class}\"{hint}>{token}</span>")?;
            written = span.end;
        }
    }
    Ok(writeln!(out, "{}</code></pre>", Code(&text[written..]))?)
}

/// A title or an attribute's value.
struct Words<'a>(&'a str);

impl Display for Words<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Escaped(self.0).to_string().chars().try_for_each(|c| write_char(c, f))
    }
}

/// Source text, of which every character can be read back from the page.
struct Code<'a>(&'a str);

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

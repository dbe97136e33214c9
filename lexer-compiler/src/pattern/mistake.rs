//! Says what is wrong with a regex, and what to write instead.

use std::ops::Range;

use regex_syntax::{Error, ast, hir};
use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// The most characters that are shown before a mistake, of it, and after it.
const SIGHT: usize = 40;

#[derive(Debug)]
pub struct Mistake {
    /// What is wrong, and perhaps on a second line what to do.
    pub text: String,
    /// The bytes of the regex that it is about.
    pub range: Range<usize>,
    pub lack: Option<Lack>,
}

/// What a regex asks for that each front end spells in its own way.
#[derive(Clone, Copy, Debug)]
pub enum Lack {
    Bytes,
    Context,
    NegativeContext,
}

impl Mistake {
    pub(super) fn too_large() -> Self {
        let text = "this regex takes too much work to compile\nuse fewer or smaller classes, above all where case is ignored";
        Self { text: text.into(), range: 0..0, lack: None }
    }

    pub(super) fn of(error: &Error, regex: &str) -> Self {
        let (cause, span) = match error {
            Error::Parse(error) => (error.kind().to_string(), *error.span()),
            Error::Translate(error) => (error.kind().to_string(), *error.span()),
            _ => return Self { text: error.to_string(), range: 0..0, lack: None },
        };
        let range = span.start.offset..span.end.offset;
        if let Error::Parse(error) = error
            && let Some(mistake) = Self::of_flex(error.kind(), regex, range.start)
        {
            return mistake;
        }
        let advice = match error {
            Error::Parse(error) => syntax_advice(error.kind(), &regex[range.start..]),
            Error::Translate(error) if *error.kind() == hir::ErrorKind::UnicodeNotAllowed => {
                Some("this pattern matches bytes; put `(?u:..)` around this part")
            }
            _ => None,
        };
        let advice = advice.map(|advice| format!("\n{advice}")).unwrap_or_default();
        let lack = match error {
            Error::Translate(error) if *error.kind() == hir::ErrorKind::InvalidUtf8 => {
                Some(Lack::Bytes)
            }
            _ if &regex[range.clone()] == "(?=" => Some(Lack::Context),
            _ if &regex[range.clone()] == "(?!" => Some(Lack::NegativeContext),
            _ => None,
        };
        Self { text: format!("this regex is not valid: {cause}{advice}"), range, lack }
    }

    /// The mistake at the offset `at`, if it comes from flex's syntax.
    fn of_flex(kind: &ast::ErrorKind, regex: &str, at: usize) -> Option<Self> {
        use ast::ErrorKind::*;
        let (before, rest) = regex.split_at(at);
        let (text, range) = match kind {
            UnsupportedBackreference => {
                let len = rest
                    .bytes()
                    .skip(1)
                    .take(3)
                    .take_while(|byte| matches!(byte, b'0'..=b'7'))
                    .count();
                let code = u8::from_str_radix(&rest[1..=len], 8).ok().filter(|_| len > 1)?;
                let bytes =
                    if code > 127 { ", which is a byte only in a lexer of bytes" } else { "" };
                (
                    format!("there are no octal escapes\nwrite `\\x{code:02X}`{bytes}"),
                    at..at + 1 + len,
                )
            }
            RepetitionCountDecimalEmpty
                if before.ends_with("]{") && (rest.starts_with("-}") || rest.starts_with("+}")) =>
            {
                let class = if rest.starts_with('-') { "[[a-z]--[aeiou]]" } else { "[[a-z][0-9]]" };
                (
                    format!(
                        "`{{{}` is an operator of flex\nwrite one class, as in `{class}`",
                        &rest[..2]
                    ),
                    at - 1..at + 2,
                )
            }
            GroupUnclosed | GroupUnopened | ClassUnclosed | RepetitionCountDecimalEmpty
                if before.trim_end_matches('{').ends_with('"')
                    && (rest.starts_with('"') || rest.get(1..2) == Some("\"")) =>
            {
                let start = before.rfind('"')?;
                ("unlike in flex, quotes do not make their content literal\ndrop them, and put `\\` before the character".into(), start..start + 3)
            }
            _ => return None,
        };
        Some(Self { text: format!("this regex is not valid: {text}"), range, lack: None })
    }

    /// The message, with the line of `regex` and a caret under the mistake. Stable Rust cannot
    /// point into a literal.
    pub fn show(&self, regex: &str, remedy: fn(Lack) -> &'static str) -> String {
        let start = regex.get(..self.range.start).map_or(0, str::len);
        let before = regex[..start].rsplit('\n').next().unwrap_or_default();
        let rest = regex[start..].lines().next().unwrap_or_default();
        let (marked, after) = rest.split_at_checked(self.range.len()).unwrap_or((rest, ""));
        let head = |text: &str| match text.char_indices().nth(SIGHT) {
            Some((cut, _)) => printable(&text[..cut]) + "...",
            None => printable(text),
        };
        let before = match before.char_indices().nth_back(SIGHT) {
            Some((cut, _)) => format!("...{}", printable(&before[cut..])),
            None => printable(before),
        };
        let (marked, after) = (head(marked), head(after));
        let (indent, carets) = (" ".repeat(before.width()), "^".repeat(marked.width().max(1)));
        let mut lines: Vec<_> =
            self.text.lines().chain(self.lack.map(remedy)).map(String::from).collect();
        lines.insert(1, format!("    {before}{marked}{after}\n    {indent}{carets}"));
        lines.join("\n")
    }
}

/// `rest` is the regex from the mistake on.
fn syntax_advice(kind: &ast::ErrorKind, rest: &str) -> Option<&'static str> {
    use ast::ErrorKind::*;
    Some(match kind {
        UnsupportedLookAround if rest.starts_with("(?<") => {
            r"`^` and `\b` see the character before; for more, let the token before switch to a condition"
        }
        UnsupportedBackreference if rest.starts_with(r"\0") => r"write the character NUL as `\x00`",
        UnsupportedBackreference => {
            "match both parts, and compare them in a guard or in the action"
        }
        RepetitionMissing | GroupUnclosed | GroupUnopened | ClassUnclosed => {
            r"if the character itself is meant, put `\` before it"
        }
        RepetitionCountDecimalEmpty | RepetitionCountUnclosed => {
            r"a count is `{2}`, `{2,}` or `{0,2}`; the brace itself is `\{`"
        }
        EscapeUnrecognized if rest.starts_with(r"\Z") => r"the end of input is `\z`",
        EscapeUnexpectedEof => r"the backslash itself is `\\`",
        _ => return None,
    })
}

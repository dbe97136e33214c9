//! Shows an error with its line of the input.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use crate::error::Error;
use crate::printable::{Printable, padded, width};

/// The most columns that are shown before the error, of the error, and after it.
const BEFORE: usize = 40;
const MARKED: usize = 40;
const AFTER: usize = 20;
/// The most bytes of each part that are looked at, so that a long line costs no more than a short.
const SIGHT: usize = 512;
const TAB: &str = "    ";
const CUT: &str = "...";

/// An error above its line of the input, with carets under its span. See [`Error::report`].
pub struct Report<'a, E = String> {
    error: &'a Error<E>,
    input: &'a [u8],
}

impl<E> Error<E> {
    /// Displays the error above its line of `input`, which is the whole text that was lexed, or
    /// the included source that the error names.
    ///
    /// A long line is cut around the error, and control characters are escaped. If the span is not
    /// in `input`, only the error is shown.
    pub fn report<'a>(&'a self, input: &'a (impl AsRef<[u8]> + ?Sized)) -> Report<'a, E> {
        Report { error: self, input: input.as_ref() }
    }
}

impl<E: Display> Display for Report<'_, E> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Printable(&self.error.to_string()))?;
        let span = self.error.span();
        let Some((before, rest)) = self.input.split_at_checked(span.start) else { return Ok(()) };
        let (line, is_whole) = line_from(rest);
        let (marked, after) = line.split_at(span.len().min(line.len()));

        // The `\n` of a `\r\n` is on the line that they end.
        let splits_crlf = before.ends_with(b"\r") && rest.starts_with(b"\n");
        let before = tail(&before[..before.len() - usize::from(splits_crlf)]);
        let (marked, is_all_marked) = head(marked, MARKED);
        let (after, is_all_after) = if is_all_marked { head(after, AFTER) } else { head(&[], 0) };
        let cut = if is_whole && is_all_marked && is_all_after { "" } else { CUT };

        let number = self.error.line().to_string();
        let (margin, indent) = (padded("", number.len()), padded("", width(&before)));
        let carets = "^".repeat(width(&marked).max(1));
        write!(f, "\n{margin} |\n{number} | {before}{marked}{after}{cut}")?;
        write!(f, "\n{margin} | {indent}{carets}")
    }
}

fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The first line of `bytes` without its ending, and whether that is all of it.
fn line_from(bytes: &[u8]) -> (&[u8], bool) {
    let seen = &bytes[..bytes.len().min(2 * SIGHT)];
    match seen.iter().position(ends_line) {
        Some(end) => (&seen[..end], true),
        None => (seen, seen.len() == bytes.len()),
    }
}

/// How each character, and each byte that is not UTF-8, is shown.
fn pieces(bytes: &[u8]) -> impl Iterator<Item = String> {
    let show = |c: char| match c {
        '\t' => TAB.into(),
        _ => Printable(c.encode_utf8(&mut [0; 4])).to_string(),
    };
    bytes.utf8_chunks().flat_map(move |chunk| {
        let invalid = chunk.invalid().iter().map(|byte| byte.escape_ascii().to_string());
        chunk.valid().chars().map(show).chain(invalid)
    })
}

/// As much of the start of `bytes` as fits in so many columns, and whether that is all.
fn head(bytes: &[u8], columns: usize) -> (String, bool) {
    let (mut shown, mut used) = (String::new(), 0);
    for piece in pieces(bytes) {
        used += width(&piece);
        if used > columns {
            return (shown, false);
        }
        shown += &piece;
    }
    (shown, true)
}

/// As much of the last line of `bytes` as is shown before an error.
fn tail(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let seen = &bytes[bytes.len().saturating_sub(SIGHT)..];
    let line = seen.rsplit(ends_line).next().unwrap_or(seen);
    let mut all: alloc::vec::Vec<_> = pieces(line).collect();
    let mut used = 0;
    let too_wide = all.iter().rposition(|piece| {
        used += width(piece);
        used > BEFORE
    });
    if too_wide.is_some() || line.len() == SIGHT {
        all.splice(..too_wide.map_or(0, |last| last + 1), [CUT.into()]);
    }
    all.concat()
}

/// The label is the error's span. Give the text with miette's `Report::with_source_code`.
#[cfg(feature = "miette")]
impl<E: fmt::Debug + Display> miette::Diagnostic for Error<E> {
    fn labels(&self) -> Option<alloc::boxed::Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        let label = miette::LabeledSpan::new_primary_with_span(Some("here".into()), self.span());
        Some(alloc::boxed::Box::new([label].into_iter()))
    }
}

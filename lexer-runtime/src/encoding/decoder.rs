//! Decodes input that is pushed in chunks.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::Encoding;
use super::page::Table;
use super::scheme::{self, Scheme};
use crate::malformed::Malformed;

/// The mark of UTF-32LE starts with that of UTF-16LE, so it comes first.
const MARKS: [(&[u8], Encoding); 5] = [
    (b"\xFF\xFE\0\0", Encoding::UTF_32LE),
    (b"\0\0\xFE\xFF", Encoding::UTF_32BE),
    (b"\xFF\xFE", Encoding::UTF_16LE),
    (b"\xFE\xFF", Encoding::UTF_16BE),
    (b"\xEF\xBB\xBF", Encoding::UTF_8),
];

/// Decodes chunks that may end inside a character: what [`Encoding::decoder`] returns.
///
/// It is an iterator of the text and the errors, in order, of all that has been pushed. What is not
/// taken stays for later.
#[derive(Clone)]
pub struct Decoder {
    encoding: Encoding,
    /// Made at the first use, since a mark may yet name another encoding.
    table: Option<Box<Table>>,
    bytes: Vec<u8>,
    /// How many of `bytes` are decoded, and how many were dropped before them.
    taken: usize,
    origin: usize,
    is_past_mark: bool,
    is_finished: bool,
}

impl Decoder {
    pub(super) fn new(encoding: Encoding) -> Self {
        let (table, bytes, taken, origin, is_past_mark, is_finished) = Default::default();
        Self { encoding, table, bytes, taken, origin, is_past_mark, is_finished }
    }

    /// Adds the next bytes of the input.
    pub fn push(&mut self, chunk: impl AsRef<[u8]>) -> &mut Self {
        if 2 * self.taken >= self.bytes.len() {
            self.bytes.drain(..self.taken);
            self.origin += core::mem::take(&mut self.taken);
        }
        self.bytes.extend_from_slice(chunk.as_ref());
        self.is_finished = false;
        self
    }

    /// Ends the input, which makes an unfinished character an error.
    pub fn finish(&mut self) -> &mut Self {
        self.is_finished = true;
        self
    }

    /// Passes over a byte-order mark, or returns `None` while the bytes may yet become one.
    fn pass_mark(&mut self) -> Option<Result<(), Malformed>> {
        let (bytes, given) = (&self.bytes[..], self.encoding);
        if matches!(given.scheme, Scheme::Page(_)) && !given.yields_to_mark {
            return Some(Ok(()));
        }
        let may_come = |mark: &[u8]| bytes.len() < mark.len() && mark.starts_with(bytes);
        if !self.is_finished && MARKS.iter().any(|(mark, _)| may_come(mark)) {
            return None;
        }
        let mut found = MARKS.iter().filter(|(mark, _)| bytes.starts_with(mark));
        // To one who has named UTF-16, the mark of UTF-32LE is a shorter mark and a U+0000.
        let expected = if given == Encoding::UTF_16 { Encoding::UTF_16LE } else { given };
        let own = found.clone().find(|&&(_, marked)| marked == expected);
        let Some(&(mark, marked)) = own.or(found.next()) else { return Some(Ok(())) };
        if own.is_none() && !given.yields_to_mark {
            return Some(Err(Malformed { marked_as: Some(marked.name), ..self.flaw(mark.len()) }));
        }
        (self.encoding, self.taken) = (marked, mark.len());
        Some(Ok(()))
    }

    /// Passes over `len` malformed bytes.
    fn flaw(&mut self, len: usize) -> Malformed {
        let offset = self.origin + self.taken;
        self.taken += len;
        Malformed { encoding: self.encoding.name, offset, marked_as: None }
    }
}

impl Iterator for Decoder {
    type Item = Result<String, Malformed>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.is_past_mark {
            let passed = self.pass_mark()?;
            self.is_past_mark = true;
            if let Err(flaw) = passed {
                return Some(Err(flaw));
            }
        }
        let (bytes, mut text) = (&self.bytes[self.taken..], String::new());
        let (len, malformed) = match self.encoding.scheme {
            Scheme::Utf8 => scheme::utf8(bytes, &mut text),
            Scheme::Utf16(order) => scheme::utf16(order, bytes, &mut text),
            Scheme::Utf32(order) => scheme::utf32(order, bytes, &mut text),
            Scheme::Page(page) => {
                scheme::page(self.table.get_or_insert_with(|| page.table()), bytes, &mut text)
            }
        };
        if len > 0 {
            // The next call meets the malformed bytes again.
            self.taken += len;
            return Some(Ok(text));
        }
        let unfinished = (self.is_finished && !bytes.is_empty()).then_some(bytes.len());
        Some(Err(self.flaw(malformed.or(unfinished)?)))
    }
}

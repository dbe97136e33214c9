//! The text that a run has copied of one source, and the bytes that are to follow it.

use alloc::collections::VecDeque;
use core::borrow::Borrow;
use core::ops::Range;

use smallvec::SmallVec;

use super::shared_text::SharedText;
use crate::driver::Driver;
use crate::malformed::Malformed;
use crate::text::Text;

/// The most to add to the buffer at a time, so that it stays in the cache. With the start of a
/// token before it, this is just under two of the scanner's blocks.
pub(super) const STEP: usize = 62 << 10;

pub(crate) struct Buffer<X: Text + ?Sized> {
    /// Shared with clones of the run, and with the tokens that they keep.
    text: SharedText<X>,
    /// Bytes that a dropped chunk left behind.
    pub(super) backlog: VecDeque<u8>,
    /// The start of a character whose rest has not arrived.
    pub(super) partial: SmallVec<[u8; 8]>,
    /// Whether the source has given all its text.
    pub(super) is_closed: bool,
}

impl<X: Text + ?Sized> Clone for Buffer<X> {
    fn clone(&self) -> Self {
        let (text, backlog, partial) =
            (self.text.clone(), self.backlog.clone(), self.partial.clone());
        Self { text, backlog, partial, is_closed: self.is_closed }
    }
}

impl<X: Text + ?Sized> Buffer<X> {
    /// A buffer for text that is to come, or one that is just `whole`.
    pub(super) fn new(whole: Option<X::Owned>) -> Self {
        let (backlog, partial) = (VecDeque::new(), SmallVec::new());
        let (is_closed, mut text) = (whole.is_some(), SharedText::EMPTY);
        if let Some(whole) = whole {
            text.edit(|owned| *owned = whole);
        }
        Self { text, backlog, partial, is_closed }
    }

    #[inline(always)]
    pub(super) fn text(&self) -> &X {
        self.text.get()
    }

    pub(super) fn has_partial(&self) -> bool {
        !self.partial.is_empty()
    }

    fn len(&self) -> usize {
        self.text().raw().len()
    }

    /// Makes `text` the whole buffer.
    pub(super) fn replace(&mut self, text: &X) {
        if self.text.is_shared() {
            self.text = SharedText::EMPTY;
        }
        self.text.edit(|owned| {
            X::retain(owned, 0..0);
            text.append_to(owned);
        });
    }

    pub(super) fn append(&mut self, text: &X) {
        self.text.append(text);
    }

    /// Drops the text before `keep`, if that is enough to pay for moving the rest.
    pub(super) fn discard(&mut self, driver: &mut Driver, keep: usize) {
        let len = self.len();
        if keep > 0 && keep >= len - keep {
            driver.shift(self.text().raw(), X::IS_TEXT, keep);
            self.text.edit(|owned| X::retain(owned, keep..len));
        }
    }

    /// Adds the stand-in for `len` malformed bytes.
    pub(super) fn add_flaw(&mut self, driver: &mut Driver, flaw: Malformed, len: usize) {
        driver.add_flaw(self.len()..self.len() + X::REPLACEMENT.raw().len(), len, flaw);
        self.append(X::REPLACEMENT);
    }

    /// The source's offset of the buffer's end.
    fn end_offset(&self, driver: &Driver) -> usize {
        driver.span(self.len()..self.len()).end
    }

    fn add_invalid(&mut self, driver: &mut Driver, bytes: &[u8]) {
        let offset = self.end_offset(driver);
        let marked_as = matches!(bytes, [0xFF, 0xFE] | [0xFE, 0xFF]).then_some("UTF-16 or UTF-32");
        self.add_flaw(driver, Malformed { encoding: "UTF-8", offset, marked_as }, bytes.len());
    }

    /// Adds bytes that follow all that the buffer has had.
    pub(super) fn add_bytes(&mut self, driver: &mut Driver, mut bytes: &[u8]) {
        while self.has_partial()
            && let [first, rest @ ..] = bytes
        {
            let mut joined = core::mem::take(&mut self.partial);
            joined.push(*first);
            self.add_bytes(driver, &joined);
            bytes = rest;
        }
        while !bytes.is_empty() {
            let (text, invalid) = X::validate(bytes);
            self.append(text);
            let rest = &bytes[text.raw().len()..];
            let invalid = match rest {
                // A byte-order mark of another encoding is one error, however it is cut.
                [0xFE | 0xFF] if self.end_offset(driver) == 0 => None,
                [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] if self.end_offset(driver) == 0 => Some(2),
                _ => invalid,
            };
            let Some(invalid) = invalid else { return self.partial.extend_from_slice(rest) };
            self.add_invalid(driver, &rest[..invalid]);
            bytes = &rest[invalid..];
        }
    }

    /// Gives up on a character whose rest will not come.
    pub(super) fn flush_partial(&mut self, driver: &mut Driver) {
        if self.has_partial() {
            let partial = core::mem::take(&mut self.partial);
            self.add_invalid(driver, &partial);
        }
    }

    /// Adds some of the backlog.
    pub(super) fn add_backlog(&mut self, driver: &mut Driver) {
        let mut backlog = core::mem::take(&mut self.backlog);
        let len = backlog.as_slices().0.len().min(STEP);
        self.add_bytes(driver, &backlog.as_slices().0[..len]);
        backlog.drain(..len);
        if !backlog.is_empty() {
            self.backlog = backlog;
        }
    }

    /// Puts `text` at the offset `at`, which is not before the cursor. The text before `keep` is no
    /// longer needed. Returns where the text then starts.
    pub(super) fn push(
        &mut self,
        driver: &mut Driver,
        mut keep: usize,
        mut at: usize,
        text: &X,
    ) -> usize {
        let (len, after) = (text.raw().len(), self.len() - at);
        // The start of a source must stay at the offset 0, for anchors and a byte-order mark.
        if keep == 0 || at != driver.token().end || at - keep > after + 64 {
            self.splice(driver, at..at, text);
            return at;
        }
        if keep <= len {
            // Room in proportion to the text that it moves keeps a pile of pushes linear.
            let room = len + 64 + after / 4;
            driver.make_room(self.text().raw(), X::IS_TEXT, keep, room);
            self.text.edit(|owned| X::replace(owned, 0..keep, X::spaces(room).borrow()));
            (keep, at) = (room, at - keep + room);
        }
        // Moving what is before it into the room of dropped text leaves all that was scanned in place.
        let all = self.text();
        let first = (0..=keep - len).rfind(|&first| all.can_cut_at(first)).unwrap_or(0);
        let mut moved = X::spaces(keep - len - first);
        all.part(keep..at).append_to(&mut moved);
        text.append_to(&mut moved);
        driver.push_in_place(all.raw(), X::IS_TEXT, keep, len);
        self.text.edit(|owned| X::replace(owned, first..at, moved.borrow()));
        at - len
    }

    /// Puts the pushed `text` in place of `range`.
    pub(super) fn splice(&mut self, driver: &mut Driver, range: Range<usize>, text: &X) {
        crate::steps::count!(self.len() - range.end);
        driver.splice(self.text().raw(), X::IS_TEXT, range.clone(), text.raw().len());
        self.text.edit(|owned| X::replace(owned, range, text));
    }
}

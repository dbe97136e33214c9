//! Text that lies in pieces.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter::once;
use core::ops::Range;

use crate::text::{Operations, Text};

/// Text in one piece or in many, for a [`Document`](crate::public::Document) or for
/// [`Stream::over`](crate::public::Stream::over).
///
/// Strings and byte slices are ropes of one piece. The features `ropey` and `crop` add the ropes of
/// those crates.
pub trait Rope {
    /// What a piece is: `str`, or `[u8]` for a lexer of bytes.
    type Text: Text + ?Sized;

    /// The length of all pieces together, in bytes.
    fn byte_len(&self) -> usize;

    /// The pieces from the one that holds the byte at `offset` on, and the offset at which they start.
    /// `offset` is less than the length, and may lie inside a character.
    fn pieces_at(&self, offset: usize) -> (impl Iterator<Item = &Self::Text>, usize);

    /// All the text, if a rope of this type is always one piece.
    fn as_whole(&self) -> Option<&Self::Text> {
        None
    }
}

macro_rules! whole {
    ($($rope:ty => $text:ty),*) => {$(
        impl Rope for $rope {
            type Text = $text;

            #[inline]
            fn byte_len(&self) -> usize {
                self.len()
            }

            #[inline]
            fn pieces_at(&self, _: usize) -> (impl Iterator<Item = &$text>, usize) {
                (once(&self[..]), 0)
            }

            #[inline]
            fn as_whole(&self) -> Option<&$text> {
                Some(self)
            }
        }
    )*};
}

whole!(str => str, String => str, [u8] => [u8], Vec<u8> => [u8]);

impl<R: Rope + ?Sized> Rope for &R {
    type Text = R::Text;

    fn byte_len(&self) -> usize {
        (**self).byte_len()
    }

    fn pieces_at(&self, offset: usize) -> (impl Iterator<Item = &R::Text>, usize) {
        (**self).pieces_at(offset)
    }

    fn as_whole(&self) -> Option<&R::Text> {
        (**self).as_whole()
    }
}

#[cfg(feature = "ropey")]
macro_rules! ropey {
    ($($rope:ty),*) => {$(
        impl Rope for $rope {
            type Text = str;

            fn byte_len(&self) -> usize {
                self.len_bytes()
            }

            fn pieces_at(&self, offset: usize) -> (impl Iterator<Item = &str>, usize) {
                let (chunks, start, ..) = self.chunks_at_byte(offset);
                (chunks.map(|chunk| -> &str { chunk }), start)
            }
        }
    )*};
}

#[cfg(feature = "ropey")]
ropey!(ropey::Rope, ropey::RopeSlice<'_>);

#[cfg(feature = "crop")]
macro_rules! crop {
    ($($rope:ty),*) => {$(
        impl Rope for $rope {
            type Text = str;

            fn byte_len(&self) -> usize {
                <$rope>::byte_len(self)
            }

            fn pieces_at(&self, offset: usize) -> (impl Iterator<Item = &str>, usize) {
                let start = (0..=offset).rfind(|&at| self.is_char_boundary(at)).unwrap_or(0);
                (self.byte_slice(start..).chunks().map(|chunk| -> &str { chunk }), start)
            }
        }
    )*};
}

#[cfg(feature = "crop")]
crop!(crop::Rope, crop::RopeSlice<'_>);

/// Each piece of `rope` that has bytes in `range`, and which of its bytes those are.
pub(crate) fn pieces<R: Rope + ?Sized>(
    rope: &R,
    range: Range<usize>,
) -> impl Iterator<Item = (&R::Text, Range<usize>)> {
    let end = range.end.min(rope.byte_len());
    let mut found = (range.start < end).then(|| rope.pieces_at(range.start));
    let next = move || {
        let (pieces, offset) = found.as_mut().filter(|found| found.1 < end)?;
        let piece = pieces.next()?;
        let (start, len) = (*offset, piece.raw().len());
        *offset += len;
        Some((piece, range.start.saturating_sub(start).min(len)..len.min(end - start)))
    };
    core::iter::from_fn(next).filter(|(_, part)| !part.is_empty())
}

/// The bytes of `rope` in `range`, as far as there are any.
pub(crate) fn bytes<R: Rope + ?Sized>(rope: &R, range: Range<usize>) -> Cow<'_, [u8]> {
    let len = range.len();
    let mut parts = pieces(rope, range).map(|(piece, part)| &piece.raw()[part]);
    let first = parts.next().unwrap_or_default();
    let Some(second) = parts.next() else { return Cow::Borrowed(first) };
    let mut joined = Vec::with_capacity(len);
    [first, second].into_iter().chain(parts).for_each(|part| joined.extend_from_slice(part));
    Cow::Owned(joined)
}

/// Hands `take` the characters of `rope` that have bytes in `range`, and returns where those lie.
pub(crate) fn copy<R: Rope + ?Sized>(
    rope: &R,
    range: Range<usize>,
    mut take: impl FnMut(&R::Text),
) -> Range<usize> {
    let mut taken = range.start..range.start;
    for (piece, part) in pieces(rope, range) {
        let start = (0..=part.start).rfind(|&at| piece.can_cut_at(at)).unwrap_or(0);
        let end = (part.end..=piece.raw().len()).find(|&at| piece.can_cut_at(at)).unwrap_or(start);
        take(piece.part(start..end));
        taken = taken.start - (part.start - start)..taken.end + (end - part.start);
    }
    taken
}

/// The last offset up to `offset` that lies in `rope`, and not inside a character.
pub(crate) fn floor<R: Rope + ?Sized>(rope: &R, offset: usize) -> usize {
    let offset = offset.min(rope.byte_len());
    copy(rope, offset..offset + 1, |_| {}).start
}

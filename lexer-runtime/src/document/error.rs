//! The edits that a document refuses.

use core::fmt::{self, Display, Formatter};
use core::ops::Range;

use crate::rope::{self, Rope};

/// Why an edit does not fit a [`Document`](crate::public::Document) and its text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// The range ends before it starts, or past the text as it was.
    Range {
        /// The bytes that were said to be replaced.
        range: Range<usize>,
        /// The length of the text before the edit.
        len: usize,
    },
    /// The text has another length than the edit gives it.
    Length {
        /// The length that the edit gives it.
        expected: usize,
        /// The length that it has.
        found: usize,
    },
    /// The new bytes start or end inside a character, at this offset of the new text.
    InsideCharacter(usize),
}

impl EditError {
    /// Checks that `text` can come from one of `len` bytes, with `new_len` bytes in place of `range`.
    pub(super) fn check<R: Rope + ?Sized>(
        text: &R,
        len: usize,
        range: Range<usize>,
        new_len: usize,
    ) -> Result<(), Self> {
        if range.start > range.end || range.end > len {
            return Err(Self::Range { range, len });
        }
        let (expected, found) = ((len - range.len()).saturating_add(new_len), text.byte_len());
        if expected != found {
            return Err(Self::Length { expected, found });
        }
        let mut ends = [range.start, range.start + new_len].into_iter();
        ends.find(|&end| rope::floor(text, end) != end)
            .map_or(Ok(()), |end| Err(Self::InsideCharacter(end)))
    }
}

impl Display for EditError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range { range, .. } if range.start > range.end => {
                write!(f, "the edit's range {range:?} ends before it starts")
            }
            Self::Range { range, len } => {
                write!(f, "the edit's range {range:?} ends past the text, which had {len} bytes")
            }
            Self::Length { expected, found } => write!(
                f,
                "the text has {found} bytes, but the edit leaves it with {expected}: change the text first, and report each edit once"
            ),
            Self::InsideCharacter(offset) => {
                write!(f, "the edit starts or ends inside a character, at byte {offset}")
            }
        }
    }
}

impl core::error::Error for EditError {}

//! Turns offsets in the bytes at hand into spans, lines and columns of the source.

mod lines;
mod map;

use core::ops::Range;

pub(crate) use lines::{LINE, Lines, breaks, is_line_end};
pub(crate) use map::{Edit, Renumbering, SourceMap, View};

use crate::shared::Shared;

/// Byte offsets in the whole input.
pub type Span = Range<usize>;

/// The byte-order mark of UTF-8.
pub(crate) const MARK: &[u8] = "\u{FEFF}".as_bytes();

/// A line and a column, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    /// How many characters before it in its line take two units in UTF-16.
    pub pairs: usize,
}

impl Place {
    pub const FIRST: Self = Self { line: 1, column: 1, pairs: 0 };

    #[inline]
    pub fn column_utf16(self) -> usize {
        self.column + self.pairs
    }
}

/// All that an error says about where it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Site {
    pub span: Span,
    pub place: Place,
    pub source: Option<Shared<str>>,
}

impl Site {
    pub const START: Self = Self { span: 0..0, place: Place::FIRST, source: None };

    /// Whether it has more than its span. A line can be 0 after `set_line`, but a column cannot.
    #[inline(always)]
    pub fn is_counted(&self) -> bool {
        self.place.column > 0
    }
}

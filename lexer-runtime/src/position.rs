//! Turns offsets in the bytes at hand into spans, lines and columns of the source.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use crate::error::Malformed;
use crate::simd::{self, ByteSet, Isa, Task};
use crate::text::count_chars;

/// Byte offsets in the whole input.
pub type Span = Range<usize>;

/// A line and a column, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const FIRST: Self = Self { line: 1, column: 1 };
}

/// All that an error says about where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub span: Span,
    pub place: Place,
    pub source: Option<Arc<str>>,
}

impl Site {
    pub const START: Self = Self { span: 0..0, place: Place::FIRST, source: None };
}

/// Bytes at hand that are not the source's own: pushed text, or the stand-in for malformed input.
#[derive(Clone)]
pub(crate) struct Edit {
    pub range: Range<usize>,
    pub source: Span,
    pub flaw: Option<Malformed>,
}

/// How the bytes at hand lie in their source.
#[derive(Clone)]
pub(crate) struct SourceMap {
    /// The source's offset of the first byte.
    pub origin: usize,
    pub edits: Vec<Edit>,
    pub name: Option<Arc<str>>,
    /// Where counting starts, which is after a byte-order mark, and the place there.
    pub floor: usize,
    floor_place: Place,
    is_text: bool,
}

impl SourceMap {
    #[inline(always)]
    pub fn new(is_text: bool) -> Self {
        Self {
            origin: 0,
            edits: Vec::new(),
            name: None,
            floor: 0,
            floor_place: Place::FIRST,
            is_text,
        }
    }

    /// The text begins at `floor`.
    #[inline]
    pub fn open(&mut self, floor: usize, lines: &mut Lines) {
        (self.floor, lines.at) = (floor, floor);
    }

    #[inline(always)]
    pub fn span(&self, range: Range<usize>) -> Span {
        if self.edits.is_empty() {
            self.origin + range.start..self.origin + range.end
        } else {
            self.offset(range.start)..self.offset(range.end)
        }
    }

    pub fn offset(&self, at: usize) -> usize {
        match self.edits[..self.edits.partition_point(|edit| edit.range.start < at)].last() {
            Some(edit) => edit.source.end + at.saturating_sub(edit.range.end),
            None => self.origin + at,
        }
    }

    /// The edits that end after `at`.
    pub fn edits_from(&self, at: usize) -> &[Edit] {
        &self.edits[self.edits.partition_point(|edit| edit.range.end <= at)..]
    }

    #[inline]
    pub fn site(&self, lines: &mut Lines, bytes: &[u8], range: Range<usize>) -> Site {
        let place = lines.place(self, bytes, range.start);
        Site { span: self.span(range), place, source: self.name.clone() }
    }

    /// `bytes` are about to lose their first `len`.
    pub fn shift(&mut self, lines: &mut Lines, bytes: &[u8], len: usize) {
        self.floor_place = lines.place(self, bytes, len);
        self.floor = self.floor.saturating_sub(len);
        *lines = Lines { at: self.floor, plain: 0, place: self.floor_place };
        self.origin = self.offset(len);
        self.edits.retain_mut(|edit| {
            edit.range = edit.range.start.saturating_sub(len)..edit.range.end.saturating_sub(len);
            !edit.range.is_empty()
        });
    }

    /// The place after `range`, given the one before it. Pushed text does not count.
    fn advance(&self, mut place: Place, bytes: &[u8], range: Range<usize>) -> Place {
        crate::steps::count!(range.len());
        let mut from = range.start;
        let edits = self.edits_from(from).iter().take_while(|edit| edit.range.start < range.end);
        let pushed = edits.filter(|edit| edit.flaw.is_none()).map(|edit| edit.range.clone());
        for gap in pushed.chain(core::iter::once(range.end..range.end)) {
            place = simd::run(Advance(place, &bytes[from.min(gap.start)..gap.start], self.is_text));
            from = gap.end;
        }
        place
    }

    /// The place at the start of `range`, given the one after it.
    fn retreat(&self, after: Place, bytes: &[u8], range: Range<usize>) -> Place {
        let crossed = self.advance(Place { line: 0, column: 0 }, bytes, range.clone());
        if crossed.line == 0 {
            return Place { line: after.line, column: after.column - crossed.column };
        }
        let is_pushed =
            |at| self.edits_from(at).first().is_some_and(|edit| edit.range.contains(&at));
        let feed = (self.floor..range.start).rfind(|&at| bytes[at] == b'\n' && !is_pushed(at));
        let column =
            self.advance(self.floor_place, bytes, feed.unwrap_or(self.floor)..range.start).column;
        Place { line: after.line - crossed.line, column }
    }
}

struct Advance<'a>(Place, &'a [u8], bool);

impl Task for Advance<'_> {
    const IS_WIDE: bool = true;
    type Output = Place;

    #[inline(always)]
    fn run(self, isa: impl Isa) -> Place {
        let Self(mut place, mut bytes, is_text) = self;
        // Blocks before the last one that ends a line are only counted, which is quicker.
        let (blocks, mut last) = (bytes.as_chunks::<2048>().0, (0, 0));
        let mut feeds = 0;
        for (index, block) in blocks.iter().enumerate() {
            let count: u16 = block.iter().map(|&byte| u16::from(byte == b'\n')).sum();
            last = if count > 0 { (index * block.len(), feeds) } else { last };
            feeds += usize::from(count);
        }
        (bytes, place.line) = (&bytes[last.0..], place.line + last.1);
        let (groups, tail) = bytes.as_chunks();
        let mut line_start = 0;
        for (index, group) in groups.iter().enumerate() {
            let feeds = isa.outside(&LINE, group);
            place.line += feeds.count_ones() as usize;
            let after_last = (index + 1) * simd::GROUP - feeds.leading_zeros() as usize;
            line_start = core::hint::select_unpredictable(feeds != 0, after_last, line_start);
        }
        for (&byte, after) in tail.iter().zip(bytes.len() - tail.len() + 1..) {
            place.line += usize::from(byte == b'\n');
            line_start = if byte == b'\n' { after } else { line_start };
        }
        if line_start > 0 {
            (place.column, bytes) = (1, &bytes[line_start..]);
        }
        place.column += count_chars(bytes, is_text);
        place
    }
}

/// The bytes that do not end a line.
pub(crate) static LINE: ByteSet = simd::line_bytes(255);
static ASCII_LINE: ByteSet = simd::line_bytes(127);

/// The last place that was asked for. Counting goes on from there, so it is linear in all.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    at: usize,
    /// How many bytes from `at` on are known to be one column each.
    plain: usize,
    place: Place,
}

impl Lines {
    #[inline(always)]
    pub fn new() -> Self {
        Self::at(0, Place::FIRST)
    }

    /// How far to look for the end of a line. Walking back repeats the look, so it has a bound.
    const SIGHT: usize = 256;

    /// Counts from `at`, which is at `place`.
    #[inline(always)]
    pub fn at(at: usize, place: Place) -> Self {
        Self { at, plain: 0, place }
    }

    #[inline(always)]
    pub fn place(&mut self, map: &SourceMap, bytes: &[u8], at: usize) -> Place {
        if at.wrapping_sub(self.at) > self.plain {
            self.go_to(map, bytes, at);
        }
        Place { line: self.place.line, column: self.place.column + at.saturating_sub(self.at) }
    }

    /// The text after the last place may have changed.
    pub fn forget_ahead(&mut self) {
        self.plain = 0;
    }

    fn go_to(&mut self, map: &SourceMap, bytes: &[u8], at: usize) {
        let look = |from: usize| {
            simd::run_len(&ASCII_LINE, &bytes[from..bytes.len().min(from + Self::SIGHT)])
        };
        let at = at.max(map.floor);
        // The next line or the one after is the usual goal.
        while self.at + self.plain < at
            && at - self.at < Self::SIGHT
            && map.edits.is_empty()
            && bytes[self.at + self.plain] == b'\n'
        {
            self.at += self.plain + 1;
            (self.plain, self.place) =
                (look(self.at), Place { line: self.place.line + 1, column: 1 });
        }
        if at.wrapping_sub(self.at) <= self.plain {
            return;
        }
        self.place = if at < self.at {
            map.retreat(self.place, bytes, at..self.at)
        } else {
            map.advance(self.place, bytes, self.at..at)
        };
        (self.at, self.plain) = (at, if map.edits.is_empty() { look(at) } else { 0 });
    }
}

//! Turns offsets into lines and columns and back, in a text that is edited.

use core::ops::{Add, Range};

use super::tree::{Stretch, Sum, Tree};
use crate::position::{MARK, Place, breaks};
use crate::rope::{self, Rope};
use crate::text::Operations;

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// Bytes.
    Utf8,
    /// Code units of UTF-16, as the Language Server Protocol does by default.
    Utf16,
    /// Characters.
    Utf32,
}

/// A line and a column, both from 0, as in the Language Server Protocol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// How many lines end before it. `\n`, `\r\n` and a lone `\r` each end one.
    pub line: usize,
    /// How many [units](Unit) of its line come before it.
    pub column: usize,
}

/// The counts of some bytes. A character counts where its first byte lies.
#[derive(Clone, Copy, Default)]
struct Counts {
    bytes: usize,
    lines: usize,
    chars: usize,
    /// The characters that take two units in UTF-16.
    pairs: usize,
}

impl Add for Counts {
    type Output = Self;

    #[inline]
    fn add(self, next: Self) -> Self {
        Self {
            bytes: self.bytes + next.bytes,
            lines: self.lines + next.lines,
            chars: self.chars + next.chars,
            pairs: self.pairs + next.pairs,
        }
    }
}

impl Sum for Counts {
    fn len(&self) -> usize {
        self.bytes
    }
}

impl Stretch for Counts {
    type Sum = Self;

    fn sum(&self) -> Self {
        *self
    }
}

impl Counts {
    /// Counts of so many bytes fit a byte, and so fill a vector well.
    const GROUP: usize = 128;

    /// The counts of `range` of `bytes`, which may take in the place after their end.
    #[inline]
    fn of(bytes: &[u8], range: Range<usize>) -> Self {
        let mut counts = Self { bytes: range.len(), ..Self::default() };
        let mut add = |own: &[u8], nexts: &[u8]| {
            let [mut lines, mut chars, mut pairs] = [0_u8; 3];
            for (&byte, &next) in own.iter().zip(nexts) {
                lines += u8::from(breaks(byte, next));
                chars += u8::from(byte & 0xC0 != 0x80);
                pairs += u8::from(byte >= 0xF0);
            }
            let [lines, chars, pairs] = [lines, chars, pairs].map(usize::from);
            counts = counts + Self { bytes: 0, lines, chars, pairs };
        };
        crate::steps::count!(range.len());
        let followed = range.end.min(bytes.len().saturating_sub(1));
        for start in (range.start..followed).step_by(Self::GROUP) {
            add(&bytes[start..followed.min(start + Self::GROUP)], &bytes[start + 1..]);
        }
        for at in followed.max(range.start)..range.end {
            add(&[bytes.get(at).copied().unwrap_or(0)], &[0]);
        }
        counts
    }

    fn units(&self, unit: Unit) -> usize {
        match unit {
            Unit::Utf8 => self.bytes,
            Unit::Utf16 => self.chars + self.pairs,
            Unit::Utf32 => self.chars,
        }
    }
}

/// The counts of a text in blocks. The last block has a byte more, which stands for the text's end.
#[derive(Clone)]
pub(super) struct LineIndex {
    blocks: Tree<Counts>,
    /// The most bytes of a block.
    block_len: usize,
}

impl LineIndex {
    /// The index of an empty text.
    pub fn new(block_len: usize) -> Self {
        Self { blocks: Tree::new(Counts::of(&[], 0..1)), block_len }
    }

    /// `text` has `new_len` bytes in place of `old`. Says whether its number of lines has changed.
    pub fn edit<R: Rope + ?Sized>(&mut self, text: &R, old: Range<usize>, new_len: usize) -> bool {
        // Whether a carriage return ends a line depends on the next byte.
        let mut start = self.blocks.at(old.start.saturating_sub(1)).0;
        let (before, last) = self.blocks.at(old.end);
        let (old_end, lines) = (before + last.bytes, self.blocks.sum().lines);
        let end = old_end - old.len() + new_len;
        if start > 0 && end - start < self.block_len / 4 {
            start = self.blocks.at(start - 1).0;
        }
        let len = (end - start).div_ceil((end - start).div_ceil(self.block_len));
        let blocks = (start..end).step_by(len).map(|from| {
            let len = len.min(end - from);
            Counts::of(&rope::bytes(text, from..from + len + 1), 0..len)
        });
        self.blocks.splice(start..old_end, blocks);
        self.blocks.sum().lines != lines
    }

    /// The counts of the text before `offset`.
    fn before<R: Rope + ?Sized>(&self, text: &R, offset: usize) -> Counts {
        let found = self.blocks.find(|counts| counts.bytes > offset);
        let (before, _) = found.expect("the blocks cover the text and its end");
        before + Counts::of(&rope::bytes(text, before.bytes..offset + 1), 0..offset - before.bytes)
    }

    /// The counts of the shortest start of the text that are `enough`, which those of nothing are not.
    fn shortest<R: Rope + ?Sized>(
        &self,
        text: &R,
        enough: impl Fn(&Counts) -> bool,
    ) -> Option<Counts> {
        let (mut counts, block) = self.blocks.find(&enough)?;
        let (bytes, mut at) = (rope::bytes(text, counts.bytes..counts.bytes + block.bytes + 1), 0);
        let mut step = Counts::GROUP;
        while at < block.bytes {
            let next = Counts::of(&bytes, at..block.bytes.min(at + step));
            match enough(&(counts + next)) {
                false => (counts, at) = (counts + next, at + next.bytes),
                true if step == 1 => return Some(counts + next),
                true => step = (step / 8).max(1),
            }
        }
        None
    }

    /// The counts of the text before `line`, if there is such a line.
    fn before_line<R: Rope + ?Sized>(&self, text: &R, line: usize) -> Option<Counts> {
        if line == 0 {
            Some(Counts::default())
        } else {
            self.shortest(text, |counts| counts.lines >= line)
        }
    }

    /// The counts before the line of `offset`, and those before `offset`.
    fn locate<R: Rope + ?Sized>(&self, text: &R, offset: usize) -> [Counts; 2] {
        let counts = self.before(text, offset);
        [self.before_line(text, counts.lines).unwrap_or(counts), counts]
    }

    pub fn position<R: Rope + ?Sized>(&self, text: &R, offset: usize, unit: Unit) -> Position {
        let [line, own] = self.locate(text, rope::floor(text, offset));
        let unit = if R::Text::IS_TEXT { unit } else { Unit::Utf8 };
        Position { line: own.lines, column: own.units(unit) - line.units(unit) }
    }

    /// The place of `offset` as a run counts it: from 1, and without a byte-order mark.
    pub fn place<R: Rope + ?Sized>(&self, text: &R, offset: usize) -> Place {
        let [line, own] = self.locate(text, offset);
        if !R::Text::IS_TEXT {
            return Place { line: own.lines + 1, column: own.bytes - line.bytes + 1, pairs: 0 };
        }
        let has_mark = own.lines == 0 && offset > 0 && *rope::bytes(text, 0..MARK.len()) == *MARK;
        let column = own.chars - line.chars + usize::from(!has_mark);
        Place { line: own.lines + 1, column, pairs: own.pairs - line.pairs }
    }

    /// The offset of the line after the one of `offset`, or the end of the text.
    pub fn next_line<R: Rope + ?Sized>(&self, text: &R, offset: usize) -> usize {
        let next = self.before_line(text, self.before(text, offset).lines + 1);
        next.map_or(text.byte_len(), |counts| counts.bytes)
    }

    pub fn offset<R: Rope + ?Sized>(&self, text: &R, position: Position, unit: Unit) -> usize {
        let Some(line) = self.before_line(text, position.line) else { return text.byte_len() };
        let end = self.before_line(text, position.line + 1).map_or(text.byte_len(), |next| {
            let is_pair = *rope::bytes(text, next.bytes.saturating_sub(2)..next.bytes) == *b"\r\n";
            next.bytes - 1 - usize::from(is_pair)
        });
        let unit = if R::Text::IS_TEXT { unit } else { Unit::Utf8 };
        let goal = line.units(unit).saturating_add(position.column);
        let past = self.shortest(text, |counts| counts.units(unit) > goal);
        rope::floor(text, past.map_or(end, |counts| end.min(counts.bytes - 1)))
    }

    pub fn line_count(&self) -> usize {
        self.blocks.sum().lines + 1
    }
}

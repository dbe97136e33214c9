//! The stretches between a document's checkpoints, and which of them an edit makes stale.
//!
//! A *sound* segment says that a run from its checkpoint arrives at the next one, and what that run
//! reads. So all checkpoints before the first *stale* segment are those of a fresh run. Those after it
//! are kept, since a run often comes back in step with them.

use core::ops::{Add, Range};

use super::tree::{Stretch, Sum, Tree};
use crate::reads::{self, Asked};

/// Assertions see one character before a token, which has at most so many bytes.
pub(super) const LOOK_BEHIND: usize = 4;

/// What an edit before a segment can change for its actions.
const POSITIONS: [Asked; 3] = [reads::OFFSET, reads::LINE, reads::COLUMN];

#[derive(Clone)]
pub(super) struct Segment<C> {
    /// The checkpoint at its start.
    pub checkpoint: C,
    /// The last segment has a byte more, which stands for the end of the text.
    pub len: usize,
    /// How many bytes after it the run was shown.
    pub ahead: usize,
    pub asked: Asked,
    /// Whether its own text or its checkpoint has changed since then.
    pub is_dirty: bool,
    /// Whether the text ends inside a condition whose opener it does not hold.
    pub is_unclosed: bool,
}

impl<C> Segment<C> {
    pub fn dirty(checkpoint: C, len: usize, ahead: usize) -> Self {
        Self { checkpoint, len, ahead, asked: 0, is_dirty: true, is_unclosed: false }
    }
}

/// Offsets from the start of some segments. Each is 0 if none of them has what it is about.
#[derive(Clone, Copy, Default)]
pub(super) struct Ends {
    len: usize,
    /// After the last byte that a run may have read. That is one past those it was shown, since it can
    /// tell whether there is one.
    read: usize,
    /// The end of the last dirty segment, and of the last that has asked for each of [`POSITIONS`].
    dirty: usize,
    asked: [usize; 3],
}

impl Add for Ends {
    type Output = Self;

    #[inline]
    fn add(self, next: Self) -> Self {
        let last =
            |ours: usize, theirs| if theirs == 0 { ours } else { ours.max(self.len + theirs) };
        Self {
            len: self.len + next.len,
            read: last(self.read, next.read),
            dirty: last(self.dirty, next.dirty),
            asked: [0, 1, 2].map(|kind| last(self.asked[kind], next.asked[kind])),
        }
    }
}

impl Sum for Ends {
    fn len(&self) -> usize {
        self.len
    }
}

impl<C> Stretch for Segment<C> {
    type Sum = Ends;

    #[inline]
    fn sum(&self) -> Ends {
        let (len, read) = (self.len, if self.is_dirty { 0 } else { self.len + self.ahead + 1 });
        let asked = POSITIONS.map(|kind| if self.asked & kind == 0 { 0 } else { len });
        Ends { len, read, dirty: if self.is_dirty { len } else { 0 }, asked }
    }
}

#[derive(Clone)]
pub(super) struct Segments<C> {
    tree: Tree<Segment<C>>,
    /// For each of [`POSITIONS`], the offsets at which it has changed since the segments there were
    /// lexed. To mark those segments one by one would take time for each.
    moved: [Range<usize>; 3],
}

impl<C: Clone> Segments<C> {
    /// The segments of a text of `len` bytes that has not been lexed.
    pub fn new(first: C, len: usize) -> Self {
        Self { tree: Tree::new(Segment::dirty(first, len + 1, 0)), moved: [0..0, 0..0, 0..0] }
    }

    /// The segment that holds `offset`, and where it lies.
    pub fn at(&self, offset: usize) -> (Range<usize>, &Segment<C>) {
        let (start, segment) = self.tree.at(offset);
        (start..start + segment.len, segment)
    }

    /// The start of the first segment that has read the byte at `offset`, or one after it.
    pub fn first_reader(&self, offset: usize) -> Option<usize> {
        self.tree.find(|ends| ends.read > offset).map(|(before, _)| before.len)
    }

    /// The offset after all that the segments in `range` have read.
    pub fn read_by(&self, range: Range<usize>) -> usize {
        let (mut at, mut read) = (range.start, 0);
        while at < range.end {
            let (own, segment) = self.at(at);
            (at, read) = (own.end, read.max(own.start + segment.sum().read));
        }
        read
    }

    /// Whether the actions of any segment have asked for a column.
    pub fn asks_columns(&self) -> bool {
        self.tree.sum().asked[2] > 0
    }

    /// The start of the first segment for which the position of this `kind` has moved.
    fn first_moved(&self, kind: usize) -> Option<usize> {
        let moved = Some(&self.moved[kind]).filter(|moved| !moved.is_empty())?;
        let (before, _) = self.tree.find(|ends| ends.asked[kind] > moved.start)?;
        Some(before.len).filter(|&start| start < moved.end)
    }

    /// The start of the first stale segment.
    pub fn first_stale(&self) -> Option<usize> {
        let dirty = self.tree.find(|ends| ends.dirty > 0).map(|(before, _)| before.len);
        (0..POSITIONS.len()).filter_map(|kind| self.first_moved(kind)).chain(dirty).min()
    }

    /// Puts `new_len` bytes in place of `old`. After them, each of [`POSITIONS`] has changed up to
    /// its offset in `moved_to`.
    pub fn edit(&mut self, old: Range<usize>, new_len: usize, moved_to: [usize; 3]) {
        let new_end = old.start + new_len;
        for (kind, end) in moved_to.into_iter().enumerate() {
            let mut moved = new_end..end.max(new_end);
            if self.first_moved(kind).is_some() {
                let earlier = &self.moved[kind];
                let end = earlier.end.saturating_sub(old.end).saturating_add(new_end);
                moved = earlier.start.min(new_end)..moved.end.max(end);
            }
            self.moved[kind] = moved;
        }

        let (first, segment) = self.at(old.start);
        let (last, &Segment { ahead, .. }) =
            self.at((old.end + LOOK_BEHIND).min(self.tree.sum().len - 1));
        let len = last.end - first.start - old.len() + new_len;
        let joined = Segment::dirty(segment.checkpoint.clone(), len, ahead);
        self.tree.splice(first.start..last.end, [joined]);
        while let Some(start) = self.first_reader(old.start).filter(|&start| start < first.start) {
            let (range, reader) = self.at(start);
            let dirty = Segment::dirty(reader.checkpoint.clone(), reader.len, reader.ahead);
            self.tree.splice(range, [dirty]);
        }
    }

    /// Puts in `segment`, which has just been lexed from `start`, where a segment starts and none
    /// before is stale. Its run has arrived at `next`, unless it has ended or is in step with the
    /// checkpoint that is there.
    pub fn put(&mut self, start: usize, segment: Segment<C>, next: Option<C>) {
        let end = start + segment.len;
        let rest = next.map(|checkpoint| {
            let (range, old) = self.at(end);
            Segment::dirty(checkpoint, range.end - end, old.ahead)
        });
        let old = start..end + rest.as_ref().map_or(0, |rest| rest.len);
        self.tree.splice(old, [segment].into_iter().chain(rest));
        self.moved.iter_mut().for_each(|moved| moved.start = moved.start.max(end));
    }
}

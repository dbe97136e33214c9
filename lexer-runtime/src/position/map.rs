//! How the bytes at hand lie in their source.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{MARK, Place, Span};
use crate::malformed::Malformed;
use crate::shared::Shared;

/// Bytes at hand that are not the source's own: pushed text, or the stand-in for malformed input.
#[derive(Clone)]
pub(crate) struct Edit {
    pub range: Range<usize>,
    pub source: Span,
    pub flaw: Option<Malformed>,
}

/// What a `#line` has said about the source from one offset on.
#[derive(Clone)]
pub(crate) struct Renumbering {
    pub from: usize,
    /// The counted number of a line, and the number that it was given.
    pub lines: [usize; 2],
    pub name: Option<Shared<str>>,
}

#[derive(Clone, Default)]
pub(crate) struct SourceMap {
    pub edits: VecDeque<Edit>,
    last_count: Hint,
    /// The name that `include` gave the source.
    pub name: Option<Shared<str>>,
    pub renumberings: Vec<Renumbering>,
    /// The first byte at hand that counts, and its place, once the source's start is gone.
    pub floor: Option<(usize, Place)>,
}

/// The result of the last search among the edits. The next is nearly always the same, or one more.
#[derive(Default)]
struct Hint(AtomicUsize);

impl Clone for Hint {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

impl SourceMap {
    /// How many edits are before a place, which `is_before` tells of each.
    #[inline(always)]
    fn count_edits(&self, is_before: impl Fn(&Edit) -> bool) -> usize {
        let (edits, hint) = (&self.edits, self.last_count.0.load(Relaxed).min(self.edits.len()));
        let is_past = |index| edits.get(index).is_some_and(&is_before);
        let count = if hint > 0 && !is_past(hint - 1) {
            (hint == 1 || is_past(hint - 2)).then_some(hint - 1)
        } else if is_past(hint) {
            (!is_past(hint + 1)).then_some(hint + 1)
        } else {
            return hint;
        };
        let count = count.unwrap_or_else(|| edits.partition_point(&is_before));
        self.last_count.0.store(count, Relaxed);
        count
    }

    /// The edits that end after `at`.
    pub fn edits_from(&self, at: usize) -> impl ExactSizeIterator<Item = &Edit> {
        self.edits.range(self.count_edits(|edit| edit.range.end <= at)..)
    }

    /// The memory that the edits take which end after `at`.
    pub fn size_from(&self, at: usize) -> usize {
        self.edits_from(at).len() * size_of::<Edit>()
    }

    /// The first malformed input that ends after `at`.
    pub fn flaw_from(&self, at: usize) -> Option<(Malformed, Range<usize>)> {
        self.edits_from(at).find_map(|edit| Some((edit.flaw?, edit.range.clone())))
    }

    /// What holds for the source's `offset`.
    #[inline]
    pub fn renumbering(&self, offset: usize) -> Option<&Renumbering> {
        self.renumberings[..self.renumberings.partition_point(|it| it.from <= offset)].last()
    }

    pub fn name_at(&self, offset: usize) -> Option<&Shared<str>> {
        self.renumbering(offset).map_or(&self.name, |renumbering| &renumbering.name).as_ref()
    }

    /// The source's offset of `at`, where `origin` is that of the first byte at hand.
    pub fn offset(&self, origin: usize, at: usize) -> usize {
        let before = self.count_edits(|edit| edit.range.start < at);
        match before.checked_sub(1).map(|last| &self.edits[last]) {
            Some(edit) => edit.source.end + at.saturating_sub(edit.range.end),
            None => origin.wrapping_add(at),
        }
    }
}

/// The bytes at hand, and all that it takes to find their positions.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub bytes: &'a [u8],
    pub is_text: bool,
    /// The source's offset of the first byte. It wraps where text was pushed before it.
    pub origin: usize,
    pub map: Option<&'a SourceMap>,
}

impl<'a> View<'a> {
    /// The view of a whole input.
    pub fn whole(bytes: &'a [u8], is_text: bool) -> Self {
        Self { bytes, is_text, origin: 0, map: None }
    }

    /// Where counting starts, and the place there. A byte-order mark is no column.
    pub fn floor(&self) -> (usize, Place) {
        let mark = if self.is_text && self.bytes.starts_with(MARK) { MARK.len() } else { 0 };
        self.map.and_then(|map| map.floor).unwrap_or((mark, Place::FIRST))
    }

    pub fn offset(&self, at: usize) -> usize {
        self.map.map_or(self.origin.wrapping_add(at), |map| map.offset(self.origin, at))
    }

    /// The offset at hand of the source's `offset`, after any text that was pushed there.
    pub fn find(&self, offset: usize) -> Option<usize> {
        let edits = self.map.map(|map| &map.edits);
        let last = edits.and_then(|edits| {
            edits.get(edits.partition_point(|edit| edit.source.end <= offset).checked_sub(1)?)
        });
        let at = last.map_or(offset.wrapping_sub(self.origin), |edit| {
            edit.range.end.wrapping_add(offset - edit.source.end)
        });
        let first = self.map.and_then(|map| map.floor).map_or(0, |floor| floor.0);
        (first..=self.bytes.len()).contains(&at).then_some(at)
    }

    /// The edits that end after `at`.
    pub(super) fn edits_from(&self, at: usize) -> impl Iterator<Item = &'a Edit> {
        self.map.into_iter().flat_map(move |map| map.edits_from(at))
    }
}

//! What the driver does when its text changes: some is dropped, added, pushed or included.

use core::ops::Range;

use super::{Driver, Flags};
use crate::error::{Fault, Limit};
use crate::grammar::Grammar;
use crate::malformed::Malformed;
use crate::position::{Edit, Lines};
use crate::shared::Shared;

impl Driver {
    /// The offset from which the text has not become tokens or errors.
    pub(crate) fn needed_from(&self) -> usize {
        let pending = self.cold.get().map(|cold| &cold.pending);
        let owed =
            pending.into_iter().flat_map(|pending| pending.anchor.into_iter().chain(pending.fence));
        owed.fold(self.end, usize::min)
    }

    /// Has the positions count from `keep` in `bytes`, whose text from there to `at` is about to move
    /// `by` so many bytes.
    fn rebase(&mut self, bytes: &[u8], is_text: bool, [keep, at]: [usize; 2], by: isize) {
        let moved = |offset: usize| offset.wrapping_add_signed(by);
        let place = self.true_place(bytes, is_text, keep);
        let (offset, floor) = (self.span(keep..keep).start, moved(keep));
        (self.origin, self.lines) = (offset.wrapping_sub(floor), Lines::at(floor, place));
        (self.start, self.end) = (moved(self.start.max(keep)), moved(self.end));
        self.flags.take(Flags::MARKED);
        let cold = self.cold.get_mut();
        let (map, pending) = (&mut cold.map, &mut cold.pending);
        (map.floor, cold.shifted) = (Some((floor, place)), cold.shifted.wrapping_add_signed(-by));
        while map.edits.front().is_some_and(|edit| edit.range.end <= keep) {
            map.edits.pop_front();
        }
        let passed = map.renumberings.partition_point(|renumbering| renumbering.from <= offset);
        map.renumberings.drain(..passed.saturating_sub(1));
        for edit in map.edits.iter_mut().take_while(|edit| edit.range.start < at) {
            edit.range = moved(edit.range.start.max(keep))..moved(edit.range.end);
        }
        pending.indentation.settle(&bytes[..keep]);
        pending.shift(by);
        pending.fence = pending.fence.map(|fence| if fence < at { moved(fence) } else { fence });
        self.note_edits();
    }

    fn note_edits(&mut self) {
        self.flags.take(Flags::EDITED);
        let is_edited = !self.cold.get_mut().map.edits.is_empty();
        self.flags.set(if is_edited { Flags::EDITED } else { 0 });
        self.update_watch();
    }

    /// `bytes` are about to lose their first `len`, which end before [`Driver::needed_from`].
    pub(crate) fn shift(&mut self, bytes: &[u8], is_text: bool, len: usize) {
        if len == 0 {
            return;
        }
        self.scanner.shift(self.end, len);
        self.rebase(bytes, is_text, [len, usize::MAX], -len.cast_signed());
        if let Some(held) = &mut self.pending().held {
            let found = &mut held.found;
            for offset in [&mut found.start, &mut found.end, &mut found.far, &mut held.from] {
                *offset -= len;
            }
        }
    }

    /// `bytes` are about to get `room` for pushed text in place of their first `keep`, which are fewer.
    pub(crate) fn make_room(&mut self, bytes: &[u8], is_text: bool, keep: usize, room: usize) {
        self.scanner.forget(self.end);
        self.scanner.restart(self.condition());
        self.rebase(bytes, is_text, [keep, usize::MAX], (room - keep).cast_signed());
    }

    /// Gives up the memory of the cache, while the run waits for input.
    pub(crate) fn release(&mut self) {
        self.scanner.release_cache(self.end);
    }

    /// Notes that the bytes at `range`, the last at hand, stand for `len` malformed ones.
    pub(crate) fn add_flaw(&mut self, range: Range<usize>, len: usize, flaw: Malformed) {
        let offset = self.span(range.clone()).start;
        let cold = self.cold.get_mut();
        cold.pending.fence.get_or_insert(range.start);
        cold.map.edits.push_back(Edit { range, source: offset..offset + len, flaw: Some(flaw) });
        self.note_edits();
    }

    /// Counts an action's `push_text` and `include` calls against the limits. They push `len` bytes.
    pub(crate) fn count_insertion(&mut self, grammar: &Grammar, len: usize) -> Result<(), Fault> {
        let offset = self.span(self.token()).end;
        self.pending().progress.insert(offset, len, &grammar.limits)
    }

    /// Makes an edit end at `at`, if one lies on both sides, and returns the index of the next.
    fn split_edits(&mut self, at: usize) -> usize {
        let edits = &mut self.cold.get_mut().map.edits;
        let index = edits.partition_point(|edit| edit.range.start < at);
        if let Some(edit) = edits.get_mut(index.wrapping_sub(1)).filter(|edit| edit.range.end > at)
        {
            let rest =
                Edit { range: at..core::mem::replace(&mut edit.range.end, at), ..edit.clone() };
            edits.insert(index, rest);
        }
        index
    }

    /// `len` bytes are about to be pushed at the cursor. To make room, the text from `keep` to there
    /// moves toward the start, so all that is known of the text after the cursor still holds.
    pub(crate) fn push_in_place(&mut self, bytes: &[u8], is_text: bool, keep: usize, len: usize) {
        let (at, offset) = (self.end, self.span(self.token()).end);
        self.scanner.forget_before(at);
        self.split_edits(at);
        self.forget_line_ahead(bytes, at);
        self.rebase(bytes, is_text, [keep, at], -len.cast_signed());
        self.add_pushed(at - len..at, offset);
    }

    /// The bytes at `range` are about to give way to `len` pushed ones, and all after them move.
    pub(crate) fn splice(&mut self, bytes: &[u8], is_text: bool, range: Range<usize>, len: usize) {
        let (at, offset) = (range.start, self.span(range.clone()).start);
        let moved = |offset: usize| offset - range.len() + len;
        self.cut_back(bytes, is_text, at);
        let (first, last) = (self.split_edits(at), self.split_edits(range.end));
        let cold = self.cold.get_mut();
        cold.map.edits.drain(first..last);
        for edit in cold.map.edits.range_mut(first..) {
            edit.range = moved(edit.range.start)..moved(edit.range.end);
        }
        let fence = &mut cold.pending.fence;
        *fence = fence.map(|fence| if fence < range.end { fence } else { moved(fence) });
        self.add_pushed(at..at + len, offset);
    }

    fn add_pushed(&mut self, range: Range<usize>, offset: usize) {
        let cold = self.cold.get_mut();
        if !range.is_empty() {
            let index = cold.map.edits.partition_point(|edit| edit.range.start < range.start);
            cold.map.edits.insert(index, Edit { range, source: offset..offset, flaw: None });
        }
        cold.pending.ended.clear();
        self.note_edits();
    }

    /// The text after `at` is about to change, or to leave the bytes at hand.
    pub(crate) fn cut_back(&mut self, bytes: &[u8], is_text: bool, at: usize) {
        // Counting goes on from before a carriage return, whose line feed may come or go.
        let before = at - usize::from(bytes[..at].ends_with(b"\r"));
        self.lines = Lines::at(
            before.max(self.view(bytes, is_text).floor().0),
            self.true_place(bytes, is_text, before),
        );
        self.scanner.forget(self.end);
        self.scanner.restart(self.condition());
        self.forget_line_ahead(bytes, at);
        self.update_watch();
    }

    fn forget_line_ahead(&mut self, bytes: &[u8], at: usize) {
        let at = at.min(self.end);
        let pending = self.pending();
        pending.candidates.forget_ahead();
        pending.indentation.cut_back(bytes, at);
    }

    /// How many sources enclose this one.
    pub(crate) fn depth(&self) -> usize {
        self.cold.get().map_or(0, |cold| cold.depth)
    }

    /// The driver of a source called `name` that comes before the rest of this one, inside `depth` others.
    pub(crate) fn included(
        &mut self,
        grammar: &Grammar,
        name: Shared<str>,
        depth: usize,
    ) -> Result<Self, Fault> {
        let limit = grammar.limits.max_include_depth;
        if depth > limit {
            return Err(Fault::Limit(Limit::MaxIncludeDepth, limit));
        }
        // An `eof` rule that includes a source runs again after it.
        self.pending().ended.clear();
        let mut inner = Self::with_flags(Flags::UNOPENED | Flags::BEGUN);
        let cold = inner.cold.get_mut();
        (cold.depth, cold.map.name) = (depth, Some(name));
        Ok(inner)
    }

    /// Goes on with the source of `other`, which becomes that of this one. The conditions carry over.
    pub(crate) fn swap_source(&mut self, other: &mut Self) {
        core::mem::swap(self, other);
        core::mem::swap(&mut self.covered, &mut other.covered);
        core::mem::swap(&mut self.pending().openers, &mut other.pending().openers);
        self.scanner.restart(other.condition());
        self.update_watch();
        self.flags.take(Flags::OVER | Flags::FAILED);
        self.flags.set(other.flags.0 & (Flags::OVER | Flags::FAILED));
    }
}

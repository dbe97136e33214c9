//! A driver's state between two actions, to go back to. Taking it costs the same at any depth.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Covered, Driver, Flags, Pending};
use crate::position::Lines;
use crate::tables::ConditionId;

#[derive(Clone)]
pub(crate) struct Snapshot {
    condition: ConditionId,
    covered: Covered,
    flags: Flags,
    pending: Option<Box<Pending>>,
    /// The offset up to which malformed input had had its errors, and that of the offsets' origin.
    reported: usize,
    shifted: usize,
}

impl Snapshot {
    pub fn condition(&self) -> ConditionId {
        self.condition
    }
}

impl Pending {
    /// The offsets before the cursor have moved `by` so many bytes.
    pub(super) fn shift(&mut self, by: isize) {
        self.anchor = self.anchor.map(|anchor| anchor.wrapping_add_signed(by));
        self.indentation.shift(by);
        self.progress.shift(by);
    }
}

impl Driver {
    #[inline(always)]
    fn shifted(&self) -> usize {
        self.cold.get().map_or(0, |cold| cold.shifted)
    }

    /// A number for the offset `at` that stays the same when text before it is dropped.
    #[inline(always)]
    pub(crate) fn bookmark(&self, at: usize) -> usize {
        at.wrapping_add(self.shifted())
    }

    /// The offset of a [`Driver::bookmark`].
    #[inline(always)]
    pub(crate) fn offset_of(&self, bookmark: usize) -> usize {
        bookmark.wrapping_sub(self.shifted())
    }

    /// All of the state but the cursor, for going back to the bookmark `cursor`. `moving` is the text
    /// at hand, if some of that may be dropped before the snapshot is used.
    #[inline(never)]
    pub(crate) fn snapshot(&mut self, cursor: usize, moving: Option<&[u8]>) -> Snapshot {
        self.conclude();
        let settled = self.offset_of(cursor).min(self.needed_from());
        if let (Some(cold), Some(bytes)) = (&mut self.cold.0, moving) {
            cold.pending.indentation.settle(&bytes[..settled]);
        }
        let (cold, len) = (self.cold.get(), moving.map_or(usize::MAX, <[u8]>::len));
        Snapshot {
            condition: self.condition(),
            covered: self.covered.clone(),
            flags: self.flags,
            pending: cold.map(|cold| Box::new(cold.pending.clone())),
            reported: cold.and_then(|cold| cold.pending.fence).unwrap_or(len),
            shifted: self.shifted(),
        }
    }

    /// Goes back to `snapshot`, and to the bookmark `cursor`.
    pub(crate) fn restore(&mut self, snapshot: Option<Snapshot>, cursor: usize) {
        let cursor = self.offset_of(cursor);
        self.set_token(cursor..cursor);
        self.scanner.restart(snapshot.as_ref().map_or(self.condition(), Snapshot::condition));
        let Some(Snapshot { covered, flags, pending, reported, shifted, .. }) = snapshot else {
            return;
        };
        // These say how the text lies, and that is not undone.
        let kept = Flags::EDITED | if self.shifted() == shifted { 0 } else { Flags::MARKED };
        (self.covered, self.flags) = (covered, Flags(flags.0 & !kept | self.flags.0 & kept));
        if flags.any(Flags::UNOPENED) {
            self.lines = Lines::NEW;
        }
        if pending.is_some() || self.cold.get().is_some() {
            let offset = self.span(self.token()).end;
            let (cold, mut pending) = (self.cold.get_mut(), *pending.unwrap_or_default());
            let by = shifted.wrapping_sub(cold.shifted).cast_signed();
            // The same search finds a held match again.
            pending.held = None;
            pending.shift(by);
            pending.candidates.forget_ahead();
            let reported = reported.saturating_add_signed(by);
            pending.fence = cold.map.flaw_from(reported).map(|(_, range)| range.start);
            while cold.map.renumberings.pop_if(|last| last.from > offset).is_some() {}
            (cold.pending, cold.found) = (pending, None);
            self.update_watch();
        }
    }

    /// Numbers that are the same for two drivers only if those go on alike, on the same text.
    pub(crate) fn identity(&self) -> Vec<usize> {
        let pending = self.cold.get().map(|cold| cold.pending.clone()).unwrap_or_default();
        let flags = self.flags.0 & (Flags::OVER | Flags::MORE | Flags::BEGUN | Flags::FAILED);
        let numbers =
            [self.condition().into(), self.covered.len(), flags.into(), pending.ended.len()];
        let covered = self.covered.iter().map(|&condition| condition.into());
        let anchor = pending.anchor.map_or(0, |anchor| self.end - anchor);
        numbers
            .into_iter()
            .chain(covered)
            .chain([anchor])
            .chain(pending.indentation.identity())
            .collect()
    }
}

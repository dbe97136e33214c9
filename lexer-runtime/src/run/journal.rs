//! What a run must undo to lex its peeked items again.
//!
//! The journal is written only while something is peeked, and an item's entries go when a parser
//! takes it. Each item that starts an action's work opens with a *mark*, which is a place to go
//! back to. An item that an earlier action emitted has none, so it stays or goes with that action.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use core::ops::Range;

use super::conditions::Covered;
use super::snapshot::Snapshot;
use super::state::{Frame, State};
use crate::position::Site;
use crate::tables::ConditionId;

#[derive(Clone)]
pub(super) enum Change {
    /// A mark before cached tokens, which only move the cursor on from here.
    Passed(usize),
    /// A mark, and the first entry after each change of the text.
    Ran(Snapshot),
    /// The condition stack lost the entry at this index.
    Ended(usize, Covered),
    /// The margin at this index closed.
    Dedented(usize, usize),
    /// `len` bytes were pushed at the offset `at`. The malformed input from there to `reported`
    /// had had its errors.
    Pushed {
        at: usize,
        len: usize,
        reported: usize,
    },
    Entered,
    Left(Box<Frame>),
}

/// Who looks ahead.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Viewer {
    #[default]
    Nobody,
    /// The run's own `peek`, until its next item is taken.
    Peek,
    Cursor,
}

#[derive(Clone, Default)]
pub(crate) struct Journal {
    /// Each with the number of the item whose mark it follows.
    pub(super) entries: VecDeque<(usize, Change)>,
    /// A `Passed` that is the only entry. Most parsers look one cached token ahead most of the
    /// time, and then need no more of the journal than this.
    passed: Option<usize>,
    pub(super) viewer: Viewer,
    /// How many items a cursor has looked at, and how many of them it has taken.
    pub(super) seen: usize,
    pub(super) taken: usize,
    /// Whether the trails are guarding for the latest entry's item.
    pub(super) is_guarding: bool,
    /// How many entries are `Entered` or `Left`.
    pub(super) crossings: usize,
    /// No more than the last so many entries are an `Ended` without a site.
    unresolved: usize,
}

impl Journal {
    /// Marks the place before a cached token.
    #[inline(always)]
    pub(super) fn pass(&mut self, cursor: usize) {
        if self.seen == self.taken {
            self.passed = Some(cursor);
        } else {
            self.mark(Change::Passed(cursor));
        }
    }

    /// Makes `entries` the whole journal.
    #[inline(always)]
    pub(super) fn gather(&mut self) {
        if let Some(cursor) = self.passed.take() {
            self.entries.push_back((self.taken, Change::Passed(cursor)));
        }
    }

    #[inline(always)]
    fn mark(&mut self, mark: Change) {
        self.gather();
        self.entries.push_back((self.seen, mark));
        self.unresolved += 1;
    }

    /// Notes a change, unless it belongs to an item that has been taken.
    fn note(&mut self, change: Change) {
        if let Some(&(item, _)) = self.entries.back() {
            self.crossings += usize::from(matches!(change, Change::Entered | Change::Left(_)));
            self.entries.push_back((item, change));
            self.unresolved += 1;
        }
    }

    /// A cursor has taken the first of its items.
    #[inline(always)]
    pub(super) fn commit(&mut self) {
        self.passed = None;
        if !self.entries.is_empty() {
            self.drop_taken();
        }
        self.taken += 1;
    }

    #[inline(never)]
    fn drop_taken(&mut self) {
        while let Some((item, change)) = self.entries.front()
            && *item <= self.taken
        {
            self.crossings -= usize::from(matches!(change, Change::Entered | Change::Left(_)));
            self.entries.pop_front();
        }
    }

    /// Works out where the conditions that have ended began, while their text is still at hand.
    pub(super) fn resolve(&mut self, mut site: impl FnMut(Range<usize>) -> Site) {
        let count = core::mem::take(&mut self.unresolved);
        for (_, change) in self.entries.iter_mut().rev().take(count) {
            if let Change::Ended(_, entry) = change {
                entry.resolve(&mut site);
            }
        }
    }

    /// The entries about the current source, latest first.
    fn of_this_source(&mut self) -> impl Iterator<Item = &mut Change> {
        let changes = self.entries.iter_mut().rev().map(|(_, change)| change);
        let nested = changes.scan(0_usize, |inside, change| {
            match change {
                Change::Left(_) => *inside += 1,
                Change::Entered => *inside = inside.checked_sub(1)?,
                _ => {}
            }
            Some((*inside == 0).then_some(change))
        });
        nested.flatten()
    }

    /// The earliest offset in the current source that a rewind could go to.
    fn reach(&mut self) -> Option<usize> {
        let start = |change: &Change| match change {
            Change::Passed(cursor) => Some(*cursor),
            Change::Ran(snapshot) => Some(snapshot.needed_from()),
            _ => None,
        };
        if self.crossings == 0 {
            start(&self.entries.front()?.1)
        } else {
            self.of_this_source().filter_map(|change| start(change)).min()
        }
    }

    /// The text at hand has lost its first `len` bytes.
    pub(super) fn shift(&mut self, len: usize) {
        for change in self.of_this_source() {
            match change {
                Change::Passed(at) => *at -= len,
                Change::Pushed { at, reported, .. } => {
                    (*at, *reported) = (*at - len, *reported - len)
                }
                Change::Ran(snapshot) => snapshot.shift(len),
                _ => {}
            }
        }
    }
}

/// The calls that the rest of the runtime makes. None does anything while nothing is peeked.
impl State {
    /// Actions are about to run, with `len` bytes at hand.
    #[inline(always)]
    pub(super) fn note_actions(&mut self, len: usize) {
        if self.journal.as_ref().is_some_and(|journal| journal.viewer != Viewer::Nobody) {
            self.note_snapshot(len);
        }
    }

    #[inline(never)]
    fn note_snapshot(&mut self, len: usize) {
        self.note_trails();
        let is_noted = |journal: &Journal| match journal.entries.back() {
            Some((item, Change::Ran(_))) => *item == journal.seen,
            _ => false,
        };
        if !self.journal.as_deref().is_some_and(is_noted) {
            let snapshot = Snapshot::take(self, len);
            let journal = self.journal.get_or_insert_default();
            journal.mark(Change::Ran(snapshot));
            journal.is_guarding = true;
        }
    }

    /// Moves what the two stacks have lost into the journal.
    #[inline]
    pub(super) fn note_trails(&mut self) {
        let Some(journal) = &mut self.journal else { return };
        let mut note = |change| {
            if journal.is_guarding {
                journal.note(change);
            }
        };
        self.engine.stack.trail.drain(|index, entry| note(Change::Ended(index, entry)));
        let levels = &mut self.engine.reading.layout.trail;
        levels.drain(|index, margin| note(Change::Dedented(index, margin)));
    }

    pub(super) fn note(&mut self, change: impl FnOnce() -> Change) {
        if let Some(journal) = self.journal.as_mut().filter(|journal| !journal.entries.is_empty()) {
            journal.note(change());
        }
    }

    /// `len` bytes are being pushed at the offset `at`.
    pub fn note_push(&mut self, at: usize, len: usize) {
        let fence = self.engine.reading.matcher.fence();
        let mut passed = self.map.edits_from(at).iter().filter(|edit| edit.range.start < fence);
        let reported = passed.rfind(|edit| edit.flaw.is_some()).map_or(at, |edit| edit.range.end);
        self.note(|| Change::Pushed { at, len, reported });
    }

    /// Adds the text of the source that has just ended to those that a rewind may need.
    pub fn keep_ended<X>(&self, ended: &mut VecDeque<X>, text: X) {
        if let Some(journal) = &self.journal {
            ended.push_back(text);
            ended.drain(..ended.len().saturating_sub(journal.crossings));
        }
    }

    /// Pauses, and gives the offset from which the text may yet be lexed.
    pub fn needed_from(&mut self) -> usize {
        let start = self.token_start();
        self.journal.as_mut().and_then(|journal| journal.reach()).map_or(start, |at| at.min(start))
    }

    /// The run's own `peek` wants an item, or else one is to be handed out, which ends that peek.
    #[inline(always)]
    pub(super) fn note_viewer(&mut self, is_peek: bool) {
        if is_peek {
            self.journal.get_or_insert_default().viewer = Viewer::Peek;
        } else if let Some(journal) = self.journal.as_mut().filter(|it| it.viewer == Viewer::Peek) {
            journal.commit();
            (journal.seen, journal.viewer) = (journal.taken, Viewer::Nobody);
            journal.is_guarding = false;
        }
    }

    /// The condition after the last item that was taken.
    pub(super) fn settled_condition(&self) -> ConditionId {
        let mut entries = self.journal.iter().flat_map(|journal| &journal.entries);
        let first = entries.find_map(|(_, change)| match change {
            Change::Ran(snapshot) => Some(snapshot.condition),
            _ => None,
        });
        first.unwrap_or(self.engine.reading.matcher.condition())
    }
}

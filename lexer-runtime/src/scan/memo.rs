//! What long scans have found, at one place in each [`SPACING`] bytes, and the scan that waits.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::Accept;
use super::leaders::Leaders;
use crate::shared::Shared;
use crate::tables::{ConditionId, RuleId, StateId};

pub(super) const SPACING: usize = u128::BITS as usize;

/// A scan that stopped at the end of the bytes at hand.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub state: StateId,
    pub at: usize,
    /// Whether it is the exact scanner's own, from the cursor.
    pub is_main: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Memo {
    /// The best accept from an offset and a state on.
    pub(super) known: Notes,
    /// How the paths of a rule's program end, from an offset and an op on.
    pub(super) paths: Notes,
    pub(super) verdicts: Verdicts,
    pub(super) leaders: Leaders,
    /// How far the longest scan ran, or 0 if there are no notes.
    pub(super) furthest: usize,
    /// The sets of rules that guards have withdrawn. The best accept differs for each.
    withdrawals: Vec<Vec<[RuleId; 2]>>,
    /// Nothing is tried again until this scan has ended.
    pub(super) probe: Option<Probe>,
    /// Where the caller is likely to stop.
    #[cfg(feature = "lanes")]
    pub(super) goal: usize,
}

impl Memo {
    /// Whether it has nothing to say to a scan from `start`.
    #[inline(always)]
    pub(super) fn is_idle_at(&self, start: usize) -> bool {
        self.probe.is_none() && self.furthest == 0 && !self.leaders.are_near(start)
    }

    /// Drops all that is known.
    pub(super) fn clear(&mut self) {
        self.clear_notes();
        self.leaders = Leaders::default();
    }

    pub(super) fn clear_notes(&mut self) {
        (self.known, self.paths, self.verdicts, self.furthest) = Default::default();
        self.withdrawals.clear();
    }

    /// Drops the notes up to `offset`, whose text has changed.
    pub(super) fn forget_through(&mut self, offset: usize) {
        (self.verdicts, self.leaders) = Default::default();
        self.known.forget_before(offset + SPACING, true);
        self.paths.forget_before(offset + SPACING, true);
    }

    /// What stands for `state` in the notes, while the rules in these ranges are withdrawn.
    #[inline]
    pub(super) fn key(&mut self, state: StateId, withdrawn: &[[RuleId; 2]]) -> usize {
        if withdrawn.is_empty() {
            return state.into();
        }
        let set =
            self.withdrawals.iter().position(|known| known == withdrawn).unwrap_or_else(|| {
                self.withdrawals.push(withdrawn.into());
                self.withdrawals.len() - 1
            });
        (set + 1) << StateId::BITS | usize::from(state)
    }
}

/// Where one negative context matches, within [`SPACING`] bytes. Each scan that starts there asks again.
#[derive(Clone, Default)]
pub(super) struct Verdicts {
    /// The context's automaton, and the offsets divided by [`SPACING`].
    subject: (ConditionId, usize),
    /// A bit for each offset.
    known: u128,
    matches: u128,
}

impl Verdicts {
    pub fn get(&self, tail: ConditionId, at: usize) -> Option<bool> {
        let bit = 1 << (at % SPACING);
        (self.subject == (tail, at / SPACING) && self.known & bit != 0)
            .then_some(self.matches & bit != 0)
    }

    pub fn insert(&mut self, tail: ConditionId, at: usize, matches: bool) {
        let subject = (tail, at / SPACING);
        if self.subject != subject {
            *self = Self { subject, ..Self::default() };
        }
        self.known |= 1 << (at % SPACING);
        self.matches |= u128::from(matches) << (at % SPACING);
    }
}

/// An offset, a state or an op, and what else the note depends on.
pub(super) type Key = (usize, usize, u64);

/// A map that clones of a lexer share. The library's would be a sixth of the runtime's code.
#[derive(Clone, Default)]
pub(super) struct Notes {
    cells: Option<Shared<Cells>>,
    /// No note before this offset counts.
    floor: usize,
    /// How many notes were dropped since the map is shared. It is copied once they have cost as much.
    dropped: usize,
}

#[derive(Clone, Default)]
struct Cells {
    /// The offset of the first cell, divided by [`SPACING`].
    first: usize,
    /// Each is sorted, and the grammar bounds how many notes it has.
    cells: VecDeque<Vec<(Key, Option<Accept>)>>,
}

impl Notes {
    pub fn get(&self, key: Key) -> Option<Option<Accept>> {
        let Cells { first, cells } = self.cells.as_deref().filter(|_| key.0 >= self.floor)?;
        let cell = cells.get((key.0 / SPACING).checked_sub(*first)?)?;
        Some(cell[cell.binary_search_by_key(&key, |note| note.0).ok()?].1)
    }

    pub fn insert(&mut self, key: Key, value: Option<Accept>) {
        let shared = self.cells.get_or_insert_default();
        if key.0 < self.floor {
            return;
        }
        if Shared::strong_count(shared) > 1 && self.dropped < shared.cells.len() / 4 {
            self.dropped += 1;
            return;
        }
        self.dropped = 0;
        let (Cells { first, cells }, index) = (Shared::make_mut(shared), key.0 / SPACING);
        if cells.is_empty() {
            *first = index;
        }
        while *first > index {
            cells.push_front(Vec::new());
            *first -= 1;
        }
        while cells.len() <= index - *first {
            cells.push_back(Vec::new());
        }
        let cell = &mut cells[index - *first];
        match cell.binary_search_by_key(&key, |note| note.0) {
            Ok(place) => cell[place].1 = value,
            Err(place) => {
                // Most cells never get a second note.
                cell.reserve_exact(usize::from(cell.is_empty()));
                cell.insert(place, (key, value));
            }
        }
    }

    /// Drops the cells before that of `offset`. Shared ones stay, and count unless they `are_wrong`.
    pub fn forget_before(&mut self, offset: usize, are_wrong: bool) {
        let Some(shared) = &mut self.cells else { return };
        if let Some(Cells { first, cells }) = Shared::get_mut(shared) {
            while *first < offset / SPACING && cells.pop_front().is_some() {
                *first += 1;
            }
        } else if are_wrong {
            self.floor = self.floor.max(offset);
        }
    }
}

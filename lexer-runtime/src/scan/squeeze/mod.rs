//! Shortens a block for the lanes, where it is mostly strings, indentation and long numbers.
//!
//! The insides of strings are dropped, and all but the first of a run of blanks or digits. That is
//! a guess, from counting quotes. It holds if the state before each gap *absorbs* what was dropped:
//! all such bytes would have left it as it is. Otherwise the block is scanned again, whole.

#[cfg(feature = "std")]
mod plan;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::Stretch;
use super::compact::zeroed;
use super::lanes::{LANES, LONGEST_LANE, Lanes};
use crate::simd::{self, GROUP, Isa, PACKED, RUN, vectorized};
use crate::tables::State;

/// A shorter block would be too short for the lanes afterwards.
const SHORTEST: usize = 4096;
/// After so many blocks at most, it is tried again.
const LONGEST_REST: u8 = 127;

/// What a state absorbs: the blanks or digits that can lead to it, and the insides of strings.
const RUNS: u16 = 1;
const STRINGS: u16 = 2;

/// What can be dropped from a grammar's input, and how that has gone.
pub(super) struct Plan {
    /// For each byte, its [roles](simd::Role). The last stands for all from there on.
    roles: [u8; 128],
    /// For each state, what it absorbs.
    absorbs: Vec<u16>,
    /// The states outside and inside a string.
    guesses: [State; 2],
    /// How many blocks to leave whole now, and after the next failure.
    rest: AtomicU8,
    penalty: AtomicU8,
}

impl Plan {
    /// Threads may miss each other's counts, which only changes the speed.
    fn is_due(&self) -> bool {
        let rest = self.rest.load(Relaxed);
        if rest > 0 {
            self.rest.store(rest - 1, Relaxed);
        }
        rest == 0
    }

    pub fn note(&self, has_paid: bool) {
        let penalty = self.penalty.load(Relaxed);
        if !has_paid {
            self.rest.store(penalty, Relaxed);
            self.penalty.store(LONGEST_REST.min(2 * penalty + 1), Relaxed);
        } else if penalty > 0 {
            self.penalty.store(penalty / 2, Relaxed);
        }
    }
}

/// What is left of a block.
pub(super) struct Squeezed {
    text: Box<[u8; PACKED + RUN]>,
    /// For each byte and for the end, twice its offset in the block, and 1 more inside a string.
    places: Box<[u16; PACKED + RUN]>,
    len: usize,
}

impl Squeezed {
    /// Squeezes `stretch` into `room`, if that can be done and leaves little enough.
    pub fn of<'a>(
        room: &'a mut Option<Self>,
        plan: &Plan,
        stretch: &Stretch<'_>,
    ) -> Option<&'a Self> {
        if stretch.len < SHORTEST || !simd::can_pack() || !plan.is_due() {
            return None;
        }
        let own = room.get_or_insert_with(|| Self { text: zeroed(), places: zeroed(), len: 0 });
        let (runs, tail) = stretch.text[..stretch.len].as_chunks();
        let packed = simd::pack(&plan.roles, runs, &mut own.text, &mut own.places);
        // The last character may reach past the block.
        let from = runs.len() * RUN;
        let rest = &stretch.text[from..stretch.text.len().min(stretch.len + 3)];
        own.text[packed..][..rest.len()].copy_from_slice(rest);
        own.len = packed + tail.len();
        for (place, at) in own.places[packed..=own.len].iter_mut().zip(from..) {
            *place = 2 * at as u16;
        }
        if 8 * own.len > 5 * stretch.len {
            plan.note(false);
            return None;
        }
        Some(own)
    }

    /// What the lanes scan in place of `whole`.
    pub fn stretch(&self, whole: &Stretch<'_>) -> Stretch<'_> {
        Stretch { text: &self.text[..self.len + 3], len: self.len, ..*whole }
    }

    pub fn places(&self) -> &[u16] {
        &*self.places
    }

    pub fn guesses(&self, plan: &Plan, first: State, lane_len: usize) -> [State; LANES] {
        let mut guesses = [first; LANES];
        for (lane, guess) in guesses.iter_mut().enumerate().skip(1) {
            *guess = plan.guesses[usize::from(self.places[self.len.min(lane * lane_len - 1)] % 2)];
        }
        guesses
    }

    /// Whether the state before each gap absorbs it.
    pub fn holds(&self, plan: &Plan, lanes: &Lanes, lane_len: usize) -> bool {
        let squeezed = self;
        vectorized!(wide holds_with, |squeezed: &'a Squeezed, plan: &'a Plan, lanes: &'a Lanes, lane_len: usize| -> bool)
    }
}

#[inline(always)]
fn holds_with(
    isa: impl Isa,
    squeezed: &Squeezed,
    plan: &Plan,
    lanes: &Lanes,
    lane_len: usize,
) -> bool {
    let (mut absorbs, mut faults) = ([0; LONGEST_LANE], 0);
    for (lane, from) in lanes.iter().zip((0..squeezed.len).step_by(lane_len)) {
        let len = lane_len.min(squeezed.len - from);
        isa.translate(&plan.absorbs, &lane[GROUP..][..lane_len], &mut absorbs[..lane_len]);
        let (places, following) =
            (&squeezed.places[from..][..len], &squeezed.places[from + 1..][..len]);
        for at in 0..len {
            let kind = if places[at] % 2 == 1 { STRINGS } else { RUNS };
            let needed = if (following[at] | 1) - (places[at] | 1) > 2 { kind } else { 0 };
            faults |= needed & !absorbs[at];
        }
    }
    faults == 0
}

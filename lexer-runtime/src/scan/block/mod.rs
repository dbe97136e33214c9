//! The lane scanner: turns a block of text into cached tokens, without a branch for each.
//!
//! The block is split over ten lanes, which step together so that their table loads overlap
//! (`classify`, `walk`). All but the first start in a guessed state (`guess`) and are corrected
//! afterwards (`repair`). Then the states become lists of tokens (`compact`).

mod classify;
mod compact;
mod guess;
mod lanes;
mod repair;
mod walk;

use alloc::boxed::Box;

use compact::Cuts;
use guess::Guesser;
use lanes::{LANES, LONGEST_LANE, LaneRoom, aligned};

use super::Stretch;
use super::entries::{Entries, Tally};
use crate::shared::spare;
use crate::simd::RUN;

pub(super) const BLOCK: usize = LANES * LONGEST_LANE;
// The cache compares offsets as signed numbers.
const _: () = assert!(BLOCK < i16::MAX as usize);

/// What one block leaves to the next.
#[derive(Default)]
pub(super) struct Workspace {
    guesser: Guesser,
    /// Only where the thread cannot keep it.
    scratch: Option<Box<Scratch>>,
}

impl Workspace {
    /// Forgets what was learnt of another input or grammar.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.guesser = Guesser::default();
    }
}

/// Memory that is needed only while a block is scanned.
struct Scratch {
    lanes: Box<LaneRoom>,
    cuts: Cuts,
}

spare!(mod spare_scratch: Box<Scratch>);

#[inline(never)]
pub(super) fn scan(
    entries: &mut Entries,
    workspace: &mut Workspace,
    stretch: &Stretch<'_>,
) -> Tally {
    let (tables, Workspace { guesser, scratch }) = (stretch.tables, &mut *workspace);
    let fresh = || Box::new(Scratch { lanes: zeroed(), cuts: Cuts::new() });
    let mut scratch = scratch.take().or_else(spare_scratch::take).unwrap_or_else(fresh);
    let places = stretch.len + usize::from(stretch.ends_input);
    let lane_len = places.div_ceil(LANES * RUN).min(LONGEST_LANE / RUN) * RUN;

    let lanes = aligned(&mut scratch.lanes);
    let guesses = guesser.guess(stretch, lane_len);
    walk::scan(lanes, stretch, lane_len, guesses, tables.pairs.get(tables, stretch.len));
    guesser.learn(tables, &repair::repair(lanes, stretch, lane_len));
    let tally = scratch.cuts.compact(stretch, lanes, lane_len, entries);
    (workspace.scratch, entries.has_states) = (spare_scratch::keep(scratch), true);
    tally
}

/// An array built on the heap, since an unoptimized build would first build it on the stack.
fn zeroed<const N: usize>() -> Box<[u16; N]> {
    alloc::vec![0; N].try_into().unwrap_or_else(|_| unreachable!())
}

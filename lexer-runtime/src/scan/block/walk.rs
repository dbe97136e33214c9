//! Writes the automaton's state after every byte of a block.

use super::Stretch;
use super::classify::{Weights, classify};
use super::lanes::{LANES, LONGEST_LANE, Lanes, PITCH};
use crate::simd::{GROUP, RUN, part_mut, prefetch};
use crate::tables::StateId;
use crate::unchecked::{entry, joined, unchecked};

/// A cell counts in this many words, which an address can scale for free. It divides every stride.
const UNIT: usize = 4;

/// The cells that one turn of the hot loop may reach, from its first in the first lane.
const REACH: usize = (LANES - 1) * PITCH + RUN;

/// Scans each lane from its guess.
pub(super) fn scan(
    lanes: &mut Lanes,
    stretch: &Stretch<'_>,
    lane_len: usize,
    guesses: [StateId; LANES],
    pairs: Option<&[u32]>,
) {
    let tables = stretch.tables;
    let (next, stride) = (tables.next(), tables.stride);
    for (lane, guess) in lanes.iter_mut().zip(guesses) {
        assert!(tables.has_state(guess));
        lane[GROUP - 1] = guess;
    }
    let is_small = next.len() / UNIT <= usize::from(u16::MAX) && !tables.is_wide;
    let weights = match pairs {
        Some(_) => Weights::Pairs([(tables.classes * stride) as u16, stride as u16]),
        None => Weights::Each(if is_small { (stride / UNIT) as u16 } else { 1 }),
    };
    classify(lanes, stretch, lane_len, weights);
    let work = Work { lanes, lane_len, ahead: &stretch.text[stretch.len..] };
    match pairs {
        Some(pairs) => run_pairs(pairs, work),
        None if is_small => run(next, work, |cell, state| (cell * UNIT, state)),
        None => run(next, work, |cell, state| (cell * stride, tables.offset(state as StateId))),
    }
}

struct Work<'a> {
    lanes: &'a mut Lanes,
    lane_len: usize,
    /// The text of the next block.
    ahead: &'a [u8],
}

/// Runs `step`, which takes `WIDTH` cells from one state to the next, along all lanes by turns. The
/// states are multiplied by `scale`, and wide, since otherwise each step would have to widen its own.
#[inline(always)]
fn interleave<const WIDTH: usize>(
    work: Work<'_>,
    scale: usize,
    step: impl Fn(&mut [u16; WIDTH], usize) -> usize,
) {
    let Work { lanes, lane_len, ahead } = work;
    let mut states: [usize; LANES] =
        core::array::from_fn(|i| usize::from(lanes[i][GROUP - 1]) * scale);
    let cells = &mut lanes.as_flattened_mut()[GROUP..];
    for from in (0..lane_len.min(LONGEST_LANE)).step_by(RUN) {
        // The lanes mostly wait for the table, so the next block comes in from memory for free.
        for line in 0..LANES {
            prefetch(ahead, LANES * from + line * RUN);
        }
        for from in (from..from + RUN).step_by(2 * WIDTH) {
            // An address with an index costs 4% here, and the optimizer would choose one.
            let cells: &mut [u16; REACH] = core::hint::black_box(part_mut(cells, from));
            for at in (0..2 * WIDTH).step_by(WIDTH) {
                for (lane, state) in states.iter_mut().enumerate() {
                    *state = step(part_mut(cells, lane * PITCH + at), *state);
                }
            }
        }
    }
}

/// The hot loop. Loads and stores bound it, so one load fetches two cells.
#[inline(never)]
fn run(next: &[StateId], work: Work<'_>, place: impl Fn(usize, usize) -> (usize, usize)) {
    interleave(work, 1, |cells: &mut [u16; 2], mut state| {
        let both = joined(cells) as usize;
        for (cell, column) in cells.iter_mut().zip([both & 0xFFFF, both >> 16]) {
            let (column, offset) = place(column, state);
            // SAFETY: the table invariant. `scan` has checked the first state, and `classify` has
            // just written a cell for which `place` gives the start of a column.
            *cell = unchecked!(unsafe { entry(next, column, offset) });
            state = *cell as usize;
        }
        state
    });
}

/// The same, two bytes a step.
#[inline(never)]
fn run_pairs(pairs: &[u32], work: Work<'_>) {
    interleave(work, 2, |cells: &mut [u16; 4], mut offset| {
        let all = joined(cells);
        for (cells, column) in
            cells.as_chunks_mut().0.iter_mut().zip([all & 0xFFFF_FFFF, all >> 32])
        {
            // SAFETY: as in `run`, and `pairs` has a column for each pair of classes.
            let both = unchecked!(unsafe { entry(pairs, column as usize, offset) });
            *cells = [both as u16, (both >> 16) as u16];
            // These states have only 15 bits, so this is twice the second.
            offset = (both >> 15) as usize;
        }
        offset
    });
}

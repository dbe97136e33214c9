//! Writes the automaton's state after every byte of a block.

use super::Stretch;
use super::classify::{Weights, classify};
use crate::simd::{GROUP, prefetch};
use crate::tables::State;
use crate::trusted::trusted;

pub(super) const LANES: usize = 8;
pub(super) const LONGEST_LANE: usize = 1024;

/// A lane's cells follow one group, whose last cell holds the state before the lane. That group
/// also makes the lanes fall into different cache sets. A cell first says where its byte's column
/// of the table is, and then holds the state after the byte.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lane(pub [u16; GROUP + LONGEST_LANE]);

/// Scans each lane from its guess.
pub(super) fn scan(
    lanes: &mut [Lane; LANES],
    stretch: &Stretch<'_>,
    lane_len: usize,
    guesses: [State; LANES],
) {
    let (tables, ahead) = (stretch.tables, &stretch.text[stretch.len..]);
    let (next, stride) = (tables.next(), tables.stride);
    for (lane, guess) in lanes.iter_mut().zip(guesses) {
        lane.0[GROUP - 1] = guess;
    }
    // Were these 16 bits wide, the optimizer would keep them so, and widen them at each step.
    let states = core::hint::black_box(guesses.map(usize::from));
    if let Some(pairs) = tables.pairs.get(tables, stretch.len) {
        classify(
            lanes,
            stretch,
            lane_len,
            Weights::Pairs([(tables.classes * stride) as u16, stride as u16]),
        );
        run_pairs(pairs, lanes, lane_len, states, ahead);
    } else if next.len() / 8 <= usize::from(u16::MAX) {
        // The CPU scales by 8 for free, and the vector multiplication does the rest.
        classify(lanes, stretch, lane_len, Weights::Each((stride / 8) as u16));
        run(next, lanes, lane_len, states, ahead, |cell| cell * 8);
    } else {
        classify(lanes, stretch, lane_len, Weights::Each(1));
        run(next, lanes, lane_len, states, ahead, |cell| cell * stride);
    }
}

/// The hot loop. It is out of line so that the eight states keep their registers. It waits for the
/// table most of the time, so it fetches the text `ahead` for free.
#[inline(never)]
fn run(
    next: &[State],
    lanes: &mut [Lane; LANES],
    lane_len: usize,
    mut states: [usize; LANES],
    ahead: &[u8],
    column: impl Fn(usize) -> usize,
) {
    for at in 0..lane_len.min(LONGEST_LANE) {
        if at % 8 == 0 {
            prefetch(ahead, at * LANES);
        }
        for (lane, state) in lanes.iter_mut().zip(&mut states) {
            let cell = &mut lane.0[GROUP + at];
            // Table invariant: the state came from these tables, and `classify` has just written
            // a cell for which `column` gives the start of a column.
            let target = trusted!(next, column(*cell as usize) + *state);
            (*cell, *state) = (target, target as usize);
        }
    }
}

/// The same, two bytes a step.
#[inline(never)]
fn run_pairs(
    pairs: &[u32],
    lanes: &mut [Lane; LANES],
    lane_len: usize,
    mut states: [usize; LANES],
    ahead: &[u8],
) {
    for at in 0..lane_len.min(LONGEST_LANE) / 2 {
        if at % 4 == 0 {
            prefetch(ahead, 2 * at * LANES);
        }
        for (lane, state) in lanes.iter_mut().zip(&mut states) {
            let cells = &mut lane.0[GROUP..].as_chunks_mut::<2>().0[at];
            // As in `run`, and `pairs` has a column for each pair of classes.
            let both = trusted!(pairs, (cells[0] as usize | (cells[1] as usize) << 16) + *state);
            (*cells, *state) = ([both as u16, (both >> 16) as u16], (both >> 16) as usize);
        }
    }
}

//! Writes the automaton's state after every byte of a block.

use super::Stretch;
use super::classify::{Weights, classify};
use crate::simd::GROUP;
use crate::tables::State;
use crate::trusted::trusted;

/// As many as x86-64 has registers for.
pub(super) const LANES: usize = 10;
pub(super) const LONGEST_LANE: usize = 2048;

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
    let tables = stretch.tables;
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
        run_pairs(pairs, lanes, lane_len, states);
    } else if next.len() <= usize::from(u16::MAX) {
        classify(lanes, stretch, lane_len, Weights::Each(stride as u16));
        run(next, lanes, lane_len, states, |cell| cell);
    } else {
        classify(lanes, stretch, lane_len, Weights::Each(1));
        run(next, lanes, lane_len, states, |cell| cell * stride);
    }
}

/// Runs `step`, which takes `WIDTH` cells from one state to the next, along all lanes by turns.
#[inline(always)]
fn interleave<const WIDTH: usize>(
    lanes: &mut [Lane; LANES],
    lane_len: usize,
    mut states: [usize; LANES],
    step: impl Fn(&mut [u16; WIDTH], usize) -> usize,
) {
    const TURN: usize = 4;
    for turn in 0..lane_len.min(LONGEST_LANE) / TURN {
        for at in 0..TURN / WIDTH {
            for (lane, state) in lanes.iter_mut().zip(&mut states) {
                let cells = &mut lane.0[GROUP..].as_chunks_mut::<TURN>().0[turn];
                *state = step(&mut cells.as_chunks_mut().0[at], *state);
            }
        }
    }
}

/// The hot loop. It is out of line so that the states keep their registers.
#[inline(never)]
fn run(
    next: &[State],
    lanes: &mut [Lane; LANES],
    lane_len: usize,
    states: [usize; LANES],
    column: impl Fn(usize) -> usize,
) {
    interleave(lanes, lane_len, states, |[cell], state| {
        // Table invariant: the state came from these tables, and `classify` has just written a
        // cell for which `column` gives the start of a column.
        *cell = trusted!(next, column(*cell as usize) + state);
        *cell as usize
    });
}

/// The same, two bytes a step.
#[inline(never)]
fn run_pairs(pairs: &[u32], lanes: &mut [Lane; LANES], lane_len: usize, states: [usize; LANES]) {
    interleave(lanes, lane_len, states, |cells: &mut [u16; 2], state| {
        // As in `run`, and `pairs` has a column for each pair of classes.
        let both = trusted!(pairs, (cells[0] as usize | (cells[1] as usize) << 16) + state);
        *cells = [both as u16, (both >> 16) as u16];
        (both >> 16) as usize
    });
}

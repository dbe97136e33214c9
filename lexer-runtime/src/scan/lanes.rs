//! Writes the automaton's state after every byte of a block.

use core::ops::Range;

use super::Stretch;
use super::classify::{Weights, classify};
use crate::simd::{GROUP, prefetch};
use crate::tables::State;
use crate::trusted::trusted;

/// As many as x86-64 has registers for.
pub(super) const LANES: usize = 11;
/// A whole number of strips. Lengths near it spread the lanes worse over the cache, by up to 10%.
pub(super) const LONGEST_LANE: usize = 2944;

/// A lane's cells follow one group, whose last cell holds the state before the lane. That group
/// also makes the lanes fall into different cache sets. A cell first says where its byte's column
/// of the table is, and then holds the state after the byte.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lane(pub [u16; GROUP + LONGEST_LANE]);

/// How far the lanes go between two requests for the text ahead.
const STRIP: usize = 128;

/// A cell counts in this many words, which an address can scale for free. It divides every stride.
const UNIT: usize = 4;

/// Each lane's state. Were they 16 bits wide, each step would have to widen its own.
type States = [usize; LANES];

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
    let mut states = guesses.map(usize::from);
    let (pairs, is_small) =
        (tables.pairs.get(tables, stretch.len), next.len() / UNIT <= usize::from(u16::MAX));
    let weights = match pairs {
        Some(_) => Weights::Pairs([(tables.classes * stride) as u16, stride as u16]),
        None => Weights::Each(if is_small { (stride / UNIT) as u16 } else { 1 }),
    };
    classify(lanes, stretch, lane_len, weights);
    for from in (0..lane_len).step_by(STRIP) {
        // The lanes mostly wait for the table, so the next block comes in from memory for free.
        for at in (0..LANES * STRIP).step_by(64) {
            prefetch::<2, _>(stretch.text, stretch.len + LANES * from + at);
        }
        let strip = from..lane_len.min(from + STRIP);
        match pairs {
            Some(pairs) => run_pairs(pairs, lanes, strip, &mut states),
            None if is_small => run(next, lanes, strip, &mut states, |cell| cell * UNIT),
            None => run(next, lanes, strip, &mut states, |cell| cell * stride),
        }
    }
}

/// Runs `step`, which takes `WIDTH` cells from one state to the next, along all lanes by turns.
#[inline(always)]
fn interleave<const WIDTH: usize>(
    lanes: &mut [Lane; LANES],
    strip: Range<usize>,
    states: &mut States,
    step: impl Fn(&mut [u16; WIDTH], usize) -> usize,
) {
    const TURN: usize = 4;
    let mut registers = *states;
    for turn in strip.start / TURN..strip.end.min(LONGEST_LANE) / TURN {
        for at in 0..TURN / WIDTH {
            for (lane, state) in lanes.iter_mut().zip(&mut registers) {
                let cells = &mut lane.0[GROUP..].as_chunks_mut::<TURN>().0[turn];
                *state = step(&mut cells.as_chunks_mut().0[at], *state);
            }
        }
    }
    *states = registers;
}

/// The hot loop. It is out of line so that the states keep their registers.
#[inline(never)]
fn run(
    next: &[State],
    lanes: &mut [Lane; LANES],
    strip: Range<usize>,
    states: &mut States,
    column: impl Fn(usize) -> usize,
) {
    interleave(lanes, strip, states, |[cell], state| {
        // Table invariant: the state came from these tables, and `classify` has just written a
        // cell for which `column` gives the start of a column.
        *cell = trusted!(next, column(*cell as usize), state);
        *cell as usize
    });
}

/// The same, two bytes a step.
#[inline(never)]
fn run_pairs(pairs: &[u32], lanes: &mut [Lane; LANES], strip: Range<usize>, states: &mut States) {
    interleave(lanes, strip, states, |cells: &mut [u16; 2], state| {
        // As in `run`, and `pairs` has a column for each pair of classes.
        let both =
            trusted!(pairs, ((cells[0] as u32 | (cells[1] as u32) << 16) + state as u32) as usize);
        *cells = [both as u16, (both >> 16) as u16];
        (both >> 16) as usize
    });
}

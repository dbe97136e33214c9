//! Scans the start of each lane again from the true state, until that meets the guessed one: from
//! there on they agree.

use super::Stretch;
use super::lanes::{LANES, Lanes};
use crate::simd::{GROUP, Isa, vectorized};
use crate::tables::StateId;

/// How many bytes are scanned between two looks at the state.
const STRIDE: usize = 4;

/// How a lane's guess turned out.
#[derive(Clone, Copy, Default)]
pub(super) struct Repair {
    pub truth: StateId,
    /// The bytes that were scanned again one by one.
    pub steps: usize,
}

pub(super) fn repair(lanes: &mut Lanes, stretch: &Stretch<'_>, lane_len: usize) -> [Repair; LANES] {
    vectorized!(repair_with, |lanes: &'a mut Lanes, stretch: &'a Stretch<'a>, lane_len: usize| -> [Repair; LANES])
}

#[inline(always)]
fn repair_with(
    isa: impl Isa,
    lanes: &mut Lanes,
    stretch: &Stretch<'_>,
    lane_len: usize,
) -> [Repair; LANES] {
    let tables = stretch.tables;
    let mut repairs = [Repair::default(); LANES];
    let mut state = stretch.first;
    for (index, lane) in lanes.iter_mut().enumerate() {
        let (truth, guess) = (state, core::mem::replace(&mut lane[GROUP - 1], state));
        let (cells, base) = (&mut lane[GROUP..][..lane_len], index * lane_len);
        let text = &stretch.text[base.min(stretch.len)..(base + lane_len).min(stretch.len)];
        let (mut at, mut steps) = (if truth == guess { lane_len } else { 0 }, 0);
        while at < lane_len {
            // Whole strides cost less than the branch that each token would mispredict.
            let end = lane_len.min(at + STRIDE);
            let (guessed, mut before) = (cells[end - 1], state);
            for (cell, at) in cells[at..end].iter_mut().zip(base + at..) {
                (before, state) = (state, tables.step(state, stretch.class(at)));
                *cell = state;
            }
            (at, steps) = (end, steps + STRIDE);
            if state == guessed {
                break;
            }
            if state == before {
                let run = match (tables.loop_of(state), text.get(at..)) {
                    (Some(set), Some(rest)) => isa.run_len(set, rest),
                    // That step was on padding, not on the end of input, and so are the rest.
                    (_, None) if base + at > stretch.len + 1 => lane_len - at,
                    _ => 0,
                };
                cells[at..at + run].fill(state);
                at += run;
            }
        }
        repairs[index] = Repair { truth, steps };
        state = cells[lane_len - 1];
    }
    repairs
}

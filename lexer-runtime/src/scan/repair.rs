//! Scans the start of each lane again from the true state, until that meets the guessed one: from
//! there on they agree.

use super::Stretch;
use super::lanes::{LANES, Lane};
use crate::simd::{GROUP, Isa, vectorized};
use crate::tables::State;

/// How a lane's guess turned out.
#[derive(Clone, Copy, Default)]
pub(super) struct Repair {
    pub truth: State,
    /// The bytes that were scanned again one by one.
    pub steps: usize,
}

pub(super) fn repair(
    lanes: &mut [Lane; LANES],
    stretch: &Stretch<'_>,
    lane_len: usize,
) -> [Repair; LANES] {
    vectorized!(repair_with, |lanes: &'a mut [Lane; LANES], stretch: &'a Stretch<'a>, lane_len: usize| -> [Repair; LANES])
}

#[inline(always)]
fn repair_with(
    isa: impl Isa,
    lanes: &mut [Lane; LANES],
    stretch: &Stretch<'_>,
    lane_len: usize,
) -> [Repair; LANES] {
    let tables = stretch.tables;
    let mut repairs = [Repair::default(); LANES];
    let mut state = stretch.first;
    for (index, lane) in lanes.iter_mut().enumerate() {
        let (truth, guess) = (state, core::mem::replace(&mut lane.0[GROUP - 1], state));
        let (cells, base) = (&mut lane.0[GROUP..][..lane_len], index * lane_len);
        let text = &stretch.text[base.min(stretch.len)..(base + lane_len).min(stretch.len)];
        let (mut at, mut steps) = (if truth == guess { lane_len } else { 0 }, 0);
        while at < lane_len {
            let next = tables.step(state, stretch.class(base + at));
            if core::mem::replace(&mut cells[at], next) == next {
                break;
            }
            (at, steps) = (at + 1, steps + 1);
            if next == state {
                let run = match (tables.loop_of(state), text.get(at..)) {
                    (Some(set), Some(rest)) => isa.run_len(set, rest),
                    // That step was on padding, not on the end of input, and so are the rest.
                    (_, None) if base + at > stretch.len + 1 => lane_len - at,
                    _ => 0,
                };
                cells[at..at + run].fill(state);
                at += run;
            }
            state = next;
        }
        repairs[index] = Repair { truth, steps };
        state = cells[lane_len - 1];
    }
    repairs
}

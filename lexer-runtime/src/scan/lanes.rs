//! Writes the automaton's state after every byte of a block.

use alloc::boxed::Box;

use super::Stretch;
use super::compact::zeroed;
use crate::simd::{GROUP, Isa};
use crate::tables::State;
use crate::trusted::trusted;

pub(super) const LANES: usize = 8;
pub(super) const LONGEST_LANE: usize = 1024;

/// A lane's cells follow one group whose last cell holds the state before the lane. The extra
/// group also makes the lanes fall into different cache sets.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lane(pub [u16; GROUP + LONGEST_LANE]);

/// A cell first says where its byte's column of the table is, and then holds the state after it.
pub(super) struct Lanes(pub Box<[Lane; LANES]>);

/// How a lane's guess turned out.
#[derive(Clone, Copy, Default)]
pub(super) struct Repair {
    pub truth: State,
    /// The bytes that were scanned again one by one.
    pub steps: usize,
}

impl Lanes {
    pub fn new() -> Self {
        Self(zeroed(Lane([0; GROUP + LONGEST_LANE])))
    }

    /// Scans each lane from its guess.
    #[inline(always)]
    pub fn scan(
        &mut self,
        isa: impl Isa,
        stretch: &Stretch<'_>,
        lane_len: usize,
        guesses: [State; LANES],
    ) {
        let tables = stretch.tables;
        let (next, stride) = (tables.next(), tables.stride);
        if let Some(pairs) = tables.pairs.get(tables, stretch.len) {
            self.classify(isa, stretch, lane_len, |group| pairs.combine(group));
            pairs.run(&mut self.0, lane_len, guesses);
        } else if next.len() / 8 <= usize::from(u16::MAX) {
            // The CPU scales by 8 for free, and the vector multiplication does the rest.
            let eighths = (stride / 8) as u16;
            self.classify(isa, stretch, lane_len, |group| {
                *group = group.map(|class| class * eighths)
            });
            run(next, &mut self.0, lane_len, guesses, |cell| cell * 8);
        } else {
            self.classify(isa, stretch, lane_len, |_| ());
            run(next, &mut self.0, lane_len, guesses, |cell| cell * stride);
        }
    }

    /// Writes each byte's class to its cell, and lets `finish` rework each group of them.
    #[inline(always)]
    fn classify(
        &mut self,
        isa: impl Isa,
        stretch: &Stretch<'_>,
        lane_len: usize,
        finish: impl Fn(&mut [u16; GROUP]),
    ) {
        let &Stretch { tables, text, len, .. } = stretch;
        // 255 stands for a class that is too high, or that the first byte does not decide.
        let mut table = [255; 256];
        for (narrow, &class) in table.iter_mut().zip(tables.byte_classes()) {
            *narrow = if class < tables.classes.min(255) as u16 { class as u8 } else { 255 };
        }
        let mut at = 0;
        for lane in self.0.iter_mut() {
            for group in lane.0[GROUP..][..lane_len].as_chunks_mut::<GROUP>().0 {
                if let Some(bytes) = text[at.min(len)..len].first_chunk() {
                    let mut undecided = isa.look_up(&table, bytes, group);
                    while undecided != 0 {
                        let i = undecided.trailing_zeros() as usize % GROUP;
                        group[i] = tables.class(text, at + i).index() as u16;
                        undecided &= undecided - 1;
                    }
                } else {
                    classify_tail(stretch, at, group);
                }
                finish(group);
                at += GROUP;
            }
        }
    }

    /// Scans the start of each lane again from the true state, until that meets the guessed one:
    /// from there on they agree.
    #[inline(always)]
    pub fn repair(
        &mut self,
        isa: impl Isa,
        stretch: &Stretch<'_>,
        lane_len: usize,
        guesses: [State; LANES],
    ) -> [Repair; LANES] {
        let tables = stretch.tables;
        let mut repairs = [Repair::default(); LANES];
        let mut state = stretch.first;
        for (index, lane) in self.0.iter_mut().enumerate() {
            lane.0[GROUP - 1] = state;
            repairs[index].truth = state;
            let (cells, base) = (&mut lane.0[GROUP..][..lane_len], index * lane_len);
            let text = &stretch.text[base.min(stretch.len)..(base + lane_len).min(stretch.len)];
            let mut at = if state == guesses[index] { lane_len } else { 0 };
            while at < lane_len {
                let next = tables.step(state, stretch.class(base + at));
                if core::mem::replace(&mut cells[at], next) == next {
                    break;
                }
                at += 1;
                repairs[index].steps += 1;
                if next == state
                    && let (Some(set), Some(rest)) = (tables.loop_of(state), text.get(at..))
                {
                    let run = isa.run_len(set, rest);
                    cells[at..at + run].fill(state);
                    at += run;
                }
                state = next;
            }
            state = cells[lane_len - 1];
        }
        repairs
    }
}

impl Stretch<'_> {
    /// The class at any place of a block, past the text too.
    #[inline(always)]
    fn class(&self, at: usize) -> crate::tables::Class {
        if at < self.len {
            self.tables.class(self.text, at)
        } else if at == self.len && self.ends_input {
            self.tables.end()
        } else {
            self.tables.pad()
        }
    }
}

#[inline(never)]
fn classify_tail(stretch: &Stretch<'_>, at: usize, group: &mut [u16; GROUP]) {
    *group = [stretch.tables.pad().index() as u16; GROUP];
    for (cell, at) in group.iter_mut().zip(at..=stretch.len) {
        *cell = stretch.class(at).index() as u16;
    }
}

/// The hot loop. It is out of line so that the eight states keep their registers.
#[inline(never)]
fn run(
    next: &[State],
    lanes: &mut [Lane; LANES],
    lane_len: usize,
    guesses: [State; LANES],
    column: impl Fn(usize) -> usize,
) {
    let mut states = guesses.map(usize::from);
    for at in GROUP..GROUP + lane_len.min(LONGEST_LANE) {
        for (lane, state) in lanes.iter_mut().zip(&mut states) {
            // Table invariant: the state came from these tables, and `classify` has just written
            // a cell for which `column` gives the start of a column.
            let target = trusted!(next, column(lane.0[at].into()) + *state);
            (lane.0[at], *state) = (target, target.into());
        }
    }
}

//! Writes, for every byte of a block, where its column of the table is.

use super::Stretch;
use super::lanes::Lanes;
use crate::simd::{GROUP, Isa, RUN, vectorized};
use crate::tables::Tables;
use crate::unchecked::rarely;

/// How classes become columns.
#[derive(Clone, Copy)]
pub(super) enum Weights {
    /// Each is multiplied by this.
    Each(u16),
    /// Each pair becomes one 32-bit sum of products.
    Pairs([u16; 2]),
}

pub(super) fn classify(
    lanes: &mut Lanes,
    stretch: &Stretch<'_>,
    lane_len: usize,
    weights: Weights,
) {
    vectorized!(wide classify_with, |lanes: &'a mut Lanes, stretch: &'a Stretch<'a>, lane_len: usize, weights: Weights| -> ());
}

#[inline(always)]
fn classify_with(
    isa: impl Isa,
    lanes: &mut Lanes,
    stretch: &Stretch<'_>,
    lane_len: usize,
    weights: Weights,
) {
    let &Stretch { tables, text, len, .. } = stretch;
    // 255 stands for a class that is too high, or that the first byte does not decide.
    let (mut table, limit) = ([255; 256], tables.classes.min(255) as u16);
    for (narrow, &class) in table.iter_mut().zip(tables.byte_classes()) {
        *narrow = if class < limit { class as u8 } else { 255 };
    }
    isa.prepare(&mut table);
    for (index, lane) in lanes.iter_mut().enumerate() {
        let (mut at, runs) = (index * lane_len, lane[GROUP..][..lane_len].as_chunks_mut().0);
        let whole = text[at.min(len)..len.min(at + lane_len)].as_chunks().0;
        let (runs, rest) = runs.split_at_mut(whole.len());
        for (run, bytes) in runs.iter_mut().zip(whole) {
            // The classes stay in registers, so the usual run is stored once.
            let mut classes = [0; RUN];
            let undecided = isa.look_up(&table, bytes, &mut classes);
            if undecided != 0 {
                rarely();
                *run = classes;
                decode(tables, text, at, undecided, run);
                classes = *run;
            }
            weigh(isa, &mut classes, weights);
            *run = classes;
            at += RUN;
        }
        for run in rest {
            classify_tail(stretch, at, run);
            weigh(isa, run, weights);
            at += RUN;
        }
    }
}

#[inline(always)]
fn weigh(isa: impl Isa, run: &mut [u16; RUN], weights: Weights) {
    for group in run.as_chunks_mut().0 {
        match weights {
            Weights::Each(weight) => isa.weigh_each(group, weight),
            Weights::Pairs(weights) => isa.weigh_pairs(group, weights),
        }
    }
}

/// Finds the classes of the characters that start at the bits of `undecided`.
#[inline(never)]
fn decode(tables: &Tables, text: &[u8], base: usize, mut undecided: u64, run: &mut [u16; RUN]) {
    while undecided != 0 {
        let at = undecided.trailing_zeros() as usize % RUN;
        run[at] = tables.class(text, base + at).index() as u16;
        undecided &= undecided - 1;
    }
}

#[inline(never)]
fn classify_tail(stretch: &Stretch<'_>, at: usize, run: &mut [u16; RUN]) {
    *run = [stretch.tables.pad().index() as u16; RUN];
    for (cell, at) in run.iter_mut().zip(at..stretch.len + 1) {
        *cell = stretch.class(at).index() as u16;
    }
}

//! Writes, for every byte of a block, where its column of the table is.

use super::Stretch;
use super::lanes::{LANES, Lane};
use crate::simd::{GROUP, Isa, vectorized};
use crate::tables::Tables;
use crate::trusted::rarely;

/// How classes become columns.
#[derive(Clone, Copy)]
pub(super) enum Weights {
    /// Each is multiplied by this.
    Each(u16),
    /// Each pair becomes one 32-bit sum of products.
    Pairs([u16; 2]),
}

pub(super) fn classify(
    lanes: &mut [Lane; LANES],
    stretch: &Stretch<'_>,
    lane_len: usize,
    weights: Weights,
) {
    vectorized!(classify_with, |lanes: &'a mut [Lane; LANES], stretch: &'a Stretch<'a>, lane_len: usize, weights: Weights| -> ());
}

#[inline(always)]
fn classify_with(
    isa: impl Isa,
    lanes: &mut [Lane; LANES],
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
        let (mut at, groups) =
            (index * lane_len, lane.0[GROUP..][..lane_len].as_chunks_mut::<GROUP>().0);
        let whole = text[at.min(len)..len.min(at + lane_len)].as_chunks::<GROUP>().0;
        let (groups, rest) = groups.split_at_mut(whole.len());
        for (group, bytes) in groups.iter_mut().zip(whole) {
            // The classes stay in a register, so the usual group takes one store.
            let mut classes = [0; GROUP];
            let undecided = isa.look_up(&table, bytes, &mut classes);
            if undecided != 0 {
                rarely();
                *group = classes;
                decode(tables, text, at, undecided, group);
                classes = *group;
            }
            weigh(isa, &mut classes, weights);
            *group = classes;
            at += GROUP;
        }
        for group in rest {
            classify_tail(stretch, at, group);
            weigh(isa, group, weights);
            at += GROUP;
        }
    }
}

#[inline(always)]
fn weigh(isa: impl Isa, group: &mut [u16; GROUP], weights: Weights) {
    match weights {
        Weights::Each(weight) => isa.weigh_each(group, weight),
        Weights::Pairs(weights) => isa.weigh_pairs(group, weights),
    }
}

/// Finds the classes of the characters that start at the bits of `undecided`.
#[inline(never)]
fn decode(tables: &Tables, text: &[u8], base: usize, mut undecided: u32, group: &mut [u16; GROUP]) {
    while undecided != 0 {
        let at = undecided.trailing_zeros() as usize % GROUP;
        group[at] = tables.class(text, base + at).index() as u16;
        undecided &= undecided - 1;
    }
}

#[inline(never)]
fn classify_tail(stretch: &Stretch<'_>, at: usize, group: &mut [u16; GROUP]) {
    *group = [stretch.tables.pad().index() as u16; GROUP];
    for (cell, at) in group.iter_mut().zip(at..stretch.len + 1) {
        *cell = stretch.class(at).index() as u16;
    }
}

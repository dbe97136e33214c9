//! Turns a state for every byte into lists of tokens: first all cuts, then those after no skip.

use alloc::boxed::Box;

use super::block::BLOCK;
use super::lanes::{LANES, Lane};
use super::window::{CAPACITY, Window};
use super::{Stretch, Tally};
use crate::simd::{GROUP, Isa, prefetch, vectorized};
use crate::tables::UNDECIDED;

/// Room for a cut at every byte, an entry at each end, and whole groups written past those.
const ROOM: usize = BLOCK + 4 * GROUP + CAPACITY;

type Column = Box<[u16; ROOM]>;

/// An array built on the heap, since an unoptimized build would first build it on the stack.
pub(super) fn zeroed<T: Clone, const N: usize>(zero: T) -> Box<[T; N]> {
    alloc::vec![zero; N].try_into().unwrap_or_else(|_| unreachable!())
}

pub(super) struct Lists {
    /// 0, and then the offset of each cut.
    cuts: Column,
    /// The state before each cut.
    befores: Column,
    rules: Column,
    starts: Column,
    ends: Column,
    states: Column,
    /// The first token that no window has taken, and the number of tokens.
    pub next: usize,
    len: usize,
}

#[inline(always)]
fn group<const N: usize>(column: &[u16], at: usize) -> &[u16; N] {
    column[at..at + N].try_into().expect("the length is N")
}

#[inline(always)]
fn group_mut(column: &mut [u16; ROOM], at: usize) -> &mut [u16; GROUP] {
    (&mut column[at..at + GROUP]).try_into().expect("the length is GROUP")
}

impl Lists {
    pub fn new() -> Self {
        let [cuts, befores, rules, starts, ends, states] = [(); 6].map(|()| zeroed(0));
        Self { cuts, befores, rules, starts, ends, states, next: 0, len: 0 }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn load(&mut self, window: &mut Window) -> bool {
        let at = self.next;
        if at >= self.len {
            return false;
        }
        let columns = [
            group(&*self.rules, at),
            group(&*self.starts, at),
            group(&*self.ends, at),
            group(&*self.states, at),
        ];
        window.load(columns, CAPACITY.min(self.len - at));
        self.next += CAPACITY;
        for column in &columns[..3] {
            prefetch::<1, _>(*column, CAPACITY + GROUP);
            prefetch::<1, _>(*column, CAPACITY + 2 * GROUP);
        }
        true
    }

    pub fn fill(&mut self, stretch: &Stretch<'_>, lanes: &[Lane; LANES], lane_len: usize) -> Tally {
        let lists = self;
        vectorized!(Lists::fill_with, |lists: &'a mut Lists, stretch: &'a Stretch<'a>, lanes: &'a [Lane; LANES], lane_len: usize| -> Tally)
    }

    #[inline(always)]
    fn fill_with(
        isa: impl Isa,
        lists: &mut Self,
        stretch: &Stretch<'_>,
        lanes: &[Lane; LANES],
        lane_len: usize,
    ) -> Tally {
        let tables = stretch.tables;
        let (first_cut, first_skip, skips) = (tables.first_cut, tables.first_skip, tables.skips);
        let Self { cuts, befores, rules, starts, ends, states, .. } = lists;
        let (cuts, befores) = (&mut **cuts, &mut **befores);
        let (starts, ends, states) = (&mut **starts, &mut **ends, &mut **states);

        let mut offsets: [u16; GROUP] = core::array::from_fn(|i| i as u16);
        let (mut count, mut last) = (0, stretch.first);
        for lane in lanes {
            let cells = &lane.0[..GROUP + lane_len];
            let (before, after) = (cells[GROUP - 1..].as_chunks().0, cells[GROUP..].as_chunks().0);
            for (before, after) in before.iter().zip(after) {
                let keep = isa.at_least(after, 0, first_cut);
                isa.compress(&offsets, keep, group_mut(cuts, count + 1));
                isa.compress(before, keep, group_mut(befores, count));
                count += keep.count_ones() as usize;
                for offset in &mut offsets {
                    *offset += GROUP as u16;
                }
            }
            last = cells[cells.len() - 1];
        }

        let mut len = 0;
        for at in (0..count).step_by(GROUP) {
            let in_range = u32::MAX >> GROUP.saturating_sub(count - at);
            let keep = isa.at_least(group(befores, at), first_skip, skips) & in_range;
            isa.compress(group(cuts, at), keep, group_mut(starts, len));
            isa.compress(group(cuts, at + 1), keep, group_mut(ends, len));
            isa.compress(group(befores, at), keep, group_mut(states, len));
            len += keep.count_ones() as usize;
        }

        let whole = len.next_multiple_of(4 * GROUP);
        states[len..whole].fill(0);
        isa.translate(tables.quicks(), &states[..whole], &mut rules[..whole]);

        // The last entry is empty, and stands where the next scan starts.
        let covered = cuts[count];
        (rules[len], starts[len], ends[len], states[len]) = (UNDECIDED, covered, covered, last);
        (lists.next, lists.len) = (0, len + 1);
        Tally { scanned: stretch.len as u16, covered, cuts: count as u16 }
    }
}

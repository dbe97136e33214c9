//! Turns a state for every byte into lists of tokens: first all cuts, then those after no skip.

use alloc::boxed::Box;
use core::mem::replace;

use super::block::BLOCK;
use super::lanes::{LANES, Lanes};
use super::{Stretch, Tally};
use crate::simd::{GROUP, Isa, RUN, part, part_mut, vectorized};
use crate::tables::{State, UNDECIDED};
use crate::trusted::rarely;

/// More than a block has cuts. A remainder by it costs less than a bounds check.
const MOST: usize = BLOCK.next_power_of_two();
/// Room for those, and for whole groups written past them. It also spreads the columns over the cache.
pub(super) const ROOM: usize = MOST + 10 * GROUP;

type Column = Box<[u16; ROOM]>;

/// An array built on the heap, since an unoptimized build would first build it on the stack.
pub(super) fn zeroed<const N: usize>() -> Box<[u16; N]> {
    alloc::vec![0; N].try_into().unwrap_or_else(|_| unreachable!())
}

pub(super) struct Lists {
    /// 0, and then the offset of each cut.
    cuts: Column,
    /// The state before each cut.
    befores: Column,
    /// The columns of the tokens: rules, starts, ends and states.
    tokens: Box<[u16; 4 * ROOM]>,
    /// The number of entries. The last is always undecided.
    len: usize,
}

/// A bit for each cut state.
#[inline(always)]
fn cuts_in(isa: impl Isa, run: &[State; RUN], first_cut: State) -> u64 {
    let low = isa.at_least(part(run, 0), 0, first_cut);
    let high = isa.at_least(part(run, GROUP), 0, first_cut);
    u64::from(low) | u64::from(high) << GROUP
}

impl Lists {
    pub fn new() -> Self {
        Self { cuts: zeroed(), befores: zeroed(), tokens: zeroed(), len: 0 }
    }

    #[inline(always)]
    pub fn cells(&self) -> &[u16] {
        &*self.tokens
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn fill(&mut self, stretch: &Stretch<'_>, lanes: &Lanes, lane_len: usize) -> Tally {
        let lists = self;
        vectorized!(wide Lists::fill_with, |lists: &'a mut Lists, stretch: &'a Stretch<'a>, lanes: &'a Lanes, lane_len: usize| -> Tally)
    }

    #[inline(always)]
    fn fill_with(
        isa: impl Isa,
        lists: &mut Self,
        stretch: &Stretch<'_>,
        lanes: &Lanes,
        lane_len: usize,
    ) -> Tally {
        let tables = stretch.tables;
        let (first_cut, first_skip, skips) = (tables.first_cut, tables.first_skip, tables.skips);
        lists.len = 0;
        let (cuts, befores) = (&mut *lists.cuts, &mut *lists.befores);
        let [rules, starts, ends, states] = lists.tokens.as_chunks_mut::<ROOM>().0 else {
            unreachable!()
        };

        let (mut count, mut base) = (0, 0);
        for lane in lanes {
            // Cuts are found two runs ahead, so that no load waits for the address of a store.
            let mut second = cuts_in(isa, part(lane, GROUP), first_cut);
            let mut third = cuts_in(isa, part(lane, GROUP + RUN), first_cut);
            let runs = lane[GROUP - 1..][..lane_len].as_chunks().0;
            for (run, ahead) in runs.iter().zip(lane[GROUP + 2 * RUN..].as_chunks().0) {
                let mask =
                    replace(&mut second, replace(&mut third, cuts_in(isa, ahead, first_cut)));
                let at = count % MOST;
                isa.select(run, mask, base, [part_mut(cuts, at + 1), part_mut(befores, at)]);
                (count, base) = (count + mask.count_ones() as usize, base + RUN as u16);
            }
        }
        let last = lanes[LANES - 1][GROUP + lane_len - 1];

        let mut len = 0;
        let mut following = isa.at_least(part(befores, 0), first_skip, skips);
        for at in (0..count % MOST).step_by(GROUP) {
            let ahead = isa.at_least(part(befores, at + GROUP), first_skip, skips);
            let (mut keep, to) = (replace(&mut following, ahead), len % MOST);
            if count - at < GROUP {
                rarely();
                keep &= (1 << (count - at)) - 1;
            }
            isa.compress(part(cuts, at), keep, part_mut(starts, to));
            isa.compress(part(cuts, at + 1), keep, part_mut(ends, to));
            isa.compress(part(befores, at), keep, part_mut(states, to));
            len += keep.count_ones() as usize;
        }

        let whole = len.next_multiple_of(4 * GROUP);
        states[len..whole].fill(0);
        if tables.is_wide {
            rules
                .iter_mut()
                .zip(&states[..len])
                .for_each(|(rule, &state)| *rule = tables.quick(state));
        } else {
            isa.translate(tables.quicks(), &states[..whole], &mut rules[..whole]);
        }

        // The last entry is empty, and stands where the next scan starts.
        let covered = cuts[count];
        (rules[len], starts[len], ends[len], states[len]) = (UNDECIDED, covered, covered, last);
        lists.len = len + 1;
        Tally { scanned: stretch.len as u16, covered, cuts: count as u16 }
    }
}

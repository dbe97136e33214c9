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
pub(super) fn zeroed<T: Copy + Default, const N: usize>() -> Box<[T; N]> {
    alloc::vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!())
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

/// Lists the offset of each cut after the first cell of `cuts`, and the state before it, and says how
/// many there are.
#[inline(always)]
fn find_cuts(
    isa: impl Isa,
    lanes: &Lanes,
    lane_len: usize,
    first_cut: State,
    [cuts, befores]: [&mut [u16; ROOM]; 2],
    places: Option<&[u16]>,
) -> usize {
    let (mut count, mut base) = (0, 0);
    for lane in lanes {
        // Cuts are found two runs ahead, so that no load waits for the address of a store.
        let mut second = cuts_in(isa, part(lane, GROUP), first_cut);
        let mut third = cuts_in(isa, part(lane, GROUP + RUN), first_cut);
        let runs = lane[GROUP - 1..][..lane_len].as_chunks().0;
        for (run, ahead) in runs.iter().zip(lane[GROUP + 2 * RUN..].as_chunks().0) {
            let mask = replace(&mut second, replace(&mut third, cuts_in(isa, ahead, first_cut)));
            let lists = [part_mut(cuts, count % MOST + 1), part_mut(befores, count % MOST)];
            match places {
                None => isa.select(run, mask, base, lists),
                Some(places) => {
                    let mut offsets = *part(places, base.into());
                    for offset in &mut offsets {
                        *offset /= 2;
                    }
                    isa.select_from(run, mask, &offsets, lists);
                }
            }
            (count, base) = (count + mask.count_ones() as usize, base + RUN as u16);
        }
    }
    count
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

    /// If the lanes have scanned a squeezed block, `places` says where its bytes lie in `stretch`.
    pub fn fill(
        &mut self,
        stretch: &Stretch<'_>,
        lanes: &Lanes,
        lane_len: usize,
        places: Option<&[u16]>,
    ) -> Tally {
        let lists = self;
        vectorized!(wide Lists::fill_with, |lists: &'a mut Lists, stretch: &'a Stretch<'a>, lanes: &'a Lanes, lane_len: usize, places: Option<&'a [u16]>| -> Tally)
    }

    #[inline(always)]
    fn fill_with(
        isa: impl Isa,
        lists: &mut Self,
        stretch: &Stretch<'_>,
        lanes: &Lanes,
        lane_len: usize,
        places: Option<&[u16]>,
    ) -> Tally {
        let tables = stretch.tables;
        let (first_cut, first_skip, skips) = (tables.first_cut, tables.first_skip, tables.skips);
        lists.len = 0;
        let (cuts, befores) = (&mut *lists.cuts, &mut *lists.befores);
        let [rules, starts, ends, states] = lists.tokens.as_chunks_mut::<ROOM>().0 else {
            unreachable!()
        };

        // Each arm gets a loop of its own.
        let count = match places {
            None => find_cuts(isa, lanes, lane_len, first_cut, [cuts, befores], None),
            Some(places) => {
                find_cuts(isa, lanes, lane_len, first_cut, [cuts, befores], Some(places))
            }
        };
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

        let whole = len.next_multiple_of(RUN);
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

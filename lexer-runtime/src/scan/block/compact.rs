//! Turns a state for every byte into lists of tokens: first all cuts, then those after no skip.

use alloc::boxed::Box;
use core::mem::replace;

use super::lanes::{LANES, Lanes};
use super::{BLOCK, Entries, Stretch, Tally, zeroed};
use crate::simd::{GROUP, Isa, RUN, part, part_mut, vectorized};
use crate::tables::StateId;
use crate::unchecked::rarely;

/// More than a block has cuts. A remainder by it costs less than a bounds check.
const MOST: usize = BLOCK.next_power_of_two();
/// Room for those, and for whole groups written past them. It also spreads the columns over the cache.
const ROOM: usize = MOST + 10 * GROUP;

pub(super) struct Cuts {
    /// 0, and then the offset of each cut.
    offsets: Box<[u16; ROOM]>,
    /// The state before each cut.
    befores: Box<[u16; ROOM]>,
}

/// A bit for each cut state.
#[inline(always)]
fn cuts_in(isa: impl Isa, run: &[StateId; RUN], first_cut: StateId) -> u64 {
    let low = isa.at_least(part(run, 0), 0, first_cut);
    let high = isa.at_least(part(run, GROUP), 0, first_cut);
    u64::from(low) | u64::from(high) << GROUP
}

impl Cuts {
    pub fn new() -> Self {
        Self { offsets: zeroed(), befores: zeroed() }
    }

    /// Writes the entries for the states in `lanes`.
    pub fn compact(
        &mut self,
        stretch: &Stretch<'_>,
        lanes: &Lanes,
        lane_len: usize,
        entries: &mut Entries,
    ) -> Tally {
        let cuts = self;
        vectorized!(wide Cuts::compact_with, |cuts: &'a mut Cuts, stretch: &'a Stretch<'a>, lanes: &'a Lanes, lane_len: usize, entries: &'a mut Entries| -> Tally)
    }

    /// Lists the cuts of all lanes, and says how many there are. Only where they `are_sparse` does it
    /// pay to branch past the runs that have none.
    #[inline(always)]
    fn find(
        &mut self,
        isa: impl Isa,
        lanes: &Lanes,
        lane_len: usize,
        first_cut: StateId,
        are_sparse: bool,
    ) -> usize {
        let (offsets, befores) = (&mut *self.offsets, &mut *self.befores);
        let (mut count, mut base) = (0, 0);
        for lane in lanes {
            // Cuts are found two runs ahead, so that no load waits for the address of a store.
            let mut second = cuts_in(isa, part(lane, GROUP), first_cut);
            let mut third = cuts_in(isa, part(lane, GROUP + RUN), first_cut);
            let runs = lane[GROUP - 1..][..lane_len].as_chunks().0;
            for (run, ahead) in runs.iter().zip(lane[GROUP + 2 * RUN..].as_chunks().0) {
                let mask =
                    replace(&mut second, replace(&mut third, cuts_in(isa, ahead, first_cut)));
                if mask | u64::from(!are_sparse) != 0 {
                    let lists =
                        [part_mut(offsets, count % MOST + 1), part_mut(befores, count % MOST)];
                    isa.select(run, mask, base, lists);
                }
                (count, base) = (count + mask.count_ones() as usize, base + RUN as u16);
            }
        }
        count
    }

    #[inline(always)]
    fn compact_with(
        isa: impl Isa,
        cuts: &mut Self,
        stretch: &Stretch<'_>,
        lanes: &Lanes,
        lane_len: usize,
        entries: &mut Entries,
    ) -> Tally {
        let tables = stretch.tables;
        let (first_skip, skips) = (tables.first_skip, tables.skips);
        let are_sparse = usize::from(entries.tally.cuts) * RUN < entries.tally.scanned.into();
        let count = cuts.find(isa, lanes, lane_len, tables.first_cut, are_sparse) % MOST;
        let (offsets, befores, room) = (&*cuts.offsets, &*cuts.befores, count + RUN + 1);
        let [rules, starts, ends, states] = entries.columns(room);
        let (starts, ends, states) = (&mut starts[..room], &mut ends[..room], &mut states[..room]);

        let mut len = 0;
        let mut following = isa.at_least(part(befores, 0), first_skip, skips);
        for at in (0..count).step_by(GROUP) {
            let ahead = isa.at_least(part(befores, at + GROUP), first_skip, skips);
            let (mut keep, to) = (replace(&mut following, ahead), len % MOST);
            if count - at < GROUP {
                rarely();
                keep &= (1 << (count - at)) - 1;
            }
            let from = [part(offsets, at), part(offsets, at + 1), part(befores, at)];
            let into = [part_mut(starts, to), part_mut(ends, to), part_mut(states, to)];
            // Text has either skips among every few tokens, or next to none.
            if keep == u32::MAX {
                (*into[0], *into[1], *into[2]) = (*from[0], *from[1], *from[2]);
            } else {
                isa.compress(from[0], keep, into[0]);
                isa.compress(from[1], keep, into[1]);
                isa.compress(from[2], keep, into[2]);
            }
            len += keep.count_ones() as usize;
        }

        let whole = len.next_multiple_of(RUN);
        states[len..whole].fill(0);
        if tables.is_wide {
            let pairs = rules.iter_mut().zip(&states[..len]);
            pairs.for_each(|(rule, &state)| *rule = tables.cached_rules()[tables.row(state)]);
        } else {
            isa.translate(tables.cached_rules(), &states[..whole], &mut rules[..whole]);
        }
        Tally {
            scanned: stretch.len as u16,
            covered: offsets[count],
            cuts: count as u16,
            entries: len as u16,
            last: lanes[LANES - 1][GROUP + lane_len - 1],
        }
    }
}

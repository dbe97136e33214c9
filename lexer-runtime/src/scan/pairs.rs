//! Two bytes a step, for automata small enough that the pairs in use stay in the cache.
//!
//! The table is many times the size of the grammar's own, so it is not in the binary. A process
//! builds it once it has scanned enough input to pay for that.

use alloc::boxed::Box;

use super::lanes::{LANES, LONGEST_LANE, Lane};
use crate::simd::GROUP;
use crate::tables::{State, Tables};
use crate::trusted::trusted;

const MOST_CLASSES: usize = 32;
const ROW: usize = MOST_CLASSES * MOST_CLASSES;
#[cfg(feature = "std")]
const MOST_STATES: usize = 128;

/// For each state and pair of classes, the state after the first and the state after both.
pub(super) struct PairTable(Box<[[State; 2]]>);

pub(crate) struct Pairs {
    #[cfg(feature = "std")]
    scanned: core::sync::atomic::AtomicUsize,
    #[cfg(feature = "std")]
    table: std::sync::OnceLock<PairTable>,
}

impl Pairs {
    pub(crate) const fn new() -> Self {
        Self {
            #[cfg(feature = "std")]
            scanned: core::sync::atomic::AtomicUsize::new(0),
            #[cfg(feature = "std")]
            table: std::sync::OnceLock::new(),
        }
    }

    /// The table to scan the next `len` bytes with. `tables` is the owner of `self`.
    #[cfg(feature = "std")]
    #[inline]
    pub(super) fn get(&self, tables: &Tables, len: usize) -> Option<&PairTable> {
        if tables.classes > MOST_CLASSES || tables.stride > MOST_STATES {
            return None;
        }
        self.table.get().or_else(|| {
            let scanned = self.scanned.fetch_add(len, core::sync::atomic::Ordering::Relaxed);
            let cost = 8 * tables.stride * tables.classes * tables.classes;
            (scanned > cost).then(|| self.table.get_or_init(|| PairTable::new(tables)))
        })
    }

    #[cfg(not(feature = "std"))]
    pub(super) fn get(&self, _: &Tables, _: usize) -> Option<&PairTable> {
        None
    }
}

impl PairTable {
    #[cfg(feature = "std")]
    #[cold]
    fn new(tables: &Tables) -> Self {
        let mut table = alloc::vec![[0; 2]; tables.stride * ROW];
        for (state, row) in (0..).zip(table.chunks_mut(ROW)) {
            for first in tables.all_classes() {
                let between = tables.step(state, first);
                for second in tables.all_classes() {
                    row[first.index() * MOST_CLASSES + second.index()] =
                        [between, tables.step(between, second)];
                }
            }
        }
        Self(table.into())
    }

    /// Puts the column of each pair of classes in the pair's first cell.
    #[inline(always)]
    pub fn combine(&self, group: &mut [u16; GROUP]) {
        for pair in group.as_chunks_mut::<2>().0 {
            let both = u32::from(pair[0]) | u32::from(pair[1]) << 16;
            let column = (both & 0xFFFF) * MOST_CLASSES as u32 + (both >> 16);
            *pair = [column as u16, (column >> 16) as u16];
        }
    }

    #[inline(never)]
    pub fn run(&self, lanes: &mut [Lane; LANES], lane_len: usize, guesses: [State; LANES]) {
        let mut rows = guesses.map(|state| usize::from(state) * ROW);
        for at in GROUP / 2..(GROUP + lane_len.min(LONGEST_LANE)) / 2 {
            for (lane, row) in lanes.iter_mut().zip(&mut rows) {
                let cells = &mut lane.0.as_chunks_mut::<2>().0[at];
                // There is a row for each state of the tables, and `combine` has just written a
                // column from two classes below `MOST_CLASSES`.
                let states = trusted!(&self.0, *row + usize::from(cells[0]));
                (*cells, *row) = (states, usize::from(states[1]) * ROW);
            }
        }
    }
}

//! Two bytes a step, for automata small enough that the pairs in use stay in the cache.
//!
//! The table is many times the size of the grammar's own, so it is not in the binary. A process
//! builds it once it has scanned enough input to pay for that, which takes the feature `std`.
//! The [`Plan`] for squeezing blocks is built with it.

use super::squeeze::Plan;
use crate::tables::Tables;

/// What is built for a small automaton.
pub(super) struct Built {
    /// For each pair of classes and each state, the state after the first and, in the high half, the
    /// state after both.
    pub pairs: alloc::vec::Vec<u32>,
    pub plan: Plan,
}

#[cfg(feature = "std")]
pub(crate) struct Pairs {
    table: std::sync::OnceLock<alloc::boxed::Box<Built>>,
    scanned: core::sync::atomic::AtomicUsize,
}

#[cfg(feature = "std")]
impl Pairs {
    const MOST_ENTRIES: usize = 1 << 17;

    pub(crate) const fn new() -> Self {
        Self { table: std::sync::OnceLock::new(), scanned: core::sync::atomic::AtomicUsize::new(0) }
    }

    /// The table to scan the next `len` bytes with. `tables` is the owner of `self`.
    #[inline]
    pub(super) fn get(&self, tables: &Tables, len: usize) -> Option<&Built> {
        let entries = tables.next().len().saturating_mul(tables.classes);
        if entries > Self::MOST_ENTRIES || tables.next().len() >= 1 << 15 || tables.is_wide {
            return None;
        }
        let table = self.table.get().or_else(|| {
            let scanned = self.scanned.fetch_add(len, core::sync::atomic::Ordering::Relaxed);
            (scanned > 8 * entries).then(|| self.table.get_or_init(|| Self::build(tables)))
        });
        table.map(|built| &**built)
    }

    #[cold]
    fn build(tables: &Tables) -> alloc::boxed::Box<Built> {
        let mut table = alloc::vec::Vec::with_capacity(tables.next().len() * tables.classes);
        for first in tables.next().chunks(tables.stride) {
            for second in tables.all_classes() {
                table.extend(first.iter().map(|&between| {
                    u32::from(between) | u32::from(tables.step(between, second)) << 16
                }));
            }
        }
        alloc::boxed::Box::new(Built { pairs: table, plan: Plan::new(tables) })
    }
}

#[cfg(not(feature = "std"))]
pub(crate) struct Pairs;

#[cfg(not(feature = "std"))]
impl Pairs {
    pub(crate) const fn new() -> Self {
        Self
    }

    pub(super) fn get(&self, _: &Tables, _: usize) -> Option<&Built> {
        None
    }
}

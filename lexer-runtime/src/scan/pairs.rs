//! Two bytes a step, for automata small enough that the pairs in use stay in the cache.
//!
//! The table is many times the size of the grammar's own, so it is not in the binary. A process
//! builds it once it has scanned enough input to pay for that, which takes the feature `std`.
//! The [`Plan`] for squeezing blocks is built with it.

use super::block::Batch;
use super::squeeze::Plan;
use super::{Stretch, Tally};
use crate::tables::Tables;

/// What is built for a small automaton.
pub(super) struct Built {
    /// For each pair of classes and each state, the state after the first and, in the high half, the
    /// state after both.
    pub pairs: alloc::vec::Vec<u32>,
    pub plan: Plan,
    /// Only this leads to the code for squeezing, so a program without a small automaton lacks it.
    pub squeeze: fn(&mut Batch, &Stretch<'_>, &Built) -> Option<Tally>,
}

#[cfg(feature = "std")]
pub(crate) struct Pairs {
    /// None unless the automaton is small.
    build: Option<fn(&Tables) -> alloc::boxed::Box<Built>>,
    table: std::sync::OnceLock<alloc::boxed::Box<Built>>,
    scanned: core::sync::atomic::AtomicUsize,
}

#[cfg(feature = "std")]
impl Pairs {
    const MOST_ENTRIES: usize = 1 << 17;

    /// For a table with this many columns and entries.
    pub(crate) const fn new(classes: usize, entries: usize) -> Self {
        let is_small = entries < 1 << 15 && entries * classes <= Self::MOST_ENTRIES;
        Self {
            build: if is_small { Some(Self::build) } else { None },
            table: std::sync::OnceLock::new(),
            scanned: core::sync::atomic::AtomicUsize::new(0),
        }
    }

    /// The table to scan the next `len` bytes with. `tables` is the owner of `self`.
    #[inline]
    pub(super) fn get(&self, tables: &Tables, len: usize) -> Option<&Built> {
        let build = self.build.filter(|_| !tables.is_wide)?;
        let table = self.table.get().or_else(|| {
            let scanned = self.scanned.fetch_add(len, core::sync::atomic::Ordering::Relaxed);
            let has_paid = scanned > 8 * tables.next().len() * tables.classes;
            has_paid.then(|| self.table.get_or_init(|| build(tables)))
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
        alloc::boxed::Box::new(Built {
            pairs: table,
            plan: Plan::new(tables),
            squeeze: Batch::fill_squeezed,
        })
    }
}

#[cfg(not(feature = "std"))]
pub(crate) struct Pairs;

#[cfg(not(feature = "std"))]
impl Pairs {
    pub(crate) const fn new(_: usize, _: usize) -> Self {
        Self
    }

    pub(super) fn get(&self, _: &Tables, _: usize) -> Option<&Built> {
        None
    }
}

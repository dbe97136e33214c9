//! Two bytes a step, for automata small enough that the pairs in use stay in the cache.
//!
//! The table is many times the size of the grammar's own, so it is not in the binary. A process
//! builds it once it has scanned enough input to pay for that, which takes the feature `std`.

use crate::tables::Tables;

/// For each pair of classes and each state, the state after the first and, in the high half, the
/// state after both.
#[cfg(feature = "std")]
pub(crate) struct Pairs {
    /// With the address of the tables that it was built from.
    table: std::sync::OnceLock<(usize, alloc::vec::Vec<u32>)>,
    scanned: core::sync::atomic::AtomicUsize,
}

#[cfg(feature = "std")]
impl Pairs {
    const MOST_ENTRIES: usize = 1 << 17;

    pub const fn new() -> Self {
        Self { table: std::sync::OnceLock::new(), scanned: core::sync::atomic::AtomicUsize::new(0) }
    }

    /// The table to scan the next `len` bytes with.
    #[inline]
    pub fn get(&self, tables: &Tables, len: usize) -> Option<&[u32]> {
        let entries = tables.next().len();
        if entries >= 1 << 15 || entries * tables.classes > Self::MOST_ENTRIES || tables.is_wide {
            return None;
        }
        let (owner, table) = self.table.get().or_else(|| {
            let scanned = self.scanned.fetch_add(len, core::sync::atomic::Ordering::Relaxed);
            let has_paid = scanned > 8 * entries * tables.classes;
            has_paid.then(|| self.table.get_or_init(|| (tables.address(), Self::build(tables))))
        })?;
        (*owner == tables.address()).then_some(table)
    }

    #[cold]
    fn build(tables: &Tables) -> alloc::vec::Vec<u32> {
        let mut table = alloc::vec::Vec::with_capacity(tables.next().len() * tables.classes);
        for first in tables.next().chunks(tables.stride) {
            for second in tables.all_classes() {
                table.extend(first.iter().map(|&between| {
                    u32::from(between) | u32::from(tables.step(between, second)) << 16
                }));
            }
        }
        table
    }
}

#[cfg(not(feature = "std"))]
pub(crate) struct Pairs;

#[cfg(not(feature = "std"))]
impl Pairs {
    pub const fn new() -> Self {
        Self
    }

    pub fn get(&self, _: &Tables, _: usize) -> Option<&[u32]> {
        None
    }
}

//! What long scans have found, at one place in each [`SPACING`] bytes.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::careful::Accept;

pub(super) const SPACING: usize = 128;

#[derive(Clone, Default)]
pub(super) struct Memo {
    /// The best accept from an offset and a state on.
    pub known: Notes,
    /// The offsets and ops from which a lazy rule's program cannot find the end of its text.
    pub dead_ends: Notes,
    /// How far the longest scan ran.
    pub furthest: usize,
}

/// An offset, and a state or an op.
type Key = (usize, usize);

/// A map that clones of a lexer share. The library's would be a sixth of the runtime's code.
#[derive(Clone, Default)]
pub(super) struct Notes(Arc<Cells>);

#[derive(Clone, Default)]
struct Cells {
    /// The offset of the first cell, divided by [`SPACING`].
    first: usize,
    /// Each is sorted, and has no more notes than the grammar has states or ops.
    cells: VecDeque<Vec<(Key, Option<Accept>)>>,
}

impl Notes {
    pub fn get(&self, key: Key) -> Option<Option<Accept>> {
        let Cells { first, cells } = &*self.0;
        let cell = cells.get((key.0 / SPACING).checked_sub(*first)?)?;
        Some(cell[cell.binary_search_by_key(&key, |note| note.0).ok()?].1)
    }

    pub fn insert(&mut self, key: Key, value: Option<Accept>) {
        let (Cells { first, cells }, index) = (Arc::make_mut(&mut self.0), key.0 / SPACING);
        if cells.is_empty() {
            *first = index;
        }
        while *first > index {
            cells.push_front(Vec::new());
            *first -= 1;
        }
        while cells.len() <= index - *first {
            cells.push_back(Vec::new());
        }
        let cell = &mut cells[index - *first];
        match cell.binary_search_by_key(&key, |note| note.0) {
            Ok(place) => cell[place].1 = value,
            Err(place) => {
                // Most cells never get a second note.
                cell.reserve_exact(usize::from(cell.is_empty()));
                cell.insert(place, (key, value));
            }
        }
    }

    /// Drops the cells before `offset`, unless they are shared.
    pub fn forget_before(&mut self, offset: usize) {
        if let Some(Cells { first, cells }) = Arc::get_mut(&mut self.0) {
            while *first < offset / SPACING && cells.pop_front().is_some() {
                *first += 1;
            }
        }
    }
}

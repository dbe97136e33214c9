//! The tokens that one scan ahead has found, as columns of 16-bit cells.

use alloc::vec::Vec;

use crate::tables::StateId;

/// What a scan ahead found.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub scanned: u16,
    /// The offset of the last cut.
    pub covered: u16,
    pub cuts: u16,
    /// How many entries it wrote, and the state in which it stopped.
    pub entries: u16,
    pub last: StateId,
}

pub(super) const RULES: usize = 0;
pub(super) const STARTS: usize = 1;
pub(super) const ENDS: usize = 2;
/// The state on each token's last byte.
pub(super) const STATES: usize = 3;

/// The entries of one scan.
#[derive(Default)]
pub(super) struct Entries {
    /// The four columns, of `stride` cells each.
    cells: Vec<u16>,
    stride: usize,
    pub tally: Tally,
    /// The address of the tables that were scanned with. A morphed lexer has others.
    pub tables: usize,
    pub has_states: bool,
}

impl Entries {
    /// The four columns, each with at least `room` cells.
    #[cfg(feature = "lanes")]
    #[inline(always)]
    pub fn columns(&mut self, room: usize) -> [&mut [u16]; 4] {
        // An odd number of cache lines keeps the columns in different sets.
        let stride = (room + 1).next_multiple_of(32) | 32;
        if self.cells.len() < 4 * stride {
            self.grow(4 * stride);
        }
        self.stride = stride;
        let (rules, rest) = self.cells[..4 * stride].split_at_mut(stride);
        let (starts, rest) = rest.split_at_mut(stride);
        let (ends, states) = rest.split_at_mut(stride);
        [rules, starts, ends, states]
    }

    #[cfg(feature = "lanes")]
    #[cold]
    fn grow(&mut self, len: usize) {
        self.cells = alloc::vec![0; len + len / 4];
    }

    /// Closes the entries that `tally` counts with an empty and undecided one, which stands where the
    /// next scan starts. The cells before the first read as an entry from -1 to 0. Returns the stride.
    #[cfg(feature = "lanes")]
    #[inline(always)]
    pub fn seal(&mut self, tally: Tally) -> usize {
        let (at, stride) = (usize::from(tally.entries), self.stride);
        assert!(at + 1 < stride && i16::try_from(tally.covered).is_ok());
        self.tally = tally;
        let cells = &mut self.cells[..4 * stride];
        let last = [crate::tables::UNDECIDED, tally.covered, tally.covered, tally.last];
        for column in [RULES, STARTS, ENDS, STATES] {
            cells[column * stride + at] = last[column];
        }
        (cells[STARTS * stride - 1], cells[ENDS * stride - 1]) = ((-1_i16).cast_unsigned(), 0);
        stride
    }

    #[inline(always)]
    pub fn cells(&self) -> &[u16] {
        &self.cells
    }

    /// One column, without the entry that closes it.
    #[inline(always)]
    pub fn column(&self, column: usize) -> &[u16] {
        &self.cells[column * self.stride..][..self.tally.entries.into()]
    }

    /// The index of the first entry that starts at `offset` or later, which is likely to be soon after
    /// `near`. That is at most the one that closes them.
    #[inline(always)]
    pub fn first_from(&self, offset: i16, near: usize) -> usize {
        // Offsets fit in 15 bits, and every x86-64 can compare vectors of signed ones.
        let (starts, is_below) = (self.column(STARTS), |start: &u16| start.cast_signed() < offset);
        let mut index = near.min(starts.len());
        while index > 0 && !is_below(&starts[index - 1]) {
            index = index.saturating_sub(16);
        }
        while starts.get(index + 16).is_some_and(is_below) {
            index += 16;
        }
        // Counting is two vector compares, where a loop would mispredict its end.
        let count = |start| u16::from(is_below(start));
        index
            + usize::from(match starts[index..].first_chunk::<16>() {
                Some(starts) => starts.iter().map(count).sum::<u16>(),
                None => starts[index..].iter().map(count).sum(),
            })
    }

    /// The state on the last byte of the entry with these offsets, if there is one.
    #[cfg(feature = "std")]
    #[inline]
    pub fn state_of(&self, start: usize, end: usize) -> Option<StateId> {
        let index = self.column(STARTS).binary_search_by_key(&start, |&start| start.into()).ok()?;
        (usize::from(self.column(ENDS)[index]) == end).then(|| self.column(STATES)[index])
    }
}

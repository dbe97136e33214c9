//! The token cache: what has been scanned ahead, and the place in it.
//!
//! Between one entry's end and the next one's start lie only skips. The cache *offers* an entry
//! while that is the next token, and a token loop then reads it in place. Whatever disturbs the usual
//! order *withdraws* the offer, so the loop has nothing to test but the entry's rule.

use alloc::vec::Vec;

use crate::shared::{Shared, spare};
use crate::tables::{RuleId, StateId, UNDECIDED};

/// A cached token: its rule, start and end.
pub(crate) type Entry = (RuleId, usize, usize);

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

/// The entries of one scan. Clones of a lexer share them.
#[derive(Default)]
pub(super) struct Entries {
    /// Four columns of `stride` cells: rules, starts, ends, and the state on each token's last byte.
    cells: Vec<u16>,
    stride: usize,
    pub tally: Tally,
    /// The address of the tables that were scanned with. A morphed lexer has others.
    pub tables: usize,
    pub has_states: bool,
    #[cfg(feature = "lanes")]
    pub workspace: super::block::Workspace,
}

impl Entries {
    /// The four columns, each with at least `room` cells.
    #[cfg(feature = "lanes")]
    #[inline(always)]
    pub fn columns(&mut self, room: usize) -> [&mut [u16]; 4] {
        if self.stride < room {
            self.grow(room);
        }
        let (rules, rest) = self.cells.split_at_mut(self.stride);
        let (starts, rest) = rest.split_at_mut(self.stride);
        let (ends, states) = rest.split_at_mut(self.stride);
        [rules, starts, ends, states]
    }

    #[cfg(feature = "lanes")]
    #[cold]
    fn grow(&mut self, room: usize) {
        // An odd number of cache lines keeps the columns in different sets.
        self.stride = (room + room / 4).next_multiple_of(32) | 32;
        self.cells = alloc::vec![0; 4 * self.stride];
    }

    /// The state on the last byte of the entry with these offsets, if there is one.
    #[cfg(feature = "std")]
    #[inline]
    pub fn state_of(&self, start: usize, end: usize) -> Option<StateId> {
        let starts = &self.cells[STARTS * self.stride..][..self.tally.entries.into()];
        let index = starts.binary_search_by_key(&start, |&start| start.into()).ok()?;
        (usize::from(self.cell(ENDS, index)) == end).then(|| self.cell(STATES, index))
    }

    #[inline(always)]
    fn cell(&self, column: usize, index: usize) -> u16 {
        self.cells[column * self.stride + index]
    }
}

const STARTS: usize = 1;
const ENDS: usize = 2;
const STATES: usize = 3;

spare!(mod spare_entries: Shared<Entries>);

#[derive(Clone)]
pub(super) struct Cache {
    head: Head,
    /// The offset that the entries count from.
    base: usize,
    entries: Option<Shared<Entries>>,
    /// That of `entries`, which a token loop thus needs not load.
    stride: u32,
    /// The next entry while none is on offer, or [`Cache::FORGOTTEN`].
    next: u32,
}

impl Cache {
    const FORGOTTEN: u32 = u32::MAX;

    #[inline(always)]
    pub const fn new() -> Self {
        Self { head: Head::NOWHERE, base: 0, entries: None, stride: 0, next: Self::FORGOTTEN }
    }

    /// The entries and the offset that they count from, unless they have been forgotten.
    #[inline(always)]
    pub fn entries(&self) -> Option<(&Entries, usize)> {
        self.entries.as_deref().filter(|_| self.next != Self::FORGOTTEN).map(|all| (all, self.base))
    }

    /// Whether a clone of the lexer has the same entries.
    #[cfg(feature = "lanes")]
    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        self.entries.as_ref().is_some_and(|entries| Shared::strong_count(entries) > 1)
    }

    #[inline(always)]
    pub fn withdraw(&mut self) {
        if let Some(index) = self.offered() {
            (self.next, self.head) = (index as u32, Head::NOWHERE);
        }
    }

    /// Offers the entry that [`Cache::seek`] has found, and those after it.
    #[inline(always)]
    pub fn offer(&mut self) {
        if let Some(entries) = &self.entries
            && self.next <= entries.tally.entries.into()
        {
            self.head = Head::at(entries, self.next as usize);
        }
    }

    /// Makes the entries count for nothing, as the text has changed.
    #[inline(always)]
    pub fn forget(&mut self) {
        (self.head, self.next) = (Head::NOWHERE, Self::FORGOTTEN);
    }

    /// Forgets the entries, and leaves their memory to the thread's next scan.
    #[inline]
    pub fn release(&mut self) {
        self.forget();
        if let Some(entries) = self.entries.take().filter(|all| Shared::strong_count(all) == 1) {
            spare_entries::keep(entries);
        }
    }

    /// Withdraws the offer, and passes the entries that start before `cursor`. Returns the next one
    /// if the scan cut at `cursor`, with nothing but skips from there to that entry.
    #[inline(always)]
    pub fn seek(&mut self, cursor: usize) -> Option<Entry> {
        self.withdraw();
        let (entries, mut next) = (self.entries.as_deref()?, self.next as usize);
        let starts = &entries.cells[entries.stride..][..=entries.tally.entries.into()];
        let offset = cursor.saturating_sub(self.base);
        // The usual move is past one entry or none.
        next += usize::from(usize::from(*starts.get(next)?) < offset);
        if starts.get(next).is_some_and(|&start| usize::from(start) < offset) {
            next += count_below(&starts[next..], offset);
        }
        self.next = next as u32;
        let start = self.base + usize::from(*starts.get(next)?);
        let before = next.checked_sub(1).map_or(0, |last| entries.cell(ENDS, last));
        let end = self.base + usize::from(entries.cell(ENDS, next));
        let is_aligned = (self.base + usize::from(before) == cursor) | (start == cursor);
        is_aligned.then(|| (entries.cell(0, next), start, end))
    }

    /// The entry on offer, whatever its rule, unless it is the last.
    #[inline(always)]
    pub fn offered_entry(&self) -> Option<Entry> {
        self.offered_cells().filter(|(_, start, end)| start < end)
    }

    /// Whether more than `count` entries come after the one that [`Cache::seek`] has found.
    #[cfg(feature = "lanes")]
    #[inline(always)]
    pub fn has_more_than(&self, count: u32) -> bool {
        self.entries().is_some_and(|(entries, _)| self.next + count < entries.tally.entries.into())
    }

    /// Moves past the entry that [`Cache::seek`] has found.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.next = self.next.saturating_add(1);
    }

    /// The state on the last byte of the next entry, if the scan has noted states.
    #[inline(always)]
    pub fn state(&self) -> Option<StateId> {
        let entries = self.entries.as_deref().filter(|entries| entries.has_states)?;
        let index = self.offered().unwrap_or(self.next as usize);
        (index <= entries.tally.entries.into()).then(|| entries.cell(STATES, index))
    }

    /// Replaces the entries by those that `scan` writes for the text from `base` on.
    #[cfg(feature = "lanes")]
    #[inline(always)]
    pub fn fill(&mut self, base: usize, scan: impl FnOnce(&mut Entries, bool) -> Tally) {
        self.forget();
        let own = self.entries.take().filter(|entries| Shared::strong_count(entries) == 1);
        let is_new = own.is_none();
        let mut shared = own.or_else(spare_entries::take).unwrap_or_default();
        let entries = unique(&mut shared);
        let tally @ Tally { covered, last, .. } = scan(entries, is_new);
        // The last entry is empty, and stands where the next scan starts.
        let (at, stride) = (usize::from(tally.entries), entries.stride);
        assert!(at < stride && entries.cells.len() == 4 * stride);
        for (column, cell) in [UNDECIDED, covered, covered, last].into_iter().enumerate() {
            entries.cells[column * stride + at] = cell;
        }
        entries.tally = tally;
        (self.base, self.stride, self.next, self.entries) = (base, stride as u32, 0, Some(shared));
    }

    /// The rules, starts and ends of the entries on offer, and the offset that they count from.
    #[inline(always)]
    pub fn columns(&self) -> ([&[u16]; 3], usize) {
        let (Some(entries), Some(from)) = (&self.entries, self.offered()) else {
            return ([&[]; 3], 0);
        };
        let range = from..entries.tally.entries.into();
        let column = |column| &entries.cells[column * entries.stride..][range.clone()];
        ([column(0), column(STARTS), column(ENDS)], self.base)
    }

    /// Moves the offer past `count` of the entries that [`Cache::columns`] gave.
    #[inline(always)]
    pub fn pass_offered(&mut self, count: usize) {
        self.withdraw();
        self.next = self.next.saturating_add(count as u32);
        self.offer();
    }
}

impl Drop for Cache {
    #[inline(always)]
    fn drop(&mut self) {
        if self.entries.is_some() {
            self.release();
        }
    }
}

/// How many of `starts`, which rise, are below `offset`.
#[inline]
fn count_below(starts: &[u16], offset: usize) -> usize {
    // Offsets fit in 15 bits, and every x86-64 can compare vectors of signed ones.
    let offset = offset.min(i16::MAX as usize) as i16;
    let (is_below, mut count) = (|start: &u16| u16::from((*start as i16) < offset), 0);
    while starts.get(count + 16).is_some_and(|start| is_below(start) == 1) {
        count += 16;
    }
    // Counting is two vector compares, where a loop would mispredict its end.
    count
        + usize::from(match starts[count..].first_chunk::<16>() {
            Some(starts) => starts.iter().map(is_below).sum::<u16>(),
            None => starts[count..].iter().map(is_below).sum(),
        })
}

/// The entries, which no other lexer has.
#[cfg(feature = "lanes")]
#[inline(always)]
fn unique(shared: &mut Shared<Entries>) -> &mut Entries {
    // `get_mut` would lock the count of weak references, a tenth of the time of a short input.
    #[cfg(not(feature = "forbid_unsafe"))]
    {
        assert!(Shared::strong_count(shared) == 1);
        core::sync::atomic::fence(core::sync::atomic::Ordering::Acquire);
        // SAFETY: this is the only strong reference, and this module never makes a weak one. The
        // fence orders the write after all reads through references that other threads dropped.
        unsafe { &mut *Shared::as_ptr(shared).cast_mut() }
    }
    #[cfg(feature = "forbid_unsafe")]
    Shared::get_mut(shared).expect("no clone has these entries")
}

#[cfg(not(feature = "forbid_unsafe"))]
use pointer::Head;

#[cfg(not(feature = "forbid_unsafe"))]
mod pointer {
    use super::{Cache, ENDS, Entries, Entry, RuleId, STARTS, STATES, StateId, UNDECIDED};

    static NO_RULE: RuleId = UNDECIDED;

    /// The rule of the entry on offer. By the *head invariant*, it is [`NO_RULE`], or a cell in the
    /// first column of its cache's entries that is not after the last entry, which is undecided.
    /// [`Cache::offer`] checks that, and whatever changes or drops the entries calls `forget` first.
    #[derive(Clone, Copy)]
    pub(super) struct Head(*const RuleId);

    // SAFETY: a head stands for a shared reference to words.
    unsafe impl Send for Head {}
    // SAFETY: a head stands for a shared reference to words.
    unsafe impl Sync for Head {}

    impl Head {
        pub const NOWHERE: Self = Self(&raw const NO_RULE);

        #[inline(always)]
        pub fn at(entries: &Entries, index: usize) -> Self {
            Self(entries.cells.as_ptr().wrapping_add(index))
        }
    }

    impl Cache {
        /// Moves past the entry on offer, if its rule is below `bound` and it ends by `last_end`.
        #[inline(always)]
        pub fn take(&mut self, bound: RuleId, last_end: usize) -> Option<Entry> {
            let (head, stride) = (self.head.0, self.stride as usize);
            // SAFETY: the head invariant.
            let rule = unsafe { *head };
            if rule >= bound {
                return None;
            }
            // SAFETY: the head invariant. A rule below any bound is decided, so it lies in the
            // entries and is not their last, and `stride` is theirs.
            let (start, end) = unsafe { (*head.add(STARTS * stride), *head.add(ENDS * stride)) };
            let (start, end) = (self.base + start as usize, self.base + end as usize);
            if end > last_end {
                return None;
            }
            // SAFETY: the entry is not the last, so the head invariant holds for the next.
            self.head.0 = unsafe { head.add(1) };
            Some((rule, start, end))
        }

        /// The entry on offer, whatever it is.
        #[inline(always)]
        pub fn offered_cells(&self) -> Option<Entry> {
            let (head, stride) = (self.head.0, self.stride as usize);
            if head == Head::NOWHERE.0 {
                return None;
            }
            // SAFETY: the head invariant, and `stride` is that of the entries.
            let [rule, start, end] = [0, STARTS, ENDS].map(|at| unsafe { *head.add(at * stride) });
            Some((rule, self.base + start as usize, self.base + end as usize))
        }

        /// Moves past [`Cache::offered_entry`].
        #[inline(always)]
        pub fn pass_entry(&mut self) {
            if self.offered_entry().is_some() {
                // The last entry is empty, so the head invariant holds for the next.
                self.head.0 = self.head.0.wrapping_add(1);
            }
        }

        /// The state on the last byte of the entry on offer. Only conditions make it meaningful.
        #[inline(always)]
        pub fn offered_state(&self) -> Option<StateId> {
            let is_offered = self.head.0 != Head::NOWHERE.0;
            // SAFETY: the head invariant, and `stride` is that of the entries.
            is_offered.then(|| unsafe { *self.head.0.add(STATES * self.stride as usize) })
        }

        /// The index of the entry on offer.
        #[inline(always)]
        pub(super) fn offered(&self) -> Option<usize> {
            let entries = self.entries.as_deref().filter(|_| self.head.0 != Head::NOWHERE.0)?;
            Some((self.head.0.addr() - entries.cells.as_ptr().addr()) / size_of::<RuleId>())
        }
    }
}

/// The index of the entry on offer.
#[cfg(feature = "forbid_unsafe")]
#[derive(Clone, Copy)]
struct Head(Option<usize>);

#[cfg(feature = "forbid_unsafe")]
impl Head {
    const NOWHERE: Self = Self(None);

    fn at(_: &Entries, index: usize) -> Self {
        Self(Some(index))
    }
}

#[cfg(feature = "forbid_unsafe")]
impl Cache {
    /// Moves past the entry on offer, if its rule is below `bound` and it ends by `last_end`.
    #[inline(always)]
    pub fn take(&mut self, bound: RuleId, last_end: usize) -> Option<Entry> {
        let entry =
            self.offered_entry().filter(|&(rule, _, end)| rule < bound && end <= last_end)?;
        self.pass_entry();
        Some(entry)
    }

    /// The entry on offer, whatever it is.
    #[inline(always)]
    pub fn offered_cells(&self) -> Option<Entry> {
        let (cells, index) = (&self.entries.as_deref()?.cells, self.head.0?);
        let [rule, start, end] =
            [0, STARTS, ENDS].map(|at| cells[at * self.stride as usize + index]);
        Some((rule, self.base + usize::from(start), self.base + usize::from(end)))
    }

    /// Moves past [`Cache::offered_entry`].
    #[inline(always)]
    pub fn pass_entry(&mut self) {
        self.head.0 = self.head.0.map(|index| index + 1);
    }

    /// The state on the last byte of the entry on offer. Only conditions make it meaningful.
    #[inline(always)]
    pub fn offered_state(&self) -> Option<StateId> {
        self.head.0.and_then(|_| self.state())
    }

    #[inline(always)]
    fn offered(&self) -> Option<usize> {
        self.head.0
    }
}

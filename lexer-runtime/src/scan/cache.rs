//! The token cache: what has been scanned ahead, and the place in it.
//!
//! Between one entry's end and the next one's start lie only skips. The cache *offers* an entry
//! while that is the next token, and a token loop then reads it in place. Whatever disturbs the usual
//! order *withdraws* the offer, so the loop has nothing to test but the entry's rule.

use super::entries::{ENDS, Entries, RULES, STARTS, STATES};
use crate::shared::{Shared, spare};
use crate::tables::{RuleId, StateId, UNDECIDED};
use crate::unchecked::{unchecked, unsafe_fn};

/// A cached token: its rule, start and end.
pub(crate) type Entry = (RuleId, usize, usize);

/// What the last scan has left. Clones of a lexer share it.
#[derive(Default)]
pub(super) struct Scanned {
    pub entries: Entries,
    #[cfg(feature = "lanes")]
    pub workspace: super::block::Workspace,
}

impl core::ops::Deref for Scanned {
    type Target = Entries;

    #[inline(always)]
    fn deref(&self) -> &Entries {
        &self.entries
    }
}

spare!(mod spare_entries: Shared<Scanned>);

/// By the *place invariant*, `head` and `next` are each nowhere, or at one of the sealed `entries`,
/// whose stride is `stride`. If `limit` is not 0, `next` is at one, and the last starts at `limit - 1`.
/// Whatever changes or drops the entries calls [`Cache::forget`] first.
#[derive(Clone)]
pub(super) struct Cache {
    /// The entry on offer.
    head: Place,
    /// The offset that the entries count from.
    base: usize,
    stride: u32,
    /// The entries serve a cursor whose offset from `base` is at least `floor` and below `limit`.
    floor: u16,
    limit: u16,
    /// The next entry while none is on offer.
    next: Place,
    entries: Option<Shared<Scanned>>,
}

impl Cache {
    #[inline(always)]
    pub const fn new() -> Self {
        let (head, next) = (Place::NOWHERE, Place::NOWHERE);
        Self { head, base: 0, stride: 0, floor: 0, limit: 0, next, entries: None }
    }

    unsafe_fn! {
        /// A cell of the entry at `place`.
        ///
        /// # Safety
        /// `place` must be at an entry. For the rule it may be nowhere, and for the start and the end it
        /// may be just before the first.
        #[inline(always)]
        fn cell(&self, place: Place, column: usize) -> u16 {
            let offset = column * self.stride as usize;
            #[cfg(not(feature = "forbid_unsafe"))]
            // SAFETY: the caller's promise, and the place invariant.
            return unsafe { *place.0.wrapping_add(offset) };
            #[cfg(feature = "forbid_unsafe")]
            match &self.entries {
                Some(entries) if place != Place::NOWHERE => entries.cells()[place.0.wrapping_add(offset)],
                _ => UNDECIDED,
            }
        }
    }

    unsafe_fn! {
        /// # Safety
        /// `place` must be at an entry.
        #[inline(always)]
        fn entry(&self, place: Place) -> Entry {
            // SAFETY: the caller's promise.
            let (rule, start, end) = unchecked!(unsafe {
                (self.cell(place, RULES), self.cell(place, STARTS), self.cell(place, ENDS))
            });
            (rule, self.base + start as usize, self.base + end as usize)
        }
    }

    /// Moves past the entry on offer, if its rule is below `bound` and it ends by `last_end`.
    #[inline(always)]
    pub fn take(&mut self, bound: RuleId, last_end: usize) -> Option<Entry> {
        let entry = self.peek(bound)?;
        if entry.2 > last_end {
            return None;
        }
        // The last entry is undecided, so there is one after this.
        self.head = self.head.moved(1);
        Some(entry)
    }

    /// The entry on offer, if its rule is below `bound`.
    #[inline(always)]
    pub fn peek(&self, bound: RuleId) -> Option<Entry> {
        // SAFETY: the place invariant. A rule below any bound is decided, unlike that of nowhere.
        unchecked!(unsafe {
            if self.cell(self.head, RULES) < bound { Some(self.entry(self.head)) } else { None }
        })
    }

    #[inline(always)]
    pub fn is_offering(&self) -> bool {
        cfg!(feature = "lanes") && self.head != Place::NOWHERE
    }

    /// The entry on offer, whatever it is.
    #[inline(always)]
    pub fn offered(&self) -> Option<Entry> {
        // SAFETY: the place invariant.
        self.is_offering().then(|| unchecked!(unsafe { self.entry(self.head) }))
    }

    /// Moves past the entry on offer, unless it is the last, which is empty.
    #[inline(always)]
    pub fn pass(&mut self) {
        if self.offered().is_some_and(|(_, start, end)| start < end) {
            self.head = self.head.moved(1);
        }
    }

    /// The state on the last byte of the entry on offer. Only conditions make it meaningful.
    #[inline(always)]
    pub fn offered_state(&self) -> Option<StateId> {
        // SAFETY: the place invariant.
        self.is_offering().then(|| unchecked!(unsafe { self.cell(self.head, STATES) }))
    }

    /// The same for the entry that was last on offer or sought.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub fn next_state(&self) -> Option<StateId> {
        // SAFETY: the place invariant.
        (self.limit > 0).then(|| unchecked!(unsafe { self.cell(self.next, STATES) }))
    }

    /// Whether the scan has noted states.
    #[inline(always)]
    pub fn has_states(&self) -> bool {
        self.entries.as_ref().is_some_and(|entries| entries.has_states)
    }

    /// The entries and the offset that they count from, unless they have been forgotten.
    #[inline(always)]
    pub fn entries(&self) -> Option<(&Entries, usize)> {
        self.entries
            .as_deref()
            .filter(|_| self.next != Place::NOWHERE)
            .map(|all| (&all.entries, self.base))
    }

    /// Whether a clone of the lexer has the same entries.
    #[cfg(feature = "lanes")]
    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        self.entries.as_ref().is_some_and(|entries| Shared::strong_count(entries) > 1)
    }

    #[inline(always)]
    pub fn withdraw(&mut self) {
        if self.is_offering() {
            (self.next, self.head) = (self.head, Place::NOWHERE);
        }
    }

    /// Makes the entries count for nothing, as the text has changed.
    #[inline(always)]
    pub fn forget(&mut self) {
        (self.head, self.next, self.limit) = (Place::NOWHERE, Place::NOWHERE, 0);
    }

    /// Makes the entries serve only a cursor after `at`.
    pub fn forget_through(&mut self, at: usize) {
        self.withdraw();
        let floor = (at + 1).saturating_sub(self.base);
        self.floor = self.floor.max(floor.try_into().unwrap_or(u16::MAX));
    }

    /// Makes the entries serve only if they are for the tables at this address.
    #[inline(always)]
    pub fn use_tables(&mut self, tables: usize) {
        self.withdraw();
        let own = self.entries().filter(|(entries, _)| entries.tables == tables);
        self.limit = own.map_or(0, |(entries, _)| entries.tally.covered + 1);
    }

    /// Forgets the entries, and leaves their memory to the thread's next scan.
    #[inline]
    pub fn release(&mut self) {
        self.forget();
        if let Some(entries) = self.entries.take().filter(|all| Shared::strong_count(all) == 1) {
            spare_entries::keep(entries);
        }
    }

    /// Offers the first entry that starts at `cursor` or later, if the scan cut at `cursor` and found
    /// nothing but skips from there to that entry.
    #[inline(always)]
    pub fn offer_from(&mut self, cursor: usize) {
        self.withdraw();
        let offset = cursor.wrapping_sub(self.base);
        if offset >= self.limit.into() || offset < self.floor.into() {
            return;
        }
        let offset = offset as i16;
        // SAFETY: the place invariant. The last entry does not start below `offset` and the cells before
        // the first do, so no move leaves the entries. Nor does `Entries::first_from`.
        unchecked!(unsafe {
            let is_below = |cache: &Self, at| cache.cell(at, STARTS).cast_signed() < offset;
            let moves = |cache: &Self, at: Place| {
                isize::from(is_below(cache, at)) - isize::from(!is_below(cache, at.moved(-1)))
            };
            let is_aligned = |cache: &Self, at: Place| {
                let (before, start) = (cache.cell(at.moved(-1), ENDS), cache.cell(at, STARTS));
                (before.cast_signed() == offset) | (start.cast_signed() == offset)
            };
            // The usual move is by one entry or none.
            self.next = self.next.moved(moves(self, self.next));
            if is_aligned(self, self.next) {
                self.head = self.next;
            } else if moves(self, self.next) != 0 {
                self.seek(offset);
                self.head = if is_aligned(self, self.next) { self.next } else { Place::NOWHERE };
            }
        });
    }

    #[inline(never)]
    fn seek(&mut self, offset: i16) {
        if let Some(entries) = &self.entries {
            self.next = Place::at(entries, entries.first_from(offset, self.next.index(entries)));
        }
    }

    /// Replaces the entries by those that `scan` writes for the text from `base` on, and offers them.
    #[cfg(feature = "lanes")]
    #[inline(always)]
    pub fn fill(
        &mut self,
        base: usize,
        scan: impl FnOnce(&mut Scanned, bool) -> super::entries::Tally,
    ) {
        self.forget();
        let own = self.entries.take().filter(|entries| Shared::strong_count(entries) == 1);
        let is_new = own.is_none();
        let mut shared = own.or_else(spare_entries::take).unwrap_or_default();
        let scanned = unique(&mut shared);
        let (tally, entries) = (scan(scanned, is_new), &mut scanned.entries);
        (self.base, self.stride) = (base, entries.seal(tally) as u32);
        (self.floor, self.limit, self.next) = (0, tally.covered + 1, Place::at(entries, 0));
        (self.head, self.entries) = (self.next, Some(shared));
    }

    /// The rules, starts and ends of the entries on offer, and the offset that they count from.
    #[inline(always)]
    pub fn columns(&self) -> ([&[u16]; 3], usize) {
        match &self.entries {
            Some(entries) if self.is_offering() => {
                let column = |column| &entries.column(column)[self.head.index(entries)..];
                ([column(RULES), column(STARTS), column(ENDS)], self.base)
            }
            _ => ([&[]; 3], 0),
        }
    }

    /// Moves the offer past `count` of the entries that [`Cache::columns`] gave.
    #[inline(always)]
    pub fn pass_offered(&mut self, count: usize) {
        self.head = self.head.moved(count.min(self.columns().0[RULES].len()).cast_signed());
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

/// The entries, which no other lexer has.
#[cfg(feature = "lanes")]
#[inline(always)]
fn unique(shared: &mut Shared<Scanned>) -> &mut Scanned {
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

/// The cell of an entry's rule.
#[cfg(not(feature = "forbid_unsafe"))]
#[derive(Clone, Copy, PartialEq)]
struct Place(*const RuleId);

#[cfg(not(feature = "forbid_unsafe"))]
mod pointer {
    use super::{Entries, Place, RuleId, UNDECIDED};

    static NO_RULE: RuleId = UNDECIDED;

    // SAFETY: a place stands for a shared reference to words.
    unsafe impl Send for Place {}
    // SAFETY: a place stands for a shared reference to words.
    unsafe impl Sync for Place {}

    impl Place {
        pub const NOWHERE: Self = Self(&raw const NO_RULE);

        #[inline(always)]
        pub fn at(entries: &Entries, index: usize) -> Self {
            Self(entries.cells().as_ptr().wrapping_add(index))
        }

        #[inline(always)]
        pub fn moved(self, by: isize) -> Self {
            Self(self.0.wrapping_offset(by))
        }

        #[inline(always)]
        pub fn index(self, entries: &Entries) -> usize {
            (self.0.addr() - entries.cells().as_ptr().addr()) / size_of::<RuleId>()
        }
    }
}

/// The index of an entry.
#[cfg(feature = "forbid_unsafe")]
#[derive(Clone, Copy, PartialEq)]
struct Place(usize);

#[cfg(feature = "forbid_unsafe")]
impl Place {
    const NOWHERE: Self = Self(usize::MAX / 2);

    fn at(_: &Entries, index: usize) -> Self {
        Self(index)
    }

    fn moved(self, by: isize) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }

    fn index(self, _: &Entries) -> usize {
        self.0
    }
}

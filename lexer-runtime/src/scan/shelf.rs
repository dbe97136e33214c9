//! Holds a batch, and lets a token loop read it in place through one pointer.

use alloc::boxed::Box;

use super::Match;
use super::block::Batch;
use super::compact::ROOM;
use crate::tables::{RuleId, UNDECIDED};

pub(super) struct Shelf {
    head: Head,
    batch: Option<Box<Batch>>,
}

impl Shelf {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { head: Head::NOWHERE, batch: None }
    }

    #[inline(always)]
    pub fn batch(&self) -> Option<&Batch> {
        self.batch.as_deref()
    }

    /// The batch, whose tokens are no longer on offer.
    #[inline(always)]
    pub fn batch_mut(&mut self) -> &mut Option<Box<Batch>> {
        self.withdraw();
        &mut self.batch
    }

    /// The columns of the batch's tokens, each of [`ROOM`] cells.
    #[inline(always)]
    pub fn cells(&self) -> &[u16] {
        match &self.batch {
            Some(batch) => batch.lists.cells(),
            None => &[],
        }
    }

    /// Offers the tokens from `place` on, if there are so many.
    #[inline(always)]
    pub fn offer(&mut self, place: usize) {
        self.head = match &self.batch {
            Some(batch) if place < batch.lists.len() => Head::at(batch.lists.cells(), place),
            _ => Head::NOWHERE,
        };
    }

    #[inline(always)]
    pub fn withdraw(&mut self) {
        self.head = Head::NOWHERE;
    }
}

/// The rule of the token on offer. By the *shelf invariant*, it is a lone [`UNDECIDED`], or lies in
/// the shelf's batch and not after the last entry, which is undecided. The columns have an
/// allocation of their own, which nothing changes or frees without [`Shelf::batch_mut`].
#[cfg(not(feature = "forbid_unsafe"))]
struct Head(*const RuleId);

// SAFETY: a head stands for a shared reference to words.
#[cfg(not(feature = "forbid_unsafe"))]
unsafe impl Send for Head {}
// SAFETY: as above.
#[cfg(not(feature = "forbid_unsafe"))]
unsafe impl Sync for Head {}

#[cfg(not(feature = "forbid_unsafe"))]
impl Head {
    const NOWHERE: Self = Self(&UNDECIDED);

    #[inline(always)]
    fn at(cells: &[u16], place: usize) -> Self {
        Self(cells.as_ptr().wrapping_add(place))
    }
}

#[cfg(not(feature = "forbid_unsafe"))]
impl Shelf {
    /// The rule on offer, or [`UNDECIDED`].
    #[inline(always)]
    pub fn rule(&self) -> RuleId {
        // SAFETY: the shelf invariant.
        unsafe { *self.head.0 }
    }

    /// Moves past the token on offer, whose rule must be decided. Its offsets count from `base`.
    #[inline(always)]
    pub fn take(&mut self, base: usize) -> Option<Match> {
        let head = self.head.0;
        // SAFETY: the shelf invariant. A decided rule lies in a batch, before its last entry.
        unsafe {
            let (rule, start, end) =
                (*head, base + *head.add(ROOM) as usize, base + *head.add(2 * ROOM) as usize);
            self.head.0 = head.add(1);
            Some(Match { rule, start, end, far: end })
        }
    }

    /// Undoes a [`Shelf::take`].
    #[inline(always)]
    pub fn give_back(&mut self) {
        self.head.0 = self.head.0.wrapping_sub(1);
    }

    /// The place of the token on offer.
    #[inline(always)]
    pub fn place(&self) -> usize {
        self.head.0.addr().wrapping_sub(self.cells().as_ptr().addr()) / size_of::<RuleId>()
    }
}

/// The place of the token on offer.
#[cfg(feature = "forbid_unsafe")]
struct Head(usize);

#[cfg(feature = "forbid_unsafe")]
impl Head {
    const NOWHERE: Self = Self(usize::MAX);

    fn at(_: &[u16], place: usize) -> Self {
        Self(place)
    }
}

#[cfg(feature = "forbid_unsafe")]
impl Shelf {
    #[inline(always)]
    pub fn rule(&self) -> RuleId {
        self.cells().get(self.head.0).copied().unwrap_or(UNDECIDED)
    }

    #[inline(always)]
    pub fn take(&mut self, base: usize) -> Option<Match> {
        let [rule, start, end] =
            [0, ROOM, 2 * ROOM].map(|column| self.cells()[column + self.head.0]);
        self.head.0 += 1;
        let end = base + usize::from(end);
        Some(Match { rule, start: base + usize::from(start), end, far: end })
    }

    #[inline(always)]
    pub fn give_back(&mut self) {
        self.head.0 -= 1;
    }

    #[inline(always)]
    pub fn place(&self) -> usize {
        self.head.0
    }
}

impl Drop for Shelf {
    #[inline]
    fn drop(&mut self) {
        if let Some(batch) = self.batch.take() {
            batch.recycle();
        }
    }
}

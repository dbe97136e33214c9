//! The lane scanner: turns a block of text into a batch of tokens, without a branch for each.
//!
//! The block is split over eleven lanes, which step together so that their table loads overlap
//! (`classify`, `lanes`). All but the first start in a guessed state (`guess`) and are corrected
//! afterwards (`repair`). Then the states become lists of tokens (`compact`).

use alloc::boxed::Box;
use core::num::NonZeroUsize;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::compact::{Lists, zeroed};
use super::guess::Guesser;
use super::lanes::{LANES, LONGEST_LANE, Lane, scan};
use super::repair::repair;
use super::window::Window;
use super::{Stretch, Tally};
use crate::simd::GROUP;

pub(super) const BLOCK: usize = LANES * LONGEST_LANE;
// `Window::seek` compares offsets as signed numbers.
const _: () = assert!(BLOCK < i16::MAX as usize);

pub(super) struct Batch {
    lanes: Box<[Lane; LANES]>,
    lists: Lists,
    guesser: Guesser,
    /// Names the tokens in the lists, or is 0. No other filling of any batch has the same number.
    serial: usize,
}

/// A place in a batch that belongs to another matcher.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    serial: NonZeroUsize,
    next: usize,
}

#[cfg(feature = "std")]
std::thread_local! {
    /// Clearing a new batch takes as long as lexing a small file, so each thread keeps one.
    static SPARE: core::cell::Cell<Option<Box<Batch>>> = const { core::cell::Cell::new(None) };
}

static FILLINGS: AtomicUsize = AtomicUsize::new(1);

impl Batch {
    pub fn obtain() -> Box<Self> {
        if let Some(mut batch) = Self::take_spare() {
            batch.guesser = Guesser::default();
            return batch;
        }
        Box::new(Self {
            lanes: zeroed(Lane([0; _])),
            lists: Lists::new(),
            guesser: Guesser::default(),
            serial: 0,
        })
    }

    #[cfg_attr(not(feature = "std"), expect(clippy::boxed_local, reason = "`std` keeps the box"))]
    pub fn recycle(self: Box<Self>) {
        // While the thread ends there is no spare, and the batch is dropped.
        #[cfg(feature = "std")]
        let _ = SPARE.try_with(|spare| spare.set(Some(self)));
    }

    #[inline(always)]
    pub fn claim(&self) -> Option<Claim> {
        Some(Claim { serial: NonZeroUsize::new(self.serial)?, next: self.lists.next })
    }

    /// The batch of `claim`, if its owner has been dropped and nothing has used it since.
    #[inline(never)]
    pub fn reclaim(claim: Claim) -> Option<Box<Self>> {
        let mut batch = Self::take_spare()?;
        if batch.serial != claim.serial.get() {
            batch.recycle();
            return None;
        }
        batch.lists.next = claim.next;
        Some(batch)
    }

    fn take_spare() -> Option<Box<Self>> {
        #[cfg(feature = "std")]
        return SPARE.try_with(core::cell::Cell::take).ok().flatten();
        #[cfg(not(feature = "std"))]
        None
    }

    #[inline]
    pub fn clear(&mut self) {
        self.lists.clear();
        self.serial = 0;
    }

    /// What the guesser has learnt holds for one grammar only.
    #[inline]
    pub fn forget_guesses(&mut self) {
        self.guesser = Guesser::default();
    }

    /// Hands the next tokens to `window`, if any are left.
    #[inline(always)]
    pub fn load(&mut self, window: &mut Window) -> bool {
        self.lists.load(window)
    }

    pub fn fill(&mut self, stretch: &Stretch<'_>) -> Tally {
        // The count stops where it would repeat itself.
        let count = FILLINGS.fetch_update(Relaxed, Relaxed, |count| count.checked_add(1));
        self.serial = count.unwrap_or(0);
        let places = stretch.len + usize::from(stretch.ends_input);
        let lane_len = places.div_ceil(LANES * GROUP).min(LONGEST_LANE / GROUP) * GROUP;
        let guesses = self.guesser.guess(stretch, lane_len);
        scan(&mut self.lanes, stretch, lane_len, guesses);
        let repairs = repair(&mut self.lanes, stretch, lane_len);
        self.guesser.learn(stretch.tables, &repairs);
        self.lists.fill(stretch, &self.lanes, lane_len)
    }
}

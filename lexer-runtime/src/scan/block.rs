//! The lane scanner: turns a block of text into a batch of tokens, without a branch for each.
//!
//! The block is split over ten lanes, which step together so that their table loads overlap
//! (`classify`, `lanes`). All but the first start in a guessed state (`guess`) and are corrected
//! afterwards (`repair`). Then the states become lists of tokens (`compact`). For a small automaton,
//! the lanes may get a shorter text in place of the block (`squeeze`).

use alloc::boxed::Box;
use core::num::NonZeroUsize;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::compact::{Lists, zeroed};
use super::guess::Guesser;
use super::lanes::{LANES, LONGEST_LANE, LaneRoom, aligned, scan};
use super::pairs::Built;
use super::repair::repair;
use super::squeeze::Squeezed;
use super::{Stretch, Tally};
use crate::simd::{PACKED, RUN};

pub(super) const BLOCK: usize = LANES * LONGEST_LANE;
// `Window::seek` compares offsets as signed numbers.
const _: () = assert!(BLOCK < i16::MAX as usize && BLOCK < PACKED);

pub(super) struct Batch {
    lanes: Box<LaneRoom>,
    pub lists: Lists,
    guesser: Guesser,
    squeezed: Option<Squeezed>,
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
        let (lanes, lists) = (zeroed(), Lists::new());
        Box::new(Self { lanes, lists, guesser: Guesser::default(), squeezed: None, serial: 0 })
    }

    #[cfg_attr(not(feature = "std"), expect(clippy::boxed_local, reason = "`std` keeps the box"))]
    pub fn recycle(self: Box<Self>) {
        // While the thread ends there is no spare, and the batch is dropped.
        #[cfg(feature = "std")]
        let _ = SPARE.try_with(|spare| spare.set(Some(self)));
    }

    /// A claim on the tokens from `next` on, if there are any.
    #[inline(always)]
    pub fn claim(&self, next: usize) -> Option<Claim> {
        let serial = NonZeroUsize::new(self.serial)?;
        (next < self.lists.len()).then_some(Claim { serial, next })
    }

    /// The batch and place of `claim`, if its owner has been dropped and nothing has used it since.
    pub fn reclaim(claim: Claim) -> Option<(Box<Self>, usize)> {
        let batch = Self::take_spare()?;
        if batch.serial != claim.serial.get() {
            batch.recycle();
            return None;
        }
        Some((batch, claim.next))
    }

    fn take_spare() -> Option<Box<Self>> {
        #[cfg(feature = "std")]
        return SPARE.try_with(core::cell::Cell::take).ok().flatten();
        #[cfg(not(feature = "std"))]
        None
    }

    pub fn fill(&mut self, stretch: &Stretch<'_>) -> Tally {
        // The count stops where it would repeat itself.
        let count = FILLINGS.fetch_update(Relaxed, Relaxed, |count| count.checked_add(1));
        self.serial = count.unwrap_or(0);
        let tables = stretch.tables;
        let built = tables.pairs.get(tables, stretch.len);
        if let Some(tally) = built.and_then(|built| (built.squeeze)(self, stretch, built)) {
            return tally;
        }
        let (lanes, lane_len) = (aligned(&mut self.lanes), lane_len(stretch));
        let guesses = self.guesser.guess(stretch, lane_len);
        scan(lanes, stretch, lane_len, guesses, built.map(|built| &*built.pairs));
        let repairs = repair(lanes, stretch, lane_len);
        self.guesser.learn(tables, &repairs);
        self.lists.fill(stretch, lanes, lane_len, None)
    }

    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only `std` builds a plan"))]
    pub fn fill_squeezed(
        &mut self,
        stretch: &Stretch<'_>,
        Built { pairs, plan, .. }: &Built,
    ) -> Option<Tally> {
        let squeezed = Squeezed::of(&mut self.squeezed, plan, stretch)?;
        let short = &squeezed.stretch(stretch);
        let (lanes, lane_len) = (aligned(&mut self.lanes), lane_len(short));
        scan(lanes, short, lane_len, squeezed.guesses(plan, stretch.first, lane_len), Some(pairs));
        repair(lanes, short, lane_len);
        let holds = squeezed.holds(plan, lanes, lane_len);
        plan.note(holds);
        #[cfg(feature = "count_steps")]
        crate::steps::count_squeezed(holds);
        holds.then(|| self.lists.fill(stretch, lanes, lane_len, Some(squeezed.places())))
    }
}

fn lane_len(stretch: &Stretch<'_>) -> usize {
    let places = stretch.len + usize::from(stretch.ends_input);
    places.div_ceil(LANES * RUN).min(LONGEST_LANE / RUN) * RUN
}

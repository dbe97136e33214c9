//! The lane scanner: turns a block of text into a batch of tokens, without a branch for each.
//!
//! The block is split over eight lanes, which step together so that their table loads overlap
//! (`lanes`). All but the first start in a guessed state (`guess`) and are repaired afterwards.
//! Then the states become lists of tokens (`compact`).

use alloc::boxed::Box;

use super::compact::Lists;
use super::guess::Guesser;
use super::lanes::{LANES, LONGEST_LANE, Lanes};
use super::window::Window;
use super::{Stretch, Tally};
use crate::simd::{self, GROUP, Isa, Task};

pub(super) const BLOCK: usize = LANES * LONGEST_LANE;

pub(super) struct Batch {
    lanes: Lanes,
    lists: Lists,
    guesser: Guesser,
}

#[cfg(feature = "std")]
std::thread_local! {
    /// Clearing a new batch takes as long as lexing a small file, so each thread keeps one.
    static SPARE: core::cell::Cell<Option<Box<Batch>>> = const { core::cell::Cell::new(None) };
}

impl Batch {
    pub fn obtain() -> Box<Self> {
        #[cfg(feature = "std")]
        if let Ok(Some(mut batch)) = SPARE.try_with(core::cell::Cell::take) {
            batch.guesser = Guesser::new();
            return batch;
        }
        Box::new(Self { lanes: Lanes::new(), lists: Lists::new(), guesser: Guesser::new() })
    }

    #[cfg_attr(not(feature = "std"), expect(clippy::boxed_local, reason = "`std` keeps the box"))]
    pub fn recycle(self: Box<Self>) {
        // While the thread ends there is no spare, and the batch is dropped.
        #[cfg(feature = "std")]
        let _ = SPARE.try_with(|spare| spare.set(Some(self)));
    }

    #[inline]
    pub fn clear(&mut self) {
        self.lists.clear();
    }

    /// Hands the next tokens to `window`, if any are left.
    #[inline(always)]
    pub fn load(&mut self, window: &mut Window) -> bool {
        self.lists.load(window)
    }

    pub fn fill(&mut self, stretch: &Stretch<'_>) -> Tally {
        simd::run(Fill(self, stretch))
    }
}

struct Fill<'a>(&'a mut Batch, &'a Stretch<'a>);

impl Task for Fill<'_> {
    type Output = Tally;

    #[inline(always)]
    fn run(self, isa: impl Isa) -> Tally {
        let Fill(batch, stretch) = self;
        let places = stretch.len + usize::from(stretch.ends_input);
        let lane_len = places.div_ceil(LANES * GROUP).min(LONGEST_LANE / GROUP) * GROUP;
        let guesses = batch.guesser.guess(stretch, lane_len);
        batch.lanes.scan(isa, stretch, lane_len, guesses);
        let repairs = batch.lanes.repair(isa, stretch, lane_len, guesses);
        batch.guesser.learn(stretch.tables, guesses, &repairs);
        batch.lists.fill(isa, stretch, &batch.lanes, lane_len)
    }
}

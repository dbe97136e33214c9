//! Adds up stretches of time that are shorter than a reading of the clock.

use core::time::Duration;
use std::sync::OnceLock;
use std::time::Instant;

/// The sum of some stretches, each between two readings of the clock.
#[derive(Clone, Copy, Default)]
pub(super) struct Elapsed {
    total: Duration,
    stretches: u64,
}

impl Elapsed {
    pub const ZERO: Self = Self { total: Duration::ZERO, stretches: 0 };

    #[inline(always)]
    pub fn since(start: Instant) -> Self {
        Self { total: start.elapsed(), stretches: 1 }
    }

    #[inline]
    pub fn add(&mut self, more: Self) {
        self.total += more.total;
        self.stretches += more.stretches;
    }

    /// The time without that of the readings. The clock is too coarse to take that off each stretch.
    #[inline]
    pub fn net(self) -> Duration {
        let readings = reading_cost() * self.stretches as f64;
        self.total.saturating_sub(Duration::from_secs_f64(readings))
    }
}

/// The seconds that an empty stretch takes on average, in the best of a few rounds.
#[inline]
fn reading_cost() -> f64 {
    const STRETCHES: u32 = 200;
    static COST: OnceLock<f64> = OnceLock::new();
    let round = |_| (0..STRETCHES).map(|_| Instant::now().elapsed()).sum::<Duration>();
    let best = || (0..8).map(round).min().unwrap_or_default();
    *COST.get_or_init(|| best().as_secs_f64() / f64::from(STRETCHES))
}

//! Decides when to scan ahead, and how far.
//!
//! Scanning ahead is wasted when actions move the cursor, when the lexer is dropped early, and on
//! very long tokens. The reach therefore grows only while scans are used, which keeps the waste in
//! proportion to the input.

use super::Tally;
use super::block::BLOCK;

/// Up to this many bytes, one lane is quicker than setting up all.
pub(super) const ONE_LANE: usize = 256;
/// A lexer on a long input makes this many matches before it scans ahead. Many never make more:
/// those that a callback starts on the rest of its input, for one.
const WARM_UP: u16 = 8;
/// With tables that the window does not belong to, it makes this many first.
const VISIT: u8 = 64;
/// A clone makes this many.
const LOOK_AHEAD: u16 = 24;
/// About as many bytes are scanned on lanes in the time of one exact match.
const BYTES_A_MATCH: usize = 32;
/// Where tokens are longer than this, the exact scanner's vector skips beat the lanes.
pub(super) const LONG_TOKEN: usize = 192;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// Where the last scan ahead began, and what it found.
    start: usize,
    last: Tally,
    reach: u16,
    /// Exact matches since the window last served, and how many to make before scanning ahead.
    idle: u16,
    patience: u16,
    is_fresh: bool,
    is_clone: bool,
    /// How many matches are left of a [`VISIT`].
    visit: u8,
}

impl Pace {
    #[inline(always)]
    pub fn new() -> Self {
        let last = Tally { scanned: 0, covered: 0, cuts: 0 };
        Self {
            start: 0,
            last,
            reach: 4 * ONE_LANE as u16,
            idle: 0,
            patience: WARM_UP,
            is_fresh: true,
            is_clone: false,
            visit: 0,
        }
    }

    /// A clone that only looks a few tokens ahead should not scan further.
    #[inline(always)]
    pub fn for_clone(&self) -> Self {
        Self { is_clone: true, ..*self }
    }

    /// Whether nothing has been scanned ahead yet.
    #[inline(always)]
    pub fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    #[inline(always)]
    pub fn count_exact(&mut self) {
        self.idle = self.idle.saturating_add(1);
        self.visit = self.visit.saturating_sub(1);
    }

    #[inline(always)]
    pub fn visit(&mut self, is_away: bool) {
        self.visit = if is_away { VISIT } else { 0 };
    }

    #[inline(always)]
    pub fn is_visiting(&self) -> bool {
        self.visit > 0
    }

    #[inline(always)]
    pub fn count_aligned(&mut self) {
        self.idle = 0;
    }

    /// The length of the scan ahead that the last match came from, unless that was exact.
    #[cfg(feature = "std")]
    pub fn serving(&self) -> Option<usize> {
        (self.idle == 0).then_some(self.last.scanned.into())
    }

    /// Whether `cursor` is past the start of the last scan.
    #[inline(always)]
    pub fn has_advanced(&self, cursor: usize) -> bool {
        cursor > self.start
    }

    /// How many bytes to scan from `cursor` toward `limit`, if any.
    #[inline]
    pub fn plan(&mut self, cursor: usize, limit: usize) -> Option<usize> {
        if self.visit > 0 || self.is_clone && self.idle < LOOK_AHEAD {
            return None;
        }
        let left = limit.saturating_sub(cursor);
        if self.is_fresh && left <= ONE_LANE {
            return (left > 0).then_some(left);
        }
        let unused = (self.start + usize::from(self.last.covered)).saturating_sub(cursor);
        if unused == 0 {
            if self.start + usize::from(self.last.scanned) >= limit {
                return None;
            }
            self.forget(cursor);
        }
        if left == 0 || usize::from(self.idle) < usize::from(self.patience) + unused / BYTES_A_MATCH
        {
            return None;
        }
        self.forget(cursor);
        let reach = usize::from(self.reach);
        // A tail within a few reaches joins this scan, and the end of input takes a place too.
        Some(if left < (4 * reach).min(BLOCK) && reach > ONE_LANE { left } else { left.min(reach) })
    }

    /// Judges the last scan, which was used up to `cursor`.
    pub fn forget(&mut self, cursor: usize) {
        let Tally { scanned, covered, cuts } = core::mem::take(&mut self.last);
        let (scanned, reach) = (usize::from(scanned), usize::from(self.reach));
        let used = cursor.saturating_sub(self.start).min(covered.into());
        self.start = 0;
        if scanned == 0 {
            return;
        }
        if 3 * used >= scanned && usize::from(cuts) * LONG_TOKEN >= scanned {
            (self.reach, self.patience) = ((8 * reach).min(BLOCK) as u16, 0);
        } else if reach == ONE_LANE {
            self.patience = (2 * self.patience + 1).min(64);
        } else if 2 * scanned > reach {
            (self.reach, self.patience) = ((reach / 2).max(ONE_LANE) as u16, 1);
        }
    }

    #[inline(always)]
    pub fn record(&mut self, start: usize, tally: Tally) {
        if self.is_fresh {
            self.patience = 0;
        }
        (self.start, self.last, self.idle) = (start, tally, 0);
        (self.is_fresh, self.is_clone) = (false, false);
    }
}

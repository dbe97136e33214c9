//! Decides when to scan ahead, and how far.
//!
//! Scanning ahead is wasted when actions move the cursor, when the lexer is dropped early, and on
//! very long tokens. The reach therefore grows only while scans are used, which keeps the waste in
//! proportion to the input.

use super::block::BLOCK;
use super::cache::Cache;
use super::entries::Tally;
use super::{LONG_TOKEN, SHORT_INPUT};

/// A lexer on a long input makes this many matches before it scans ahead. Many never make more:
/// those that a callback starts on the rest of its input, for one.
const WARM_UP: u16 = 8;
/// A lexer that has morphed usually comes back within this many matches, so the cache stays as it is.
const MORPHED: u16 = 64;
/// A clone that only looks ahead is dropped within this many matches.
const CLONED: u16 = 24;
/// About as many bytes are scanned on lanes in the time of one exact match.
const BYTES_A_MATCH: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Policy {
    /// How many bytes the next scan may take, or 0 before the first.
    reach: u16,
    /// How many exact matches to make before scanning ahead.
    patience: u16,
    /// [`Policy::plan`] has no scan for a cursor before this offset, of which these are the low bits. Each
    /// idle match counts as [`BYTES_A_MATCH`] further on.
    gate: u32,
}

impl Policy {
    pub const NEW: Self = Self { reach: 0, patience: WARM_UP, gate: 0 };
    pub const STARTED: Self = Self { reach: 4 * SHORT_INPUT as u16, patience: 0, gate: 0 };

    /// Whether the `left` bytes are to be scanned at once, as the first scan of all.
    #[inline(always)]
    pub fn opens_short(self, left: usize) -> bool {
        // Without `std` there is no spare cache, and a short input is not worth a new one.
        self.reach == 0 && (1..=SHORT_INPUT).contains(&left) && cfg!(feature = "std")
    }

    /// Whether [`Policy::plan`] may have a scan, where the cache has not served the `cursor`.
    #[inline(always)]
    pub fn may_plan(self, idle: u16, cursor: usize) -> bool {
        let ahead = self.gate.wrapping_sub((cursor + usize::from(idle) * BYTES_A_MATCH) as u32);
        !(1..=2 * BLOCK as u32).contains(&ahead)
    }

    /// How many bytes to scan from `cursor` toward `limit`, if any. The cache last served `idle`
    /// matches ago, and `tables` is the address of the tables in use.
    #[inline(always)]
    pub fn plan(
        &mut self,
        cache: &mut Cache,
        tables: usize,
        idle: u16,
        [cursor, limit]: [usize; 2],
    ) -> Option<usize> {
        let left = limit - cursor;
        if self.reach == 0 {
            let is_due = self.opens_short(left) || left > SHORT_INPUT && idle >= WARM_UP;
            if is_due {
                *self = Self::STARTED;
            }
            return is_due.then(|| self.length(left));
        }
        let mut patience = if cache.is_shared() { CLONED.into() } else { 0 };
        if let Some((entries, base)) = cache.entries() {
            let Tally { scanned, covered, .. } = entries.tally;
            let unused = (base + usize::from(covered)).saturating_sub(cursor);
            if entries.tables != tables {
                patience = MORPHED.into();
            } else if unused == 0 && base + usize::from(scanned) >= limit {
                return None;
            } else if unused == 0 {
                self.forget(cache, cursor);
            }
            patience += unused / BYTES_A_MATCH;
        }
        patience += usize::from(self.patience);
        if usize::from(idle) < patience {
            self.gate = (cursor + patience * BYTES_A_MATCH) as u32;
            return None;
        }
        self.forget(cache, cursor);
        Some(self.length(left))
    }

    #[inline(always)]
    fn length(self, left: usize) -> usize {
        let reach = usize::from(self.reach);
        // A tail within a few reaches joins this scan, and the end of input takes a place too.
        if left < (4 * reach).min(BLOCK) && reach > SHORT_INPUT { left } else { left.min(reach) }
    }

    /// Judges the scan in `cache`, which was used up to `cursor`, and forgets it.
    pub fn forget(&mut self, cache: &mut Cache, cursor: usize) {
        self.gate = 0;
        let Some((entries, base)) = cache.entries() else { return };
        let Tally { scanned, covered, cuts, .. } = entries.tally;
        let (scanned, reach) = (usize::from(scanned), usize::from(self.reach));
        let used = cursor.saturating_sub(base).min(covered.into());
        if 3 * used >= scanned && usize::from(cuts) * LONG_TOKEN >= scanned {
            (self.reach, self.patience) = ((8 * reach).min(BLOCK) as u16, 0);
        } else if reach == SHORT_INPUT {
            self.patience = (2 * self.patience + 1).min(64);
        } else if 2 * scanned > reach {
            (self.reach, self.patience) = ((reach / 2).max(SHORT_INPUT) as u16, 1);
        }
        cache.forget();
    }
}

//! The scans that read far past their token, for later ones to join.
//!
//! The notes of the memo keep the time linear, but a scan must run to the next of their places to
//! find one. Most scans that read the same text again do so in the same looping state, within a few
//! characters. A *leader* is an earlier scan, kept as one state that moves on behind the cursor. A
//! scan that is in a leader's state at the same offset ends as the leader did.

use super::{Accept, SHORT_INPUT};
use crate::tables::StateId;

/// A leader further behind the cursor is given up, which bounds what each clone of a lexer repeats.
pub(super) const MAX_LAG: usize = 2048;
/// A shorter scan ahead costs more than the exact scanner takes for its tokens.
#[cfg(feature = "lanes")]
const MIN_SCAN: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Leader {
    pub state: StateId,
    pub at: usize,
    /// The last that it accepted.
    pub accept: Option<Accept>,
}

/// There is room for one leader for each of a few kinds of unclosed opener.
#[derive(Clone, Default)]
pub(super) struct Leaders {
    pub all: [Option<Leader>; 3],
    /// The one to replace if all are in use.
    oldest: u8,
    /// From this offset on, all lag too far.
    horizon: usize,
    /// The horizon at the last join.
    joined_horizon: usize,
    /// The recent mean of the distance between scans that led or joined.
    gap: usize,
    /// No scan ahead starts before this offset.
    #[cfg(feature = "lanes")]
    next_scan: usize,
}

impl Leaders {
    /// Whether a scan from `start` may meet any.
    #[inline(always)]
    pub fn are_near(&self, start: usize) -> bool {
        start < self.horizon
    }

    /// Whether a scan has joined one shortly before `cursor`. A leader that none joins does not
    /// disturb the lanes for long.
    #[cfg(feature = "lanes")]
    #[inline(always)]
    pub fn are_followed(&self, cursor: usize) -> bool {
        cursor < self.joined_horizon
    }

    /// Adds `leader`, in place of the oldest if there is no room.
    #[inline(always)]
    pub fn add(&mut self, leader: Leader) {
        self.note(leader.at);
        let index = self.all.iter().position(Option::is_none).unwrap_or_else(|| {
            self.oldest = (self.oldest + 1) % self.all.len() as u8;
            usize::from(self.oldest)
        });
        self.all[index] = Some(leader);
    }

    /// Notes that the scan from `start` has joined a leader.
    #[inline(always)]
    pub fn note_join(&mut self, start: usize) {
        self.note(start);
        self.joined_horizon = self.horizon;
    }

    /// Notes that the scan from `start` has become a leader, or has joined one.
    #[inline(always)]
    fn note(&mut self, start: usize) {
        let gap = (start + MAX_LAG).saturating_sub(self.horizon).min(SHORT_INPUT);
        (self.gap, self.horizon) = ((3 * self.gap + gap) / 4, start + MAX_LAG);
    }

    /// How many bytes to scan ahead from `cursor`, if any. Such a scan finds nothing after the next
    /// token that follows a leader, so it goes only about as far as that is likely to be.
    #[cfg(feature = "lanes")]
    #[inline(always)]
    pub fn plan(&mut self, cursor: usize) -> Option<usize> {
        let since = (cursor + MAX_LAG).saturating_sub(self.horizon);
        let len = self.gap.max(since).min(SHORT_INPUT);
        if len < MIN_SCAN || cursor < self.next_scan {
            return None;
        }
        self.next_scan = cursor + len / 8;
        Some(len)
    }
}

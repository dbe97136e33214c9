//! Tells a lexer that loops in place from one that works.

use crate::error::{Fault, Limit};
use crate::grammar::Limits;
use crate::scan::Match;

/// Counts the turns that get nowhere in one source.
#[derive(Clone, Default)]
pub(super) struct Progress {
    /// The start of the latest token that got nowhere, and the furthest match that it has had.
    start: usize,
    furthest: usize,
    stalls: usize,
    /// The source's offset at the latest `push_text` or `include`, how many there were from there,
    /// and the bytes that they pushed.
    offset: usize,
    insertions: usize,
    pushed: usize,
}

impl Progress {
    /// Notes that the cursor has not passed the start of `found`, in the token that begins at
    /// `start`. Returns whether `limit` is passed.
    #[inline]
    pub fn stall(&mut self, start: usize, found: Match, limit: usize) -> bool {
        if start != self.start || found.start > self.furthest {
            (self.start, self.furthest, self.stalls) = (start, found.start, 0);
        }
        // Long matches weigh more, so that a loop on one is refused as quickly.
        self.stalls =
            self.stalls.saturating_add(1 + ((found.far - found.start) / 16).min(limit / 64));
        self.is_stuck(limit)
    }

    #[inline]
    pub fn is_stuck(&self, limit: usize) -> bool {
        self.stalls > limit
    }

    pub fn has_stalled_at(&self, start: usize) -> bool {
        self.stalls > 0 && self.start == start
    }

    /// Notes a `push_text` or `include` at this offset of the source. The cursor moves on through
    /// the new text, so these have a budget of their own.
    pub fn insert(&mut self, offset: usize, pushed: usize, limits: &Limits) -> Result<(), Fault> {
        if offset > self.offset {
            (self.offset, self.insertions, self.pushed) = (offset, 0, 0);
        }
        (self.insertions, self.pushed) = (self.insertions + 1, self.pushed.saturating_add(pushed));
        if self.pushed > limits.max_pushed_len {
            Err(Fault::Limit(Limit::MaxPushedLen, limits.max_pushed_len))
        } else if self.insertions > limits.max_stalls {
            Err(Fault::Limit(Limit::MaxStalls, limits.max_stalls))
        } else {
            Ok(())
        }
    }

    pub fn shift(&mut self, by: isize) {
        (self.start, self.furthest) =
            (self.start.wrapping_add_signed(by), self.furthest.saturating_add_signed(by));
    }
}

//! Tells a lexer that loops in place from one that works.

use super::lexicon::Limits;
use crate::error::{Fault, Limit};

/// Counts the turns that get nowhere in one source.
#[derive(Clone)]
pub(crate) struct Progress {
    /// The latest token's start, and the furthest match that has been tried for it.
    start: usize,
    furthest: usize,
    stalls: usize,
    /// The source's offset at the latest detour, the detours from there, and the bytes they pushed.
    offset: usize,
    detours: usize,
    pushed: usize,
}

impl Progress {
    #[inline(always)]
    pub fn new() -> Self {
        Self { start: 0, furthest: 0, stalls: 0, offset: 0, detours: 0, pushed: 0 }
    }

    /// Notes a match at `at`, `len` bytes long, for the token that begins at `start`. Returns
    /// whether `limit` is passed.
    #[inline(always)]
    pub fn is_stuck(&mut self, start: usize, at: usize, len: usize, limit: usize) -> bool {
        if start != self.start || at > self.furthest {
            (self.start, self.furthest, self.stalls) = (start, at, 0);
            return false;
        }
        // Long matches weigh more, so that a loop on one is refused as quickly.
        self.stalls = self.stalls.saturating_add(1 + (len / 16).min(limit / 64));
        self.stalls > limit
    }

    /// Notes a `push_text` or `include` at this offset of the source. The cursor moves on through
    /// the new text, so these have a budget of their own.
    pub fn detour(&mut self, offset: usize, pushed: usize, limits: &Limits) -> Result<(), Fault> {
        if offset > self.offset {
            (self.offset, self.detours, self.pushed) = (offset, 0, 0);
        }
        (self.detours, self.pushed) = (self.detours + 1, self.pushed.saturating_add(pushed));
        if self.pushed > limits.max_pushed_len {
            Err(Fault::Limit(Limit::MaxPushedLen, limits.max_pushed_len))
        } else if self.detours > limits.max_stalls {
            Err(Fault::Limit(Limit::MaxStalls, limits.max_stalls))
        } else {
            Ok(())
        }
    }

    pub fn shift(&mut self, len: usize) {
        (self.start, self.furthest) =
            (self.start.saturating_sub(len), self.furthest.saturating_sub(len));
    }
}

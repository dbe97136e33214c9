//! What an action can ask of the driver, apart from changes of condition.

use core::ops::Range;

use super::{Driver, Flags, Held};
use crate::error::{Fault, Misuse};
use crate::grammar::Grammar;
use crate::scan::Match;
use crate::tables::RuleId;

impl Driver {
    /// The current match, where `rule` was handed out with `token`.
    #[inline(always)]
    pub(crate) fn found(&self, rule: RuleId, token: Range<usize>) -> Match {
        let found = self.cold.get().and_then(|cold| cold.found);
        found.unwrap_or(Match::new((rule, token.start, token.end)))
    }

    /// Moves the cursor, which stays at or after the token's start.
    #[inline(always)]
    pub(crate) fn move_to(&mut self, end: usize) {
        if end != self.end {
            self.set_token(self.start..end);
        }
    }

    /// Counts an action that has left the cursor at or before the start of its match, `found`.
    #[inline]
    pub(crate) fn stall(&mut self, grammar: &Grammar, found: Match) {
        let (start, limit) = (self.start, grammar.limits.max_stalls);
        if self.pending().progress.stall(start, found, limit) {
            self.defer();
        }
    }

    /// Makes the next token start where this one does.
    #[inline]
    pub(crate) fn more(&mut self) {
        self.defer();
        self.flags.set(Flags::MORE);
    }

    /// Ends the run.
    pub(crate) fn stop(&mut self) {
        self.scanner.withdraw();
        self.flags.set(Flags::OVER);
    }

    /// Ends the run before the end of its input.
    pub(crate) fn abort(&mut self) {
        self.stop();
        self.flags.set(Flags::FAILED);
    }

    /// Notes what has gone wrong at `range`, unless something else has. A limit ends the run.
    #[cold]
    pub(crate) fn report(&mut self, fault: Fault, range: Range<usize>) {
        if matches!(fault, Fault::Limit(..)) {
            self.abort();
        }
        self.cold.get_mut().fault.get_or_insert((fault, range));
    }

    pub(crate) fn take_fault(&mut self) -> Option<(Fault, Range<usize>)> {
        self.cold.0.as_mut()?.fault.take()
    }

    /// Stops the indentation rules.
    #[inline]
    pub(crate) fn pause_indent(&mut self) {
        self.pending().indentation.pauses += 1;
    }

    #[inline]
    pub(crate) fn resume_indent(&mut self) -> Result<(), Fault> {
        let pauses = &mut self.pending().indentation.pauses;
        *pauses = pauses.checked_sub(1).ok_or(Fault::Misuse(Misuse::ResumeIndent))?;
        self.update_watch();
        Ok(())
    }

    /// Gives the next candidate at the start of `found` its turn. The rules in `withdrawn`, if any,
    /// have no further turn there.
    pub(crate) fn reject(
        &mut self,
        grammar: &Grammar,
        found: Match,
        withdrawn: Option<[RuleId; 2]>,
    ) {
        self.decline(found);
        let pending = self.pending();
        match (&mut pending.special, withdrawn) {
            (Some((_, after)), _) => *after = Some(found.rule),
            (None, Some(rules)) => pending.candidates.withdraw(rules),
            (None, None) => pending.candidates.reject(found, grammar.tables.first_match),
        }
    }

    /// Holds `found` back until `wants` characters follow it.
    pub(crate) fn hold(&mut self, found: Match, wants: usize) {
        self.decline(found);
        self.pending().held = Some(Held { found, wants, from: found.end, is_resumed: true });
    }

    fn decline(&mut self, found: Match) {
        let start = self.start;
        if start < found.start {
            self.pending().anchor = Some(start);
        }
        self.defer();
        self.end = found.start;
        self.flags.take(Flags::RESUMED);
        self.flags.set(Flags::DECLINED);
    }

    /// Whether the action has waited, and so has passed its guard.
    #[inline(always)]
    pub(crate) fn is_resumed(&self) -> bool {
        self.flags.any(Flags::RESUMED)
    }

    /// Whether the action has declined its match, and if so, whether that is to wait for input.
    #[cfg(feature = "std")]
    pub(crate) fn declined(&self) -> Option<bool> {
        let waits = || self.cold.get().is_some_and(|cold| cold.pending.held.is_some());
        self.flags.any(Flags::DECLINED).then(waits)
    }

    /// Whether the action has called `more`.
    #[inline(always)]
    pub(crate) fn has_more(&self) -> bool {
        self.flags.any(Flags::MORE)
    }

    /// Writes the offsets of the groups of `found` to `slots`, two for each.
    pub(crate) fn groups(
        &mut self,
        grammar: &Grammar,
        bytes: &[u8],
        found: Match,
        slots: &mut [Option<usize>],
    ) {
        self.scanner.groups(&self.haystack(grammar, bytes, true), found, slots);
    }

    /// The cursor, if it is all of the state, right after a token that has taken input.
    #[cfg(feature = "rayon")]
    #[inline]
    pub(crate) fn rest(&self) -> Option<usize> {
        const RESTLESS: u16 =
            Flags::OVER | Flags::MORE | Flags::DECLINED | Flags::ENDED | Flags::PARTIAL;
        // A callback can morph the lexer, and so leave conditions of another enum in it.
        let has_state = self.cold.get().is_some_and(|cold| {
            !cold.pending.suspended.is_empty()
                || !cold.pending.ended.is_empty()
                || cold.pending.anchor.is_some()
        });
        (self.start < self.end && !self.flags.any(RESTLESS) && !has_state).then_some(self.end)
    }

    /// Moves the cursor of a run that is new or at rest. It is likely to stop at `goal`.
    #[cfg(feature = "rayon")]
    pub(crate) fn jump(&mut self, grammar: &Grammar, bytes: &[u8], offset: usize, goal: usize) {
        self.conclude();
        if self.flags.any(Flags::UNOPENED) {
            self.open(grammar, bytes);
        }
        #[cfg(feature = "lanes")]
        self.scanner.leap(self.end, offset, goal);
        let (offset, _) = (offset.max(self.haystack(grammar, bytes, true).edge.into()), goal);
        self.set_token(offset..offset);
    }
}

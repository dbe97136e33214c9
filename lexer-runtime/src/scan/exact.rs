//! The exact scanner: one token at a time, from the cursor.
//!
//! It runs to the first cut without noting accepting states, because the state before the cut
//! nearly always decides the token. Where it does not, it goes back over a short token, and
//! leaves a long one to the backtracking scanner.

use super::backtrack::Search;
use super::follow::{Followed, OVERRUN};
use super::memo::Probe;
use super::walk::{BRIEF, run, run_in_line};
use super::{Haystack, Match, SHORT_INPUT, Scanner};
use crate::tables::{ConditionId, State, StateId, UNDECIDED};

impl Scanner {
    /// The best match at `start`, or `None` if that takes more input. `stop` is the state before the
    /// first cut and that cut's offset, if a scan ahead has found them.
    #[inline(always)]
    pub(super) fn exact(
        &mut self,
        text: &Haystack<'_>,
        start: usize,
        mut stop: Option<(StateId, usize)>,
    ) -> Option<Match> {
        if self.memo.as_ref().is_none_or(|memo| memo.is_idle_at(start)) {
            let first = || text.start(self.condition, start);
            let (state, end) =
                stop.unwrap_or_else(|| run_in_line(text.tables, text.bytes, first(), start));
            if let Some(found) = text.verdict(start, state, end, text.is_complete) {
                return Some(found);
            }
            stop = Some((state, end));
        }
        self.undecided(text, start, stop)
    }

    /// As [`Scanner::exact`], where one run of the automaton may not be enough.
    #[inline(never)]
    fn undecided(
        &mut self,
        text: &Haystack<'_>,
        start: usize,
        mut stop: Option<(StateId, usize)>,
    ) -> Option<Match> {
        let (tables, condition) = (text.tables, self.condition);
        let probe = self.memo.as_mut().and_then(|memo| memo.probe.take());
        let mut search = self.search(text);
        let (first, is_main) =
            (search.text.start(condition, start), probe.is_none_or(|p| p.is_main));
        if probe.is_none() && stop.is_none_or(|(_, end)| end - start > OVERRUN) {
            match search.follow_leaders(first, start) {
                Followed::Cut(state, end) => stop = Some((state, end)),
                Followed::Found(found) => return Some(found),
                Followed::Accepted(accept) => {
                    if let Ok(found) = search.complete(accept, start) {
                        return Some(found);
                    }
                }
                Followed::Alone => {}
            }
        }
        let stop = match (probe, stop) {
            (Some(Probe { state, at, .. }), _) => Some(search.finish(state, at, is_main)),
            (None, Some((state, end))) if end < text.bytes.len() => Some(Ok((state, end))),
            (None, Some((state, end))) => Some(search.finish(state, end, true)),
            // Where scans have run far and failed, only one that asks the memo stays linear.
            _ if search.has_failed_past(start) && text.bytes.len() > start + BRIEF => {
                let limit = search.text.before(start + BRIEF + 1);
                let (state, end) = run(tables, &text.bytes[..limit], first, start);
                (end < limit).then_some(Ok((state, end)))
            }
            _ => Some(search.finish(first, start, true)),
        };
        if is_main
            && let Some(Ok((state, end))) = stop
            && let Some(found) = text.verdict(start, state, end, true)
        {
            return Some(found);
        }
        let (found, end) = match stop {
            Some(Err(probe)) => {
                self.wait(probe);
                return None;
            }
            // Under `first_match`, a shorter match can be the better one.
            Some(Ok((state, end)))
                if is_main && end - start <= if tables.first_match { 1 } else { BRIEF } =>
            {
                (search.back_up(condition, start, state, end).ok(), end)
            }
            Some(Ok((_, end))) => (None, end),
            None => (None, start + BRIEF),
        };
        let Some(found) = found.or_else(|| self.best_without(text, start, &[])) else {
            // The backtracking scan starts over after each wait for a context, so a token that is
            // still growing has to end first.
            if let Err(main) = self.search(text).finish(first, start, true) {
                self.wait(main);
            }
            return None;
        };
        // A short input is not worth the memo's allocation.
        if end > found.end + OVERRUN && !tables.first_match && text.bytes.len() > SHORT_INPUT {
            self.search(text).add_leader(first, found);
        }
        Some(found)
    }

    /// Where logos ends an error at `start`: before the first byte that no rule can go on with, but
    /// after at least one character, and between characters.
    pub fn failure_end(&mut self, text: &Haystack<'_>, start: usize) -> usize {
        let (condition, tables) = (self.condition, text.tables);
        let (state, end) = run(tables, text.bytes, text.start(condition, start), start);
        match text.bytes.get(end) {
            Some(&lead @ 0xC0..) if tables.is_text && tables.moves_on_lead(state, lead) => {
                text.after(end)
            }
            _ => end,
        }
    }
}

impl Haystack<'_> {
    /// The match at `start`, if the `state` in which its scan has stopped at `end` tells it. The end of the
    /// bytes counts only if the scan `is_over`, and if no context may need a look at it.
    #[inline(always)]
    fn verdict(&self, start: usize, state: StateId, end: usize, is_over: bool) -> Option<Match> {
        let State { rule, shorter, .. } = self.tables.state(state);
        if end == self.bytes.len() && (!is_over || self.tables.has_contexts) {
            None
        } else if rule != UNDECIDED {
            Some(Match::new((rule, start, end)))
        } else {
            (shorter != UNDECIDED).then(|| Match::new((shorter, start, self.before(end))))
        }
    }
}

impl Search<'_> {
    /// The longest match among the states on the way to `last`, which is that at `end`.
    #[inline(always)]
    fn back_up(
        &mut self,
        condition: ConditionId,
        start: usize,
        last: StateId,
        end: usize,
    ) -> Result<Match, Probe> {
        if let Some(found) = self.accept(last, start, end)? {
            return self.complete(found, start);
        }
        if self.text.after(start) == end {
            return Ok(Match::unmatched(start));
        }
        let (mut states, mut state) = ([0; BRIEF], self.text.start(condition, start));
        for (slot, at) in states.iter_mut().zip(start..end) {
            *slot = state;
            state = self.tables.step(state, self.tables.class(self.text.bytes, at));
        }
        let mut at = self.text.before(end);
        while at > start {
            if let Some(found) = self.accept(states[at - start], start, at)? {
                return self.complete(found, start);
            }
            at = self.text.before(at);
        }
        Ok(Match::unmatched(start))
    }

    /// Runs from `state` at `at` to the first cut, and gives the state before it and its offset.
    #[inline(always)]
    pub(super) fn finish(
        &self,
        state: StateId,
        at: usize,
        is_main: bool,
    ) -> Result<(StateId, usize), Probe> {
        let (state, at) = run(self.tables, self.text.bytes, state, at);
        if self.must_wait(state, at) { Err(Probe { state, at, is_main }) } else { Ok((state, at)) }
    }
}

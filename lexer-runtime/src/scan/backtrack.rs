//! The backtracking scanner: it notes every accepting state, so it can back up and weigh assertions.
//!
//! Backing up alone would make `/* /* /* ..` quadratic. As in Reps, "Maximal-munch tokenization in
//! linear time" (1998), a long scan remembers what it found after each (position, state). It does
//! so only once in [`SPACING`] bytes, which bounds the memory, and a later scan that joins its
//! path stops at the next such place.

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::memo::{Memo, Probe, SPACING};
use super::{Accept, Automaton, Haystack, Match, SHORT_INPUT};
use crate::simd;
use crate::tables::{ConditionId, Context, LookClass, RuleId, StateId};

/// A scan this short is cheaper to repeat than to remember.
const FORGETTABLE: usize = 64;

/// A rule that the automaton accepts, and how far it has then read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate {
    pub rule: RuleId,
    pub len: usize,
}

/// A heapsort, which is a tenth of the code of the library's sorts.
pub(crate) fn sort_by_key(list: &mut Vec<Candidate>, key: &dyn Fn(&Candidate) -> (usize, usize)) {
    if list.len() > 1 {
        let heap: BinaryHeap<_> =
            list.drain(..).map(|candidate| (key(&candidate), candidate)).collect();
        list.extend(heap.into_sorted_vec().into_iter().map(|(_, candidate)| candidate));
    }
}

/// What the scanners that keep no state of their own work on.
pub(super) struct Search<'a> {
    pub tables: &'a Automaton,
    pub text: &'a Haystack<'a>,
    pub memo: &'a mut Option<Box<Memo>>,
    /// The first and last of each range of rules that do not count.
    pub withdrawn: &'a [[RuleId; 2]],
}

impl Search<'_> {
    #[inline(always)]
    pub fn must_wait(&self, state: StateId, at: usize) -> bool {
        at == self.text.bytes.len() && !self.text.is_complete && !self.tables.is_closed(state)
    }

    /// Whether a remembered scan ran past `at`.
    #[inline(always)]
    pub fn has_failed_past(&mut self, at: usize) -> bool {
        match self.memo {
            Some(memo) if memo.furthest > at => true,
            Some(memo) if memo.furthest > 0 => {
                memo.clear_notes();
                false
            }
            _ => false,
        }
    }

    /// Steps by characters from `start`, and calls `visit` with each state and offset, the first
    /// too, until a cut or until `visit` says to stop. Returns the last offset.
    #[inline(always)]
    pub fn walk(
        &mut self,
        automaton: ConditionId,
        start: usize,
        mut visit: impl FnMut(&mut Self, StateId, usize) -> Result<bool, Probe>,
    ) -> Result<usize, Probe> {
        let (mut state, mut at) = (self.text.start(automaton, start), start);
        loop {
            if self.must_wait(state, at) {
                return Err(Probe { state, at, is_main: false });
            }
            if !visit(self, state, at)? || at == self.text.bytes.len() {
                return Ok(at);
            }
            state = self.tables.step(state, self.tables.class(self.text.bytes, at));
            if state >= self.tables.first_cut {
                return Ok(at);
            }
            at = self.text.after(at);
        }
    }

    fn better(&self, a: Option<Accept>, b: Option<Accept>) -> Option<Accept> {
        let (Some(first), Some(second)) = (a, b) else { return a.or(b) };
        let key = |accept: Accept| {
            let rank = if self.tables.first_match { self.tables.rule(accept.rule).rank } else { 0 };
            (core::cmp::Reverse(rank), accept.far, accept.at)
        };
        if key(second) > key(first) { b } else { a }
    }

    /// The best of what `automaton` accepts from `start`.
    pub fn best(&mut self, automaton: ConditionId, start: usize) -> Result<Option<Accept>, Probe> {
        // Each place to remember, with the best accept between the place before and it.
        let mut places = Vec::new();
        // Nothing is noted this near the end, so a short input needs no allocation.
        let is_last_bit = self.text.is_complete && self.text.bytes.len() - start <= SHORT_INPUT;
        let (mut best, mut cell) = (None, start / SPACING);
        let (tables, bytes) = (self.tables, self.text.bytes);
        let (mut state, mut at) = (self.text.start(automaton, start), start);
        loop {
            if self.must_wait(state, at) {
                return Err(Probe { state, at, is_main: false });
            }
            if at / SPACING != cell {
                cell = at / SPACING;
                if let Some(memo) = self.memo
                    && let key = (at, memo.key(state, self.withdrawn), 0)
                    && let Some(known) = memo.known.get(key)
                {
                    best = self.better(best, known);
                    break;
                }
                if at - start > FORGETTABLE && !is_last_bit {
                    places.push((at, state, best.take()));
                }
            }
            let accept = self.accept(state, start, at)?;
            best = self.better(best, accept);
            if at == bytes.len() {
                break;
            }
            let next = tables.step(state, tables.class(bytes, at));
            if next >= tables.first_cut {
                break;
            }
            at = self.text.after(at);
            if next == state && at / SPACING == cell {
                at = self.skip_loop(state, at, (cell + 1) * SPACING - 1);
            }
            state = next;
        }
        let stop = at;
        for (at, state, before) in places.into_iter().rev() {
            let memo = self.memo.get_or_insert_default();
            memo.furthest = memo.furthest.max(stop);
            let key = (at, memo.key(state, self.withdrawn), 0);
            memo.known.insert(key, best);
            best = self.better(before, best);
        }
        Ok(best)
    }

    /// The last offset up to `limit` to which `state` loops from `at`, if what it accepts there is
    /// sure to beat what it accepts on the way. Otherwise it is `at`.
    #[inline(always)]
    fn skip_loop(&self, state: StateId, at: usize, limit: usize) -> usize {
        let (tables, bytes) = (self.tables, self.text.bytes);
        let is_sure = tables.accepts(state).next().is_none_or(|(rule, looks)| {
            looks == LookClass::ANY
                && self.withdrawn.is_empty()
                && !matches!(tables.rule(rule).context, Context::Not { .. } | Context::Head { .. })
        });
        let Some(set) = tables.loop_of(state).filter(|_| is_sure) else { return at };
        // Looking a little past the limit spares the vector code its tail.
        let sight = bytes.len().min(at + (limit - at).next_multiple_of(simd::GROUP));
        let len = simd::run_len(set, &bytes[at..sight]);
        crate::steps::count!(len.min(limit - at));
        self.text.before(limit.min(at + len) + 1)
    }

    /// The best rule that `state` accepts at `at`.
    #[inline(always)]
    pub fn accept(
        &mut self,
        state: StateId,
        start: usize,
        at: usize,
    ) -> Result<Option<Accept>, Probe> {
        for (rule, looks) in self.tables.accepts(state) {
            if (looks == LookClass::ANY || self.text.ahead(at).is_in(looks))
                && !self.withdrawn.iter().any(|&[first, last]| (first..=last).contains(&rule))
                && let Some(far) = self.reach(rule, start, at)?
            {
                return Ok(Some(Accept { rule, at, far }));
            }
        }
        Ok(None)
    }

    pub fn best_match(&mut self, condition: ConditionId, start: usize) -> Result<Match, Probe> {
        // No later scan starts before this one.
        if let Some(memo) = self.memo {
            memo.known.forget_before(start, false);
        }
        self.best(condition, start)?
            .map_or(Ok(Match::unmatched(start)), |found| self.complete(found, start))
    }

    #[inline(always)]
    pub fn complete(
        &mut self,
        Accept { rule, far, .. }: Accept,
        start: usize,
    ) -> Result<Match, Probe> {
        let has_context = !matches!(self.tables.rule(rule).context, Context::None);
        Ok(Match {
            rule,
            start,
            end: if has_context { self.text_end(rule, start, far)? } else { far },
            far,
        })
    }

    /// Lists all that `condition` accepts from `start`, worst first. Negative contexts are left
    /// for [`Search::confirm`].
    pub fn candidates(
        &mut self,
        condition: ConditionId,
        start: usize,
        list: &mut Vec<Candidate>,
    ) -> Result<(), Probe> {
        let tables = self.tables;
        list.clear();
        self.walk(condition, start, |search, state, at| {
            let first = list.len();
            for (rule, looks) in tables.accepts(state) {
                if looks == LookClass::ANY || search.text.ahead(at).is_in(looks) {
                    list.push(Candidate { rule, len: at - start });
                }
            }
            list[first..].reverse();
            Ok(true)
        })?;
        // These rules offer only their last match.
        let mut seen = smallvec::SmallVec::<[RuleId; 8]>::new();
        list.reverse();
        list.retain(|&Candidate { rule, .. }| {
            let is_single = tables.first_match || tables.rule(rule).is_lazy;
            // A negative context may yet rule out the longest.
            let is_single = is_single && !matches!(tables.rule(rule).context, Context::Not { .. });
            let is_new = !is_single || !seen.contains(&rule);
            if is_single && is_new {
                seen.push(rule);
            }
            is_new
        });
        if tables.first_match {
            sort_by_key(list, &|&Candidate { rule, len }| (tables.rule(rule).rank.into(), !len));
        }
        list.reverse();
        Ok(())
    }

    pub fn confirm(
        &mut self,
        start: usize,
        Candidate { rule, len }: Candidate,
    ) -> Result<Option<Match>, Probe> {
        let at = start + len;
        let Some(far) = self.reach(rule, start, at)? else { return Ok(None) };
        self.complete(Accept { rule, at, far }, start).map(Some)
    }
}

//! Finds the best match at a position. Nothing else scans.
//!
//! Tokens come from a [`Cache`] of "the token that starts here, in this condition". Long input fills
//! it on many lanes (`block`), and short input on one (`one_lane`), when the `policy` expects that to
//! pay. The scanners `exact` and `backtrack` take whatever the cache does not hold, so the cursor and
//! the condition can change at any time, and only the speed depends on the cache.

mod automaton;
mod backtrack;
#[cfg(feature = "lanes")]
mod block;
mod cache;
mod context;
mod entries;
mod exact;
mod follow;
mod groups;
mod haystack;
mod leaders;
mod memo;
#[cfg(feature = "lanes")]
mod one_lane;
#[cfg(feature = "lanes")]
mod pairs;
#[cfg(feature = "lanes")]
mod policy;
#[cfg(feature = "std")]
mod route;
#[cfg(feature = "lanes")]
mod speculate;
#[cfg(feature = "lanes")]
mod stretch;
#[cfg(feature = "lanes")]
mod triples;
mod undo;
mod walk;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

pub use automaton::{Automaton, Deferred};
use backtrack::Search;
pub(crate) use backtrack::{Candidate, sort_by_key};
use cache::Cache;
pub(crate) use cache::Entry;
pub(crate) use haystack::Haystack;
pub(crate) use memo::Memo;
use memo::Probe;
#[cfg(feature = "std")]
pub use route::Route;
#[cfg(feature = "lanes")]
use stretch::Stretch;

use crate::tables::{ConditionId, RuleId, State, StateId, Tables, UNDECIDED, UNMATCHED};

/// Up to this many bytes, one lane is quicker than setting up all.
const SHORT_INPUT: usize = 256;
/// Where tokens are longer than this, the exact scanner's vector skips beat the lanes.
#[cfg(any(feature = "lanes", feature = "std"))]
const LONG_TOKEN: usize = 192;

/// A rule and where it matched. [`UNMATCHED`] has no length, unless it comes from the cache.
#[derive(Clone, Copy)]
pub(crate) struct Match {
    pub rule: RuleId,
    pub start: usize,
    pub end: usize,
    /// Where the context ends, if it counts toward the length, or else `end`.
    pub far: usize,
}

impl Match {
    #[inline(always)]
    pub fn new((rule, start, end): Entry) -> Self {
        Self { rule, start, end, far: end }
    }

    #[inline(always)]
    pub fn unmatched(at: usize) -> Self {
        Self::new((UNMATCHED, at, at))
    }
}

/// A rule that an automaton accepts at the offset `at`.
#[derive(Clone, Copy)]
struct Accept {
    rule: RuleId,
    at: usize,
    /// What counts as its length: `at`, or where the context after a head ends.
    far: usize,
}

/// The scanner's state within one source. The cursor is its caller's.
pub(crate) struct Scanner {
    memo: Option<Box<Memo>>,
    cache: Cache,
    #[cfg(feature = "lanes")]
    policy: policy::Policy,
    /// Exact matches since the cache last served.
    idle: u16,
    condition: ConditionId,
}

impl Clone for Scanner {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { memo: self.memo.clone(), cache: self.cache.clone(), ..*self }
    }
}

impl Scanner {
    #[inline(always)]
    pub const fn new(condition: ConditionId) -> Self {
        Self {
            cache: Cache::new(),
            memo: None,
            #[cfg(feature = "lanes")]
            policy: policy::Policy::NEW,
            idle: 0,
            condition,
        }
    }

    /// Moves past the token on offer, if its rule is below `bound` and it ends by `last_end`.
    #[inline(always)]
    pub fn take(&mut self, bound: RuleId, last_end: usize) -> Option<Entry> {
        if cfg!(feature = "lanes") { self.cache.take(bound, last_end) } else { None }
    }

    /// The token on offer, if its rule is below `bound`.
    #[inline(always)]
    pub fn peek(&self, bound: RuleId) -> Option<Entry> {
        if cfg!(feature = "lanes") { self.cache.peek(bound) } else { None }
    }

    /// Moves past the token on offer, if it was scanned for this very condition, has an action and
    /// ends by `last_end`.
    #[inline(always)]
    pub fn take_contested(&mut self, tables: &Tables, last_end: usize) -> Option<Entry> {
        if !(cfg!(feature = "lanes") && tables.has_contests) {
            return None;
        }
        let (state, (_, start, end)) = (self.cache.offered_state()?, self.cache.offered()?);
        let State { rule, owner, acts, .. } = tables.state(state);
        (owner == self.condition && acts && start < end && end <= last_end).then(|| {
            self.cache.pass();
            (rule, start, end)
        })
    }

    /// Whether the offer shows that only skips lie before `end`.
    #[inline(always)]
    pub fn skips_to(&self, end: usize) -> bool {
        self.cache.offered().is_some_and(|(_, start, _)| start == end)
    }

    /// The rules, starts and ends of the tokens on offer, and the offset that they count from.
    #[inline(always)]
    pub fn offered(&self) -> ([&[u16]; 3], usize) {
        self.cache.columns()
    }

    /// Moves past the first `count` of [`Scanner::offered`].
    #[inline(always)]
    pub fn pass_offered(&mut self, count: usize) {
        self.cache.pass_offered(count);
    }

    /// Stops offering tokens, until [`Scanner::offer`].
    #[inline(always)]
    pub fn withdraw(&mut self) {
        if cfg!(feature = "lanes") {
            self.cache.withdraw();
        }
    }

    /// Offers the tokens from `cursor` on, if they are cached for this condition.
    #[inline(always)]
    pub fn offer(&mut self, tables: &Tables, cursor: usize) {
        if cfg!(feature = "lanes") {
            self.cache.offer_from(cursor);
            self.set_condition(tables, self.condition);
            if self.cache.is_offering() {
                self.idle = 0;
            }
        }
    }

    /// Offers the tokens after `found`, unless its action is likely to go back to its start.
    #[inline(always)]
    pub fn offer_after(&mut self, tables: &Tables, found: Match) {
        if found.rule == UNMATCHED || !tables.rule(found.rule).gives_back {
            self.offer(tables, found.end);
        }
    }

    #[inline(always)]
    pub fn condition(&self) -> ConditionId {
        self.condition
    }

    /// Keeps the offer only if the next token was scanned for the family of `condition`.
    #[inline(always)]
    pub fn set_condition(&mut self, tables: &Tables, condition: ConditionId) {
        self.condition = condition;
        if tables.has_families
            && self.cache.offered_state().is_some_and(|state| !tables.serves(state, condition))
        {
            self.withdraw();
        }
    }

    /// Goes on at another place or in another condition, which a scan that waits cannot know.
    #[inline]
    pub fn restart(&mut self, condition: ConditionId) {
        self.withdraw();
        self.condition = condition;
        if let Some(memo) = &mut self.memo {
            memo.probe = None;
        }
    }

    /// Goes on with other tables. The cache stays as it is, for when the first ones are back.
    #[inline(always)]
    pub fn use_tables(&mut self, tables: &Tables) {
        self.cache.use_tables(tables.address());
    }

    /// Gives up the memo, which holds for one set of tables, and takes `memo` in its place.
    #[inline(always)]
    pub fn swap_memo(&mut self, memo: Option<Box<Memo>>) -> Option<Box<Memo>> {
        core::mem::replace(&mut self.memo, memo)
    }

    #[inline(always)]
    pub fn has_memo(&self) -> bool {
        self.memo.is_some()
    }

    /// Drops what is known about the text after `cursor`.
    pub fn forget(&mut self, _cursor: usize) {
        #[cfg(feature = "lanes")]
        self.policy.forget(&mut self.cache, _cursor);
        self.cache.forget();
        if let Some(memo) = &mut self.memo {
            memo.clear();
        }
    }

    /// Drops the cached tokens after `cursor`, and gives up their memory.
    pub fn release_cache(&mut self, _cursor: usize) {
        #[cfg(feature = "lanes")]
        self.policy.forget(&mut self.cache, _cursor);
        self.cache.release();
    }

    /// The bytes at hand have lost their first `len`, but not the character before `cursor`.
    pub fn shift(&mut self, cursor: usize, len: usize) {
        self.forget(cursor);
        if let Some(probe) = self.memo.as_mut().and_then(|memo| memo.probe.as_mut()) {
            probe.at -= len;
        }
    }

    /// The bytes before `at` have been replaced. What is known about those after it still holds.
    pub fn forget_before(&mut self, at: usize) {
        self.cache.forget_through(at);
        if let Some(memo) = &mut self.memo {
            memo.forget_through(at);
        }
    }

    /// Finds the best match from `cursor` on, moves the cursor to its start, and offers the tokens after
    /// it. Any offer must be for those at the cursor. Skips are passed over, unless it `keeps_skips`.
    /// There is no match at the end of the bytes, nor where it depends on input that has not arrived.
    #[inline(always)]
    pub fn find(
        &mut self,
        text: &Haystack<'_>,
        cursor: &mut usize,
        keeps_skips: bool,
    ) -> Option<Match> {
        let tables = text.tables;
        if !self.cache.is_offering() {
            self.offer(tables, *cursor);
        }
        while *cursor < text.bytes.len() {
            let stop = match self.cached(text, cursor, keeps_skips) {
                Break(found) => return Some(found),
                Continue(_) if *cursor == text.bytes.len() => break,
                Continue(stop) => stop,
            };
            self.withdraw();
            let found = self.exact(text, *cursor, stop)?;
            self.offer_after(tables, found);
            if found.rule == UNMATCHED || keeps_skips || !tables.is_skip(found) {
                return Some(found);
            }
            *cursor = found.end;
        }
        None
    }

    /// Takes the match on offer, after a scan ahead if one is due. If the cache does not decide one, it
    /// may know the state before the first cut from the cursor, and that cut's offset.
    #[inline(always)]
    fn cached(
        &mut self,
        text: &Haystack<'_>,
        cursor: &mut usize,
        keeps_skips: bool,
    ) -> ControlFlow<Match, Option<(StateId, usize)>> {
        let (tables, mut may_scan) = (text.tables, true);
        while cfg!(feature = "lanes") {
            let entry = self.cache.offered();
            if entry.is_some_and(|(_, start, _)| keeps_skips && start > *cursor) {
                break;
            }
            let Some((rule, start, end)) = entry.filter(|(_, start, end)| start < end) else {
                // The last entry is empty, and stands where the next scan starts.
                *cursor = entry.map_or(*cursor, |(_, start, _)| start);
                if core::mem::take(&mut may_scan) && self.scans_ahead(text, *cursor) {
                    continue;
                }
                break;
            };
            *cursor = start;
            if rule != UNDECIDED {
                self.cache.pass();
                return Break(Match::new((rule, start, end)));
            }
            let state = self.cache.offered_state().filter(|_| self.cache.has_states());
            let Some(state) = state.filter(|&state| tables.is_in(state, self.condition)) else {
                break;
            };
            let State { rule, acts, .. } = tables.state(state);
            if rule == UNDECIDED {
                return Continue(Some((state, end)));
            }
            self.cache.pass();
            if acts || keeps_skips || rule == UNMATCHED {
                return Break(Match::new((rule, start, end)));
            }
            *cursor = end;
            self.set_condition(tables, self.condition);
        }
        self.idle = self.idle.saturating_add(1);
        Continue(None)
    }

    #[inline(always)]
    fn search<'a>(&'a mut self, text: &'a Haystack<'a>) -> Search<'a> {
        Search { tables: text.tables, text, memo: &mut self.memo, withdrawn: &[] }
    }

    /// Runs `task`, unless a scan that it needed before still waits for input.
    fn attempt<T>(
        &mut self,
        text: &Haystack<'_>,
        task: impl FnOnce(Search<'_>) -> Result<T, Probe>,
    ) -> Option<T> {
        let waiting = self.memo.as_mut().and_then(|memo| memo.probe.take());
        let search = self.search(text);
        let finished = waiting.map_or(Ok(()), |p| search.finish(p.state, p.at, false).map(drop));
        finished.and_then(|()| task(search)).map_err(|probe| self.wait(probe)).ok()
    }

    fn wait(&mut self, probe: Probe) {
        self.memo.get_or_insert_default().probe = Some(probe);
    }

    /// The best match at `start` of a rule that is not `withdrawn`, or `None` if that takes more input.
    pub fn best_without(
        &mut self,
        text: &Haystack<'_>,
        start: usize,
        withdrawn: &[[RuleId; 2]],
    ) -> Option<Match> {
        let condition = self.condition;
        self.attempt(text, |search| Search { withdrawn, ..search }.best_match(condition, start))
    }

    /// Lists every match at `start`, worst first, or gives `None` if that takes more input.
    pub fn candidates(
        &mut self,
        text: &Haystack<'_>,
        start: usize,
        list: &mut Vec<Candidate>,
    ) -> Option<()> {
        let condition = self.condition;
        self.attempt(text, |mut search| search.candidates(condition, start, list))
    }

    /// The match that `candidate` stands for if its context allows it, or `None` if telling that
    /// takes more input.
    pub fn confirm(
        &mut self,
        text: &Haystack<'_>,
        start: usize,
        candidate: Candidate,
    ) -> Option<Option<Match>> {
        self.attempt(text, |mut search| search.confirm(start, candidate))
    }

    /// Writes the offsets of the groups of `found` to `slots`, two for each.
    pub fn groups(&mut self, text: &Haystack<'_>, found: Match, slots: &mut [Option<usize>]) {
        self.search(&Haystack { is_complete: true, ..*text }).groups(found, slots);
    }
}

/// What `speculate` has, for a build that never scans ahead.
#[cfg(not(feature = "lanes"))]
impl Scanner {
    fn scans_ahead(&mut self, _: &Haystack<'_>, _: usize) -> bool {
        false
    }

    #[inline(always)]
    pub fn is_before_short(&self, _: &Automaton, _: usize) -> bool {
        false
    }

    pub fn scan_short(&mut self, _: &Haystack<'_>, _: usize) {}
}

impl Tables {
    /// Whether the scanner may pass over `found`. An empty match has an action that must be counted.
    #[inline(always)]
    pub(crate) fn is_skip(&self, found: Match) -> bool {
        self.rule(found.rule).is_skip && found.start < found.end
    }
}

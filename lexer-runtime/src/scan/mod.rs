//! Finds the best match at a position. Both front ends use this and nothing else to scan.
//!
//! Tokens come from a [`Window`], which is only a cache of "the token that starts here, in this
//! condition". Long inputs fill it from the lane scanner (`block`), short ones from one lane. The
//! exact scanners (`exact`, `careful`) take whatever the cache does not hold, so the cursor and the
//! condition can change at any time.
//!
//! A matcher is *live* while the window's next entry is the next token, and `cursor` is then
//! stale. Whatever reads or moves the cursor pauses the matcher first.

mod block;
mod careful;
mod classify;
mod compact;
mod context;
mod exact;
mod groups;
mod guess;
mod lanes;
mod memo;
mod pace;
mod pairs;
mod pocket;
mod repair;
#[cfg(feature = "std")]
mod route;
mod shelf;
mod squeeze;
mod visit;
mod window;

use alloc::boxed::Box;
use alloc::vec::Vec;

use careful::Search;
pub(crate) use careful::{Candidate, Probe, sort_by_key};
pub(crate) use guess::{TripleCounter, count_triples};
use memo::Memo;
use pace::Pace;
pub(crate) use pairs::Pairs;
#[cfg(feature = "std")]
pub(crate) use route::Provenance;
#[cfg(feature = "std")]
pub use route::Route;
pub(crate) use visit::Failures;
use window::Window;

use crate::position::Span;
use crate::simd::{Simd, vectorized};
use crate::tables::{Class, ConditionId, Kind, RuleId, State, Tables, UNDECIDED, UNMATCHED};

/// The bytes at hand. Offsets in a matcher count from their start.
#[derive(Clone, Copy)]
pub struct Haystack<'a> {
    /// Whole characters, if the grammar reads text.
    pub bytes: &'a [u8],
    /// Whether the input ends where the bytes do.
    pub is_complete: bool,
}

/// A rule and where it matched.
#[derive(Clone, Copy)]
pub struct Match {
    /// The rule.
    pub rule: RuleId,
    /// Where the text starts.
    pub start: usize,
    /// Where the text ends.
    pub end: usize,
    /// Where the context ends, if it counts toward the length, or else `end`.
    pub far: usize,
}

/// What is at the cursor.
pub(crate) enum Found {
    Match(Match),
    Unmatched,
    /// The answer depends on input that has not arrived.
    Starved,
    End,
}

/// The scanner's state within one source.
pub struct Matcher {
    window: Window,
    tables: &'static Tables,
    cursor: usize,
    condition: ConditionId,
    /// Where the text begins for assertions: after a byte-order mark.
    edge: usize,
    /// Every match that ends after this offset is reported, skips too, and none is cached.
    fence: usize,
    /// Where the caller is likely to stop.
    #[cfg(feature = "rayon")]
    goal: usize,
    pace: Pace,
    memo: Option<Box<Memo>>,
    /// A scan that ran out of input. Nothing is tried again until it has ended.
    probe: Option<Probe>,
}

impl Matcher {
    #[inline(always)]
    pub(crate) fn new(tables: &'static Tables) -> Self {
        tables.check();
        Self {
            window: Window::new(tables),
            tables,
            cursor: 0,
            condition: 0,
            edge: 0,
            fence: usize::MAX,
            #[cfg(feature = "rayon")]
            goal: 0,
            pace: Pace::new(),
            memo: None,
            probe: None,
        }
    }

    #[inline(always)]
    pub(crate) fn tables(&self) -> &'static Tables {
        self.tables
    }

    #[inline(always)]
    pub(crate) fn owns_memory(&self) -> bool {
        self.window.has_batch() | self.memo.is_some()
    }

    /// Whether the next token is cached, and its rule is below `bound`.
    #[inline(always)]
    pub(crate) fn offers(&self, bound: RuleId) -> bool {
        self.window.offers(bound)
    }

    /// That token.
    #[inline(always)]
    pub(crate) fn peek(&mut self, bound: RuleId) -> Option<Match> {
        self.take(bound).inspect(|_| self.give_back())
    }

    /// The same, and moves past it.
    #[inline(always)]
    pub(crate) fn take(&mut self, bound: RuleId) -> Option<Match> {
        self.window.take(bound)
    }

    /// Undoes a [`Matcher::take`] that has just given a token.
    #[inline(always)]
    pub(crate) fn give_back(&mut self) {
        self.window.give_back();
    }

    /// See [`Window::offer`]. The matcher must be live.
    #[inline(never)]
    pub(crate) fn offer(
        &self,
        bound: RuleId,
        rules: &mut [RuleId],
        origin: usize,
        spans: &mut Vec<Span>,
    ) -> usize {
        let window = &self.window;
        vectorized!(wide Window::offer, |window: &'a Window, bound: RuleId, rules: &'a mut [RuleId], origin: usize, spans: &'a mut Vec<Span>| -> usize)
    }

    /// Moves past the first `count` tokens on offer.
    #[inline(always)]
    pub(crate) fn consume_many(&mut self, count: usize) {
        self.window.consume_many(count);
    }

    #[inline(always)]
    pub(crate) fn is_live(&self) -> bool {
        self.window.is_live()
    }

    #[inline(always)]
    pub(crate) fn pause(&mut self) {
        if let Some(cursor) = self.window.pause() {
            self.cursor = cursor;
        }
    }

    /// The cursor, without a pause.
    #[inline(always)]
    pub(crate) fn position(&self) -> usize {
        self.window.cursor().unwrap_or(self.cursor)
    }

    /// Stops offering cached tokens until [`Matcher::wake`]. This is quicker to undo than a pause.
    #[inline(always)]
    pub(crate) fn doze(&mut self) {
        self.window.doze();
    }

    #[inline(always)]
    pub(crate) fn wake(&mut self) {
        self.window.wake();
    }

    /// Goes live if the window's next entry is the next token.
    #[inline]
    pub(crate) fn resume(&mut self) {
        if self.align() {
            self.window.drop_skips_before(self.cursor);
            self.window.go_live();
        }
    }

    /// The cursor of a paused matcher.
    #[inline(always)]
    pub(crate) fn cursor(&self) -> usize {
        debug_assert!(!self.window.is_live());
        self.cursor
    }

    /// Pauses, and moves the cursor.
    #[inline(always)]
    pub(crate) fn move_to(&mut self, cursor: usize) {
        self.window.stop();
        (self.cursor, self.probe) = (cursor, None);
    }

    #[inline(always)]
    pub(crate) fn condition(&self) -> ConditionId {
        self.condition
    }

    /// A live matcher must be told to [`Matcher::confirm_condition`] before its next token.
    #[inline(always)]
    pub(crate) fn set_condition(&mut self, condition: ConditionId) {
        (self.condition, self.probe) = (condition, None);
    }

    /// The tables predict the condition after each rule. Pauses unless that came true.
    #[inline(always)]
    pub(crate) fn confirm_condition(&mut self) {
        if self.tables.has_conditions && self.is_live() && !self.is_in_condition() {
            self.pause();
        }
    }

    /// Whether the window has a next entry, and that was scanned in the current condition.
    #[inline(always)]
    fn is_in_condition(&self) -> bool {
        matches!(self.window.next_state(), Some(state) if self.tables.condition_of(state) == self.condition)
    }

    /// Passes over a byte-order mark at the start of `bytes`, and returns where the text begins.
    #[inline(always)]
    pub(crate) fn open(&mut self, bytes: &[u8]) -> usize {
        if matches!(bytes, [0xEF, 0xBB, 0xBF, ..]) && self.tables.is_text && !self.tables.takes_bom
        {
            (self.cursor, self.edge) = (3, 3);
        }
        self.edge
    }

    /// Whether `bytes`, a whole input, is short and untouched, and has no byte-order mark.
    #[inline(always)]
    pub(crate) fn can_prime(&self, tables: &Tables, bytes: &[u8]) -> bool {
        self.pace.is_fresh()
            && bytes.len() <= pace::ONE_LANE
            && self.cursor == 0
            && !tables.is_wide
            && bytes.first() != Some(&0xEF)
    }

    /// Scans such an input at once and goes live. A caller that knows the matcher's `tables`
    /// saves the wait for a load.
    #[inline(always)]
    pub(crate) fn prime(&mut self, tables: &'static Tables, bytes: &[u8], has_conditions: bool) {
        if has_conditions {
            self.prime_with::<true>(tables, bytes)
        } else {
            self.prime_with::<false>(tables, bytes)
        }
    }

    #[inline(never)]
    fn prime_with<const WITH_STATES: bool>(&mut self, tables: &'static Tables, text: &[u8]) {
        tables.check();
        let first =
            if WITH_STATES { tables.start(self.condition, Kind::Edge) } else { tables.first };
        let stretch =
            Stretch { tables, text, len: text.len(), ends_input: !text.is_empty(), first };
        let tally = self.window.prime::<WITH_STATES>(&stretch);
        self.pace.record(0, tally);
    }

    /// Moves to the end of a whole input of `len` bytes, if a short scan has found nothing but skips
    /// before it and the grammar has no rule for it.
    #[inline(always)]
    pub(crate) fn ends_at_once(&mut self, len: usize) -> bool {
        let ends = self.window.pocket_is_at(len) && !self.tables.has_specials;
        if ends {
            self.move_to(len);
        }
        ends
    }

    #[inline(always)]
    pub(crate) fn fence(&self) -> usize {
        self.fence
    }

    pub(crate) fn set_fence(&mut self, fence: usize) {
        self.fence = fence;
    }

    /// The haystack has lost its first `len` bytes, but not the character before the cursor.
    pub(crate) fn shift(&mut self, len: usize) {
        self.forget_ahead();
        self.cursor -= len;
        self.edge = self.edge.saturating_sub(len);
        if let Some(probe) = &mut self.probe {
            probe.at -= len;
        }
    }

    /// Drops what is cached about the text after the cursor.
    pub(crate) fn forget_ahead(&mut self) {
        self.pause();
        self.pace.forget(self.cursor);
        self.window.clear();
        self.memo = None;
    }

    /// Like [`Matcher::move_to`], but what a long move passes over does not count as used, and a scan
    /// ahead stops soon after `goal`.
    #[cfg(feature = "rayon")]
    pub(crate) fn leap(&mut self, cursor: usize, goal: usize) {
        self.goal = goal;
        if cursor > self.position() + block::BLOCK {
            let memo = self.memo.take();
            self.forget_ahead();
            self.memo = memo;
        }
        self.move_to(cursor);
    }

    /// Passes over skips, unless `keeps_skips`, and finds the best match after them. It leaves the
    /// matcher paused at the match's start.
    pub(crate) fn find(&mut self, text: &Haystack<'_>, keeps_skips: bool) -> Found {
        self.pause();
        loop {
            if self.cursor >= text.bytes.len() {
                return if text.is_complete { Found::End } else { Found::Starved };
            }
            let mut stop = None;
            if self.probe.is_none() && !keeps_skips && (self.align() || self.speculate(text)) {
                let (rule, start, end) = self.window.entry();
                let has_moved = start > core::mem::replace(&mut self.cursor, start);
                match rule {
                    UNDECIDED if start < end => {
                        stop = self.window.shelved_state().map(|state| (state, end))
                    }
                    // The last entry is empty, and stands where the next scan starts.
                    UNDECIDED => {
                        self.window.pass();
                        if has_moved || self.pace.has_advanced(start) {
                            continue;
                        }
                    }
                    UNMATCHED => return Found::Unmatched,
                    rule => return Found::Match(Match { rule, start, end, far: end }),
                }
            }
            self.pace.count_exact();
            match self.exact(text, stop) {
                Found::Match(found)
                    if !keeps_skips
                        && found.end <= self.fence
                        && self.tables.rule(found.rule).is_skip =>
                {
                    self.cursor = found.end;
                }
                found => return found,
            }
        }
    }

    /// Moves the window to the cursor, and says whether its next entry is the next token.
    #[inline]
    fn align(&mut self) -> bool {
        if self.is_away() || !self.window.seek(self.cursor) {
            return false;
        }
        let is_aligned = self.window.follows(self.cursor)
            && (!self.tables.has_conditions || self.is_in_condition());
        if is_aligned {
            self.pace.count_aligned();
        }
        is_aligned
    }

    /// Scans ahead of the cursor into the window, if that is likely to pay.
    #[inline]
    fn speculate(&mut self, text: &Haystack<'_>) -> bool {
        let limit = text.bytes.len().min(self.fence);
        #[cfg(feature = "rayon")]
        let limit =
            if self.cursor < self.goal { limit.min(self.goal + pace::ONE_LANE) } else { limit };
        let Some(len) = self.pace.plan(self.cursor, limit) else { return false };
        let (condition, cursor) = (self.condition, self.cursor);
        let stretch = Stretch {
            tables: self.tables,
            text: &text.bytes[self.cursor..],
            len,
            ends_input: text.is_complete && self.cursor + len == text.bytes.len(),
            first: self.search(text).start(condition, cursor),
        };
        let tally = if (len <= pace::ONE_LANE || !Simd::uses_lanes()) && !self.tables.is_wide {
            self.window.fill_pocket(cursor, &stretch)
        } else {
            self.window.fill_shelf(cursor, &stretch)
        };
        crate::steps::count!(tally.scanned.into());
        self.pace.record(self.cursor, tally);
        true
    }

    #[inline(always)]
    fn search<'a>(&'a mut self, text: &'a Haystack<'a>) -> Search<'a> {
        Search { tables: self.tables, text, edge: self.edge, memo: &mut self.memo }
    }

    /// Runs `task`, unless a scan that it needed before still waits for input.
    fn attempt<T>(
        &mut self,
        text: &Haystack<'_>,
        task: impl FnOnce(&mut Search<'_>) -> Result<T, Probe>,
    ) -> Option<T> {
        if let Some(probe) = self.probe.take() {
            self.probe = self.search(text).finish(probe.state, probe.at, false).err();
        }
        if self.probe.is_some() {
            return None;
        }
        task(&mut self.search(text)).map_err(|probe| self.probe = Some(probe)).ok()
    }

    /// Every match at the cursor, worst first, or `None` if that takes more input.
    pub(crate) fn candidates(
        &mut self,
        text: &Haystack<'_>,
        list: &mut Vec<Candidate>,
    ) -> Option<()> {
        let (condition, start) = (self.condition, self.cursor);
        self.attempt(text, |search| search.candidates(condition, start, list))
    }

    /// The match that `candidate` stands for if its context allows it, or `None` if telling that
    /// takes more input.
    pub(crate) fn confirm(
        &mut self,
        text: &Haystack<'_>,
        candidate: Candidate,
    ) -> Option<Option<Match>> {
        let start = self.cursor;
        self.attempt(text, |search| search.confirm(start, candidate))
    }

    /// Writes the offsets of the groups of `found` to `slots`, two for each.
    pub(crate) fn groups(&mut self, bytes: &[u8], found: Match, slots: &mut [Option<usize>]) {
        self.search(&Haystack { bytes, is_complete: true }).groups(found, slots);
    }
}

impl Clone for Matcher {
    #[inline(always)]
    fn clone(&self) -> Self {
        // With a call after it, the window would be copied twice.
        Self {
            memo: self.memo.clone(),
            pace: self.pace.for_clone(),
            window: self.window.clone(),
            ..*self
        }
    }
}

/// Text to scan ahead, from a token's start.
struct Stretch<'a> {
    tables: &'static Tables,
    /// The haystack from there on, since the last character may reach past `len`.
    text: &'a [u8],
    len: usize,
    /// Whether the input ends after `len` bytes, which cuts the last token.
    ends_input: bool,
    first: State,
}

impl Stretch<'_> {
    /// The class at any place of a block, past the text too.
    #[inline(always)]
    fn class(&self, at: usize) -> Class {
        if at < self.len {
            self.tables.class(self.text, at)
        } else if at == self.len && self.ends_input {
            self.tables.end()
        } else {
            self.tables.pad()
        }
    }
}

/// What a scan ahead found.
#[derive(Clone, Copy, Default)]
struct Tally {
    scanned: u16,
    /// The offset of the last cut.
    covered: u16,
    cuts: u16,
}

//! The part of a [`Lexer`](super::Lexer) that does not depend on its token, and so is compiled
//! only once.

use alloc::vec::Vec;
use core::mem::take;

use smallvec::SmallVec;

use crate::position::{Lines, Place, SourceMap};
use crate::scan::{Failures, Found, Haystack, Matcher};
use crate::tables::{ConditionId, RuleId, Special, Tables, UNMATCHED};

/// The conditions under the top one, which is the matcher's.
type Covered = SmallVec<[ConditionId; 8]>;

/// What the lexer keeps of an enum that it has morphed away from.
#[derive(Clone)]
struct Suspended {
    tables: &'static Tables,
    top: ConditionId,
    covered: Covered,
    failures: Failures,
}

/// All that a lexer knows of conditions, but for the top one.
#[derive(Default)]
pub(super) struct Stacks {
    pub covered: Covered,
    /// How many of those have stayed since whoever keeps a copy of them last set this.
    pub untouched: usize,
    suspended: Vec<Suspended>,
}

/// Most lexers have nothing here, and some are cloned at every token.
impl Clone for Stacks {
    #[inline(always)]
    fn clone(&self) -> Self {
        if self.is_empty() { Self::new() } else { self.copy() }
    }
}

impl Stacks {
    #[inline(always)]
    fn new() -> Self {
        Self { covered: Covered::new(), untouched: 0, suspended: Vec::new() }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.covered.is_empty() && self.suspended.is_empty()
    }

    fn copy(&self) -> Self {
        Self {
            covered: Covered::from_slice(&self.covered),
            suspended: self.suspended.clone(),
            ..*self
        }
    }
}

pub(super) struct Scanner {
    pub matcher: Matcher,
    /// The span, whose end is the cursor.
    pub start: usize,
    pub end: usize,
    /// The offset of the text at hand in the whole input. Only a stream's callbacks see another
    /// than 0, and then the matcher is never live. It wraps if malformed input has grown.
    pub origin: usize,
    pub lines: Lines,
    pub stacks: Stacks,
    pub is_complete: bool,
    /// Whether the rule for the end of input has run.
    pub has_ended: bool,
    /// Whether it has morphed, and not yet tried to go back to cached tokens.
    has_morphed: bool,
}

impl Clone for Scanner {
    /// The matcher is large, and is copied just once only if it comes last.
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { stacks: self.stacks.clone(), matcher: self.matcher.clone(), ..*self }
    }
}

impl Scanner {
    #[inline(always)]
    pub fn new(tables: &'static Tables, bytes: &[u8], is_complete: bool) -> Self {
        let mut matcher = Matcher::new(tables);
        let edge = matcher.open(bytes);
        Self {
            matcher,
            start: edge,
            end: edge,
            origin: 0,
            lines: Lines::at(edge, Place::FIRST),
            stacks: Stacks::new(),
            is_complete,
            has_ended: false,
            has_morphed: false,
        }
    }

    /// Whether the input is over, with no rule due.
    #[inline(always)]
    pub fn ends_at_once(&mut self, len: usize) -> bool {
        let ends = self.is_complete && self.origin == 0 && self.matcher.ends_at_once(len);
        if ends {
            (self.start, self.end) = (len, len);
        }
        ends
    }

    /// Tries the quick ways to get cached tokens, and says whether there may be some now.
    #[inline(always)]
    pub fn primes(&mut self, tables: &'static Tables, bytes: &[u8]) -> bool {
        if take(&mut self.has_morphed) && !self.matcher.is_live() {
            self.settle();
            return true;
        }
        let is_due = self.matcher.can_prime(tables, bytes) && self.is_complete && self.origin == 0;
        if is_due {
            self.matcher.prime(tables, bytes, tables.has_conditions);
        }
        is_due
    }

    /// Moves the span to the next match, and gives its rule.
    pub fn advance(&mut self, bytes: &[u8]) -> Option<RuleId> {
        if self.is_complete
            && self.origin == 0
            && let Some(found) = self.matcher.visit(bytes)
        {
            (self.start, self.end) = (found.start, found.end);
            return Some(found.rule);
        }
        let (rule, start, end) = match self
            .matcher
            .find(&Haystack { bytes, is_complete: self.is_complete }, false)
        {
            Found::Match(found) => (found.rule, found.start, found.end),
            Found::Unmatched => (UNMATCHED, self.matcher.cursor(), self.matcher.failure_end(bytes)),
            other => {
                self.start = self.origin.wrapping_add(self.matcher.cursor());
                self.end = self.start;
                return if matches!(other, Found::End) { self.last_rule() } else { None };
            }
        };
        self.set_span(start, end);
        Some(rule)
    }

    /// The span, as offsets in the text at hand.
    #[inline(always)]
    pub fn offsets(&self) -> (usize, usize) {
        (self.start.wrapping_sub(self.origin), self.end.wrapping_sub(self.origin))
    }

    /// Pauses, and makes these offsets in the text at hand the span.
    #[inline(always)]
    pub fn set_span(&mut self, start: usize, end: usize) {
        self.matcher.move_to(end);
        (self.start, self.end) = (self.origin.wrapping_add(start), self.origin.wrapping_add(end));
    }

    #[inline]
    fn last_rule(&mut self) -> Option<RuleId> {
        let rule = self.matcher.tables().special(Special::Eof, self.matcher.condition(), None)?;
        (!core::mem::replace(&mut self.has_ended, true)).then_some(rule)
    }

    /// Goes back to cached tokens, if it can.
    #[inline(always)]
    pub fn settle(&mut self) {
        if !self.matcher.is_live() && self.origin == 0 && !self.matcher.is_away() {
            self.matcher.resume();
        }
    }

    /// Pushes `condition`, unless the stack has `limit` entries.
    #[inline]
    pub fn begin(&mut self, condition: ConditionId, limit: usize) -> bool {
        let has_room = self.stacks.covered.len() + 1 < limit;
        if has_room {
            self.stacks.covered.push(self.matcher.condition());
        }
        self.switch(if has_room { condition } else { self.matcher.condition() });
        has_room
    }

    #[inline]
    pub fn end(&mut self) -> bool {
        let uncovered = self.stacks.covered.pop();
        self.stacks.untouched = self.stacks.untouched.min(self.stacks.covered.len());
        self.switch(uncovered.unwrap_or(self.matcher.condition()));
        uncovered.is_some()
    }

    #[inline]
    pub fn switch(&mut self, condition: ConditionId) {
        self.matcher.set_condition(condition);
        self.matcher.confirm_condition();
    }

    /// Like [`Matcher::change_tables`], this hands `self` to no function.
    #[inline(always)]
    pub fn morph(&mut self, tables: &'static Tables) {
        let (old, top) = (self.matcher.tables(), self.matcher.condition());
        let failures = self.matcher.change_tables(tables, self.offsets().1);
        (self.has_ended, self.has_morphed) = (false, true);
        if top != 0 || !self.stacks.is_empty() || !failures.is_empty() {
            let Stacks { covered, mut suspended, .. } = take(&mut self.stacks);
            let own =
                exchange(&mut suspended, Suspended { tables: old, top, covered, failures }, tables);
            self.stacks = Stacks { covered: own.covered, untouched: 0, suspended };
            self.matcher.set_condition(own.top);
            self.matcher.recall(own.failures);
        }
    }

    #[inline(always)]
    pub fn place(&mut self, bytes: &[u8]) -> Place {
        let map = SourceMap::new(self.matcher.tables().is_text);
        self.lines.place(&map, bytes, self.offsets().0)
    }
}

/// Sets `old` aside, and gives what was set aside for `tables`.
#[cold]
fn exchange(all: &mut Vec<Suspended>, old: Suspended, tables: &'static Tables) -> Suspended {
    if old.top != 0 || !old.covered.is_empty() || !old.failures.is_empty() {
        all.push(old);
    }
    match all.iter().position(|entry| core::ptr::eq(entry.tables, tables)) {
        Some(index) => all.swap_remove(index),
        None => {
            Suspended { tables, top: 0, covered: Covered::new(), failures: Failures::default() }
        }
    }
}

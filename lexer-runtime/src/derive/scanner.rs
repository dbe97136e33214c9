//! The part of a [`Lexer`](super::Lexer) that does not depend on its token, and so is compiled
//! only once.

use alloc::vec::Vec;
use core::mem::take;

use smallvec::SmallVec;

use crate::position::{Lines, Place, SourceMap};
use crate::scan::{Found, Haystack, Matcher, Shortcut};
use crate::tables::{ConditionId, RuleId, Special, Tables, UNMATCHED};

/// The conditions under the top one, which is the matcher's.
type Covered = SmallVec<[ConditionId; 8]>;

/// The conditions of an enum that the lexer has morphed away from.
#[derive(Clone)]
struct Suspended {
    tables: &'static Tables,
    top: ConditionId,
    covered: Covered,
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
    fn is_empty(&self) -> bool {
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

#[derive(Clone)]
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
        }
    }

    /// Deals with the usual reasons for which no cached token is on offer.
    #[inline(never)]
    pub fn shortcut(&mut self, bytes: &[u8]) -> Shortcut {
        let is_whole = self.is_complete && self.origin == 0;
        if is_whole && self.matcher.can_prime(bytes) {
            self.matcher.prime(bytes);
        } else if is_whole && self.matcher.is_at(bytes.len()) && !self.matcher.tables().has_specials
        {
            (self.start, self.end) = (bytes.len(), bytes.len());
            self.matcher.move_to(bytes.len());
            return Shortcut::End;
        } else if !self.matcher.reload() {
            return Shortcut::None;
        }
        Shortcut::Retry
    }

    /// Moves the span to the next match, and gives its rule.
    pub fn advance(&mut self, bytes: &[u8]) -> Option<RuleId> {
        let (rule, start, end) = match self
            .matcher
            .find(&Haystack { bytes, is_complete: self.is_complete }, false)
        {
            Found::Match(found) => (found.rule, found.start, found.end),
            Found::Unmatched => (UNMATCHED, self.matcher.cursor(), self.matcher.failure_end(bytes)),
            other => {
                self.start = self.origin + self.matcher.cursor();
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
        if !self.matcher.is_live() && self.origin == 0 {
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

    #[inline(always)]
    pub fn morph(&mut self, tables: &'static Tables) {
        let (old, top) = (self.matcher.tables(), self.matcher.condition());
        self.matcher.change_tables(tables);
        self.has_ended = false;
        if top != 0 || !self.stacks.is_empty() {
            self.swap_conditions(old, top);
        }
        self.settle();
    }

    /// Sets aside the conditions of the `old` enum, and brings back those of the present one.
    #[cold]
    fn swap_conditions(&mut self, old: &'static Tables, top: ConditionId) {
        self.stacks.untouched = 0;
        if top != 0 || !self.stacks.covered.is_empty() {
            self.stacks.suspended.push(Suspended {
                tables: old,
                top,
                covered: take(&mut self.stacks.covered),
            });
        }
        let is_own = |entry: &Suspended| core::ptr::eq(entry.tables, self.matcher.tables());
        if let Some(index) = self.stacks.suspended.iter().position(is_own) {
            let own = self.stacks.suspended.swap_remove(index);
            self.stacks.covered = own.covered;
            self.matcher.set_condition(own.top);
        }
    }

    #[inline(always)]
    pub fn place(&mut self, bytes: &[u8]) -> Place {
        let map = SourceMap::new(self.matcher.tables().is_text);
        self.lines.place(&map, bytes, self.offsets().0)
    }
}

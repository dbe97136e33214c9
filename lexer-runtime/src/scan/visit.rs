//! Lets a matcher go on with other tables, as a lexer does that morphs at every string.
//!
//! It usually comes back to the old tables within a few tokens. So the window stays theirs, and
//! the tokens of the *visit* come from the exact scanner.

use alloc::boxed::Box;

use super::exact::run_after;
use super::memo::Memo;
use super::{Match, Matcher};
use crate::tables::{Kind, Tables, UNMATCHED};

/// What a matcher has learnt of scans that fail. Without it, they could be repeated after each visit.
#[derive(Clone, Default)]
pub(crate) struct Failures(Option<Box<Memo>>);

impl Failures {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

impl Matcher {
    /// Goes on at `cursor` with other tables, in their first condition.
    ///
    /// It hands `self` to no function and indexes no array of it, so that a matcher which is being
    /// moved is copied only once.
    #[inline(always)]
    pub(crate) fn change_tables(&mut self, tables: &'static Tables, cursor: usize) -> Failures {
        tables.check();
        self.window.stop();
        (self.tables, self.cursor, self.condition, self.probe) = (tables, cursor, 0, None);
        self.pace.visit(!self.window.belongs_to(tables));
        Failures(self.memo.take())
    }

    /// Takes back what [`Matcher::change_tables`] gave when it left the present tables.
    #[inline(always)]
    pub(crate) fn recall(&mut self, failures: Failures) {
        self.memo = failures.0;
    }

    /// Whether the window is for other tables.
    #[inline(always)]
    pub(crate) fn is_away(&self) -> bool {
        !self.window.belongs_to(self.tables)
    }

    /// The next token of a visit to a whole input, if one run of the automaton decides it.
    #[inline(always)]
    pub(crate) fn visit(&mut self, bytes: &[u8]) -> Option<Match> {
        let tables = self.tables;
        if !(self.pace.is_visiting() && self.is_away())
            || self.memo.is_some()
            || tables.looks_behind
        {
            return None;
        }
        let first = tables.start(self.condition, Kind::Other);
        loop {
            let start = self.cursor;
            // Visits are mostly to the insides of strings, which are long enough for vectors.
            let (state, end) = run_after(2, tables, bytes, first, start);
            let rule = tables.quick(state);
            if rule >= UNMATCHED {
                return None;
            }
            self.cursor = end;
            if !tables.rule(rule).is_skip {
                self.pace.count_exact();
                return Some(Match { rule, start, end, far: end });
            }
        }
    }
}

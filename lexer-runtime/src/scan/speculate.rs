//! Fills the cache from the text ahead of the cursor.

use super::entries::{Entries, Tally};
use super::policy::Policy;
use super::{Automaton, Haystack, SHORT_INPUT, Scanner, block, one_lane};
use crate::simd::Simd;
use crate::tables::{Class, StateId};

/// Text to scan ahead, from a token's start.
pub(super) struct Stretch<'a> {
    pub tables: &'a Automaton,
    /// The bytes at hand from there on, since the last character may reach past `len`.
    pub text: &'a [u8],
    pub len: usize,
    /// Whether the input ends after `len` bytes, which cuts the last token.
    pub ends_input: bool,
    pub first: StateId,
}

impl Stretch<'_> {
    /// The class at any place of a block, past the text too.
    #[inline(always)]
    pub fn class(&self, at: usize) -> Class {
        if at < self.len {
            self.tables.class(self.text, at)
        } else if at == self.len && self.ends_input {
            self.tables.end()
        } else {
            self.tables.pad()
        }
    }
}

impl Scanner {
    /// Scans ahead of `cursor` if that is likely to pay, offers what it finds, and says whether it did.
    #[inline(always)]
    pub(super) fn scans_ahead(&mut self, text: &Haystack<'_>, cursor: usize) -> bool {
        cursor < text.bytes.len()
            && self.policy.may_plan(self.idle, cursor)
            && self.speculate(text, cursor)
    }

    #[inline(never)]
    fn speculate(&mut self, text: &Haystack<'_>, cursor: usize) -> bool {
        let (tables, mut limit) = (text.tables, text.bytes.len());
        if let Some(memo) = &mut self.memo {
            if memo.probe.is_some() {
                return false;
            }
            if cursor < memo.goal {
                limit = limit.min(memo.goal + SHORT_INPUT);
            }
            if memo.leaders.are_followed(cursor) {
                // The token at which the last scan ended is likely to follow a leader.
                let planned = if self.idle > 0 { memo.leaders.plan(cursor) } else { None };
                return planned
                    .map(|len| self.scan_ahead(text, cursor, len.min(limit - cursor)))
                    .is_some();
            }
        }
        let planned =
            self.policy.plan(&mut self.cache, tables.address(), self.idle, [cursor, limit]);
        planned.map(|len| self.scan_ahead(text, cursor, len)).is_some()
    }

    #[inline(never)]
    fn scan_ahead(&mut self, text: &Haystack<'_>, cursor: usize, len: usize) {
        let is_one_lane = (len <= SHORT_INPUT || !Simd::uses_lanes()) && !text.tables.is_wide;
        self.fill(
            text,
            cursor,
            len,
            #[inline(always)]
            |entries, stretch| match is_one_lane {
                true => one_lane::scan(entries, stretch, len),
                false => block::scan(entries, stretch),
            },
        );
    }

    /// Whether nothing has been scanned yet, and the `left` bytes are few enough for
    /// [`Scanner::scan_short`].
    #[inline(always)]
    pub fn is_before_short(&self, tables: &Automaton, left: usize) -> bool {
        self.policy.opens_short(left) && self.memo.is_none() && !tables.is_wide
    }

    /// Scans all of a short input from `cursor` on, and offers what it finds.
    #[inline(always)]
    pub fn scan_short(&mut self, text: &Haystack<'_>, cursor: usize) {
        self.policy = Policy::STARTED;
        self.fill(
            text,
            cursor,
            text.bytes.len() - cursor,
            #[inline(always)]
            |entries, stretch| one_lane::scan(entries, stretch, SHORT_INPUT),
        );
    }

    #[inline(always)]
    fn fill(
        &mut self,
        text: &Haystack<'_>,
        cursor: usize,
        len: usize,
        scan: impl FnOnce(&mut Entries, &Stretch<'_>) -> Tally,
    ) {
        let (tables, condition) = (text.tables, self.condition);
        let stretch = Stretch {
            tables,
            text: &text.bytes[cursor..],
            len,
            // A context may hold at the end of input and nowhere else, which no state tells.
            ends_input: text.is_complete
                && cursor + len == text.bytes.len()
                && !tables.has_contexts,
            first: text.start(condition, cursor),
        };
        self.cache.fill(
            cursor,
            #[inline(always)]
            |entries, is_new| {
                if is_new || entries.tables != tables.address() {
                    entries.workspace.reset();
                }
                entries.tables = tables.address();
                scan(entries, &stretch)
            },
        );
        crate::steps::count!(len);
        self.idle = 0;
    }

    /// Goes on at `cursor`, far ahead of `from`. What the move passes over does not count as used,
    /// and a scan ahead stops soon after `goal`.
    #[cfg(feature = "rayon")]
    pub fn leap(&mut self, from: usize, cursor: usize, goal: usize) {
        self.memo.get_or_insert_default().goal = goal;
        if cursor > from + block::BLOCK {
            self.policy.forget(&mut self.cache, from);
        }
    }
}

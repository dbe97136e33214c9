//! Fills the cache from the text ahead of the cursor.

use super::cache::Scanned;
use super::entries::Tally;
use super::policy::Policy;
use super::{Automaton, Haystack, SHORT_INPUT, Scanner, Stretch, block, one_lane};
use crate::simd::Simd;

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
            |scanned, stretch| match is_one_lane {
                // Room that is known beforehand saves the loop three registers.
                true => one_lane::scan(
                    &mut scanned.entries,
                    stretch,
                    if cfg!(debug_assertions) { len } else { SHORT_INPUT },
                ),
                false => block::scan(&mut scanned.entries, &mut scanned.workspace, stretch),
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
            |scanned, stretch| one_lane::scan(&mut scanned.entries, stretch, SHORT_INPUT),
        );
    }

    #[inline(always)]
    fn fill(
        &mut self,
        text: &Haystack<'_>,
        cursor: usize,
        len: usize,
        scan: impl FnOnce(&mut Scanned, &Stretch<'_>) -> Tally,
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
            |scanned, is_new| {
                if is_new || scanned.tables != tables.address() {
                    scanned.workspace.reset();
                }
                scanned.entries.tables = tables.address();
                scan(scanned, &stretch)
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

//! Lends a driver's state to another lexer: one of another enum, or one that a callback works on.

use alloc::boxed::Box;
use core::mem::take;
use core::sync::atomic::Ordering::Relaxed;

use super::{Covered, Driver, Flags};
use crate::grammar::Grammar;
use crate::reads::{self, Asked};
use crate::scan::{Memo, Scanner};
use crate::tables::ConditionId;

/// What a lexer keeps of an enum that it has morphed away from.
#[derive(Clone)]
pub(super) struct Suspended {
    /// The address of the enum's tables.
    tables: usize,
    top: ConditionId,
    covered: Covered,
    /// Without this, scans that fail could be repeated after each morph.
    memo: Option<Box<Memo>>,
}

impl Suspended {
    pub fn has_conditions(&self) -> bool {
        self.top != 0 || !self.covered.is_empty()
    }
}

impl Driver {
    /// Goes on with the enum of `to`, in the conditions that it had. The cache stays that of `from`,
    /// since a lexer that morphs at every string comes back within a few tokens.
    #[inline(always)]
    pub(crate) fn morph(&mut self, from: &Grammar, to: &Grammar) {
        self.scanner.use_tables(&to.tables);
        let has_state =
            (self.condition() != 0) | !self.covered.is_empty() | self.scanner.has_memo();
        if has_state | self.cold.get().is_some() {
            self.exchange(from.tables.address(), to.tables.address());
        }
    }

    #[cold]
    #[inline(never)]
    fn exchange(&mut self, tables: usize, to: usize) {
        let (top, covered) = (self.condition(), take(&mut self.covered));
        let all = &mut self.cold.get_mut().pending.suspended;
        all.push(Suspended { tables, top, covered, memo: self.scanner.swap_memo(None) });
        let own =
            all.iter().position(|entry| entry.tables == to).map(|index| all.swap_remove(index));
        all.retain(|entry| entry.has_conditions() || entry.memo.is_some());
        let (top, covered, memo) =
            own.map(|own| (own.top, own.covered, own.memo)).unwrap_or_default();
        self.scanner.swap_memo(memo);
        self.scanner.restart(top);
        self.covered = covered;
    }

    /// Takes over what `ahead`, a clone that has looked ahead on the same text, has learnt of scans
    /// that fail.
    #[inline(always)]
    pub(crate) fn learn_from(&mut self, ahead: &mut Self) {
        if ahead.scanner.has_memo() && !self.is_partial() {
            self.scanner.swap_memo(ahead.scanner.swap_memo(None));
        }
    }

    /// A driver at the same token of `bytes`, for the lexer that a callback gets in a stream.
    #[inline(always)]
    pub(crate) fn lend(&mut self, bytes: &[u8], is_text: bool) -> Self {
        // Without the source map, lines can only be counted forward, and past a byte-order mark.
        if !(1..=self.start).contains(&self.lines.offset()) {
            self.place(bytes, is_text, self.start);
        }
        let mut lent = Self::with_flags(self.flags.0 & (Flags::MARKED | Flags::ENDED));
        (lent.start, lent.end, lent.lines) = (self.start, self.end, self.lines);
        lent.origin = self.span(self.token()).start.wrapping_sub(self.start);
        (lent.scanner, lent.covered) = (Scanner::new(self.condition()), self.covered.clone());
        if let Some(cold) = self.cold.0.as_mut().filter(|cold| !cold.pending.suspended.is_empty()) {
            lent.pending().suspended = cold.pending.suspended.clone();
        }
        lent
    }

    /// Starts to note what a callback asks of this driver.
    #[inline(always)]
    pub(crate) fn track(&mut self) {
        *self.unasked.get_mut() = reads::EVERYTHING;
    }

    #[inline(always)]
    pub(crate) fn note_asked(&self, asked: Asked) {
        self.unasked.store(self.unasked.load(Relaxed) & !asked, Relaxed);
    }

    /// What has been asked since [`Driver::track`]. Of a clone, and of a driver that has taken this
    /// one's place, anything may have been.
    #[inline(always)]
    pub(crate) fn asked(&mut self) -> Asked {
        reads::EVERYTHING & if *self.has_clones.get_mut() { !0 } else { !*self.unasked.get_mut() }
    }

    /// Takes back the conditions of a driver from [`Driver::lend`], and its token and lines if it is
    /// still `on_same_text`.
    #[inline(always)]
    pub(crate) fn take_back(&mut self, grammar: &Grammar, lent: &mut Self, on_same_text: bool) {
        if on_same_text {
            self.move_to(lent.end);
            (self.start, self.lines) = (lent.start, lent.lines);
        }
        self.covered = take(&mut lent.covered);
        self.scanner.set_condition(&grammar.tables, lent.condition());
        if let Some(cold) = &mut lent.cold.0 {
            self.pending().suspended = take(&mut cold.pending.suspended);
        }
    }
}

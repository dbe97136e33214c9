//! The condition stack, and the tokens that opened its entries.

use super::Driver;
use crate::error::{Fault, Limit, Misuse};
use crate::grammar::Grammar;
use crate::position::{Place, Site};
use crate::stack::Stack;
use crate::tables::{ConditionId, Special};

/// The conditions under the top one.
pub(crate) type Covered = Stack<ConditionId, 12>;

/// A change to the condition stack. No other crate can name it.
#[derive(Clone, Copy, PartialEq)]
pub enum Change<C> {
    Begin(C),
    End,
    Switch(C),
    Reset,
}

impl<C> Change<C> {
    #[inline(always)]
    pub(crate) fn map<D>(self, convert: impl FnOnce(C) -> D) -> Change<D> {
        match self {
            Self::Begin(condition) => Change::Begin(convert(condition)),
            Self::Switch(condition) => Change::Switch(convert(condition)),
            Self::End => Change::End,
            Self::Reset => Change::Reset,
        }
    }
}

/// The tokens that entered the conditions. One that is not counted lies in an input that is all at hand,
/// and has its place worked out only when that is asked for.
#[derive(Clone, Default)]
pub(super) struct Openers {
    /// One for each entry that `begin` has pushed, as far down as the run knows them.
    pub begun: Stack<Site, 4>,
    /// The one that has switched the bottom entry to an exclusive condition.
    pub switched: Option<Site>,
    /// The one whose condition was left last.
    closed: Option<Site>,
}

impl Openers {
    /// Those whose conditions are open, from the innermost out.
    pub fn open(&self) -> impl Iterator<Item = &Site> {
        self.begun.iter().chain(&self.switched)
    }

    /// Puts those that `pre` has left, before any text arrived, at the offset `at`.
    #[cold]
    pub fn move_to(&mut self, at: usize) {
        let place = |site: &Site| Site { span: at..at, ..site.clone() };
        let begun = core::mem::take(&mut self.begun);
        begun.iter().for_each(|site| self.begun.push(place(site)));
        self.switched = self.switched.as_ref().map(place);
    }
}

impl Driver {
    /// The top of the condition stack.
    #[inline(always)]
    pub(crate) fn condition(&self) -> ConditionId {
        self.scanner.condition()
    }

    #[inline(always)]
    pub(crate) fn covered(&self) -> &Covered {
        &self.covered
    }

    /// Changes the condition stack, or says why that cannot be done.
    #[inline(always)]
    pub(crate) fn change(
        &mut self,
        grammar: &Grammar,
        change: Change<ConditionId>,
    ) -> Result<(), Fault> {
        let (limit, now) = (grammar.limits.max_condition_depth, self.condition());
        let top = match change {
            Change::Begin(condition) if self.covered.len() + 1 < limit => {
                self.covered.push(now);
                Ok(condition)
            }
            Change::Begin(_) => Err(Fault::Limit(Limit::MaxConditionDepth, limit)),
            #[expect(clippy::unnecessary_lazy_evaluations, reason = "an unused fault is dropped")]
            Change::End => {
                self.covered.pop().ok_or_else(|| Fault::Misuse(Misuse::EndOfLastCondition))
            }
            Change::Switch(condition) => Ok(condition),
            Change::Reset => {
                self.covered.clear();
                Ok(0)
            }
        };
        self.scanner.set_condition(&grammar.tables, *top.as_ref().unwrap_or(&now));
        top.map(drop)
    }

    /// The tables predict a change of condition from the action's code. Withdraws the offer if that
    /// has not come true.
    #[inline(always)]
    pub(crate) fn confirm_condition(&mut self, grammar: &Grammar) {
        self.scanner.set_condition(&grammar.tables, self.condition());
    }

    /// Makes the top of the stack what a parser has said between two tokens.
    pub(crate) fn steer(
        &mut self,
        grammar: &Grammar,
        change: Change<ConditionId>,
    ) -> Result<(), Fault> {
        self.conclude();
        self.change(grammar, change)?;
        self.scanner.restart(self.condition());
        // A held match was one of the old condition.
        if let Some(cold) = &mut self.cold.0 {
            cold.pending.held = None;
            self.update_watch();
        }
        Ok(())
    }

    /// Notes `change`, which a token has just made to a stack whose top was `before`. It is at `site`, or
    /// else it is the driver's own, in an input that is all at hand.
    /// Only a lexer that `looks_back` asks for the opener of a condition that it has left.
    #[inline(always)]
    pub(crate) fn note_opener(
        &mut self,
        grammar: &Grammar,
        change: Change<ConditionId>,
        before: ConditionId,
        looks_back: bool,
        site: impl FnOnce(&mut Self) -> Option<Site>,
    ) {
        let (tables, span) = (&grammar.tables, self.token());
        match change {
            Change::Begin(_) => match (site(self), self.pending().openers.begun.push_any()) {
                (Some(site), entry) => *entry = site,
                // Field by field, since a copy of the whole would wait for the stores that make it.
                (None, entry) => {
                    (entry.span, entry.place, entry.source) = (span, Place::default(), None)
                }
            },
            Change::End if looks_back => {
                let openers = &mut self.pending().openers;
                openers.closed = openers.begun.pop();
            }
            Change::End => self.pending().openers.begun.drop_last(),
            Change::Switch(condition) if self.covered.is_empty() => {
                match (tables.is_exclusive(before), tables.is_exclusive(condition)) {
                    (false, true) => {
                        let site = site(self).unwrap_or(Site { span, ..Site::default() });
                        self.pending().openers.switched = Some(site);
                    }
                    (true, false) => {
                        let openers = &mut self.pending().openers;
                        openers.closed = openers.switched.take();
                    }
                    _ => {}
                }
            }
            Change::Switch(_) => {}
            Change::Reset => {
                let openers = &mut self.pending().openers;
                let closed = openers.begun.last().or(openers.switched.as_ref()).cloned();
                *openers = Openers { closed, ..Openers::default() };
            }
        }
    }

    /// The token that entered the current condition.
    #[inline]
    pub(crate) fn opener(&self) -> Option<&Site> {
        let openers = &self.cold.get()?.pending.openers;
        if self.covered.is_empty() { openers.switched.as_ref() } else { openers.begun.last() }
    }

    /// The opener of the condition that was left last.
    #[inline]
    pub(crate) fn closed_opener(&self) -> Option<&Site> {
        self.cold.get()?.pending.openers.closed.as_ref()
    }

    /// The current opener or the last one that was closed, if it starts at the source's `offset`.
    pub(super) fn opener_at(&self, offset: usize) -> Option<&Site> {
        self.opener().into_iter().chain(self.closed_opener()).find(|site| site.span.start == offset)
    }

    /// The innermost exclusive condition that was begun and has no `eof` rule, and its
    /// opener if the run knows that.
    pub(crate) fn unclosed(&self, grammar: &Grammar) -> Option<(ConditionId, Option<Site>)> {
        let tables = &grammar.tables;
        let is_unclosed = |condition| {
            tables.is_exclusive(condition)
                && tables.special(Special::Eof, condition, None).is_none()
        };
        let all = [self.condition()].into_iter().chain(self.covered.iter().copied());
        let mut begun = all.take(self.covered.len()).enumerate();
        let (depth, condition) = begun.find(|&(_, condition)| is_unclosed(condition))?;
        let opener = self.cold.get().and_then(|cold| cold.pending.openers.begun.iter().nth(depth));
        Some((condition, opener.cloned()))
    }
}

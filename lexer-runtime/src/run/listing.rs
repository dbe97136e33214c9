//! The condition stack as the slice that `lex.conditions()` returns, for lexers that may call it.

use smallvec::SmallVec;

use crate::driver::{Change, Driver};
use crate::grammar::Condition;
use crate::tables::ConditionId;

/// The stack with its top. It is empty until the first `begin`.
#[derive(Clone)]
pub struct Listing<C>(SmallVec<[C; 16]>);

impl<C> Listing<C> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(SmallVec::new())
    }
}

impl<C: Condition> Listing<C> {
    #[inline]
    pub(super) fn as_slice(&self, top: ConditionId) -> &[C] {
        if self.0.is_empty() { core::slice::from_ref(&C::ALL[usize::from(top)]) } else { &self.0 }
    }

    /// Follows a change of the stack, whose top was `before`.
    #[inline]
    pub(super) fn change(&mut self, before: ConditionId, change: Change<C>) {
        match (change, self.0.last_mut()) {
            (Change::Begin(condition), None) => {
                self.0.extend([C::ALL[usize::from(before)], condition])
            }
            (Change::Begin(condition), Some(_)) => self.0.push(condition),
            (Change::Switch(condition), Some(top)) => *top = condition,
            (Change::Switch(_), None) => {}
            (Change::End, _) => drop(self.0.pop()),
            (Change::Reset, _) => self.0.clear(),
        }
    }

    /// Lists the stack of `driver` anew, but for the first `shared` entries.
    pub(super) fn follow(&mut self, driver: &Driver, shared: usize) {
        self.0.truncate(shared);
        let (kept, covered) = (self.0.len(), driver.covered());
        let upper = [driver.condition()].into_iter().chain(covered.iter().copied());
        self.0.extend(upper.take(covered.len() + 1 - kept).map(|id| C::ALL[usize::from(id)]));
        self.0[kept..].reverse();
    }
}

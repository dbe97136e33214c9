//! Trailing context. A condition's automaton matches `a / b` as `ab`, and `a / !b` as `a`, so the
//! other rules pay nothing. What is left to do happens here, on small automata of their own.

use alloc::vec::Vec;

use super::careful::{Probe, Search};
use crate::tables::{ConditionId, Context, RuleId};

impl Search<'_> {
    /// How far `rule` reaches when the automaton accepts it at `at`, if its context allows that.
    #[inline]
    pub(super) fn reach(
        &mut self,
        rule: RuleId,
        start: usize,
        at: usize,
    ) -> Result<Option<usize>, Probe> {
        Ok(match self.tables.rule(rule).context {
            Context::Not { tail, lazy } => {
                let is_offered = match lazy {
                    Some(own) => self.best(own, start)?.is_some_and(|found| found.at == at),
                    None => true,
                };
                (is_offered && self.best(tail, at)?.is_none()).then_some(at)
            }
            Context::Head { tail } => self.best(tail, at)?.map(|found| found.at),
            _ => Some(at),
        })
    }

    /// Where the text of `rule` ends, when text and context together end at `far`.
    pub(super) fn text_end(
        &mut self,
        rule: RuleId,
        start: usize,
        far: usize,
    ) -> Result<usize, Probe> {
        Ok(match self.tables.rule(rule).context {
            Context::FixedTail(chars) => (0..chars).fold(far, |at, _| self.before(at)),
            Context::FixedHead(chars) => (0..chars).fold(start, |at, _| self.after(at)),
            Context::Split { head, tail } => match self.best(head, start)? {
                Some(found) if found.far == far => found.at,
                _ => self.shorter_split(head, tail, start, far)?,
            },
            Context::Lazy { tail } => self.lazy_text_end(rule, tail, start)?.unwrap_or(far),
            Context::None | Context::Not { .. } | Context::Head { .. } => far,
        })
    }

    /// The split of a match that is not the rule's longest, which only a reject asks for.
    fn shorter_split(
        &mut self,
        head: ConditionId,
        tail: ConditionId,
        start: usize,
        far: usize,
    ) -> Result<usize, Probe> {
        for end in self.ends(head, start, far)?.into_iter().rev() {
            if self.ends(tail, end, far)?.last() == Some(&far) {
                return Ok(end);
            }
        }
        Ok(far)
    }

    /// The offsets up to `limit` at which `automaton` accepts.
    fn ends(
        &mut self,
        automaton: ConditionId,
        start: usize,
        limit: usize,
    ) -> Result<Vec<usize>, Probe> {
        let mut ends = Vec::new();
        self.walk(automaton, start, |search, state, at| {
            if search.tables.accepts(state).any(|(_, kinds)| search.ahead(at).is_in(kinds)) {
                ends.push(at);
            }
            Ok(at < limit)
        })?;
        Ok(ends)
    }
}

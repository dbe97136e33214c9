//! Trailing context. A condition's automaton matches `a / b` as `ab`, and `a / !b` as `a`, so the
//! other rules pay nothing. What is left to do happens here, on small automata of their own.

use alloc::vec::Vec;

use super::Accept;
use super::backtrack::Search;
use super::memo::Probe;
use super::walk::{BRIEF, run};
use crate::tables::{ConditionId, Context, LookClass, RuleId};

/// The code for contexts, which only tables that have one point to, and so only their programs link.
#[derive(Clone, Copy)]
pub(crate) struct Contexts {
    reach: Query<Option<usize>>,
    text_end: Query<usize>,
}

type Query<T> = fn(&mut Search<'_>, RuleId, usize, usize) -> Result<T, Probe>;

impl Contexts {
    pub const fn new(has_contexts: bool) -> Self {
        if has_contexts {
            Self {
                reach: |search, rule, start, at| search.reach_by_context(rule, start, at),
                text_end: |search, rule, start, far| search.text_end_by_context(rule, start, far),
            }
        } else {
            Self { reach: |_, _, _, at| Ok(Some(at)), text_end: |_, _, _, far| Ok(far) }
        }
    }
}

impl Search<'_> {
    /// How far `rule` reaches when the automaton accepts it at `at`, if its context allows that.
    #[inline(always)]
    pub(super) fn reach(
        &mut self,
        rule: RuleId,
        start: usize,
        at: usize,
    ) -> Result<Option<usize>, Probe> {
        match self.tables.rule(rule).context {
            Context::Not { .. } | Context::Head { .. } => {
                (self.tables.contexts.reach)(self, rule, start, at)
            }
            _ => Ok(Some(at)),
        }
    }

    #[inline(always)]
    fn reach_by_context(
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
                (is_offered && !self.follows(tail, at)?).then_some(at)
            }
            Context::Head { tail } => self.best(tail, at)?.map(|found| found.at),
            _ => Some(at),
        })
    }

    /// Whether `tail` matches at `at`. Its first character usually tells.
    #[inline(always)]
    fn follows(&mut self, tail: ConditionId, at: usize) -> Result<bool, Probe> {
        let (tables, first) = (self.tables, self.text.start(tail, at));
        if at < self.text.bytes.len() && tables.accepts(first).next().is_none() {
            let state = tables.step(first, tables.class(self.text.bytes, at));
            if state >= tables.first_cut
                || tables.accepts(state).any(|(_, looks)| looks == LookClass::ANY)
            {
                return Ok(state < tables.first_cut);
            }
        }
        self.follows_at_length(tail, at)
    }

    fn follows_at_length(&mut self, tail: ConditionId, at: usize) -> Result<bool, Probe> {
        if let Some(known) = self.memo.as_ref().and_then(|memo| memo.verdicts.get(tail, at)) {
            return Ok(known);
        }
        let matches = self.best(tail, at)?.is_some();
        if let Some(memo) = self.memo {
            memo.verdicts.insert(tail, at, matches);
        }
        Ok(matches)
    }

    /// Where the text of `rule` ends, when text and context together end at `far`.
    #[inline(always)]
    pub(super) fn text_end(
        &mut self,
        rule: RuleId,
        start: usize,
        far: usize,
    ) -> Result<usize, Probe> {
        Ok(match self.tables.rule(rule).context {
            Context::FixedTail(chars) => (0..chars).fold(far, |at, _| self.text.before(at)),
            Context::FixedHead(chars) => (0..chars).fold(start, |at, _| self.text.after(at)),
            Context::Split { .. } | Context::Lazy { .. } => {
                (self.tables.contexts.text_end)(self, rule, start, far)?
            }
            Context::None | Context::Not { .. } | Context::Head { .. } => far,
        })
    }

    #[inline(always)]
    fn text_end_by_context(
        &mut self,
        rule: RuleId,
        start: usize,
        far: usize,
    ) -> Result<usize, Probe> {
        Ok(match self.tables.rule(rule).context {
            Context::Split { head, tail } => match self.longest_split(head, tail, start, far)? {
                Some(found) if found.far == far => found.at,
                _ => self.shorter_split(head, tail, start, far)?,
            },
            Context::Lazy { tail } => self.lazy_text_end(rule, tail, start)?.unwrap_or(far),
            _ => far,
        })
    }

    /// The longest text and context from `start`, where `far` is likely to be their end.
    #[inline(always)]
    fn longest_split(
        &mut self,
        head: ConditionId,
        tail: ConditionId,
        start: usize,
        far: usize,
    ) -> Result<Option<Accept>, Probe> {
        // Usually the text ends where its automaton stops, and the context runs on from there.
        if far - start <= BRIEF
            && let Some((rule, at)) = self.stop_of(head, start, far)
            && self.stop_of(tail, at, far).is_some_and(|(_, end)| end == far)
        {
            return Ok(Some(Accept { rule, at, far }));
        }
        self.best(head, start)
    }

    /// Where `automaton` stops on the text up to `limit`, if it accepts there.
    #[inline(always)]
    fn stop_of(
        &self,
        automaton: ConditionId,
        start: usize,
        limit: usize,
    ) -> Option<(RuleId, usize)> {
        let (state, end) =
            run(self.tables, &self.text.bytes[..limit], self.text.start(automaton, start), start);
        self.tables
            .accepts(state)
            .find(|&(_, looks)| looks == LookClass::ANY)
            .map(|(rule, _)| (rule, end))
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
            if search.tables.accepts(state).any(|(_, looks)| search.text.ahead(at).is_in(looks)) {
                ends.push(at);
            }
            Ok(at < limit)
        })?;
        Ok(ends)
    }
}

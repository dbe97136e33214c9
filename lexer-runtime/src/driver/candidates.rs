//! The matches that are left at one start, after `reject!()` or a false guard.

use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::scan::{Candidate, Haystack, Match, Scanner, sort_by_key};
use crate::tables::{ConditionId, RuleId};

#[derive(Clone, Default)]
pub(super) struct Candidates {
    /// Those of the condition `listed`, worst first.
    left: Vec<Candidate>,
    listed: Option<ConditionId>,
    rejected: Vec<Candidate>,
    /// The first and last rule of each action whose guard was false.
    withdrawn: SmallVec<[[RuleId; 2]; 4]>,
    /// [`Candidates::search`], from the first reject on, so that only a lexer that rejects links it.
    search: Option<Search>,
}

type Search = fn(&mut Candidates, &mut Scanner, &Haystack<'_>, usize) -> Option<Match>;

impl Candidates {
    #[inline(always)]
    pub fn is_running(&self) -> bool {
        !self.rejected.is_empty() || !self.withdrawn.is_empty()
    }

    #[inline(always)]
    pub fn stop(&mut self) {
        if self.is_running() {
            self.left.clear();
            self.rejected.clear();
            self.withdrawn.clear();
            self.listed = None;
        }
    }

    /// The text after the start has changed.
    pub fn forget_ahead(&mut self) {
        self.listed = None;
    }

    pub fn reject(&mut self, found: Match, first_match: bool) {
        let rule = found.rule;
        self.search = Some(Self::search);
        self.rejected.push(Candidate { rule, len: found.far - found.start });
        while first_match && self.left.pop_if(|candidate| candidate.rule == rule).is_some() {}
    }

    pub fn withdraw(&mut self, rules: [RuleId; 2]) {
        self.withdrawn.push(rules);
    }

    /// The next match at `start`, or `None` if that takes more input.
    pub fn next(
        &mut self,
        scanner: &mut Scanner,
        text: &Haystack<'_>,
        start: usize,
    ) -> Option<Match> {
        // Without a list of all matches, the search can use the memo, and so stays linear.
        match self.search.filter(|_| !self.rejected.is_empty()) {
            None => scanner.best_without(text, start, &self.withdrawn),
            Some(search) => search(self, scanner, text, start),
        }
    }

    /// As [`Candidates::next`], after a reject.
    fn search(
        &mut self,
        scanner: &mut Scanner,
        text: &Haystack<'_>,
        start: usize,
    ) -> Option<Match> {
        if self.listed != Some(scanner.condition()) {
            self.listed = None;
            scanner.candidates(text, start, &mut self.left)?;
            self.listed = Some(scanner.condition());
            // Under `first_match` a rule has one turn, whatever its length.
            let first_match = text.tables.first_match;
            let key = |candidate: &Candidate| {
                (candidate.rule, if first_match { 0 } else { candidate.len })
            };
            sort_by_key(&mut self.rejected, &|candidate| (candidate.rule.into(), candidate.len));
            self.left.retain(|candidate| {
                self.rejected.binary_search_by_key(&key(candidate), key).is_err()
            });
        }
        while let Some(&candidate) = self.left.last() {
            let is_withdrawn = |&[first, last]: &[_; 2]| (first..=last).contains(&candidate.rule);
            let is_left = !self.withdrawn.iter().any(is_withdrawn);
            let found = if is_left { scanner.confirm(text, start, candidate)? } else { None };
            self.left.pop();
            if found.is_some() {
                return found;
            }
        }
        Some(Match::unmatched(start))
    }
}

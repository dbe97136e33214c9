//! The reject cascade: the candidates that are left at one start.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::scan::{Candidate, Found, Haystack, Match, Matcher, sort_by_key};
use crate::tables::ConditionId;

/// Most runs never reject, and are quicker to set up without the lists.
#[derive(Clone, Default)]
pub(crate) struct Cascade(Option<Box<Lists>>);

#[derive(Clone, Default)]
struct Lists {
    /// The candidates of `listed`, worst first.
    left: Vec<Candidate>,
    listed: Option<ConditionId>,
    /// Empty unless a cascade is under way.
    rejected: Vec<Candidate>,
}

impl Cascade {
    #[inline(always)]
    pub fn owns_memory(&self) -> bool {
        self.0.is_some()
    }

    #[inline(always)]
    pub fn is_running(&self) -> bool {
        matches!(&self.0, Some(lists) if !lists.rejected.is_empty())
    }

    #[inline(always)]
    pub fn stop(&mut self) {
        if let Some(lists) = &mut self.0 {
            lists.rejected.clear();
            lists.listed = None;
        }
    }

    /// The text after the start has changed.
    pub fn forget_ahead(&mut self) {
        if let Some(lists) = &mut self.0 {
            lists.listed = None;
        }
    }

    pub fn reject(&mut self, found: Match, first_match: bool) {
        let (lists, rule) = (self.0.get_or_insert_default(), found.rule);
        lists.rejected.push(Candidate { rule, len: found.far - found.start });
        while first_match && lists.left.pop_if(|candidate| candidate.rule == rule).is_some() {}
    }

    /// The next candidate at the matcher's cursor.
    pub fn next(&mut self, matcher: &mut Matcher, text: &Haystack<'_>) -> Found {
        self.0.as_mut().map_or(Found::Unmatched, |lists| lists.next(matcher, text))
    }
}

impl Lists {
    fn next(&mut self, matcher: &mut Matcher, text: &Haystack<'_>) -> Found {
        if self.listed != Some(matcher.condition()) {
            if matcher.candidates(text, &mut self.left).is_none() {
                self.listed = None;
                return Found::Starved;
            }
            self.listed = Some(matcher.condition());
            // Under `first_match` a rule has one turn, whatever its length.
            let first_match = matcher.tables().first_match;
            let key = |candidate: &Candidate| {
                (candidate.rule, if first_match { 0 } else { candidate.len })
            };
            sort_by_key(&mut self.rejected, &|candidate| (candidate.rule.into(), candidate.len));
            self.left.retain(|candidate| {
                self.rejected.binary_search_by_key(&key(candidate), key).is_err()
            });
        }
        while let Some(&candidate) = self.left.last() {
            let Some(found) = matcher.confirm(text, candidate) else { return Found::Starved };
            self.left.pop();
            if let Some(found) = found {
                return Found::Match(found);
            }
        }
        Found::Unmatched
    }
}

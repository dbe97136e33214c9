//! Fills a [`Batch`] from a run of a `lexer!`.

use super::lexicon::{Actions, Lexicon};
use super::outcome::Outcome;
use super::pump::Item;
use super::runner::{Runner, Supply};
use super::state::State;
use super::tokens::Tokens;
use crate::batch::{self, Batch, Batched};
use crate::error::Error;
use crate::position::Span;
use crate::scan::Match;

impl<C, T, E> Runner<C, T, E> {
    /// Does what `next_plain` does, for up to `most` tokens.
    #[inline(always)]
    pub fn take_plain<L: Lexicon, S: Supply<L, T, E>>(
        &mut self,
        supply: &S,
        batch: &mut Batch<T, Error<E>>,
        most: usize,
    ) -> usize {
        let state = &mut *self.state;
        if !state.engine.reading.matcher.offers(L::PLAIN) {
            return 0;
        }
        let origin = if S::IS_WHOLE { 0 } else { state.map.origin };
        let offer = |state: &State, rules: &mut _, spans: &mut _| {
            state.engine.reading.matcher.offer(L::PLAIN, rules, origin, spans)
        };
        let taken = batch.push_offer(state, most, offer, |state, rule, span| {
            // This changes nothing, but it shows the optimizer that the loop needs no way out.
            let (rule, end) = (rule.min(L::PLAIN.saturating_sub(1)), span.end - origin);
            let found = Match { rule, start: span.start - origin, end, far: end };
            if state.may_start_line::<L>(found) {
                return None;
            }
            match supply.plain(state, found, span.clone()) {
                Outcome::Token(token) => Some(token),
                _ => None,
            }
        });
        let Some((count, span)) = taken else { return 0 };
        state.engine.reading.matcher.consume_many(count);
        self.span = span;
        count
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> Tokens<'s, L, T, E> {
    /// Replaces the contents of `batch` with what `count` calls of `next` would give. Returns the
    /// number of tokens and errors, which is less than `count` only at the end.
    #[inline]
    pub fn fill(&mut self, batch: &mut Batch<T, Error<E>>, count: usize) -> usize {
        batch::fill(self, batch, count)
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> Batched for Tokens<'s, L, T, E> {
    type Token = T;
    type Error = Error<E>;

    #[inline(always)]
    fn next_item(&mut self) -> Option<(Item<T, E>, Span)> {
        Some((self.next()?, self.span()))
    }

    #[inline(always)]
    fn take_plain(&mut self, batch: &mut Batch<T, Error<E>>, most: usize) -> usize {
        self.runner.take_plain::<L, _>(&self.supply, batch, most)
    }
}

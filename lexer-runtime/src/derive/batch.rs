//! Fills a [`Batch`] from the lexer of a token enum.

use super::{Lex, Lexer};
use crate::batch::{self, Batch, Batched};
use crate::position::Span;

impl<'s, T: Lex<'s>> Lexer<'s, T> {
    /// Replaces the contents of `batch` with what `count` calls of `next` would give. Returns the
    /// number of tokens and errors, which is less than `count` only at the end.
    #[inline]
    pub fn fill(&mut self, batch: &mut Batch<T, T::Error>, count: usize) -> usize {
        batch::fill(self, batch, count)
    }
}

impl<'s, T: Lex<'s>> Batched for Lexer<'s, T> {
    type Token = T;
    type Error = T::Error;

    #[inline(always)]
    fn next_item(&mut self) -> Option<(Result<T, T::Error>, Span)> {
        Some((self.next()?, self.span()))
    }

    #[inline(always)]
    fn take_plain(&mut self, batch: &mut Batch<T, T::Error>, most: usize) -> usize {
        let (matcher, source) = (&mut self.scanner.matcher, self.source);
        if !matcher.offers(T::__PLAIN) {
            return 0;
        }
        let taken = batch.push_offer(
            matcher,
            most,
            |matcher, rules, spans| matcher.offer(T::__PLAIN, rules, 0, spans),
            |_, rule, span| Some(T::__plain(rule, source, span.start, span.end)),
        );
        let Some((count, span)) = taken else { return 0 };
        matcher.consume_many(count);
        (self.scanner.start, self.scanner.end) = (span.start, span.end);
        count
    }
}

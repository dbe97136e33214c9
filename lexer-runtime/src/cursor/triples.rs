//! Tokens in the form that lalrpop reads.

use super::Rewind;
use super::source::TokenSource;
use crate::error::Error;

/// An iterator of tokens between their offsets: what [`TokenSource::triples`] returns.
pub struct Triples<S: TokenSource>(pub(super) S);

impl<S: TokenSource> Iterator for Triples<S> {
    type Item = Result<(usize, S::Token, usize), Error<S::Error>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (item, span) = (self.0.__run_mut().pull()?, self.0.__run().last_span());
        Some(
            item.map(|token| (span.start, token, span.end)).map_err(|error| self.0.__report(error)),
        )
    }
}

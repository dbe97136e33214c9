//! Tokens in the form that lalrpop reads.

use super::source::{Lookahead, TokenSource};
use crate::error::Error;

/// An iterator of tokens between their offsets: what [`TokenSource::triples`] returns.
pub struct Triples<S: TokenSource>(pub(super) S::Lookahead);

impl<S: TokenSource> Iterator for Triples<S> {
    type Item = Result<(usize, S::Token, usize), Error<S::Error>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (item, span) = (self.0.pull()?, self.0.latest_span());
        Some(item.map(|token| (span.start, token, span.end)))
    }
}

//! Fills a [`Batch`] from a stream.

use core::borrow::BorrowMut;

use super::buffered::Buffered;
use super::parked::Run;
use super::source::Source;
use super::{Stream, Streams};
use crate::batch::{self, Batch, Batched};
use crate::error::Error;
use crate::position::Span;
use crate::run::{Item, Owning};

impl<L, S, T, E, H> Stream<L, S, T, E, H>
where
    L: Streams<T, E, Mode = Owning>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    /// Replaces the contents of `batch` with what `count` calls of `next` would give. Returns the
    /// number of tokens and errors, which is less than `count` if the input so far holds no more,
    /// or if the reader has failed.
    #[inline]
    pub fn fill(&mut self, batch: &mut Batch<T, Error<E>>, count: usize) -> usize {
        batch::fill(self, batch, count)
    }
}

impl<L, S, T, E, H> Batched for Stream<L, S, T, E, H>
where
    L: Streams<T, E, Mode = Owning>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    type Token = T;
    type Error = Error<E>;

    #[inline(always)]
    fn next_item(&mut self) -> Option<(Item<T, E>, Span)> {
        Some((self.next_kept()?, self.span()))
    }

    #[inline(always)]
    fn take_plain(&mut self, batch: &mut Batch<T, Error<E>>, most: usize) -> usize {
        let Some(Run { runner, sources, .. }) = self.run.as_deref_mut() else { return 0 };
        runner.take_plain::<L, _>(&Buffered { sources, source: &mut self.source }, batch, most)
    }

    #[cfg(feature = "std")]
    fn must_wait(error: &Error<E>) -> bool {
        matches!(error.kind(), crate::error::ErrorKind::Io(..))
    }
}

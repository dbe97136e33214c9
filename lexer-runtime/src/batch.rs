//! Hands out many tokens in one call.

use alloc::vec::Vec;

use crate::position::Span;
use crate::tables::RuleId;

/// How many tokens are taken at once. What follows the first that is not plain is looked at in vain.
const STRIDE: usize = 128;

/// A stretch of a run as arrays: the tokens `T`, their spans, and the errors `E` among them.
///
/// A run's `fill` replaces its contents, and keeps its memory.
#[derive(Clone, Debug)]
pub struct Batch<T, E> {
    pub(crate) tokens: Vec<T>,
    pub(crate) spans: Vec<Span>,
    pub(crate) errors: Vec<BatchError<E>>,
    /// The tokens before this one do not count. Removing them would move all the others.
    pub(crate) first: usize,
}

/// An error in a [`Batch`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BatchError<E> {
    /// How many of the batch's tokens come before it.
    pub index: usize,
    /// What `next` would have given in `Err`.
    pub error: E,
    /// What the run's `span` would then have been.
    pub span: Span,
}

impl<T, E> Batch<T, E> {
    /// An empty batch, which has allocated nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self { tokens: Vec::new(), spans: Vec::new(), errors: Vec::new(), first: 0 }
    }

    /// The tokens, in order.
    #[inline]
    pub fn tokens(&self) -> &[T] {
        &self.tokens[self.first..]
    }

    /// The span of each token.
    #[inline]
    pub fn spans(&self) -> &[Span] {
        &self.spans[self.first..]
    }

    /// The errors, in order.
    #[inline]
    pub fn errors(&self) -> &[BatchError<E>] {
        &self.errors
    }

    /// The number of tokens and errors.
    #[inline]
    pub fn len(&self) -> usize {
        self.tokens.len() - self.first + self.errors.len()
    }

    /// Whether it has neither tokens nor errors.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Takes the tokens and errors out, in the order of the run, each with its span.
    pub fn drain(&mut self) -> impl Iterator<Item = (Result<T, E>, Span)> {
        let first = core::mem::take(&mut self.first);
        let mut tokens = self.tokens.drain(..).zip(self.spans.drain(..)).skip(first);
        let (mut errors, mut index) = (self.errors.drain(..).peekable(), 0);
        core::iter::from_fn(move || {
            if let Some(failure) = errors.next_if(|failure| failure.index == index) {
                return Some((Err(failure.error), failure.span));
            }
            index += 1;
            tokens.next().map(|(token, span)| (Ok(token), span))
        })
    }

    pub(crate) fn clear(&mut self) {
        self.first = 0;
        self.spans.clear();
        self.tokens.clear();
        self.errors.clear();
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: Result<T, E>, span: Span) {
        match item {
            Ok(token) => {
                self.tokens.push(token);
                self.spans.push(span);
            }
            Err(error) => self.errors.push(BatchError { index: self.tokens.len(), error, span }),
        }
    }

    /// Adds tokens for up to `most` of the matches that `offer` copies out, up to the first that has
    /// none. Returns how many that were, and the last one's span.
    #[inline(always)]
    pub(crate) fn push_offer<C>(
        &mut self,
        context: &mut C,
        most: usize,
        offer: impl FnOnce(&C, &mut [RuleId], &mut Vec<Span>) -> usize,
        mut token_of: impl FnMut(&mut C, RuleId, &Span) -> Option<T>,
    ) -> Option<(usize, Span)> {
        let (before, mut rules) = (self.tokens.len(), [0; STRIDE]);
        let len = offer(context, &mut rules[..most.min(STRIDE)], &mut self.spans);
        let matches = rules[..len].iter().zip(&self.spans[before..]);
        #[cfg(feature = "forbid_unsafe")]
        self.tokens.extend(matches.map_while(|(&rule, span)| token_of(context, rule, span)));
        #[cfg(not(feature = "forbid_unsafe"))]
        {
            self.tokens.reserve(len);
            let mut count = 0;
            for (room, (&rule, span)) in self.tokens.spare_capacity_mut().iter_mut().zip(matches) {
                let Some(token) = token_of(context, rule, span) else { break };
                room.write(token);
                count += 1;
            }
            // SAFETY: the loop has written the first `count` spare places.
            unsafe { self.tokens.set_len(before + count) };
        }
        self.spans.truncate(self.tokens.len());
        Some((
            self.tokens.len() - before,
            self.spans[before..].last().map(|span| span.start..span.end)?,
        ))
    }
}

impl<T, E> Default for Batch<T, E> {
    fn default() -> Self {
        Self::new()
    }
}

/// A run whose items can go into a [`Batch`].
pub trait Batched {
    type Token;
    type Error;

    /// The next item and its span.
    fn next_item(&mut self) -> Option<(ItemOf<Self>, Span)>;

    /// Adds up to `most` tokens that are cached and plain, and returns how many.
    fn take_plain(&mut self, batch: &mut BatchOf<Self>, most: usize) -> usize;

    /// Whether asking for more at once after `error` would only repeat it.
    #[inline(always)]
    fn must_wait(_error: &Self::Error) -> bool {
        false
    }
}

pub type ItemOf<R> = Result<<R as Batched>::Token, <R as Batched>::Error>;
pub type BatchOf<R> = Batch<<R as Batched>::Token, <R as Batched>::Error>;

/// Replaces the contents of `batch` with the next `count` items of `run`, or all that there are.
#[inline]
pub(crate) fn fill<R: Batched>(run: &mut R, batch: &mut BatchOf<R>, count: usize) -> usize {
    batch.clear();
    append(run, batch, count)
}

/// Adds up to `count` items to `batch`, and returns how many.
pub(crate) fn append<R: Batched>(run: &mut R, batch: &mut BatchOf<R>, count: usize) -> usize {
    let mut left = count;
    loop {
        left -= run.take_plain(batch, left);
        if left == 0 {
            return count;
        }
        let Some((item, span)) = run.next_item() else { return count - left };
        let must_wait = item.as_ref().is_err_and(R::must_wait);
        batch.push(item, span);
        left -= 1;
        if must_wait {
            return count - left;
        }
    }
}

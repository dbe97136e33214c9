//! Hands out many tokens in one call.

use alloc::vec::Vec;

use crate::driver::Driver;
use crate::position::Span;
use crate::simd::{Isa, vectorized};
use crate::tables::RuleId;

/// How many tokens are taken at once. What follows the first that is no constructor is looked at in vain.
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

    /// Adds up to `most` tokens that are cached and whose rules are constructors, and returns how many.
    fn take_constructed(&mut self, batch: &mut BatchOf<Self>, most: usize) -> usize;

    /// Whether asking for more at once after `error` would only repeat it.
    #[inline(always)]
    fn must_wait(_error: &Self::Error) -> bool {
        false
    }
}

pub type ItemOf<R> = Result<<R as Batched>::Token, <R as Batched>::Error>;
pub type BatchOf<R> = Batch<<R as Batched>::Token, <R as Batched>::Error>;

/// Does [`Batched::take_constructed`] with the tokens that `driver` offers. `construct` runs the rules
/// below `bound`.
#[inline(always)]
pub(crate) fn take_constructed<T, E>(
    driver: &mut Driver,
    batch: &mut Batch<T, E>,
    bound: RuleId,
    most: usize,
    construct: impl Fn(RuleId, Span) -> Option<T>,
) -> usize {
    let (before, origin) = (batch.tokens.len(), driver.unedited_span(0..0).start);
    let rules = if bound > 0 {
        copy_offered(driver, bound, most.min(STRIDE), &mut batch.spans)
    } else {
        &[]
    };
    let tokens = rules.iter().zip(&batch.spans[before..]).map_while(|(&rule, span)| {
        // `min` changes nothing, but it shows the optimizer that the loop needs no way out.
        construct(
            rule.min(bound - 1),
            span.start.wrapping_sub(origin)..span.end.wrapping_sub(origin),
        )
    });
    #[cfg(feature = "forbid_unsafe")]
    batch.tokens.extend(tokens);
    #[cfg(not(feature = "forbid_unsafe"))]
    {
        batch.tokens.reserve(rules.len());
        let rooms = batch.tokens.spare_capacity_mut().iter_mut();
        let count = tokens.zip(rooms).fold(0, |count, (token, room)| {
            room.write(token);
            count + 1
        });
        // SAFETY: the first `count` spare places have just been written.
        unsafe { batch.tokens.set_len(before + count) };
    }
    batch.spans.truncate(batch.tokens.len());
    let Some(last) = batch.spans[before..].last() else { return 0 };
    let count = batch.tokens.len() - before;
    driver.take_offered(count, last.start.wrapping_sub(origin)..last.end.wrapping_sub(origin));
    count
}

/// Adds the spans of up to `most` tokens that `driver` offers to `spans`, up to the first whose rule
/// is not below `bound`, and returns their rules.
#[inline(never)]
fn copy_offered<'a>(
    driver: &'a Driver,
    bound: RuleId,
    most: usize,
    spans: &mut Vec<Span>,
) -> &'a [RuleId] {
    #[inline(always)]
    fn copy(
        _: impl Isa,
        driver: &Driver,
        bound: RuleId,
        most: usize,
        spans: &mut Vec<Span>,
    ) -> usize {
        let ([rules, starts, ends], base, last_end) = driver.offered();
        let most = if driver.is_edited() { 0 } else { most.min(rules.len()) };
        let mut count = match rules[..most].iter().fold(0, |highest, &rule| rule.max(highest)) {
            highest if highest < bound => most,
            _ => rules.iter().take_while(|&&rule| rule < bound).count(),
        };
        if last_end != usize::MAX {
            count = ends[..count].partition_point(|&end| base + usize::from(end) <= last_end);
        }
        let (base, offsets) =
            (driver.unedited_span(base..base).start, starts[..count].iter().zip(&ends[..count]));
        spans.extend(
            offsets.map(|(&start, &end)| {
                base.wrapping_add(start.into())..base.wrapping_add(end.into())
            }),
        );
        count
    }
    let rules = driver.offered().0[0];
    if rules.first().is_none_or(|&first| first >= bound) {
        return &[];
    }
    &rules[..vectorized!(wide copy, |driver: &'a Driver, bound: RuleId, most: usize, spans: &'a mut Vec<Span>| -> usize)]
}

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
        left -= run.take_constructed(batch, left);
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

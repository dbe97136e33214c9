//! A rope as the source of a stream.

use super::buffer::STEP;
use super::source::{Feed, Source};
use crate::error::Fault;
use crate::rope::{self, Rope};

/// A [`Rope`], as the source of a [`Stream`](crate::public::Stream).
pub struct Pieces<'a, R: ?Sized> {
    rope: &'a R,
    /// How many of its bytes have been added.
    fed: usize,
}

impl<'a, R: ?Sized> Pieces<'a, R> {
    pub(crate) fn new(rope: &'a R) -> Self {
        Self { rope, fed: 0 }
    }
}

impl<R: ?Sized> Clone for Pieces<'_, R> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<R: Rope + ?Sized> Source<R::Text> for Pieces<'_, R> {
    /// A rope's pieces are too short for the lanes, so many are joined at a time.
    fn fill(
        &mut self,
        Feed { buffer, driver, keep, .. }: Feed<'_, R::Text>,
    ) -> Result<bool, Fault> {
        buffer.discard(driver, keep);
        let added = rope::copy(self.rope, self.fed..self.fed + STEP, |piece| buffer.append(piece));
        self.fed = added.end;
        buffer.is_closed = added.len() < STEP;
        Ok(true)
    }

    fn is_last(&self) -> bool {
        true
    }
}

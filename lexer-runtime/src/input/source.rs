//! Where a stream's bytes come from: a chunk or a reader.

use super::buffer::{Buffer, STEP};
use crate::driver::Driver;
use crate::error::Fault;
use crate::text::Text;

/// What a source needs to add to a run's text. No other crate can make one.
pub struct Feed<'a, X: Text + ?Sized> {
    pub(super) buffer: &'a mut Buffer<X>,
    pub(super) driver: &'a mut Driver,
    /// The text before this offset is no longer needed.
    pub(super) keep: usize,
    /// Whether a chunk may be lexed where it lies.
    pub(super) may_lend: bool,
}

/// The source of a [`Stream`](crate::public::Stream).
pub trait Source<X: Text + ?Sized> {
    /// Adds text or closes the input, and says whether it did.
    fn fill(&mut self, feed: Feed<'_, X>) -> Result<bool, Fault>;

    /// The text at hand, while that is the source's own and not the buffer.
    #[inline(always)]
    fn lent(&self) -> Option<&X> {
        None
    }

    /// Stops lending.
    fn recall(&mut self) {}

    /// The bytes that it holds and has not added.
    fn rest(&self) -> &[u8] {
        &[]
    }

    /// Whether the input ends with this source, and is all in memory.
    fn is_last(&self) -> bool {
        false
    }
}

/// A piece of input in memory, as the source of a [`Stream`](crate::public::Stream).
pub struct Chunk<'a, X: ?Sized> {
    bytes: &'a [u8],
    /// How many of them have been added.
    fed: usize,
    lent: Option<&'a X>,
    is_last: bool,
}

impl<X: ?Sized> Clone for Chunk<'_, X> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'a, X: Text + ?Sized> Chunk<'a, X> {
    /// Below this, copying a chunk is quicker than taking it in two parts.
    const LARGE: usize = 8 << 10;
    /// The first step toward the end of a token from the chunk before.
    const FIRST_STEP: usize = 128;

    #[doc(hidden)]
    #[inline]
    pub fn new(bytes: &'a [u8], is_last: bool) -> Self {
        Self { bytes, fed: 0, lent: None, is_last }
    }

    /// Makes a part of the chunk the text at hand, if the unfinished token lies within the chunk.
    fn lend(&mut self, feed: &mut Feed<'_, X>) -> bool {
        let text = self.lent.unwrap_or(feed.buffer.text()).raw();
        let kept = text.len() - feed.keep;
        if kept > self.fed
            || feed.buffer.has_partial()
            || feed.driver.map().is_some_and(|map| map.edits_from(feed.keep).next().is_some())
        {
            return false;
        }
        let end = self.bytes.len().min(self.fed + kept.max(4 * STEP));
        let (valid, _) = X::validate(&self.bytes[self.fed - kept..end]);
        if valid.raw().len() <= kept {
            return false;
        }
        feed.driver.shift(text, X::IS_TEXT, feed.keep);
        (self.fed, self.lent) = (self.fed + valid.raw().len() - kept, Some(valid));
        true
    }
}

impl<X: Text + ?Sized> Source<X> for Chunk<'_, X> {
    fn fill(&mut self, mut feed: Feed<'_, X>) -> Result<bool, Fault> {
        let left = self.rest().len();
        let may_lend = feed.may_lend && (self.is_last || self.bytes.len() >= Self::LARGE);
        if !(left > 0 && may_lend && self.lend(&mut feed)) {
            let Feed { buffer, driver, keep, .. } = &mut feed;
            if let Some(text) = self.lent.take() {
                driver.shift(text.raw(), X::IS_TEXT, *keep);
                buffer.replace(text.part(*keep..text.raw().len()));
            } else if left > 0 {
                buffer.discard(driver, *keep);
            }
            // Short steps find the end of a token from the chunk before, and then lending starts.
            let len =
                left.min(if may_lend { self.fed.clamp(Self::FIRST_STEP, STEP) } else { STEP });
            buffer.add_bytes(driver, &self.rest()[..len]);
            self.fed += len;
        }
        if self.is_last && self.rest().is_empty() {
            feed.buffer.flush_partial(feed.driver);
            feed.buffer.is_closed = true;
        }
        Ok(left > 0 || self.is_last)
    }

    #[inline(always)]
    fn lent(&self) -> Option<&X> {
        self.lent
    }

    fn recall(&mut self) {
        self.lent = None;
    }

    fn rest(&self) -> &[u8] {
        &self.bytes[self.fed..]
    }

    fn is_last(&self) -> bool {
        self.is_last
    }
}

/// A [`Read`](std::io::Read), as the source of a [`Stream`](crate::public::Stream).
#[cfg(feature = "std")]
#[derive(Clone)]
pub struct Reader<R> {
    reader: R,
    bytes: alloc::vec::Vec<u8>,
    /// Whether the input ends where the reader does.
    is_last: bool,
    /// The error that ended the run, for when a parser has it lexed again up to there.
    failure: Option<Fault>,
}

#[cfg(feature = "std")]
impl<R> Reader<R> {
    #[doc(hidden)]
    pub fn new(reader: R, is_last: bool) -> Self {
        Self { reader, bytes: alloc::vec![0; STEP / 16], is_last, failure: None }
    }
}

#[cfg(feature = "std")]
impl<X: Text + ?Sized, R: std::io::Read> Source<X> for Reader<R> {
    fn fill(&mut self, Feed { buffer, driver, keep, .. }: Feed<'_, X>) -> Result<bool, Fault> {
        use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        if let Some(fault) = &self.failure {
            driver.abort();
            return Err(fault.clone());
        }
        buffer.discard(driver, keep);
        match self.reader.read(&mut self.bytes) {
            Ok(0) if !self.is_last => return Ok(false),
            Ok(0) => {
                buffer.flush_partial(driver);
                buffer.is_closed = true;
            }
            Ok(len) => {
                buffer.add_bytes(driver, &self.bytes[..len]);
                if len == self.bytes.len() {
                    self.bytes.resize(STEP, 0);
                }
            }
            Err(error) if error.kind() == Interrupted => {}
            // A decoding reader reports bad input this way, and goes on after it.
            Err(error) => match error.get_ref().and_then(|inner| inner.downcast_ref()) {
                Some(&flaw) => {
                    buffer.flush_partial(driver);
                    buffer.add_flaw(driver, flaw, X::REPLACEMENT.raw().len());
                }
                None => {
                    // To read on would loop on a reader that always fails, and would make a token
                    // of the cut-off text from one that then reports its end.
                    let fault = Fault::Io(error.kind(), alloc::string::ToString::to_string(&error));
                    if !matches!(error.kind(), WouldBlock | TimedOut) {
                        driver.abort();
                        self.failure = Some(fault.clone());
                    }
                    return Err(fault);
                }
            },
        }
        Ok(true)
    }
}

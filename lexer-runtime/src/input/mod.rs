//! The text of a run: its own input, in memory or in pieces, and what actions push or include.
//!
//! The text at hand changes only in here, and a run has it changed only while it holds no item.

mod buffer;
mod pieces;
mod shared_text;
mod source;

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::mem::swap;

use buffer::{Buffer, STEP};
pub use pieces::Pieces;
#[cfg(feature = "std")]
pub use source::Reader;
pub use source::{Chunk, Feed, Source};

use crate::driver::{Driver, Snapshot};
use crate::error::{Fault, Limit};
use crate::grammar::Grammar;
use crate::shared::Shared;
use crate::text::Text;

/// Text that an action has asked to be lexed next.
pub enum Insertion<'s, X: Text + ?Sized> {
    /// `push_text`, with the bookmark of the cursor at that time.
    Push(usize, X::Owned),
    Include(Shared<str>, Cow<'s, X>),
}

/// A change to the text, as far as it takes to undo it.
pub(crate) enum Undo<'s, X: Text + ?Sized> {
    /// So many bytes were pushed at this bookmark.
    Pushed(usize, usize),
    Entered,
    /// This source ended, and the one that had included it was in this state, at this bookmark.
    Left(Box<(Frame<'s, X>, Snapshot, usize)>),
}

/// What a run needs of the text that it has passed, while its text changes.
pub(crate) struct Retention<'a, 's, X: Text + ?Sized> {
    /// How many bytes before the token an action may ask about.
    pub look_back: usize,
    /// While a parser may go back: the bookmark in the run's own input from which text must stay, and
    /// the log of changes.
    pub undo: Option<(usize, &'a mut Vec<Undo<'s, X>>)>,
}

impl<'s, X: Text + ?Sized> Retention<'_, 's, X> {
    fn log(&mut self, undo: impl FnOnce() -> Undo<'s, X>) {
        if let Some((_, log)) = &mut self.undo {
            log.push(undo());
        }
    }

    /// The offset from which `text` may yet be lexed.
    fn needed_from(&self, driver: &Driver) -> usize {
        match self.undo {
            Some(_) if driver.depth() > 0 => 0,
            Some((bookmark, _)) => driver.offset_of(bookmark).min(driver.needed_from()),
            None => driver.needed_from(),
        }
    }

    /// The offset before which `text` can go. Assertions see the character before a token.
    fn keep(&self, driver: &Driver, text: &X) -> usize {
        let floor = driver.map().and_then(|map| map.floor).map_or(0, |floor| floor.0);
        let needed = self.needed_from(driver).saturating_sub(self.look_back);
        (floor..needed).rfind(|&at| text.can_cut_at(at)).unwrap_or(floor)
    }
}

pub(crate) struct Input<'s, X: Text + ?Sized> {
    /// The text at hand, while it `is_borrowed`.
    borrowed: &'s X,
    is_borrowed: bool,
    /// Only once the text at hand has been anything but a whole input in memory.
    held: Option<Box<Held<'s, X>>>,
}

struct Held<'s, X: Text + ?Sized> {
    buffer: Buffer<X>,
    /// What a source in memory has left to copy into the buffer.
    rest: &'s X,
    /// The sources that wait for the current one to end, outermost first.
    outer: Vec<Frame<'s, X>>,
    /// The run's own input, if that is in memory.
    whole: &'s X,
}

/// A source that is not the current one.
pub(crate) struct Frame<'s, X: Text + ?Sized> {
    driver: Driver,
    borrowed: Option<&'s X>,
    buffer: Buffer<X>,
    rest: &'s X,
}

impl<'s, X: Text + ?Sized> Input<'s, X> {
    #[inline(always)]
    pub fn whole(text: &'s X) -> Self {
        Self { borrowed: text, is_borrowed: true, held: None }
    }

    /// An input that a [`Source`] is to give.
    pub fn empty() -> Self {
        Self { borrowed: X::EMPTY, is_borrowed: false, held: None }
    }

    /// The text at hand, in a run that never copies any.
    #[inline(always)]
    pub fn in_place(&self) -> &'s X {
        self.borrowed
    }

    /// The text at hand, unless the run holds that itself.
    #[inline(always)]
    pub fn borrowed(&self) -> Option<&'s X> {
        self.is_borrowed.then_some(self.borrowed)
    }

    /// The run's own input, if that is in memory.
    pub fn own(&self) -> &'s X {
        self.held.as_ref().map_or(self.borrowed, |held| held.whole)
    }

    /// Whether the text at hand is all of the run's own input.
    #[inline(always)]
    pub fn is_whole(&self) -> bool {
        self.is_borrowed && self.held.as_ref().is_none_or(|held| held.outer.is_empty())
    }

    /// The text at hand, unless a source lends that.
    #[inline(always)]
    pub fn text(&self) -> &X {
        match &self.held {
            Some(held) if !self.is_borrowed => held.buffer.text(),
            _ => self.borrowed,
        }
    }

    /// Whether the current source ends with the text at hand.
    #[inline(always)]
    pub fn is_complete(&self) -> bool {
        self.is_borrowed
            || self
                .held
                .as_ref()
                .is_some_and(|held| held.buffer.is_closed && held.rest.raw().is_empty())
    }

    /// How many bytes in memory are to follow the text at hand, unless that is an included source's.
    #[inline(always)]
    pub fn own_rest(&self) -> Option<usize> {
        self.held
            .as_ref()
            .map_or(Some(0), |held| held.outer.is_empty().then(|| held.rest.raw().len()))
    }

    fn held(&mut self) -> &mut Held<'s, X> {
        let whole = self.borrowed;
        self.held.get_or_insert_with(|| {
            Box::new(Held { buffer: Buffer::new(None), rest: X::EMPTY, outer: Vec::new(), whole })
        })
    }

    /// The bookmark from which the run's own input may yet be lexed.
    #[inline]
    pub fn needed_from(&self, driver: &Driver) -> usize {
        let own = self
            .held
            .as_ref()
            .and_then(|held| held.outer.first())
            .map_or(driver, |own| &own.driver);
        own.bookmark(own.needed_from())
    }

    /// Gets more text, and says whether there was any. If it `may_lend`, the text can stay in `source`.
    pub fn refill(
        &mut self,
        (driver, grammar): (&mut Driver, &Grammar),
        source: &mut impl Source<X>,
        retention: &Retention<'_, 's, X>,
        may_lend: bool,
    ) -> Result<bool, Fault> {
        let Held { buffer, rest, .. } = self.held();
        let (text, limit) = (source.lent().unwrap_or(buffer.text()), grammar.limits.max_token_len);
        let (start, keep) = (retention.needed_from(driver), retention.keep(driver, text));
        // The record of a malformed byte is far larger than the byte, so those have a bound too.
        let records = driver.map().map_or(0, |map| map.size_from(start));
        if (text.raw().len() - start > limit || records > limit.max(16 << 20)) && !source.is_last()
        {
            return Err(Fault::Limit(Limit::MaxTokenLen, limit));
        }
        if !rest.raw().is_empty() {
            buffer.discard(driver, keep);
            let (step, later) = split(*rest, STEP);
            buffer.append(step);
            *rest = later;
        } else if !buffer.backlog.is_empty() {
            buffer.discard(driver, keep);
            buffer.add_backlog(driver);
        } else {
            return source.fill(Feed { buffer, driver, keep, may_lend });
        }
        Ok(true)
    }

    /// Copies the text that `source` lends into the buffer.
    fn recall(&mut self, source: &mut impl Source<X>) {
        if let Some(text) = source.lent() {
            self.held().buffer.replace(text);
            source.recall();
        }
    }

    /// Copies all that the run may still need of `source`, which is about to go.
    pub fn take_over(&mut self, source: &mut impl Source<X>, is_over: bool) {
        self.recall(source);
        if !is_over {
            let Held { buffer, outer, .. } = self.held();
            outer.first_mut().map_or(buffer, |own| &mut own.buffer).backlog.extend(source.rest());
        }
    }

    /// Does what one action has asked for.
    pub fn insert(
        &mut self,
        (driver, grammar): (&mut Driver, &Grammar),
        source: &mut impl Source<X>,
        retention: &mut Retention<'_, 's, X>,
        insertions: &mut Vec<Insertion<'s, X>>,
    ) -> Result<(), Fault> {
        self.recall(source);
        let mut pushed = 0;
        for insertion in &*insertions {
            if let Insertion::Push(at, text) = insertion {
                pushed += text.borrow().raw().len();
                self.push(driver, retention, *at, text.borrow());
            }
        }
        let counted = driver.count_insertion(grammar, pushed);
        // The sources that one action includes follow each other, so each is as deep as the first.
        let depth = driver.depth();
        for insertion in insertions.drain(..).rev() {
            if let Insertion::Include(name, text) = insertion {
                let driver_of_text = driver.included(grammar, name, depth + 1)?;
                let (borrowed, owned) = match text {
                    Cow::Borrowed(text) => (Some(text), None),
                    Cow::Owned(text) => (None, Some(text)),
                };
                let buffer = Buffer::new(owned);
                self.enter(
                    driver,
                    Frame { driver: driver_of_text, borrowed, buffer, rest: X::EMPTY },
                );
                retention.log(|| Undo::Entered);
            }
        }
        counted
    }

    fn push(
        &mut self,
        driver: &mut Driver,
        retention: &mut Retention<'_, 's, X>,
        bookmark: usize,
        text: &X,
    ) {
        if let Some(all) = self.borrowed() {
            // Copying the input in steps keeps the buffer small, for clones too.
            let (keep, at) = (retention.keep(driver, all), driver.offset_of(bookmark));
            let (step, rest) = split(all, at + STEP);
            driver.cut_back(all.raw(), X::IS_TEXT, at);
            driver.shift(all.raw(), X::IS_TEXT, keep);
            let held = self.held();
            held.buffer.replace(step.part(keep..step.raw().len()));
            (held.buffer.is_closed, held.rest, self.is_borrowed) = (true, rest, false);
        }
        let buffer = &mut self.held().buffer;
        let keep = retention.keep(driver, buffer.text());
        let at = buffer.push(driver, keep, driver.offset_of(bookmark), text);
        retention.log(|| Undo::Pushed(driver.bookmark(at), text.raw().len()));
    }

    /// Makes the source of `frame` the current one, and `frame` that of the one that was.
    fn swap(&mut self, driver: &mut Driver, frame: &mut Frame<'s, X>) {
        driver.swap_source(&mut frame.driver);
        let (borrowed, held) = (self.borrowed(), self.held());
        swap(&mut held.buffer, &mut frame.buffer);
        swap(&mut held.rest, &mut frame.rest);
        (self.borrowed, self.is_borrowed) =
            (frame.borrowed.unwrap_or(X::EMPTY), frame.borrowed.is_some());
        frame.borrowed = borrowed;
    }

    fn enter(&mut self, driver: &mut Driver, mut frame: Frame<'s, X>) {
        self.swap(driver, &mut frame);
        self.held().outer.push(frame);
    }

    /// Goes back from an included source that has ended.
    pub fn leave(&mut self, driver: &mut Driver, retention: &mut Retention<'_, 's, X>) {
        let Some(mut frame) = self.held().outer.pop() else { return };
        self.swap(driver, &mut frame);
        retention.log(|| {
            let cursor = driver.bookmark(driver.token().end);
            Undo::Left(Box::new((frame, driver.snapshot(cursor, Some(self.text().raw())), cursor)))
        });
    }

    pub fn undo(&mut self, driver: &mut Driver, source: &mut impl Source<X>, undo: Undo<'s, X>) {
        self.recall(source);
        match undo {
            Undo::Pushed(bookmark, len) => {
                let at = driver.offset_of(bookmark);
                driver.set_token(at..at);
                self.held().buffer.splice(driver, at..at + len, X::EMPTY);
            }
            Undo::Entered => self.leave(driver, &mut Retention { look_back: 0, undo: None }),
            Undo::Left(left) => {
                let (frame, snapshot, cursor) = *left;
                driver.restore(Some(snapshot), cursor);
                self.enter(driver, frame);
            }
        }
    }

    /// For each source from the current one out: its driver, its text at hand, and the bytes to follow.
    pub fn sources<'a>(
        &'a self,
        driver: &'a Driver,
    ) -> impl Iterator<Item = (&'a Driver, &'a [u8], [&'a [u8]; 4])> {
        let later = |buffer: &'a Buffer<X>, rest: &'a X| {
            let (front, back) = buffer.backlog.as_slices();
            [rest.raw(), &buffer.partial, front, back]
        };
        let held = self.held.as_deref();
        let own = (
            driver,
            self.text().raw(),
            held.map(|held| later(&held.buffer, held.rest)).unwrap_or_default(),
        );
        let outer = held.into_iter().flat_map(|held| held.outer.iter().rev()).map(move |frame| {
            let text = frame.borrowed.unwrap_or(frame.buffer.text());
            (&frame.driver, text.raw(), later(&frame.buffer, frame.rest))
        });
        [own].into_iter().chain(outer)
    }
}

/// `text` in two parts, of which the first has about `len` bytes.
fn split<X: Text + ?Sized>(text: &X, len: usize) -> (&X, &X) {
    let end = text.raw().len();
    let cut = (len..end).find(|&at| text.can_cut_at(at)).unwrap_or(end);
    (text.part(0..cut), text.part(cut..end))
}

impl<X: Text + ?Sized> Clone for Input<'_, X> {
    #[inline]
    fn clone(&self) -> Self {
        let held = self.held.as_deref().map(|held| {
            Box::new(Held { buffer: held.buffer.clone(), outer: held.outer.clone(), ..*held })
        });
        Self { held, ..*self }
    }
}

impl<X: Text + ?Sized> Clone for Frame<'_, X> {
    fn clone(&self) -> Self {
        Self { driver: self.driver.clone(), buffer: self.buffer.clone(), ..*self }
    }
}

impl<X: Text + ?Sized> Clone for Insertion<'_, X> {
    fn clone(&self) -> Self {
        match self {
            Self::Push(at, text) => Self::Push(*at, text.clone()),
            Self::Include(name, text) => Self::Include(name.clone(), text.clone()),
        }
    }
}

impl<X: Text + ?Sized> Clone for Undo<'_, X> {
    fn clone(&self) -> Self {
        match self {
            Self::Pushed(bookmark, len) => Self::Pushed(*bookmark, *len),
            Self::Entered => Self::Entered,
            Self::Left(left) => Self::Left(left.clone()),
        }
    }
}

//! The host of a document's runs. It shows the scanner only the start of its text, and more on demand.
//!
//! A run never decides on text that it has not seen. So all items so far depend only on the text that
//! has been shown, and the scanner need not track how far it reads. Actions see all of the text, and
//! what they read of it counts as shown.

use core::cell::Cell;
use core::ops::Range;

use super::{Actions, Host, Item, Run, State, Texts};
use crate::driver::{Carried, Driver, Slot};
use crate::error::Fault;
use crate::input::{Feed, Input, Source};
use crate::position::Place;
use crate::reads::Reads;
use crate::tables::RuleId;
use crate::text::{Operations, Text};

/// A stretch of a document's text, in one piece.
pub struct Excerpt<'t, X: ?Sized> {
    text: &'t X,
    /// The document's offset of its start.
    origin: usize,
    /// Whether the document ends with it.
    is_last: bool,
    /// How many bytes at its end are not shown. Text that actions push does not change this.
    hidden: Cell<usize>,
    pub(crate) reads: Reads,
}

impl<'t, X: Text + ?Sized> Excerpt<'t, X> {
    /// An excerpt of which nothing is shown yet.
    pub(crate) fn new(text: &'t X, origin: usize, is_last: bool) -> Self {
        Self { text, origin, is_last, hidden: Cell::new(text.raw().len()), reads: Reads::new() }
    }

    /// The document's offset up to which the text has been shown.
    pub(crate) fn shown(&self) -> usize {
        self.origin + self.text.raw().len() - self.hidden.get()
    }

    pub(crate) fn is_all_shown(&self) -> bool {
        self.hidden.get() == 0
    }

    /// Shows the text up to the document's offset `end`, or as much as there is.
    pub(crate) fn show(&self, end: usize) {
        let len = self.text.raw().len();
        let cut = (end.saturating_sub(self.origin)..len).find(|&at| self.text.can_cut_at(at));
        self.hidden.set(self.hidden.get().min(len - cut.unwrap_or(len)));
    }
}

impl<X: Text + ?Sized> Source<X> for Excerpt<'_, X> {
    fn fill(&mut self, _: Feed<'_, X>) -> Result<bool, Fault> {
        Ok(false)
    }

    fn is_last(&self) -> bool {
        true
    }
}

#[expect(private_interfaces, reason = "only this crate calls it")]
impl<'t, L: Actions<'t, T, E>, T, E> Host<'t, L, T, E> for Excerpt<'t, L::Text> {
    type Source = Self;

    const IS_IN_MEMORY: bool = true;
    const IS_IN_PLACE: bool = false;
    const MAY_LEND: bool = false;

    fn source(&mut self) -> &mut Self {
        self
    }

    #[inline]
    fn text<'a>(&'a self, input: &'a Input<'t, L::Text>) -> &'a L::Text {
        let cut = input.own_rest().map_or(0, |rest| self.hidden.get().saturating_sub(rest));
        input.text().part(0..input.text().raw().len() - cut)
    }

    #[inline]
    fn withholds(&self, input: &Input<'t, L::Text>) -> bool {
        input.own_rest().is_some_and(|rest| self.hidden.get() > rest || rest == 0 && !self.is_last)
    }

    #[inline(always)]
    fn construct(
        &self,
        lexer: &L,
        rule: RuleId,
        input: &Input<'t, L::Text>,
        token: Range<usize>,
    ) -> Option<T> {
        lexer.construct(rule, input.in_place(), token.start, token.end)
    }

    #[inline]
    fn act(
        &self,
        lexer: &mut L,
        rule: RuleId,
        state: &mut State<'t, L::Text, L::Condition, T, E>,
        slot: &mut Slot<Item<T, E>>,
    ) {
        let (input, reads) = (&state.input, Some(&self.reads));
        let is_complete = input.is_complete() && (self.is_last || input.own_rest().is_none());
        let known = [is_complete, input.is_whole() && self.is_last && self.origin == 0];
        match L::Texts::ARE_SPLICED {
            true => lexer.act_spliced(
                rule,
                state.scene(lexer.grammar(), None).tracked(known, reads),
                slot,
            ),
            false => state.act_in_place(lexer, rule, known, reads, slot),
        }
        let read = self.reads.end.take().max(state.driver.token().end);
        if let Some(rest) = state.input.own_rest() {
            let unread = (state.input.text().raw().len() + rest).saturating_sub(read);
            if unread < self.hidden.get() {
                self.show(self.origin + self.text.raw().len() - unread);
            }
        }
    }
}

/// A run on an [`Excerpt`].
pub(crate) type ExcerptRun<'t, L, T, E> =
    Run<'t, L, Excerpt<'t, <L as super::Rules>::Text>, T, E, L>;

impl<'t, L: Actions<'t, T, E>, T, E> ExcerptRun<'t, L, T, E> {
    /// Goes on with `carried` and `lexer` at the document's `offset`, which is at `place`.
    pub(crate) fn on_excerpt(
        excerpt: Excerpt<'t, L::Text>,
        carried: &Carried,
        lexer: L,
        offset: usize,
        place: Place,
    ) -> Self {
        let Excerpt { text, origin, .. } = &excerpt;
        let (bytes, at) = ((text.raw(), *origin), offset - origin);
        let driver = Driver::resumed(lexer.grammar(), carried, bytes, at, Some(place));
        excerpt.show(origin + driver.token().end);
        Self::new(State::resumed::<L>(driver, text), excerpt, lexer)
    }

    /// Where in the document the last item lies. One of an included source lies where that was included.
    #[inline]
    pub(crate) fn own_span(&self) -> Range<usize> {
        match self.state.input.own_rest() {
            Some(_) => self.span(),
            None => self.own_cursor()..self.own_cursor(),
        }
    }

    /// The document's offset of the cursor, or of the place where the current source was included.
    pub(crate) fn own_cursor(&self) -> usize {
        let State { driver, input, .. } = &self.state;
        let outermost = input.sources(driver).skip(1).last().map(|own| (own.0, own.0.token().end));
        let (driver, at) = outermost.unwrap_or((driver, self.cursor()));
        driver.span(at..at).end
    }

    /// Whether no further item starts at or before the document's `offset`, unless an action looks back.
    pub(crate) fn has_passed(&self, offset: usize) -> bool {
        self.is_idle() && self.state.driver.is_clear_of(self.cursor()) && self.own_cursor() > offset
    }
}

//! What a parser does with a stream: it changes the condition, and looks ahead.

use core::borrow::{Borrow, BorrowMut};

use super::buffered::Buffered;
use super::lend::Streams;
use super::parked::Run;
use super::source::Source;
use super::{HAS_RUN, Stream};
use crate::cursor::{Item, Lookahead, Report, TokenSource, steering};
use crate::error::Error;
use crate::position::{Site, Span};
use crate::run::{Owning, Steer};
use crate::text::{Operations, Text};

impl<L, S, T, E, H> Stream<L, S, T, E, H>
where
    L: Streams<T, E>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    steering!(L::Condition, E);

    /// The top of the condition stack, after the last item that was taken.
    pub fn condition(&self) -> L::Condition {
        self.run.as_ref().expect(HAS_RUN).runner.condition()
    }

    fn change(&mut self, steer: Steer<L::Condition>) -> Result<(), Error<E>> {
        self.change_at(steer, None)
    }

    fn change_at(
        &mut self,
        steer: Steer<L::Condition>,
        site: Option<Site>,
    ) -> Result<(), Error<E>> {
        let Run { runner, sources, .. } = &mut **self.run.as_mut().expect(HAS_RUN);
        runner.steer::<L, _>(&mut Buffered { sources, source: &mut self.source }, steer, site)
    }
}

/// A copy of an item's text, and its site, since the buffer moves on.
pub struct Copied<X: Text + ?Sized> {
    text: X::Owned,
    site: Site,
}

impl<X: Text + ?Sized> Default for Copied<X> {
    fn default() -> Self {
        Self { text: Default::default(), site: Site::START }
    }
}

impl<X: Text + ?Sized> Clone for Copied<X> {
    fn clone(&self) -> Self {
        Self { text: self.text.clone(), site: self.site.clone() }
    }
}

/// Only for a stream that owns its lexer: a cursor would take a chunk's end for the input's.
impl<L: Streams<T, E, Mode = Owning>, S: Source<L::Text>, T, E> TokenSource for Stream<L, S, T, E> {
    type Token = T;
    type Error = <L::Errors as Report<E>>::Error;
    type Text = L::Text;
    type Condition = L::Condition;
    type State = L;
    type Lookahead = Self;
}

impl<L: Streams<T, E, Mode = Owning>, S: Source<L::Text>, T, E> Lookahead<Self>
    for Stream<L, S, T, E>
{
    type Note = Copied<L::Text>;

    fn new(run: Self) -> Self {
        run
    }

    #[inline(always)]
    fn pull(&mut self) -> Option<Item<Self>> {
        Some(self.next_kept()?.map_err(|error| L::Errors::report(error, self.slice().raw())))
    }

    #[inline(always)]
    fn latest_span(&self) -> Span {
        self.span()
    }

    #[inline(always)]
    fn before_look(&mut self) {
        self.run.as_mut().expect(HAS_RUN).runner.before_look::<L>();
    }

    #[inline(always)]
    fn after_look(&mut self) {
        self.run.as_mut().expect(HAS_RUN).runner.after_look();
    }

    #[inline(always)]
    fn describe(&mut self, note: &mut Self::Note) {
        <L::Text as Operations>::retain(&mut note.text, 0..0);
        self.slice().append_to(&mut note.text);
        let Run { runner, sources, .. } = &mut **self.run.as_mut().expect(HAS_RUN);
        note.site = runner.site(sources.text(&self.source).raw());
    }

    #[inline(always)]
    fn text<'a>(&'a self, note: &'a Self::Note) -> &'a L::Text {
        note.text.borrow()
    }

    #[inline(always)]
    fn span_of(note: &Self::Note) -> Span {
        note.site.span.clone()
    }

    fn locate(&mut self, note: &Self::Note) -> Site {
        note.site.clone()
    }

    #[inline(always)]
    fn commit(&mut self) {
        self.run.as_mut().expect(HAS_RUN).runner.commit();
    }

    fn steer(
        &mut self,
        steer: Steer<L::Condition>,
        last: &Self::Note,
    ) -> Result<(), Error<<Self as TokenSource>::Error>> {
        self.change_at(steer, steer.needs_site().then(|| last.site.clone()))
            .map_err(|error| L::Errors::report(error, &[]))
    }

    fn looked_at(&self) -> usize {
        self.run.as_ref().expect(HAS_RUN).runner.looked_at()
    }

    fn settled_condition(&self) -> L::Condition {
        self.condition()
    }

    fn state(&self) -> &L {
        &self.holder
    }

    fn state_mut(&mut self) -> &mut L {
        &mut self.holder
    }
}

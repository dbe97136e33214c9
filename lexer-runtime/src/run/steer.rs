//! What a parser does with a run in memory: it changes the condition, and looks ahead.

use super::conditions::Steer;
use super::lexicon::Actions;
use super::pump::Item;
use super::tokens::Tokens;
use crate::cursor::{Lookahead, TokenSource, steering};
use crate::error::Error;
use crate::position::{Site, Span};
use crate::text::{Operations, Text};

impl<'s, L: Actions<'s, T, E>, T, E> Tokens<'s, L, T, E> {
    steering!(L::Condition, E);

    /// The top of the condition stack, after the last item that was taken.
    pub fn condition(&self) -> L::Condition {
        self.runner.condition()
    }

    fn change(&mut self, steer: Steer<L::Condition>) -> Result<(), Error<E>> {
        self.runner.steer::<L, _>(&mut self.supply, steer, None)
    }
}

/// An item's text and span. Only an item of an included source has its site worked out at once,
/// since that source may have gone by the time of an error.
pub struct Borrowed<'s, X: ?Sized> {
    text: &'s X,
    span: Span,
    site: Option<Site>,
}

impl<X: Text + ?Sized> Default for Borrowed<'_, X> {
    fn default() -> Self {
        Self { text: X::EMPTY, span: 0..0, site: None }
    }
}

impl<X: ?Sized> Clone for Borrowed<'_, X> {
    fn clone(&self) -> Self {
        Self { text: self.text, span: self.span.clone(), site: self.site.clone() }
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> TokenSource for Tokens<'s, L, T, E> {
    type Token = T;
    type Error = E;
    type Text = L::Text;
    type Condition = L::Condition;
    type State = L;
    type Lookahead = Self;
}

impl<'s, L: Actions<'s, T, E>, T, E> Lookahead<Self> for Tokens<'s, L, T, E> {
    type Note = Borrowed<'s, L::Text>;

    fn new(run: Self) -> Self {
        run
    }

    #[inline(always)]
    fn pull(&mut self) -> Option<Item<T, E>> {
        self.next()
    }

    #[inline(always)]
    fn latest_span(&self) -> Span {
        self.span()
    }

    #[inline(always)]
    fn before_look(&mut self) {
        self.runner.before_look::<L>();
    }

    #[inline(always)]
    fn after_look(&mut self) {
        self.runner.after_look();
    }

    #[inline(always)]
    fn describe(&mut self, note: &mut Self::Note) {
        (note.text, note.span) = (self.slice(), self.span());
        let is_included = self.runner.source_name().is_some();
        note.site = is_included.then(|| self.runner.site(self.supply.text.raw()));
    }

    #[inline(always)]
    fn text<'a>(&'a self, note: &'a Self::Note) -> &'a L::Text {
        note.text
    }

    #[inline(always)]
    fn span_of(note: &Self::Note) -> Span {
        note.span.clone()
    }

    fn locate(&mut self, note: &Self::Note) -> Site {
        match (&note.site, self.supply.nested.as_mut().and_then(|nested| nested.outer.first_mut()))
        {
            (Some(site), _) => site.clone(),
            (None, Some((frame, text))) => frame.site(text.raw(), note.span.clone()),
            (None, None) => self.runner.state.site(self.supply.text.raw(), note.span.clone()),
        }
    }

    #[inline(always)]
    fn commit(&mut self) {
        self.runner.commit();
    }

    fn steer(&mut self, steer: Steer<L::Condition>, last: &Self::Note) -> Result<(), Error<E>> {
        let site = steer.needs_site().then(|| self.locate(last));
        self.runner.steer::<L, _>(&mut self.supply, steer, site)
    }

    fn looked_at(&self) -> usize {
        self.runner.looked_at()
    }

    fn settled_condition(&self) -> L::Condition {
        self.condition()
    }

    fn state(&self) -> &L {
        &self.lexer
    }

    fn state_mut(&mut self) -> &mut L {
        &mut self.lexer
    }
}

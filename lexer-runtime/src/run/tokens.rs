//! A run over input that is all in memory, and that it never copies.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::ops::Range;

use super::conditions::Listing;
use super::lexicon::{Actions, Lexicon, NoToken};
use super::outcome::Outcome;
use super::pump::{Item, Pumped, Queued, plain, pump};
use super::rewind::Undo;
use super::runner::{Runner, Supply};
use super::state::{Frame, State};
use crate::error::{Error, Fault};
use crate::position::Span;
use crate::scan::Match;
use crate::text::{Operations, Text};

/// The tokens of an input in memory: what a lexer's `tokens` returns.
///
/// `L` is the lexer, `T` its `type Token` and `E` its `type Error`.
pub struct Tokens<'s, L: Lexicon, T, E = alloc::string::String> {
    pub(super) runner: Runner<L::Condition, T, E>,
    pub(super) supply: Whole<'s, L::Text>,
    pub(super) lexer: L,
}

impl<'s, L: Actions<'s, T, E>, T, E> Tokens<'s, L, T, E> {
    #[doc(hidden)]
    #[inline(always)]
    pub fn new(mut lexer: L, input: &'s L::Text) -> Self {
        Self { runner: Runner::new(&mut lexer), supply: Whole::new(input), lexer }
    }

    /// The byte offsets of the last token or error.
    #[inline(always)]
    pub fn span(&self) -> Span {
        self.runner.span.start..self.runner.span.end
    }

    /// The text of the last token or error.
    #[inline(always)]
    pub fn slice(&self) -> &'s L::Text {
        match (self.runner.range(), &self.supply.nested) {
            (None, Some(nested)) => nested.frozen,
            _ => self.supply.text.part(self.span()),
        }
    }

    /// The line of the last token or error, from 1.
    #[inline(always)]
    pub fn line(&mut self) -> usize {
        self.runner.place(self.supply.text.raw()).line
    }

    /// The column of the last token or error, from 1, in characters.
    #[inline(always)]
    pub fn column(&mut self) -> usize {
        self.runner.place(self.supply.text.raw()).column
    }

    /// The name of the included source that the last token or error is in.
    pub fn source_name(&self) -> Option<&str> {
        self.runner.source_name()
    }

    /// The next item, without moving on. Its action runs now, and again only if a parser changes
    /// the condition before taking it.
    pub fn peek(&mut self) -> Option<&Result<T, Error<E>>> {
        self.runner.peek(&mut self.lexer, &mut self.supply)
    }

    /// The lexer, with its fields.
    pub fn lexer(&self) -> &L {
        &self.lexer
    }

    /// The lexer, with its fields.
    pub fn lexer_mut(&mut self) -> &mut L {
        &mut self.lexer
    }

    /// Ends the run without running `post`, and gives the lexer back.
    pub fn into_lexer(self) -> L {
        self.lexer
    }

    /// Pairs each item with its span.
    pub fn spanned(self) -> Spanned<Self> {
        Spanned(self)
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> Iterator for Tokens<'s, L, T, E> {
    type Item = Result<T, Error<E>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.runner.next(&mut self.lexer, &mut self.supply)
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> FusedIterator for Tokens<'s, L, T, E> {}

impl<'s, L: Actions<'s, T, E> + Clone, T, E> Clone for Tokens<'s, L, T, E> {
    fn clone(&self) -> Self {
        Self {
            runner: self.runner.duplicate(L::copy_token, L::copy_error),
            supply: self.supply.clone(),
            lexer: self.lexer.clone(),
        }
    }
}

/// An iterator of items with their spans. It derefs to the run that it wraps.
#[derive(Clone)]
pub struct Spanned<I>(pub(crate) I);

impl<I> core::ops::Deref for Spanned<I> {
    type Target = I;

    fn deref(&self) -> &I {
        &self.0
    }
}

impl<I> core::ops::DerefMut for Spanned<I> {
    fn deref_mut(&mut self) -> &mut I {
        &mut self.0
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> Iterator for Spanned<Tokens<'s, L, T, E>> {
    type Item = (Result<T, Error<E>>, Span);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, self.0.span()))
    }
}

/// A whole run over `input`, for a lexer that never splices text.
#[inline]
pub fn eval<'s, L: Actions<'s, T, E>, T, E>(
    lexer: &mut L,
    input: &'s L::Text,
) -> Result<Vec<T>, Error<E>> {
    let (mut runner, mut supply) = (Runner::new(lexer), Whole::new(input));

    collect(core::iter::from_fn(|| runner.next(lexer, &mut supply)))
}

/// The tokens up to the first error.
#[inline]
pub fn collect<T, E>(items: impl Iterator<Item = Item<T, E>>) -> Result<Vec<T>, Error<E>> {
    let mut tokens = Vec::new();
    for item in items {
        tokens.push(item?);
    }
    Ok(tokens)
}

/// Runs a result lexer up to the first error.
#[inline]
pub fn drain<E>(items: &mut impl Iterator<Item = Item<NoToken, E>>) -> Result<(), Error<E>> {
    items.next().map_or(Ok(()), |Err(error)| Err(error))
}

pub(super) struct Whole<'s, X: ?Sized> {
    pub text: &'s X,
    /// From the first `include` on.
    pub nested: Option<Box<Nested<'s, X>>>,
}

pub(super) struct Nested<'s, X: ?Sized> {
    includes: Vec<(Arc<str>, &'s X)>,
    pub outer: Vec<(Frame, &'s X)>,
    /// The sources that have ended within the look-ahead.
    ended: VecDeque<&'s X>,
    frozen: &'s X,
}

impl<X: ?Sized> Clone for Whole<'_, X> {
    fn clone(&self) -> Self {
        let nested = self.nested.as_deref().map(|Nested { includes, outer, ended, frozen }| {
            Box::new(Nested {
                includes: includes.clone(),
                outer: outer.clone(),
                ended: ended.clone(),
                frozen: *frozen,
            })
        });
        Self { nested, ..*self }
    }
}

impl<'s, X: Text + ?Sized> Whole<'s, X> {
    #[inline(always)]
    fn new(text: &'s X) -> Self {
        Self { text, nested: None }
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> Supply<L, T, E> for Whole<'s, L::Text> {
    const IS_WHOLE: bool = true;

    #[inline(always)]
    fn text(&self) -> &L::Text {
        self.text
    }

    #[inline(always)]
    fn plain(&self, state: &mut State, found: Match, span: Span) -> Outcome<T, E> {
        plain::<L, T, E>(state, self.text, found, span)
    }

    #[inline(always)]
    fn pump(
        &mut self,
        lexer: &mut L,
        state: &mut State,
        listing: &mut Listing<L::Condition>,
    ) -> Pumped<T, E, VecDeque<Queued<T, E>>> {
        match pump(lexer, state, listing, self.text, true) {
            Pumped::Item(item) => Pumped::Item(item),
            Pumped::Busy(busy) => {
                let (queue, detours) = *busy;
                // The macro gives a lexer that can do either of these a `Stream` instead.
                assert!(detours.pushes.is_empty(), "this lexer cannot push text");
                for (name, text) in detours.includes {
                    let Cow::Borrowed(text) = text else {
                        panic!("this lexer cannot own a source")
                    };
                    let fresh = || {
                        Box::new(Nested {
                            includes: Vec::new(),
                            outer: Vec::new(),
                            ended: VecDeque::new(),
                            frozen: text,
                        })
                    };
                    self.nested.get_or_insert_with(fresh).includes.push((name, text));
                }
                Pumped::Busy(queue)
            }
            Pumped::Starved => Pumped::Starved,
            Pumped::Return => Pumped::Return,
            Pumped::Over => Pumped::Over,
        }
    }

    fn feed(&mut self, _: &mut State) -> Result<bool, Fault> {
        Ok(false)
    }

    #[inline(always)]
    fn pending_detour(&self) -> Option<usize> {
        match &self.nested {
            Some(nested) if !nested.includes.is_empty() => Some(0),
            _ => None,
        }
    }

    fn detour(&mut self, state: &mut State) -> Result<(), Fault> {
        let Some(nested) = &mut self.nested else { return Ok(()) };
        for (name, text) in core::mem::take(&mut nested.includes).into_iter().rev() {
            let frame = state.enter(self.text.raw(), name)?;
            nested.outer.push((frame, core::mem::replace(&mut self.text, text)));
        }
        Ok(())
    }

    fn leave(&mut self, state: &mut State) {
        if let Some(nested) = &mut self.nested
            && let Some((frame, text)) = nested.outer.pop()
        {
            state.leave(self.text.raw(), frame);
            state.keep_ended(&mut nested.ended, core::mem::replace(&mut self.text, text));
        }
    }

    fn undo(&mut self, state: &mut State, undo: Undo) {
        let Some(nested) = &mut self.nested else { return };
        match undo {
            Undo::Pending => nested.includes.clear(),
            Undo::Leave(inner) => {
                let text = nested.ended.pop_back().expect("`keep_ended` has kept it");
                let frame = state.descend(self.text.raw(), *inner);
                nested.outer.push((frame, core::mem::replace(&mut self.text, text)));
            }
            Undo::Push { .. } => {}
        }
    }

    fn freeze(&mut self, range: Range<usize>) {
        // The text changes only after an `include`.
        if let Some(nested) = &mut self.nested {
            nested.frozen = self.text.part(range);
        }
    }
}

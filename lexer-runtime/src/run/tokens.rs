//! A run over input that is all in memory.

use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::BorrowMut;
use core::iter::FusedIterator;

use super::{Actions, Item, Memory, NoToken, Rules, Run, Spanned, State, Texts, parser_methods};
use crate::batch::{self, Batch};
use crate::cursor::TokenSource;
use crate::driver::Driver;
use crate::error::Error;
use crate::input::Input;
use crate::position::Span;
use crate::text::Operations;

/// The tokens of an input in memory: what a lexer's `tokens` returns.
///
/// `L` is the lexer, `T` its `type Token` and `E` its `type Error`.
pub struct Tokens<'s, L: Rules, T, E = String> {
    pub(crate) run: Run<'s, L, Memory, T, E, L>,
}

#[inline(always)]
fn start<'s, L: Rules, T, E, H: BorrowMut<L>>(
    mut holder: H,
    input: &'s L::Text,
) -> Run<'s, L, Memory, T, E, H> {
    let lexer = holder.borrow_mut();
    lexer.pre();
    let driver = Driver::before(lexer.grammar(), input.raw());
    Run::new(State::new(driver, Input::whole(input)), Memory, holder)
}

impl<'s, L: Actions<'s, T, E>, T, E> Tokens<'s, L, T, E> {
    #[doc(hidden)]
    #[inline(always)]
    pub fn new(lexer: L, input: &'s L::Text) -> Self {
        Self { run: start(lexer, input) }
    }

    parser_methods!();

    /// The text of the last token or error, as a `&'s str` or `&'s [u8]`. If tokens do not borrow and
    /// actions may push or include text, it lives only until the next call.
    #[inline(always)]
    pub fn slice(&self) -> <L::Texts as Texts>::Slice<'_, 's, L::Text> {
        let (text, borrowed) = self.run.slice();
        L::Texts::slice(text, borrowed)
    }

    /// The next item, without moving on. Its action runs now, and again only if a parser changes
    /// the condition before taking it.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<&Result<T, Error<E>>> {
        self.run.peek()
    }

    /// Ends the run without running `post`, and gives the lexer back.
    pub fn into_lexer(self) -> L {
        self.run.holder
    }

    /// Replaces the contents of `batch` with what `count` calls of `next` would give. Returns the
    /// number of tokens and errors, which is less than `count` only at the end.
    #[inline]
    pub fn fill(&mut self, batch: &mut Batch<T, Error<E>>, count: usize) -> usize {
        batch::fill(&mut self.run, batch, count)
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> Iterator for Tokens<'s, L, T, E> {
    type Item = Result<T, Error<E>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.run.next()
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> FusedIterator for Tokens<'s, L, T, E> {}

impl<'s, L: Actions<'s, T, E> + Clone, T, E> Clone for Tokens<'s, L, T, E> {
    fn clone(&self) -> Self {
        Self { run: self.run.duplicate((L::copy_token, L::copy_error)) }
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> TokenSource for Tokens<'s, L, T, E> {
    type Token = T;
    type Error = E;
    type Text = L::Text;
    type Condition = L::Condition;
    type State = L;
    type Run = Run<'s, L, Memory, T, E, L>;

    #[inline(always)]
    fn __run(&self) -> &Self::Run {
        &self.run
    }

    #[inline(always)]
    fn __run_mut(&mut self) -> &mut Self::Run {
        &mut self.run
    }

    #[inline(always)]
    fn __report(&self, error: Error<E>) -> Error<E> {
        error
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> Iterator for Spanned<Tokens<'s, L, T, E>> {
    type Item = (Result<T, Error<E>>, Span);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, self.0.span()))
    }
}

/// A whole run over `input`.
#[inline]
pub fn eval<'s, L: Actions<'s, T, E>, T, E>(
    lexer: &mut L,
    input: &'s L::Text,
) -> Result<Vec<T>, Error<E>> {
    let mut run = start::<L, T, E, _>(lexer, input);
    let mut tokens = Vec::new();
    while let Some(item) = run.next() {
        tokens.push(item?);
    }
    Ok(tokens)
}

/// Runs a result lexer up to the first error.
#[inline]
pub fn drain<E>(items: &mut impl Iterator<Item = Item<NoToken, E>>) -> Result<(), Error<E>> {
    items.next().map_or(Ok(()), |Err(error)| Err(error))
}

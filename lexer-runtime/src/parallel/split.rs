//! Lets [`Parallel`](super::Parallel) split the runs of both front ends.

use super::Split;
use crate::batch::{Batch, Batched};
use crate::derive::source::Source;
use crate::derive::{Lex, Lexer, OnlyInitial};
use crate::driver::Driver;
use crate::error::Error;
use crate::position::Span;
use crate::run::{Actions, Item, Rules, Tokens};
use crate::text::Operations;

/// A `lexer!` in whose actions the macro has found no state.
pub trait Stateless: Rules {}

impl<'s, L: Actions<'s, T, E>, T, E> Batched for Tokens<'s, L, T, E> {
    type Token = T;
    type Error = Error<E>;

    #[inline(always)]
    fn next_item(&mut self) -> Option<(Item<T, E>, Span)> {
        self.run.next_item()
    }

    #[inline(always)]
    fn take_constructed(&mut self, batch: &mut Batch<T, Error<E>>, most: usize) -> usize {
        self.run.take_constructed(batch, most)
    }
}

#[diagnostic::do_not_recommend]
impl<'s, L: Actions<'s, T, E> + Stateless + Default, T, E> Split for Tokens<'s, L, T, E> {
    const RUNS_CODE: bool = L::HAS_OTHERS;

    fn bytes(&self) -> &[u8] {
        self.run.text().raw()
    }

    fn is_boundary(&self, offset: usize) -> bool {
        self.run.text().can_cut_at(offset)
    }

    fn twin(&self) -> Self {
        Self::new(L::default(), self.run.state.input.in_place())
    }

    // The macro has ruled out conditions, `more` and the like. What remains is within one match.
    #[inline]
    fn rest(&self) -> Option<usize> {
        self.run.state.driver.rest().filter(|_| self.run.state.is_at_rest())
    }

    fn jump(&mut self, offset: usize, goal: usize) {
        let (state, grammar) = (&mut self.run.state, self.run.holder.grammar());
        state.driver.jump(grammar, state.input.in_place().raw(), offset, goal);
    }
}

/// The extras and the conditions of an enum that declares none. As a bound, it gives the message of
/// [`Split`], where an equation of types would not.
pub trait Absent {
    const VALUE: Self;
}

impl Absent for () {
    const VALUE: Self = ();
}

impl Absent for OnlyInitial {
    const VALUE: Self = Self::Initial;
}

#[diagnostic::do_not_recommend]
impl<'s, T: Lex<'s, Extras: Absent, Condition: Absent>> Split for Lexer<'s, T> {
    const RUNS_CODE: bool = T::__HAS_CALLBACKS;
    const IS_WATCHED: bool = T::__IS_WATCHED;

    fn bytes(&self) -> &[u8] {
        self.source().__bytes()
    }

    fn is_boundary(&self, offset: usize) -> bool {
        self.source().is_boundary(offset)
    }

    fn twin(&self) -> Self {
        Self::with_driver(self.source(), Absent::VALUE, Driver::of_enum(self.driver.is_partial()))
    }

    #[inline]
    fn rest(&self) -> Option<usize> {
        self.driver.rest().filter(|&cursor| cursor == self.span().end)
    }

    fn jump(&mut self, offset: usize, goal: usize) {
        self.driver.jump(T::__grammar(), self.source().__bytes(), offset, goal);
    }
}

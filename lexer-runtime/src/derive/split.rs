//! Lets [`Parallel`](crate::public::Parallel) split the lexer of a token enum.

use super::source::Source;
use super::{Lex, Lexer, OnlyInitial};
use crate::parallel::Split;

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
        self.source.__bytes()
    }

    fn is_boundary(&self, offset: usize) -> bool {
        self.source.is_boundary(offset)
    }

    fn twin(&self) -> Self {
        Self::open(self.source, Absent::VALUE, self.scanner.is_complete)
    }

    // A callback can morph the lexer, and so leave conditions of another enum in it.
    #[inline]
    fn rest(&self) -> Option<usize> {
        let scanner = &self.scanner;
        let is_at_rest = scanner.start < scanner.end
            && scanner.origin == 0
            && scanner.is_complete
            && !scanner.has_ended
            && scanner.stacks.is_empty();
        is_at_rest.then_some(scanner.end)
    }

    fn jump(&mut self, offset: usize, goal: usize) {
        self.scanner.matcher.leap(offset, goal);
        self.scanner.set_span(offset, offset);
    }
}

//! Lets [`Parallel`](crate::public::Parallel) split a run of a `lexer!`.

use super::lexicon::Actions;
use super::tokens::Tokens;
use crate::parallel::{Split, Stateless};
use crate::text::Operations;

#[diagnostic::do_not_recommend]
impl<'s, L: Actions<'s, T, E> + Stateless + Default, T, E> Split for Tokens<'s, L, T, E> {
    const RUNS_CODE: bool = L::RUNS_CODE;

    fn bytes(&self) -> &[u8] {
        self.supply.text.raw()
    }

    fn is_boundary(&self, offset: usize) -> bool {
        self.supply.text.can_cut_at(offset)
    }

    fn twin(&self) -> Self {
        let mut twin = Self::new(L::default(), self.supply.text);
        twin.runner.state.open(self.bytes());
        twin.runner.state.has_begun = true;
        twin
    }

    // The macro has ruled out conditions, `more` and the like. What remains is within one match:
    // emitted tokens, a cascade of rejects, and the count of stalls after a token without text.
    #[inline]
    fn rest(&self) -> Option<usize> {
        let (runner, engine) = (&self.runner, &self.runner.state.engine);
        let is_at_rest = runner.queue.is_none()
            && runner.peeked.is_none()
            && !runner.span.is_empty()
            && !engine.is_over
            && engine.ended.is_empty()
            && engine.reading.anchor.is_none()
            && engine.reading.matcher.position() == runner.span.end;
        is_at_rest.then_some(runner.span.end)
    }

    fn jump(&mut self, offset: usize, goal: usize) {
        self.runner.state.engine.reading.matcher.leap(offset, goal);
    }
}

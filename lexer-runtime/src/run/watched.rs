//! Runs an action under a [`Watch`].

use super::context::Context;
use super::lexicon::Lexicon;
use super::outcome::Outcome;
use crate::position::Place;
use crate::text::Operations;
use crate::watch::{Arrival, Departure, RELAYED, Verdict, Watch};

impl Watch {
    /// Runs `action` on `lex`, and notes what it does.
    pub fn observe<'r, 's, L: Lexicon, T, E>(
        &'static self,
        lex: &mut Context<'r, 's, L>,
        action: impl FnOnce(&mut Context<'r, 's, L>) -> Outcome<T, E>,
    ) -> Outcome<T, E> {
        let arrival = Arrival {
            bytes: lex.text.raw(),
            found: lex.found,
            place: Place { line: lex.line(), column: lex.column() },
            source: lex.map.name.as_deref(),
            depth: lex.engine.stack.depth(),
            is_retry: lex.engine.reading.cascade.is_running(),
        };
        let visit = self.enter(&mut lex.engine.reading.matcher, &arrival);
        let outcome = action(lex);
        let outbox = lex.outbox.as_ref();
        visit.leave(&Departure {
            verdict: match outcome {
                Outcome::Reject => Verdict::Reject,
                Outcome::Wait => Verdict::Wait,
                Outcome::Fail(_) => Verdict::Error,
                _ if outbox.is_some_and(|outbox| outbox.fault.is_some()) => Verdict::Error,
                Outcome::Token(_) => Verdict::Token,
                _ if outbox.is_some_and(|outbox| !outbox.emitted.is_empty()) => Verdict::Token,
                Outcome::Nothing => Verdict::Nothing,
            },
            condition: lex.engine.reading.matcher.condition(),
            depth: lex.engine.stack.depth(),
            cursor: lex.end,
            has_spliced: lex.engine.reading.more
                || outbox.is_some_and(|outbox| !outbox.detours.is_empty()),
        });
        outcome
    }
}

impl<L: Lexicon> Context<'_, '_, L> {
    /// Tells the next visit how this match was found, if it is one. A token enum in chunks runs its
    /// rules on a lexer that has scanned nothing.
    pub(crate) fn relay_provenance(&mut self, is_match: bool) {
        let matcher = &mut self.engine.reading.matcher;
        let is_scanned = is_match && self.found.start < self.found.far;
        RELAYED.set(is_scanned.then(|| matcher.provenance(self.text.raw(), self.found)));
    }
}

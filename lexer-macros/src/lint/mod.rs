//! Warnings about a grammar that compiles but will not do what was meant.
//!
//! Every build pays for these, so each first makes a cheap test, and builds its proof only when that
//! fails. A warning that cannot be sure stays silent.

mod allowed;
mod conditions;
mod greedy;
mod line_start;
mod literal;
mod unreachable;

pub use allowed::{Allowed, Lint};
pub use literal::regex_in_literal;

use crate::automaton::Automata;
use crate::grammar::{Grammar, Rule, RuleId};
use crate::messages::{Messages, quoted};
use crate::source::Source;

/// A grammar in all its forms.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub grammar: &'a Grammar,
    pub automata: &'a Automata,
    pub source: &'a Source,
}

pub fn review(subject: Subject<'_>, messages: &mut Messages) {
    // A rule with a mistake is missing from the grammar, which would mislead.
    if messages.has_errors() {
        return;
    }
    unreachable::check(subject, messages);
    conditions::check(subject, messages);
    greedy::check(subject, messages);
    line_start::check(subject, messages);
}

impl<'a> Subject<'a> {
    pub fn rules(self) -> impl Iterator<Item = (RuleId, &'a Rule)> {
        (0..).map(RuleId).zip(&self.grammar.rules)
    }

    /// An input as a Rust literal.
    fn quote(self, symbols: &[u32]) -> String {
        quoted(symbols, self.grammar.options.is_text)
    }
}

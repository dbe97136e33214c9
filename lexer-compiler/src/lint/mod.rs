//! Warnings about a grammar that compiles but will not do what was meant.
//!
//! Every build pays for these, so each first makes a cheap test, and builds its proof only when that
//! fails. A warning that cannot be sure stays silent.

mod conditions;
mod flex;
mod greedy;
mod line_start;
mod literal;
mod unreachable;

pub use flex::flex_syntax;
pub use literal::regex_in_literal;

use crate::automaton::Automata;
use crate::grammar::{Grammar, Rule, RuleId};
use crate::source::{Place, Source};
use crate::text::quoted;
use crate::warning::Lint;

/// A grammar in all its forms.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub grammar: &'a Grammar,
    pub automata: &'a Automata,
    pub source: &'a Source,
}

#[derive(Clone, Debug)]
pub struct Warning {
    pub lint: Lint,
    pub place: Place,
    /// What is wrong, and on a second line what to do.
    pub text: String,
}

/// The warnings that the source does not switch off.
pub fn review(subject: Subject<'_>) -> Vec<Warning> {
    let mut warnings = Vec::new();
    unreachable::check(subject, &mut warnings);
    conditions::check(subject, &mut warnings);
    greedy::check(subject, &mut warnings);
    line_start::check(subject, &mut warnings);
    warnings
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

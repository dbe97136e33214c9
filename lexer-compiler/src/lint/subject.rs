//! What warnings and pictures are about.

use crate::automaton::Automata;
use crate::grammar::{Grammar, Rule, RuleId};
use crate::source::Source;
use crate::text::quoted;

/// A grammar in all its forms.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub grammar: &'a Grammar,
    pub automata: &'a Automata,
    pub source: &'a Source,
}

impl<'a> Subject<'a> {
    pub fn rules(self) -> impl Iterator<Item = (RuleId, &'a Rule)> {
        (0..).map(RuleId).zip(&self.grammar.rules)
    }

    /// An input as a Rust literal.
    pub(super) fn quote(self, symbols: &[u32]) -> String {
        quoted(symbols, self.grammar.options.is_text)
    }
}

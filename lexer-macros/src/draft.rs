//! The checked form that both front ends fill: conditions, rules, and how those were written.

use lexer_compiler::grammar::{Grammar, Options, Rule, RuleId};
use lexer_compiler::order::sort;
use lexer_compiler::source::{Source, Step, Written};
use lexer_compiler::warning::Allowed;
use proc_macro2::{Ident, Span};

use crate::conditions::Conditions;
use crate::messages::Messages;

pub struct Draft {
    pub conditions: Conditions,
    source: Source,
    rules: Vec<Rule>,
    /// For each rule, whether it ranks after all others.
    is_last: Vec<bool>,
}

/// A pattern as it was written. [`Written`] describes the fields.
pub struct Note {
    pub span: Span,
    pub text: String,
    pub allowed: Allowed,
    pub action: usize,
    pub steps: Vec<(Step, Span)>,
}

/// A rule of the grammar, before it has its rank and its id.
pub struct Entry {
    pub rule: Rule,
    /// The number of its [`Note`].
    pub note: usize,
    /// Whether it ranks after all others, as `_` does.
    pub is_last: bool,
}

impl Draft {
    /// `has_priorities` says that the front end will rank the rules anew, once it sees them overlap.
    pub fn new(conditions: Conditions, has_priorities: bool) -> Self {
        let source = Source { has_priorities, ..Source::default() };
        Self { conditions, source, rules: Vec::new(), is_last: Vec::new() }
    }

    /// The number that the next note gets.
    pub fn next_note(&self) -> usize {
        self.source.patterns.len()
    }

    /// Adds the next pattern in the order of writing, and gives its number.
    pub fn note(&mut self, note: Note, messages: &mut Messages) -> usize {
        let Note { span, text, allowed, action, steps } = note;
        let steps = steps.into_iter().map(|(step, span)| (step, messages.place(span))).collect();
        self.source.patterns.push(Written {
            place: messages.place(span),
            text,
            allowed,
            action,
            steps,
        });
        self.source.patterns.len() - 1
    }

    /// Whether a grammar can have all these `entries`. If not, it reports the first that is too many.
    pub fn has_room(
        &self,
        entries: &mut dyn Iterator<Item = &Entry>,
        messages: &mut Messages,
    ) -> bool {
        let Some(excess) = entries.nth(Grammar::MOST_RULES) else { return true };
        let text = format!("a lexer can have at most {} patterns", Grammar::MOST_RULES);
        messages.error(messages.span(&self.source.patterns[excess.note].place), text);
        false
    }

    /// Gives `entry` the next id. Ids can have any order, as ranks follow the order of writing.
    pub fn add(&mut self, Entry { rule, note, is_last }: Entry) -> RuleId {
        self.rules.push(rule);
        self.source.pattern_of.push(note);
        self.is_last.push(is_last);
        RuleId(self.rules.len() as u16 - 1)
    }

    /// The grammar, the variants of its enum of conditions, and its source.
    pub fn finish(self, options: Options) -> (Grammar, Vec<Ident>, Source) {
        let Self { conditions, mut source, mut rules, is_last } = self;
        let mut ids: Vec<_> = (0..rules.len()).collect();
        sort(&mut ids, |&id| source.pattern_of[id]);
        sort(&mut ids, |&id| is_last[id].into());
        for (rank, id) in (0..).zip(ids) {
            rules[id].rank = rank;
        }
        source.conditions = conditions.places;
        (Grammar { options, conditions: conditions.list, rules }, conditions.idents, source)
    }
}

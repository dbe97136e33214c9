//! How a grammar was written: what warnings, traces and pictures know beyond the `Grammar`.

use crate::grammar::{Change, ConditionId, RuleId};
use crate::text::printable;
use crate::warning::Allowed;
pub use crate::warning::Place;

#[derive(Default)]
pub struct Source {
    /// In the order of writing.
    pub patterns: Vec<Written>,
    /// For each rule of the grammar, its place in `patterns`. A definition's alternatives share one.
    pub pattern_of: Vec<usize>,
    /// For each condition, where it is declared and what is allowed there.
    pub conditions: Vec<(Place, Allowed)>,
    /// Whether priorities settle ties. If not, the order of writing does.
    pub has_priorities: bool,
}

/// A pattern in a rule.
pub struct Written {
    pub place: Place,
    /// Its tokens. They are empty for a rule that only reports an error.
    pub text: String,
    pub allowed: Allowed,
    /// The same for patterns that have the same effect.
    pub action: usize,
    /// All that its action may do to the condition.
    pub steps: Vec<(Step, Place)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    /// Without a condition, if that is only known at run time.
    Begin(Option<ConditionId>),
    Switch(Option<ConditionId>),
    End,
    Reset,
    /// Code that we cannot see has the lexer.
    Unknown,
}

impl Step {
    /// What the scanner can expect of this step, if its target is known.
    pub fn change(self) -> Option<Change> {
        match self {
            Self::Begin(target) => target.map(Change::Begin),
            Self::Switch(target) => target.map(Change::Switch),
            Self::End => Some(Change::End),
            Self::Reset => Some(Change::Switch(ConditionId::INITIAL)),
            Self::Unknown => None,
        }
    }
}

impl Source {
    pub fn of(&self, rule: RuleId) -> &Written {
        &self.patterns[self.pattern_of[rule.index()]]
    }

    /// How a message that is shown at the rule `here` refers to the rule `other`.
    pub fn mention(&self, other: RuleId, here: RuleId) -> String {
        let (other, here) = (self.of(other), self.of(here));
        let mention = format!("`{}` on line {}", other.label(), other.place.line);
        if other.place.file == here.place.file {
            mention
        } else {
            format!("{mention} of {}", printable(&other.place.file))
        }
    }
}

impl Written {
    const LONGEST_LABEL: usize = 48;

    /// Its text on one short line.
    pub fn label(&self) -> String {
        match self.text.char_indices().nth(Self::LONGEST_LABEL) {
            Some((cut, _)) => printable(&self.text[..cut]) + "...",
            None => printable(&self.text),
        }
    }
}

//! Why rules do not make a grammar.

use core::fmt::{self, Display, Formatter};
use core::ops::Range;
use std::string::String;

/// A mistake in a [`Builder`](super::Builder)'s conditions or rules, or a limit that they pass.
///
/// It displays as the rule's label or number, what is wrong, and for a regex the place. Control
/// characters in names and patterns are escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildError {
    /// The rule's index, and what to call it.
    pub(super) rule: Option<(usize, String)>,
    pub(super) place: Option<(Part, Range<usize>)>,
    pub(super) message: String,
}

/// One of the two patterns that a rule can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// What the rule matches.
    Pattern,
    /// What must follow, or must not.
    Context,
}

impl BuildError {
    /// An error that is not yet tied to a rule.
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { rule: None, place: None, message: message.into() }
    }

    /// How many rules were added before the one that the error is about, if it is about one.
    pub fn rule(&self) -> Option<usize> {
        self.rule.as_ref().map(|&(index, _)| index)
    }

    /// For a mistake in a regex, which of the rule's it is and the byte offsets in it.
    pub fn place(&self) -> Option<(Part, Range<usize>)> {
        self.place.clone()
    }

    /// What is wrong and what to do, without the rule's name. It may have several lines.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl Display for BuildError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (&self.rule, &self.place) {
            (Some((_, name)), Some((Part::Context, _))) => write!(f, "{name}, in its context: ")?,
            (Some((_, name)), _) => write!(f, "{name}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.message)
    }
}

impl core::error::Error for BuildError {}

//! Collects options, conditions and rules. Nothing is checked before [`Builder::build`].

use core::marker::PhantomData;
use std::string::String;
use std::vec::Vec;

use lexer_compiler::grammar::{Condition, Options};
use lexer_compiler::pattern::Case;
use lexer_runtime::private::{Limits, Text};

use super::{Pattern, Rule};

/// The rules of a [`Grammar`](super::Grammar) whose tokens are of the kind `K`, and whose input is `X`.
///
/// The longest match wins, and then the rule that was added first.
pub struct Builder<K, X: ?Sized = str> {
    pub(super) options: Options,
    pub(super) case: Case,
    pub(super) limits: Limits,
    /// Without `Initial`.
    pub(super) conditions: Vec<Condition>,
    pub(super) rules: Vec<Rule<K>>,
    text: PhantomData<fn(&X)>,
}

impl<K> Builder<K> {
    /// A builder without rules, for input that is text.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }
}

impl<K> Builder<K, [u8]> {
    /// A builder without rules, for input that is bytes. Classes are ASCII, and `\xFF` is a byte.
    #[must_use]
    pub fn bytes() -> Self {
        Self::default()
    }
}

impl<K, X: Text + ?Sized> Default for Builder<K, X> {
    fn default() -> Self {
        Self {
            options: Options { is_text: X::IS_TEXT, ..Options::DEFAULT },
            case: Case::Exact,
            limits: Limits::DEFAULT,
            conditions: Vec::new(),
            rules: Vec::new(),
            text: PhantomData,
        }
    }
}

impl<K, X: Text + ?Sized> Builder<K, X> {
    /// Adds a rule that gives `kind` for each match.
    pub fn token(&mut self, pattern: Pattern, kind: K) -> &mut Rule<K> {
        self.add(Rule::new(pattern, Some(kind)))
    }

    /// Adds a rule that gives no token.
    pub fn skip(&mut self, pattern: Pattern) -> &mut Rule<K> {
        self.add(Rule::new(pattern, None))
    }

    fn add(&mut self, rule: Rule<K>) -> &mut Rule<K> {
        let index = self.rules.len();
        self.rules.push(rule);
        &mut self.rules[index]
    }

    /// Declares a condition that also has the rules which name no conditions.
    pub fn inclusive(&mut self, name: impl Into<String>) -> &mut Self {
        self.conditions.push(Condition { name: name.into(), is_exclusive: false });
        self
    }

    /// Declares a condition that has only its own rules.
    pub fn exclusive(&mut self, name: impl Into<String>) -> &mut Self {
        self.conditions.push(Condition { name: name.into(), is_exclusive: true });
        self
    }

    /// Makes the earliest rule that matches win, whatever its length.
    pub fn first_match(&mut self) -> &mut Self {
        self.options.first_match = true;
        self
    }

    /// Makes literals and regexes match in any letter case.
    pub fn ignore_case(&mut self) -> &mut Self {
        self.case = Case::Any;
        self
    }

    /// Makes the letters `a` to `z` in literals and regexes match in either case.
    pub fn ignore_ascii_case(&mut self) -> &mut Self {
        self.case = Case::AnyAscii;
        self
    }

    /// Limits the states of the automaton, and in proportion the time and memory to build it.
    pub fn max_states(&mut self, limit: usize) -> &mut Self {
        self.options.max_states = Some(limit);
        self
    }

    /// Limits the entries on a run's condition stack.
    pub fn max_condition_depth(&mut self, limit: usize) -> &mut Self {
        self.limits.max_condition_depth = limit;
        self
    }

    /// Limits the bytes of an unfinished token, when the input arrives in pieces.
    pub fn max_token_len(&mut self, limit: usize) -> &mut Self {
        self.limits.max_token_len = limit;
        self
    }

    /// Limits the matches in a row that make no progress.
    pub fn max_stalls(&mut self, limit: usize) -> &mut Self {
        self.limits.max_stalls = limit;
        self
    }
}

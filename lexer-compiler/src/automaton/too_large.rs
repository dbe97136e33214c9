//! Why a grammar passes the limits on states, memory and work.

use std::fmt;

use regex_syntax::hir::{Hir, HirKind};

use crate::grammar::{Context, Options, Rule, RuleId, Trigger};

/// A grammar passes a limit.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge {
    /// The rule that adds the most, or rule 0 if no one rule stands out.
    pub rule: RuleId,
    pub cause: Cause,
    /// The limit in force, if one on states was passed. The work is bounded in proportion to it.
    pub max_states: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The rule has a counted repeat.
    Count,
    /// Several rules, or branches of one, read on side by side, and their states multiply.
    Overlap { other: Option<RuleId> },
    /// Nothing multiplies, but there is too much, as with very many key words.
    Size,
    /// The patterns tell too many characters apart, and each class of them takes a column.
    Classes,
}

impl TooLarge {
    /// The error for a limit that no option raises, with `rule` as the largest.
    pub(super) fn of_size(id: RuleId, rule: Option<&Rule>) -> Self {
        let cause = if rule.is_some_and(has_count) { Cause::Count } else { Cause::Size };
        Self { rule: id, cause, max_states: None }
    }

    /// Whether a higher `max_states` might help.
    pub fn can_be_raised(&self) -> bool {
        self.max_states.is_some_and(|limit| limit < Options::MOST_STATES)
    }

    /// The message to show at [`TooLarge::rule`]. `mention` says how it refers to another rule.
    pub fn explain(&self, mention: &dyn Fn(RuleId) -> String) -> String {
        let limit = match self.max_states {
            Some(limit) if self.cause != Cause::Classes => {
                format!("the automaton passes its limit of {limit} states")
            }
            _ => "the automaton is too large".into(),
        };
        match self.cause {
            Cause::Count => format!(
                "{limit}, and this rule adds the most\n\
                 a large count, or a count after a repeat that overlaps it as in `(a|b)*a(a|b){{18}}`, takes a state for each case\n\
                 match more loosely and check the text in code"
            ),
            Cause::Overlap { other } => format!(
                "{limit}, since {} read the same text side by side\n\
                 each of several patterns such as `.*a.*b` must remember how far it has come, so their states multiply\n\
                 match that text with one rule and search it in code, or give the rules conditions of their own",
                match other {
                    Some(other) => format!("this rule, {} and any like them", mention(other)),
                    None => "the branches of this rule".into(),
                }
            ),
            Cause::Size => format!(
                "{limit}, since the patterns together are too long\n\
                 each character of a key word takes a state, in each condition that has the word\n\
                 match such words with one rule and look them up in code"
            ),
            Cause::Classes => format!(
                "{limit}, since the patterns tell too many characters apart\n\
                 each state has an entry for every character that a pattern singles out\n\
                 match such words with one rule and look them up in code"
            ),
        }
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mention = |rule: RuleId| format!("rule {}", rule.0);
        write!(f, "{}: {}", mention(self.rule), self.explain(&mention))
    }
}

impl std::error::Error for TooLarge {}

/// Whether the rule has a repeat whose least and most rounds pass `test`.
fn has_repeat(rule: &Rule, test: fn(u32, Option<u32>) -> bool) -> bool {
    fn search(hir: &Hir, test: fn(u32, Option<u32>) -> bool) -> bool {
        matches!(hir.kind(), HirKind::Repetition(repeat) if test(repeat.min, repeat.max))
            || hir.kind().subs().iter().any(|sub| search(sub, test))
    }
    match &rule.trigger {
        Trigger::Pattern(head, Context::None) => search(head, test),
        Trigger::Pattern(head, Context::Before(tail) | Context::NotBefore(tail)) => {
            search(head, test) || search(tail, test)
        }
        Trigger::Special(_) => false,
    }
}

pub(super) fn has_count(rule: &Rule) -> bool {
    has_repeat(rule, |min, max| max.unwrap_or(min) > 1)
}

pub(super) fn has_loop(rule: &Rule) -> bool {
    has_repeat(rule, |_, max| max.is_none())
}

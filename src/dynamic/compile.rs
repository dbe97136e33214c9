//! Checks a builder's rules, and has the grammar compiler make their tables.

use core::marker::PhantomData;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use lexer_compiler::automaton::{self, TooLarge};
use lexer_compiler::grammar::{self, Change, ConditionId, RuleId, Special, Trigger};
use lexer_compiler::pattern::{self, Budget, Flags, Lack, Mistake};
use lexer_compiler::text::printable;
use lexer_runtime::private::{Limits, OwnedGrammar, Text};
use regex_syntax::hir::{Dot, Hir};

use super::condition::Conditions;
use super::pattern::Form;
use super::rule::{Action, Context, Step};
use super::{BuildError, Builder, Condition, Grammar, Part, Pattern, Rule};

impl<K, X: Text + ?Sized> Builder<K, X> {
    /// Compiles the rules, in bounded time and memory whatever they are.
    ///
    /// # Errors
    ///
    /// The first mistake in a condition or a rule, or the first limit that they pass.
    pub fn build(&self) -> Result<Grammar<K, X>, BuildError>
    where
        K: Clone,
    {
        compile(self)
    }
}

fn compile<K: Clone, X: Text + ?Sized>(
    builder: &Builder<K, X>,
) -> Result<Grammar<K, X>, BuildError> {
    let rules = &builder.rules;
    let conditions = Conditions::new(&builder.conditions).map_err(BuildError::new)?;
    let flags = Flags { case: builder.case, ..Flags::of_lexer(X::IS_TEXT) };
    let (budget, has_eof) = (Budget::default(), vec![false; conditions.list.len()]);
    let mut checker = Checker { conditions: &conditions, flags, budget, active: 0, has_eof };
    let check = |(index, rule)| checker.rule(index, rule).map_err(|it| blame(it, rules, index));
    let mut checked = rules.iter().enumerate().map(check).collect::<Result<Vec<_>, _>>()?;

    // Ranks settle ties and ids choose the action, so each has its own order.
    checked.sort_by_key(|each| matches!(rules[each.index].pattern.0, Form::Other));
    (0..).zip(&mut checked).for_each(|(rank, each)| each.rule.rank = rank);
    checked.sort_by_key(|each| !each.is_constructor());
    let constructors = checked.iter().take_while(|each| each.is_constructor());
    let kinds = constructors.filter_map(|each| each.action.kind.clone()).collect();
    let (indices, compiled, actions): (Vec<_>, Vec<_>, Vec<_>) =
        checked.into_iter().map(|each| (each.index, each.rule, each.action)).collect();

    let (options, list) = (builder.options, conditions.list.clone());
    let words =
        automaton::compile(&grammar::Grammar { options, conditions: list, rules: compiled })
            .map_err(|error| too_large(&error, rules, &indices))?;
    let runtime = OwnedGrammar::new(words, &[], Limits { ..builder.limits });
    Ok(Grammar { runtime, kinds, actions, conditions, text: PhantomData })
}

/// What messages call the rule at `index`.
fn name<K>(rules: &[Rule<K>], index: usize) -> String {
    rules[index].label.as_deref().map_or_else(|| format!("rule {}", index + 1), printable)
}

fn blame<K>(error: BuildError, rules: &[Rule<K>], index: usize) -> BuildError {
    BuildError { rule: Some((index, name(rules, index))), ..error }
}

/// `indices` has, for each id, its rule's place in `rules`.
fn too_large<K>(error: &TooLarge, rules: &[Rule<K>], indices: &[usize]) -> BuildError {
    let mention = |rule: RuleId| name(rules, indices[rule.index()]);
    let mut message = error.explain(&mention);
    if error.can_be_raised() {
        message += "\nor raise `max_states`";
    }
    match indices.get(error.rule.index()) {
        Some(&index) => blame(BuildError::new(message), rules, index),
        None => BuildError::new(message),
    }
}

struct Checked<K> {
    /// Its place among the builder's rules.
    index: usize,
    rule: grammar::Rule,
    action: Action<K, Condition>,
}

impl<K: Clone> Checked<K> {
    fn is_constructor(&self) -> bool {
        self.rule.trigger.takes_text() && self.action.is_bare() && self.action.kind.is_some()
    }
}

struct Checker<'a> {
    conditions: &'a Conditions,
    flags: Flags,
    budget: Budget,
    /// The sum, over the rules so far, of the conditions that each is active in.
    active: usize,
    /// For each condition, whether a rule so far is sure to take the end of input there.
    has_eof: Vec<bool>,
}

impl Checker<'_> {
    fn rule<K: Clone>(&mut self, index: usize, rule: &Rule<K>) -> Result<Checked<K>, BuildError> {
        if index == grammar::Grammar::MOST_RULES {
            return Err(BuildError::new(format!("a grammar can have at most {index} rules")));
        }
        let trigger = self.trigger(&rule.pattern, rule.context.as_ref())?;
        let mut conditions = self.conditions.resolve(&rule.scope).map_err(BuildError::new)?;
        self.count_active(conditions.len())?;
        // A run searches all `eof` rules for each open condition, so dead ones must not pile up.
        if matches!(trigger, Trigger::Special(Special::Eof)) {
            conditions.retain(|id| !self.has_eof[id.index()]);
            conditions.iter().for_each(|id| self.has_eof[id.index()] = !rule.action.rejects);
        }
        let action = rule.action.resolve(|name| self.conditions.require(name));
        let action = action.map_err(BuildError::new)?;
        let rule = grammar::Rule {
            is_skip: trigger.takes_text() && action.is_bare() && action.kind.is_none(),
            can_reject: action.rejects,
            gives_back: action.steps.iter().any(|step| matches!(step, Step::Less(0))),
            change: action.steps.iter().rev().find_map(change).unwrap_or(Change::None),
            ..grammar::Rule::new(trigger, conditions, 0)
        };
        Ok(Checked { index, rule, action })
    }

    /// The compiler has this limit too, but would see the lists only once they all exist.
    fn count_active(&mut self, conditions: usize) -> Result<(), BuildError> {
        let most = grammar::Grammar::MOST_ACTIVE;
        self.active += conditions;
        (self.active <= most).then_some(()).ok_or_else(|| {
            BuildError::new(format!(
                "counted once in each condition that has them, there are more than {most} rules"
            ))
        })
    }

    fn trigger(
        &mut self,
        head: &Pattern,
        context: Option<&Context>,
    ) -> Result<Trigger, BuildError> {
        if let (Form::Eof, None) = (&head.0, context) {
            return Ok(Trigger::Special(Special::Eof));
        }
        let (flags, is_before) = (self.flags, matches!(context, Some(Context::Before(_))));
        let head_flags = if is_before { flags.before_context() } else { flags };
        let head = self.hir(head, head_flags, Part::Pattern)?;
        let context = match context {
            None => grammar::Context::None,
            Some(Context::Before(tail)) => {
                grammar::Context::Before(self.hir(tail, flags, Part::Context)?)
            }
            Some(Context::NotBefore(tail)) => {
                grammar::Context::NotBefore(self.hir(tail, flags, Part::Context)?)
            }
        };
        let trigger = Trigger::Pattern(head, context);
        (trigger.takes_text() || is_before).then_some(trigger).ok_or_else(|| {
            BuildError::new("the pattern is empty, which matches only before a context")
        })
    }

    fn hir(&mut self, pattern: &Pattern, flags: Flags, part: Part) -> Result<Hir, BuildError> {
        match &pattern.0 {
            Form::Regex(regex) => pattern::parse_within(regex, flags, &mut self.budget)
                .map_err(|mistake| in_regex(mistake, regex, part)),
            Form::Literal(bytes) if !self.budget.pay_for_literal(bytes) => {
                Err(BuildError::new("with this literal, the patterns are too long to compile"))
            }
            Form::Literal(bytes) => pattern::literal(bytes, flags).ok_or_else(|| {
                BuildError::new(format!("this literal is not UTF-8; {}", remedy(Lack::Bytes)))
            }),
            Form::Other => Ok(Hir::dot(if flags.is_text { Dot::AnyChar } else { Dot::AnyByte })),
            Form::Eof => Err(BuildError::new(
                r"`eof` takes no part in a context; in a regex, the end of input is `\z`",
            )),
        }
    }
}

/// What the scanner can expect `step` to do to the condition.
fn change<K>(step: &Step<K, Condition>) -> Option<Change> {
    match step {
        Step::Begin(condition) => Some(Change::Begin(condition.id())),
        Step::Switch(condition) => Some(Change::Switch(condition.id())),
        Step::End => Some(Change::End),
        Step::Reset => Some(Change::Switch(ConditionId::INITIAL)),
        _ => None,
    }
}

fn in_regex(mistake: Mistake, regex: &str, part: Part) -> BuildError {
    let message = mistake.show(regex, remedy);
    BuildError { place: Some((part, mistake.range)), ..BuildError::new(message) }
}

fn remedy(lack: Lack) -> &'static str {
    match lack {
        Lack::Bytes => "only a grammar for bytes can match it",
        Lack::Context => "give what must follow as the rule's context, with `before`",
        Lack::NegativeContext => {
            "give what must not follow as the rule's context, with `not_before`"
        }
    }
}

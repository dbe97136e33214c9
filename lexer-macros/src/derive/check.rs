//! Makes a grammar of a parsed enum. A rule with a mistake leaves the grammar, but keeps its
//! callback, so that the compiler still checks that.

use lexer_compiler::grammar::{
    Change, ConditionId, Context, Grammar, Options, Rule, RuleId, Special, Trigger,
};
use lexer_compiler::order::sort;
use lexer_compiler::pattern::Case;
use lexer_compiler::source::Source;
use proc_macro2::{Ident, Span};
use regex_syntax::hir::HirKind;

use super::patterns::{Patterns, priority};
use super::syntax::{self, Form, Target, Then, Tokens};
use super::ties::Claim;
use crate::arms::Numbers;
use crate::conditions::Conditions;
use crate::messages::Messages;

pub struct Checked<'a> {
    pub grammar: Grammar,
    /// The variants of the enum of conditions.
    pub conditions: Vec<Ident>,
    /// The constructors come first, and those of one shape together.
    pub actions: Vec<Action<'a>>,
    /// For each rule of the grammar.
    pub claims: Vec<Claim>,
    pub source: Source,
    /// The rule for the end of input in an exclusive condition that has no `eof` variant.
    pub unclosed: Option<RuleId>,
}

pub struct Action<'a> {
    pub rule: &'a syntax::Rule,
    /// A catch-all has none, nor has a rule with a mistake.
    pub id: Option<RuleId>,
    pub conditions: Vec<ConditionId>,
    pub change: Change,
    /// What it has in common with the actions that it shares an arm with.
    pub shape: Option<String>,
}

pub fn check<'a>(tokens: &'a Tokens, messages: &mut Messages) -> Checked<'a> {
    let settings = &tokens.settings;
    let options = Options {
        is_text: settings.is_text.unwrap_or(true),
        max_states: settings.max_states,
        ..Options::DEFAULT
    };
    let mut source = super::source::source(tokens, messages);
    let advice =
        |name: &Ident| format!("declare it with `#[lexlane(exclusive({name}))]` on the enum");
    let conditions = Conditions::new(&settings.conditions, advice, messages);
    let patterns = Patterns::new(&settings.subpatterns, options.is_text, messages);
    let mut checker = Checker { conditions, patterns, messages };

    let mut all: Vec<_> = tokens.rules.iter().map(|rule| checker.rule(rule)).collect();
    if let Some((excess, _)) = all.get(Grammar::MOST_RULES - 1) {
        let text = format!("an enum must have fewer than {} rules", Grammar::MOST_RULES);
        checker.messages.error(excess.rule.span(), text);
        all.clear();
    }
    for ((action, _), written) in all.iter().zip(&mut source.patterns) {
        written.steps = super::source::steps(action.rule, action.change, checker.messages);
    }
    let mut shapes = Numbers::default();
    let mut place = |action: &Action<'_>| match &action.shape {
        Some(shape) => 2 + shapes.of(shape),
        None => usize::from(!action.rule.is_constructor()),
    };
    let mut all: Vec<_> = all.into_iter().enumerate().map(|(written, own)| (place(&own.0), written, own)).collect();
    sort(&mut all, |(place, ..)| *place);
    let (mut actions, mut rules, mut claims) = (Vec::new(), Vec::new(), Vec::new());
    for (_, written, (mut action, own)) in all {
        if let Some((mut rule, claim)) = own {
            // Ranks must differ from the start. `ties` gives the real ones.
            rule.rank = rules.len() as u16;
            action.id = Some(RuleId(rule.rank));
            rules.push(rule);
            claims.push(claim);
            source.pattern_of.push(written);
        }
        actions.push(action);
    }
    checker.sole(&actions, "unmatched", |form| matches!(form, Form::Unmatched(_)));
    let ended = checker.sole(&actions, "eof", |form| matches!(form, Form::Eof(_)));
    let open =
        checker.conditions.filter(&|id, condition| condition.is_exclusive && !ended.contains(&id));
    let unclosed = (!open.is_empty()).then(|| {
        let id = rules.len() as u16;
        rules.push(Rule::new(Trigger::Special(Special::Eof), open, id));
        claims.push(Claim::none(Span::call_site()));
        source.pattern_of.push(tokens.rules.len());
        RuleId(id)
    });
    let Conditions { idents, list, places, .. } = checker.conditions;
    source.conditions = places;
    let grammar = Grammar { options, conditions: list, rules };
    Checked { grammar, conditions: idents, actions, claims, source, unclosed }
}

struct Checker<'m> {
    conditions: Conditions,
    patterns: Patterns,
    messages: &'m mut Messages,
}

impl Checker<'_> {
    fn find(&mut self, name: &Ident) -> Option<ConditionId> {
        self.conditions.require(name, self.messages)
    }

    fn rule<'a>(&mut self, rule: &'a syntax::Rule) -> (Action<'a>, Option<(Rule, Claim)>) {
        let conditions = self.conditions.resolve(&rule.scope, self.messages);
        let change = match &rule.then {
            None => Change::None,
            Some(Then::Begin(name)) => self.find(name).map_or(Change::None, Change::Begin),
            Some(Then::Switch(name)) => self.find(name).map_or(Change::None, Change::Switch),
            Some(Then::End) => Change::End,
            Some(Then::Reset) => Change::Switch(ConditionId::INITIAL),
        };
        let own = self.trigger(rule).filter(|_| !matches!(rule.target, Target::Unfit));
        let own = own.map(|(trigger, claim)| {
            let plain = Rule::new(trigger, conditions.clone(), 0);
            (Rule { is_skip: rule.is_skip(), change, ..plain }, claim)
        });
        let shape = own.as_ref().and_then(|_| rule.shape());
        (Action { rule, id: None, conditions, change, shape }, own)
    }

    fn trigger(&mut self, rule: &syntax::Rule) -> Option<(Trigger, Claim)> {
        let (head, text, mut own_priority) = match &rule.form {
            Form::Token(text) => {
                (self.patterns.token(text, rule.case, self.messages)?, text, 2 * text.bytes.len())
            }
            Form::Regex(text) => {
                let head = self.patterns.regex(text, rule.case, self.messages)?;
                let priority = priority(&head);
                (head, text, priority)
            }
            &(Form::Eof(span) | Form::Unmatched(span)) => {
                if rule.priority.is_some() || rule.context.is_some() || rule.case != Case::Exact {
                    let text = "this rule has no pattern, so `priority`, `ignore` and a context do not apply";
                    self.messages.error(span, text);
                }
                let is_eof = matches!(rule.form, Form::Eof(_));
                return is_eof.then(|| (Trigger::Special(Special::Eof), Claim::none(span)));
            }
        };
        if head.properties().maximum_len() == Some(0) {
            let advice = "for the end of input, put `#[lexlane(eof)]` on a variant";
            self.messages
                .error(text.span, format!("this matches no text, so it never wins; {advice}"));
            return None;
        }
        let context = match &rule.context {
            None => Context::None,
            Some((tail, is_negated)) => {
                let tail = self.patterns.regex(tail, rule.case, self.messages)?;
                if *is_negated {
                    Context::NotBefore(tail)
                } else {
                    own_priority = own_priority.saturating_add(priority(&tail));
                    Context::Before(tail)
                }
            }
        };
        let claim = Claim {
            span: text.span,
            priority: rule.priority.unwrap_or(own_priority),
            is_token: matches!(rule.form, Form::Token(_)),
            is_literal: matches!(rule.form, Form::Token(_))
                || matches!(head.kind(), HirKind::Literal(_)),
            owner: match &rule.target {
                Target::Unit(variant) | Target::Field(variant) => Some(variant.clone()),
                Target::Skip | Target::Unfit => None,
            },
        };
        Some((Trigger::Pattern(head, context), claim))
    }

    /// Checks that no condition has two rules of this kind, and gives those that have one.
    fn sole(
        &mut self,
        actions: &[Action],
        kind: &str,
        is_kind: fn(&Form) -> bool,
    ) -> Vec<ConditionId> {
        let mut taken = Vec::new();
        for action in actions.iter().filter(|action| is_kind(&action.rule.form)) {
            if let Some(id) = action.conditions.iter().find(|id| taken.contains(*id)) {
                let name = &self.conditions.list[id.index()].name;
                let text =
                    format!("the condition `{name}` already has an `{kind}` variant; remove one");
                self.messages.error(action.rule.span(), text);
            }
            taken.extend(&action.conditions);
        }
        taken
    }
}

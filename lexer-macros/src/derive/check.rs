//! Makes a grammar of a parsed enum. A rule with a mistake leaves the grammar, but keeps its
//! callback, so that the compiler still checks that.

use lexer_compiler::grammar::{
    Change, ConditionId, Context, Grammar, Options, Rule, RuleId, Special, Trigger,
};
use lexer_compiler::order::sort;
use lexer_compiler::pattern::Case;
use lexer_compiler::source::{Source, Step};
use lexer_compiler::warning::Allowed;
use proc_macro2::{Ident, Span};
use regex_syntax::hir::HirKind;

use super::patterns::{Patterns, priority};
use super::source::{check_subpatterns, note};
use super::syntax::{self, Form, Target, Then, Tokens};
use super::ties::Claim;
use crate::arms::Numbers;
use crate::conditions::Conditions;
use crate::draft::{Draft, Entry, Note};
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
    check_subpatterns(tokens, messages);
    let advice =
        |name: &Ident| format!("declare it with `#[lexlane(exclusive({name}))]` on the enum");
    let conditions = Conditions::new(&settings.conditions, advice, messages);
    let patterns = Patterns::new(&settings.subpatterns, options.is_text, messages);
    let mut checker =
        Checker { draft: Draft::new(conditions, true), patterns, action: 0, messages };

    let mut all: Vec<_> =
        (0..tokens.rules.len()).map(|index| checker.rule(&tokens.rules, index)).collect();
    checker.sole(&all, "unmatched", |form| matches!(form, Form::Unmatched(_)));
    let mut unclosed = checker.unclosed(&all);
    let mut draft = checker.draft;
    let entries = all.iter().filter_map(|(_, own)| own.as_ref()).map(|(entry, _)| entry);
    if !draft.has_room(&mut unclosed.iter().chain(entries), messages) {
        (all, unclosed) = (Vec::new(), None);
    }
    let mut shapes = Numbers::default();
    let mut place = |action: &Action<'_>| match &action.shape {
        Some(shape) => 2 + shapes.of(shape),
        None => usize::from(!action.rule.is_constructor()),
    };
    sort(&mut all, |(action, _)| place(action));
    let (mut actions, mut claims) = (Vec::new(), Vec::new());
    for (mut action, own) in all {
        if let Some((entry, claim)) = own {
            action.id = Some(draft.add(entry));
            claims.push(claim);
        }
        actions.push(action);
    }
    if let Some(entry) = unclosed {
        draft.add(entry);
        claims.push(Claim::none(Span::call_site()));
    }
    let (grammar, conditions, source) = draft.finish(options);
    Checked { grammar, conditions, actions, claims, source }
}

/// An action, and its rule of the grammar if it has one.
type Own<'a> = (Action<'a>, Option<(Entry, Claim)>);

struct Checker<'m> {
    draft: Draft,
    patterns: Patterns,
    /// The action of the last note.
    action: usize,
    messages: &'m mut Messages,
}

impl Checker<'_> {
    fn rule<'a>(&mut self, rules: &'a [syntax::Rule], index: usize) -> Own<'a> {
        let rule = &rules[index];
        let conditions = self.draft.conditions.resolve(&rule.scope, self.messages);
        let mut find = |name| self.draft.conditions.require(name, self.messages);
        let step = rule.then.as_ref().map(|then| match then {
            Then::Begin(name) => (Step::Begin(find(name)), name.span()),
            Then::Switch(name) => (Step::Switch(find(name)), name.span()),
            Then::End => (Step::End, rule.span()),
            Then::Reset => (Step::Reset, rule.span()),
        });
        let change = step.and_then(|(step, _)| step.change()).unwrap_or(Change::None);
        let note = note(rules, index, self.action, step, self.messages);
        self.action = note.action;
        let note = self.draft.note(note, self.messages);
        let own = self.trigger(rule).filter(|_| !matches!(rule.target, Target::Unfit));
        let own = own.map(|(trigger, claim)| {
            let plain = Rule::new(trigger, conditions.clone(), 0);
            let rule = Rule { is_skip: rule.is_skip(), change, ..plain };
            (Entry { rule, note, is_last: false }, claim)
        });
        let shape = own.as_ref().and_then(|_| rule.shape());
        (Action { rule, id: None, conditions, change, shape }, own)
    }

    /// The rule for the end of input in the exclusive conditions that have no `eof` variant. It has no
    /// arm, so it is an error. It is marked as a skip, which the driver passes over if nothing was begun.
    fn unclosed(&mut self, all: &[Own<'_>]) -> Option<Entry> {
        let ended = self.sole(all, "eof", |form| matches!(form, Form::Eof(_)));
        let open = self
            .draft
            .conditions
            .filter(&|id, condition| condition.is_exclusive && !ended.contains(&id));
        let (span, text, action) = (Span::call_site(), String::new(), all.len());
        let note = Note { span, text, allowed: Allowed::ALL, action, steps: Vec::new() };
        let note = self.draft.note(note, self.messages);
        let entry = |open| Entry {
            rule: Rule { is_skip: true, ..Rule::new(Trigger::Special(Special::Eof), open, 0) },
            note,
            is_last: true,
        };
        (!open.is_empty()).then(|| entry(open))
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
        all: &[Own<'_>],
        kind: &str,
        is_kind: fn(&Form) -> bool,
    ) -> Vec<ConditionId> {
        let mut taken = Vec::new();
        for (action, _) in all.iter().filter(|(action, _)| is_kind(&action.rule.form)) {
            if let Some(id) = action.conditions.iter().find(|id| taken.contains(*id)) {
                let name = &self.draft.conditions.list[id.index()].name;
                let text =
                    format!("the condition `{name}` already has an `{kind}` variant; remove one");
                self.messages.error(action.rule.span(), text);
            }
            taken.extend(&action.conditions);
        }
        taken
    }
}

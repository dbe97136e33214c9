//! Makes a grammar of a parsed lexer. A rule with a mistake leaves the grammar, but keeps its
//! action, so that the compiler still checks that.

use lexer_compiler::grammar::{Change, ConditionId, Context, Grammar, Rule, Special, Trigger};
use lexer_compiler::order::sort;
use lexer_compiler::pattern::{self, Flags};
use lexer_compiler::source::{Source, Step};
use lexer_compiler::text::nearest;
use lexer_compiler::warning::{Allowed, Lint};
use proc_macro2::Span;
use quote::ToTokens;
use regex_syntax::hir::Hir;
use syn::{Attribute, Expr, Ident};

use super::action::{Action, Binding, Kind};
use super::definitions::{Definitions, SPECIALS, check_spelling};
use super::options::{Options, check_field};
use super::syntax::{self, Form, Lexer, Pattern};
use super::usage::{Call, Usage};
use crate::arms::Numbers;
use crate::conditions::{Conditions, Scope, in_order};
use crate::draft::{Draft, Entry, Note};
use crate::messages::Messages;

pub struct Checked<'a> {
    pub grammar: Grammar,
    pub options: Options,
    /// The variants of the enum of conditions.
    pub conditions: Vec<Ident>,
    /// In the order of the rules' ids, so the constructors come first, and those of one shape
    /// together.
    pub actions: Vec<Action<'a>>,
    pub source: Source,
}

pub fn check<'a>(lexer: &'a Lexer, messages: &mut Messages) -> Checked<'a> {
    let options = lexer.options.clone();
    let flags = Flags { case: options.case, ..Flags::of_lexer(options.grammar.is_text) };
    let advice =
        |name: &Ident| format!("declare it with `exclusive {name};` or `inclusive {name};`");
    let conditions = Conditions::new(&lexer.conditions, advice, messages);
    let prefixes = lexer.prefixes.iter().map(|scope| conditions.resolve(scope, messages)).collect();
    let definitions = Definitions::new(&lexer.definitions, flags, messages);
    let (draft, is_watched) = (Draft::new(conditions, false), options.tools.watches());
    let mut checker = Checker { lexer, draft, definitions, prefixes, is_watched, messages };
    checker.hooks();
    lexer.fields.iter().for_each(|field| check_field(&field.attributes, checker.messages));

    let mut all: Vec<_> = lexer.rules.iter().map(|rule| checker.rule(rule)).collect();
    all.extend(checker.pre());
    checker.definitions.check_uses(checker.messages);
    let mut draft = checker.draft;
    if !draft.has_room(&mut all.iter().flat_map(|(_, own)| own), messages) {
        all.iter_mut().for_each(|(_, own)| own.clear());
    }
    // The ids of rules without patterns are their order, and the sort keeps that.
    let mut shapes = Numbers::default();
    let mut all: Vec<_> = all
        .into_iter()
        .map(|(mut action, own)| (action.place(own.is_empty(), &mut shapes), action, own))
        .collect();
    sort(&mut all, |(place, ..)| *place);
    let mut actions = Vec::new();
    for (_, mut action, own) in all {
        for entry in own {
            let is_special = matches!(entry.rule.trigger, Trigger::Special(_));
            let id = draft.add(entry);
            action.ids.push(id);
            action.special_ids.extend(is_special.then_some(id));
        }
        actions.push(action);
    }
    let (grammar, conditions, source) = draft.finish(options.grammar);
    Checked { grammar, options, conditions, actions, source }
}

struct Checker<'a, 'm> {
    lexer: &'a Lexer,
    draft: Draft,
    definitions: Definitions<'a>,
    /// The conditions of each of the lexer's prefixes.
    prefixes: Vec<Vec<ConditionId>>,
    is_watched: bool,
    messages: &'m mut Messages,
}

impl<'a> Checker<'a, '_> {
    /// The conditions of a pattern that has these `prefixes`.
    fn scope(&mut self, prefixes: &[usize]) -> Vec<ConditionId> {
        if prefixes.is_empty() {
            return self.draft.conditions.resolve(&Scope::Inclusive, self.messages);
        }
        in_order(prefixes.iter().flat_map(|&prefix| self.prefixes[prefix].clone()).collect())
    }

    fn hooks(&mut self) {
        let Lexer { mid, post, token, .. } = self.lexer;
        for hook in [mid, post].into_iter().flatten() {
            if let (Some(output), Some(_)) = (&hook.output, token) {
                let text = format!(
                    "a lexer with a `type Token` gives tokens, so its `{}` has no value; remove this type",
                    hook.keyword
                );
                self.messages.push(syn::Error::new_spanned(output, text));
            }
        }
    }

    /// A `pre` that uses `lex` runs as the first action.
    fn pre(&mut self) -> Option<(Action<'a>, Vec<Entry>)> {
        let hook = self.lexer.pre.as_ref()?;
        let usage = Some(Usage::of(hook.body.clone())).filter(|usage| usage.lex.is_some())?;
        let mut action = Action::new(Expr::Verbatim(hook.body.clone()), usage, Kind::Code);
        self.condition_changes(&mut action);
        let rule = Rule::new(Trigger::Special(Special::Pre), vec![ConditionId::INITIAL], 0);
        let (span, text, allowed) = (hook.keyword.span(), "pre".into(), Allowed::default());
        let (own, steps) = (self.draft.next_note(), self.steps(&action.usage, span));
        let note = self.draft.note(Note { span, text, allowed, action: own, steps }, self.messages);
        Some((action, vec![Entry { rule, note, is_last: false }]))
    }

    fn rule(&mut self, rule: &'a syntax::Rule) -> (Action<'a>, Vec<Entry>) {
        let triggers = self.triggers(rule);
        let has_patterns = triggers.iter().flatten().all(|(trigger, _)| trigger.takes_text());
        let mut action = Action::of(rule, self.lexer, has_patterns);
        if self.is_watched {
            (action.kind, action.shape) = (Kind::Code, None);
        }
        let first = self.note_patterns(rule, &action.usage);
        let is_blank = self.attributes(&rule.attributes, &mut action);
        let change = self.condition_changes(&mut action);
        let groups = match &triggers {
            Some(triggers) => self.bind_groups(triggers, &mut action),
            None => {
                action.bind_loosely(rule);
                Vec::new()
            }
        };
        // The triggers come in the order of their patterns.
        let mut index = 0;
        let alternative = |(trigger, pattern): (Trigger, &Pattern)| {
            while !std::ptr::eq(&rule.patterns[index], pattern) {
                index += 1;
            }
            let note = first + index;
            let (is_skip, can_reject) =
                (action.kind == Kind::Skip, action.guard.is_some() || action.usage.rejects);
            let (conditions, groups) = (self.scope(&rule.prefixes[index]), groups.clone());
            let gives_back = action.usage.gives_back(&trigger);
            let rule = Rule {
                trigger,
                conditions,
                rank: 0,
                is_skip,
                is_blank,
                can_reject,
                change,
                gives_back,
                groups,
            };
            Entry { rule, note, is_last: matches!(pattern.form, Form::Other) }
        };
        let alternatives = triggers.into_iter().flatten().map(alternative).collect();
        (action, alternatives)
    }

    /// Notes the rule's patterns, and returns the number of the first.
    fn note_patterns(&mut self, rule: &syntax::Rule, usage: &Usage) -> usize {
        let action = self.draft.next_note();
        let (mut context, is_text) = (String::new(), self.lexer.options.grammar.is_text);
        check_spelling(&rule.patterns, rule.allowed, is_text, self.messages);
        if let Some((patterns, is_negated)) = &rule.context {
            check_spelling(patterns, rule.allowed, is_text, self.messages);
            let texts: Vec<_> = patterns.iter().map(|pattern| pattern.text.as_str()).collect();
            context = format!(" / {}{}", if *is_negated { "!" } else { "" }, texts.join(" | "));
        }
        for &Pattern { ref form, ref text, span } in &rule.patterns {
            // `_` is a safety net, which is sound even where nothing falls into it.
            let allowed = match form {
                Form::Other => rule.allowed.with(Lint::UnreachableRule),
                _ => rule.allowed,
            };
            let (text, steps) = (text.clone() + &context, self.steps(usage, span));
            self.draft.note(Note { span, text, allowed, action, steps }, self.messages);
        }
        action
    }

    /// What `call` does to the condition, if anything.
    fn step(&self, call: &Call) -> Option<Step> {
        let target = || call.name.as_ref().and_then(|name| self.draft.conditions.find(name));
        Some(match call.method.as_str() {
            "begin" => Step::Begin(target()),
            "switch" => Step::Switch(target()),
            "end" | "close" => Step::End,
            "reset" => Step::Reset,
            _ => return None,
        })
    }

    fn steps(&self, usage: &Usage, rule: Span) -> Vec<(Step, Span)> {
        let steps = usage.calls.iter().filter_map(|call| Some((self.step(call)?, call.span)));
        steps.chain(usage.escapes.then_some((Step::Unknown, rule))).collect()
    }

    /// What each alternative of the rule matches, or `None` if any has a mistake.
    fn triggers(&mut self, rule: &'a syntax::Rule) -> Option<Vec<(Trigger, &'a Pattern)>> {
        let context =
            rule.context.as_ref().map_or(Some(Context::None), |(patterns, is_negated)| {
                let branches: Vec<_> = patterns
                    .iter()
                    .map(|pattern| self.definitions.compile(pattern, true, self.messages))
                    .collect();
                let tail =
                    Hir::alternation(branches.into_iter().collect::<Option<Vec<_>>>()?.concat());
                Some(if *is_negated { Context::NotBefore(tail) } else { Context::Before(tail) })
            });
        let triggers = |pattern: &'a Pattern| {
            if let Form::Name(name) = &pattern.form
                && let Some(index) = SPECIALS.iter().position(|special| special == name)
            {
                if rule.context.is_some() {
                    self.messages.error(
                        pattern.span,
                        format!("`{name}` takes no text, so it cannot have a context; use a guard"),
                    );
                }
                let kind = [Special::Eof, Special::Indent, Special::Dedent, Special::Nodent][index];
                return Some(vec![(Trigger::Special(kind), pattern)]);
            }
            let is_last = !matches!(context, Some(Context::Before(_)));
            let (heads, context) =
                (self.definitions.compile(pattern, is_last, self.messages)?, context.as_ref()?);
            Some(
                heads
                    .into_iter()
                    .map(|head| (Trigger::Pattern(head, context.clone()), pattern))
                    .collect(),
            )
        };
        let all: Vec<_> = rule.patterns.iter().map(triggers).collect();
        Some(all.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// Passes lint attributes on to the action, and says whether the rule is `#[blank]`.
    fn attributes(&mut self, attributes: &'a [Attribute], action: &mut Action<'a>) -> bool {
        let mut is_blank = false;
        for attribute in attributes {
            match attribute.path().to_token_stream().to_string().as_str() {
                "blank" => is_blank = true,
                "doc" => {}
                "allow" | "expect" | "warn" | "deny" => action.attributes.push(attribute),
                _ => self.messages.push(syn::Error::new_spanned(
                    attribute,
                    "a rule can have `#[blank]`, `#[cfg(..)]` and `#[allow(..)]`, but not this",
                )),
            }
        }
        is_blank
    }

    /// Checks the conditions that the action names, and predicts the one that it leaves.
    fn condition_changes(&mut self, action: &mut Action<'_>) -> Change {
        let mut change = Change::None;
        for call in &action.usage.calls {
            let Some(step) = self.step(call) else { continue };
            if let (Step::Begin(None) | Step::Switch(None), Some(name)) = (step, &call.name)
                && !call.is_path
                && self.is_meant_as_condition(&name.to_string())
            {
                self.draft.conditions.require(name, self.messages);
                let mut stand_in = name.clone();
                stand_in.set_span(Span::call_site());
                action.undeclared.push(stand_in);
            }
            // A change in a branch is likelier than none, as a closer's usually is.
            if call.is_certain || change == Change::None {
                change = step.change().unwrap_or(change);
            }
        }
        change
    }

    /// Other names may be the user's own variables and constants.
    fn is_meant_as_condition(&self, name: &str) -> bool {
        let is_constant = name.len() > 1 && !name.contains(char::is_lowercase);
        let known = self.draft.conditions.names();
        let is_near_one_like_it =
            nearest(name, known).is_some_and(|near| !near.contains(char::is_lowercase));
        name.starts_with(char::is_uppercase) && (!is_constant || is_near_one_like_it)
    }

    /// Binds the groups that the action uses, and returns those that the runtime must search for.
    fn bind_groups(
        &mut self,
        triggers: &[(Trigger, &Pattern)],
        action: &mut Action<'_>,
    ) -> Vec<String> {
        let groups_of = |(trigger, _): &(Trigger, &Pattern)| match trigger {
            Trigger::Pattern(head, Context::Before(tail)) => {
                [head, tail].into_iter().flat_map(pattern::groups).collect()
            }
            Trigger::Pattern(head, _) => pattern::groups(head),
            Trigger::Special(_) => Vec::new(),
        };
        let (all, mut searched): (Vec<_>, _) =
            (triggers.iter().map(groups_of).collect(), Vec::new());
        for (groups, (_, pattern)) in all.iter().zip(triggers) {
            for pattern::Group { name, .. } in groups {
                let Some(span) = action.usage.mention(name) else { continue };
                if matches!(name.as_str(), "_" | "Self" | "crate" | "super")
                    || name.contains(['.', '[', ']'])
                {
                    self.messages.error(
                        pattern.span,
                        format!("the group `{name}` cannot be a variable; rename it"),
                    );
                } else if !action.bindings.iter().any(|binding| binding.name == format!("r#{name}"))
                {
                    let is_certain = |groups: &Vec<pattern::Group>| {
                        groups.iter().any(|group| group.name == *name && !group.is_optional)
                    };
                    let edges = match triggers {
                        [(Trigger::Pattern(head, _), _)] => pattern::edges(head, name),
                        _ => None,
                    };
                    searched.extend(edges.is_none().then(|| name.clone()));
                    action.bindings.push(Binding {
                        name: Ident::new_raw(name, span),
                        is_optional: !all.iter().all(is_certain),
                        edges,
                    });
                }
            }
        }
        searched
    }
}

//! Describes a token enum's rules for warnings, traces and pictures.

use lexer_compiler::grammar::Change;
use lexer_compiler::lint::regex_in_literal;
use lexer_compiler::source::{Place, Source, Step, Written};
use lexer_compiler::warning::{Allowed, Lint};
use proc_macro2::{Ident, Span};

use super::syntax::{Form, Rule, Target, Text, Then, Tokens};
use crate::messages::Messages;

/// A pattern for each rule, and a last one for the end of input in an unclosed condition.
pub fn source(tokens: &Tokens, messages: &mut Messages) -> Source {
    check_subpatterns(tokens, messages);
    let mut source = Source { has_priorities: true, ..Source::default() };
    let mut action = 0;
    for (index, rule) in tokens.rules.iter().enumerate() {
        // A variant's rules stand together. Without callbacks, it does not matter which one wins.
        let before = index.checked_sub(1).map(|before| &tokens.rules[before]);
        let is_bare = |rule: &Rule| rule.callback.is_none() && rule.then.is_none();
        if !before
            .is_some_and(|before| owner(before) == owner(rule) && is_bare(before) && is_bare(rule))
        {
            action = index;
        }
        if let Form::Token(text) = &rule.form
            && !rule.allowed.has(Lint::RegexInLiteral)
            && let Some(warning) = regex_in_literal(&text.bytes, |raw| format!("`#[regex({raw})]`"))
        {
            messages.warn(Lint::RegexInLiteral, text.span, warning);
        }
        let owner = owner(rule).map_or("skip".into(), Ident::to_string);
        let text = match &rule.form {
            Form::Token(text) | Form::Regex(text) => format!("{owner} {}", text.token),
            Form::Eof(_) => format!("{owner} eof"),
            Form::Unmatched(_) => String::new(),
        };
        let (place, allowed) = (messages.place(rule.span()), rule.allowed);
        source.patterns.push(Written { place, text, allowed, action, steps: Vec::new() });
    }
    source.patterns.push(Written {
        place: messages.place(Span::call_site()),
        text: String::new(),
        allowed: Allowed::ALL,
        action: tokens.rules.len(),
        steps: Vec::new(),
    });
    source
}

fn owner(rule: &Rule) -> Option<&Ident> {
    match &rule.target {
        Target::Unit(variant) | Target::Field(variant) => Some(variant),
        Target::Skip | Target::Unfit => None,
    }
}

pub fn steps(rule: &Rule, change: Change, messages: &mut Messages) -> Vec<(Step, Place)> {
    let own = rule.then.as_ref().map(|then| match (then, change) {
        // The rule for unmatched text is not in the grammar, so nothing follows its change.
        _ if matches!(rule.form, Form::Unmatched(_)) => (Step::Unknown, rule.span()),
        (Then::Begin(name), Change::Begin(id)) => (Step::Begin(Some(id)), name.span()),
        (Then::Switch(name), Change::Switch(id)) => (Step::Switch(Some(id)), name.span()),
        (Then::Reset, _) => (Step::Reset, rule.span()),
        _ => (Step::End, rule.span()),
    });
    let callback = rule.callback.as_ref().filter(|callback| callback.may_steer());
    let all = own.into_iter().chain(callback.map(|callback| (Step::Unknown, callback.span)));
    all.map(|(step, span)| (step, messages.place(span))).collect()
}

fn check_subpatterns(Tokens { settings, rules, .. }: &Tokens, messages: &mut Messages) {
    if settings.subpatterns.is_empty() || settings.allowed.has(Lint::UnusedDefinition) {
        return;
    }
    let mut regexes: Vec<&Text> = settings.subpatterns.iter().map(|(_, text)| text).collect();
    for rule in rules {
        regexes.extend(if let Form::Regex(text) = &rule.form { Some(text) } else { None });
        regexes.extend(rule.context.as_ref().map(|(text, _)| text));
    }
    let regexes: Vec<_> = regexes.iter().map(|text| String::from_utf8_lossy(&text.bytes)).collect();
    let all = regexes.join("\n");
    for (name, _) in &settings.subpatterns {
        let usage = format!("(?&{name})");
        if !all.contains(&usage) && !usage.starts_with("(?&_") {
            let text =
                format!("the subpattern `{name}` is never used\na regex uses it as `{usage}`");
            messages.warn(Lint::UnusedDefinition, name.span(), text);
        }
    }
}

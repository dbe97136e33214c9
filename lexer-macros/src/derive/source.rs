//! Describes a token enum's rules for warnings, traces and pictures.

use lexer_compiler::lint::regex_in_literal;
use lexer_compiler::source::Step;
use lexer_compiler::warning::Lint;
use proc_macro2::{Ident, Span};

use super::syntax::{Form, Rule, Target, Text, Tokens};
use crate::draft::Note;
use crate::messages::Messages;

/// The note for the rule at `index`, whose `then` takes `step`. `previous` is the action of the
/// note before.
pub fn note(
    rules: &[Rule],
    index: usize,
    previous: usize,
    step: Option<(Step, Span)>,
    messages: &mut Messages,
) -> Note {
    let rule = &rules[index];
    if let Form::Token(text) = &rule.form
        && !rule.allowed.has(Lint::RegexInLiteral)
        && let Some(warning) = regex_in_literal(&text.bytes, |raw| format!("`#[regex({raw})]`"))
    {
        messages.warn(Lint::RegexInLiteral, text.span, warning);
    }
    // A variant's rules stand together. Without callbacks, it does not matter which one wins.
    let is_bare = |rule: &Rule| rule.callback.is_none() && rule.then.is_none();
    let is_alike = |before: &Rule| owner(before) == owner(rule) && is_bare(before) && is_bare(rule);
    let action = if rules[..index].last().is_some_and(is_alike) { previous } else { index };
    let owner = owner(rule).map_or("skip".into(), Ident::to_string);
    let (text, step) = match &rule.form {
        Form::Token(text) | Form::Regex(text) => (format!("{owner} {}", text.token), step),
        Form::Eof(_) => (format!("{owner} eof"), step),
        // The rule for unmatched text is not in the grammar, so nothing follows its change.
        Form::Unmatched(span) => (String::new(), step.map(|_| (Step::Unknown, *span))),
    };
    let callback = rule.callback.as_ref().filter(|callback| callback.may_steer());
    let steps = step.into_iter().chain(callback.map(|callback| (Step::Unknown, callback.span)));
    Note { span: rule.span(), text, allowed: rule.allowed, action, steps: steps.collect() }
}

fn owner(rule: &Rule) -> Option<&Ident> {
    match &rule.target {
        Target::Unit(variant) | Target::Field(variant) => Some(variant),
        Target::Skip | Target::Unfit => None,
    }
}

pub fn check_subpatterns(Tokens { settings, rules, .. }: &Tokens, messages: &mut Messages) {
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

//! `unreachable_rule`: a pattern that can never win.

use super::subject::Subject;
use crate::automaton::{self, Sample};
use crate::grammar::{Condition, ConditionId, Context, Grammar, Rule, RuleId, Special, Trigger};
use crate::order::sort;
use crate::warning::{Lint, Warning};

/// How many of the other patterns that one rule hides are named.
const MOST_NAMED: usize = 3;

pub fn check(subject: Subject<'_>, warnings: &mut Vec<Warning>) {
    let Subject { grammar, automata, source } = subject;
    // Patterns that share an action may overlap as they like.
    let hides = |first: RuleId, second: RuleId| {
        !grammar.rules[first.index()].can_decline()
            && source.of(first).action != source.of(second).action
    };
    let has_turn = automata.turns(grammar, hides);
    let mut is_settled = vec![false; source.patterns.len()];
    for (id, rule) in subject.rules() {
        is_settled[source.pattern_of[id.index()]] |= has_turn[id.index()]
            || source.of(id).allowed.has(Lint::UnreachableRule)
            || matches!(rule.trigger, Trigger::Special(kind) if earlier(subject, id, kind).is_none());
    }
    let mut dead: Vec<_> = subject.rules().map(|(id, _)| id).collect();
    dead.retain(|id| !std::mem::replace(&mut is_settled[source.pattern_of[id.index()]], true));
    sort(&mut dead, |id| source.pattern_of[id.index()]);

    // A name's rule above fifty key words is one mistake.
    let mut groups: Vec<(Proof, Vec<RuleId>)> = Vec::new();
    for id in dead {
        let Some(proof) = prove(subject, id) else { continue };
        let hider = |proof: &Proof| match *proof {
            Proof::Hidden { by, .. } => Some(source.pattern_of[by.index()]),
            _ => None,
        };
        match groups
            .iter_mut()
            .find(|group| hider(&proof).is_some_and(|by| hider(&group.0) == Some(by)))
        {
            Some(group) => group.1.push(id),
            None if matches!(proof, Proof::Hidden { by, .. } if !hides(by, id)) => {}
            None => groups.push((proof, vec![id])),
        }
    }
    for (proof, rules) in groups {
        let text = explain(subject, rules[0], &proof, &list(subject, rules[0], &rules[1..]));
        warnings.push(Warning {
            lint: Lint::UnreachableRule,
            place: source.of(rules[0]).place.clone(),
            text,
        });
    }
}

enum Proof {
    /// `by` takes so many symbols of a match of the rule.
    Hidden {
        by: RuleId,
        sample: Sample,
        len: usize,
    },
    /// This rule without a pattern comes first.
    Repeated(RuleId),
    NoMatch,
    /// It takes no text, and has no context that does.
    NoContext,
}

/// An earlier rule of this `kind` that always runs instead, if all of the rule's conditions have one.
fn earlier(subject: Subject<'_>, id: RuleId, kind: Special) -> Option<RuleId> {
    let first_in = |&condition: &ConditionId| {
        let mut before = subject.grammar.rules_in(condition).take_while(|&(other, _)| other < id);
        let is_rival = |rule: &Rule| matches!(rule.trigger, Trigger::Special(its) if its == kind);
        before.find(|(_, rule)| is_rival(rule) && !rule.can_reject).map(|(other, _)| other)
    };
    let conditions = &subject.grammar.rules[id.index()].conditions;
    conditions.iter().map(first_in).collect::<Option<Vec<_>>>()?.first().copied()
}

fn prove(subject: Subject<'_>, id: RuleId) -> Option<Proof> {
    let Subject { grammar, automata, .. } = subject;
    let rule = &grammar.rules[id.index()];
    let trigger = match &rule.trigger {
        Trigger::Special(kind) => return earlier(subject, id, *kind).map(Proof::Repeated),
        Trigger::Pattern(head, context) => Trigger::Pattern(head.clone(), context.clone()),
    };
    // Under `first_match` the grammar's automata drop a hidden rule, so it gets one of its own.
    let alone = Grammar {
        options: grammar.options,
        conditions: vec![Condition::initial()],
        rules: vec![Rule::new(trigger, vec![ConditionId::INITIAL], 0)],
    };
    let example = automaton::explore(&alone).ok()?.example(ConditionId::INITIAL, RuleId(0));
    let Some(sample) = example else {
        let is_empty = matches!(&rule.trigger, Trigger::Pattern(head, Context::Before(_) | Context::NotBefore(_))
            if head.properties().maximum_len() == Some(0));
        return Some(if is_empty { Proof::NoContext } else { Proof::NoMatch });
    };
    let (by, len) = automata.winner(grammar, *rule.conditions.first()?, &sample)?;
    (by != id).then_some(Proof::Hidden { by, sample, len })
}

fn explain(subject: Subject<'_>, id: RuleId, proof: &Proof, others: &str) -> String {
    match *proof {
        Proof::Hidden { by, ref sample, len } => {
            let (hider, input) = (subject.source.mention(by, id), subject.quote(&sample.symbols));
            let wins = if len < sample.symbols.len() {
                format!("takes {} out of {input}", subject.quote(&sample.symbols[..len]))
            } else {
                format!("also matches {input}")
            };
            let (reason, remedy) = if subject.source.has_priorities {
                ("has a higher priority", "raise this rule's priority")
            } else {
                ("comes first", "move this rule above it")
            };
            format!(
                "this rule can never win: {hider} {wins}, and {reason}{others}\n{remedy}, or remove this rule"
            )
        }
        Proof::Repeated(first) => format!(
            "this rule can never run: {} comes first\njoin their actions, or give each its own conditions",
            subject.source.mention(first, id)
        ),
        Proof::NoContext => {
            "this rule can never match: one that takes no text is `\"\"` and a context that takes some\n\
             say what must follow, with any assertions, as in `\"\" / r\"^[^a]\"`"
                .into()
        }
        Proof::NoMatch => {
            "this rule can never match: it fits no text, or only the empty text, which \
             is never a token\nlook for an assertion that cannot hold where it stands"
                .into()
        }
    }
}

fn list(subject: Subject<'_>, here: RuleId, others: &[RuleId]) -> String {
    if others.is_empty() {
        return String::new();
    }
    let (named, rest) = others.split_at(others.len().min(MOST_NAMED));
    let names: Vec<_> = named.iter().map(|&id| subject.source.mention(id, here)).collect();
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    format!("\nit also hides {}{more}", names.join(", "))
}

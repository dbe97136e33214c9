//! `unreachable_condition` and `begin_without_end`.

use super::subject::Subject;
use crate::grammar::{Condition, ConditionId, Rule, Special, Trigger};
use crate::order::sort;
use crate::source::Step;
use crate::warning::{Lint, Warning};

pub fn check(subject: Subject<'_>, warnings: &mut Vec<Warning>) {
    let steps = || subject.source.patterns.iter().flat_map(|pattern| &pattern.steps);
    if subject.grammar.conditions.len() == 1 || steps().any(|step| step.0 == Step::Unknown) {
        return;
    }
    let changes = Changes::new(subject);
    if !changes.has_unknown {
        unreachable(subject, &changes, warnings);
    }
    if !steps().any(|step| matches!(step.0, Step::End | Step::Reset)) {
        unended(subject, &changes, warnings);
    }
}

/// Where `begin` and `switch` lead.
struct Changes {
    /// For each condition, the others that it leads to.
    targets: Vec<Vec<ConditionId>>,
    /// Whether some target is only known at run time.
    has_unknown: bool,
}

impl Changes {
    fn new(subject: Subject<'_>) -> Self {
        let targets = vec![Vec::new(); subject.grammar.conditions.len()];
        let mut changes = Self { targets, has_unknown: false };
        for (id, rule) in subject.rules() {
            for &(step, _) in &subject.source.of(id).steps {
                let (Step::Begin(target) | Step::Switch(target)) = step else { continue };
                changes.has_unknown |= target.is_none();
                for &from in rule.conditions.iter().filter(|&&from| Some(from) != target) {
                    changes.targets[from.index()].extend(target);
                }
            }
        }
        changes
    }

    /// Marks `root` and all that it leads to.
    fn reach(&self, root: ConditionId, is_reached: &mut [bool]) {
        let mut stack = vec![root];
        while let Some(next) = stack.pop() {
            if !std::mem::replace(&mut is_reached[next.index()], true) {
                stack.extend(&self.targets[next.index()]);
            }
        }
    }
}

fn unreachable(subject: Subject<'_>, changes: &Changes, warnings: &mut Vec<Warning>) {
    let Subject { grammar, source, .. } = subject;
    let count = grammar.conditions.len();
    let mut has_entry = vec![false; count];
    changes.targets.iter().flatten().for_each(|target| has_entry[target.index()] = true);
    // A condition that only an unreachable one enters is no mistake of its own.
    let mut order: Vec<_> = grammar.condition_ids().collect();
    sort(&mut order, |&id| (id != ConditionId::INITIAL && has_entry[id.index()]).into());
    let mut is_reached = vec![false; count];
    for root in order {
        let (place, allowed) = &source.conditions[root.index()];
        if root != ConditionId::INITIAL
            && !is_reached[root.index()]
            && !allowed.has(Lint::UnreachableCondition)
        {
            let name = &grammar.conditions[root.index()].name;
            let text = format!(
                "the condition `{name}` is never entered\n\
                 let a rule that can run `begin({name})` or `switch({name})`, or remove the condition"
            );
            warnings.push(Warning { lint: Lint::UnreachableCondition, place: place.clone(), text });
        }
        changes.reach(root, &mut is_reached);
    }
}

/// A `begin` that runs once, into a condition that the input may end in, does no harm.
fn unended(subject: Subject<'_>, changes: &Changes, warnings: &mut Vec<Warning>) {
    let grammar = subject.grammar;
    let harm = |rule: &Rule, target: Option<ConditionId>| {
        let grows = "the stack grows with each use";
        let Some(target) = target else { return Some(grows.into()) };
        let Condition { name, is_exclusive } = &grammar.conditions[target.index()];
        let is_eof = |(id, rule): (_, &Rule)| {
            matches!(rule.trigger, Trigger::Special(Special::Eof))
                && !subject.source.of(id).text.is_empty()
        };
        let mut is_reached = vec![false; grammar.conditions.len()];
        changes.reach(target, &mut is_reached);
        if rule.conditions.iter().any(|from| is_reached[from.index()]) {
            Some(grows.into())
        } else if *is_exclusive && !grammar.rules_in(target).any(is_eof) {
            Some(format!("the input ends inside `{name}`, which is an error"))
        } else {
            None
        }
    };
    let mut rules: Vec<_> = subject.rules().collect();
    sort(&mut rules, |(id, _)| subject.source.pattern_of[id.index()]);
    for (id, rule) in rules {
        let written = subject.source.of(id);
        for &(step, ref place) in &written.steps {
            if let Step::Begin(target) = step
                && !written.allowed.has(Lint::BeginWithoutEnd)
                && let Some::<String>(harm) = harm(rule, target)
            {
                let text = format!(
                    "`begin` pushes a condition, but no rule has `end` or `reset`, so {harm}\n\
                     leave the condition with `end`, or enter it with `switch`, which is flex's `BEGIN`"
                );
                return warnings.push(Warning {
                    lint: Lint::BeginWithoutEnd,
                    place: place.clone(),
                    text,
                });
            }
        }
    }
}

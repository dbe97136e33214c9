//! `greedy_dot`: a `.*` between two delimiters, which runs on to the last closing one.

use regex_syntax::hir::{Hir, HirKind};

use super::subject::Subject;
use crate::automaton::Sample;
use crate::grammar::{Context, RuleId, Trigger, class_ranges};
use crate::warning::{Lint, Warning};

pub fn check(subject: Subject<'_>, warnings: &mut Vec<Warning>) {
    let mut warned = None;
    for (id, rule) in subject.rules() {
        let Trigger::Pattern(pattern, Context::None) = &rule.trigger else { continue };
        let (written, index) = (subject.source.of(id), subject.source.pattern_of[id.index()]);
        if pattern.properties().maximum_len().is_some()
            || written.allowed.has(Lint::GreedyDot)
            || warned == Some(index)
        {
            continue;
        }
        let mut closers = Vec::new();
        find_closers(pattern, &mut closers);
        if let Some(text) = closers.into_iter().find_map(|closer| explain(subject, id, closer)) {
            warnings.push(Warning { lint: Lint::GreedyDot, place: written.place.clone(), text });
            warned = Some(index);
        }
    }
}

/// Finds each literal that ends a branch of `hir`, after an opening literal and a greedy dot.
fn find_closers<'a>(hir: &'a Hir, closers: &mut Vec<&'a [u8]>) {
    match bare(hir).kind() {
        HirKind::Alternation(branches) => {
            branches.iter().for_each(|branch| find_closers(branch, closers))
        }
        HirKind::Concat(parts) => {
            if let [opener @ .., body, closer] = parts.as_slice()
                && let HirKind::Repetition(repeat) = bare(body).kind()
                && let HirKind::Literal(closer) = bare(closer).kind()
                && repeat.greedy
                && repeat.max.is_none()
                && opener.iter().any(|part| matches!(bare(part).kind(), HirKind::Literal(_)))
                && has_dot(&repeat.sub)
                && !closer.0.trim_ascii().is_empty()
            {
                closers.push(&closer.0);
            }
        }
        _ => {}
    }
}

fn bare(hir: &Hir) -> &Hir {
    if let HirKind::Capture(group) = hir.kind() { bare(&group.sub) } else { hir }
}

/// Whether `hir`, or a branch of it, matches any character but line ends.
fn has_dot(hir: &Hir) -> bool {
    match bare(hir).kind() {
        HirKind::Class(class) => {
            class_ranges(class).iter().any(|&(first, last)| first <= 14 && last >= 255)
        }
        HirKind::Alternation(branches) => branches.iter().any(has_dot),
        _ => false,
    }
}

/// The message, if the rule takes two tokens and the text between them as one.
fn explain(subject: Subject<'_>, id: RuleId, closer: &[u8]) -> Option<String> {
    let Subject { grammar, automata, .. } = subject;
    let condition = *grammar.rules[id.index()].conditions.first()?;
    let closer: Vec<u32> = match str::from_utf8(closer) {
        Ok(text) if grammar.options.is_text => text.chars().map(u32::from).collect(),
        _ => closer.iter().map(|&byte| byte.into()).collect(),
    };
    let shortest = automata.example(condition, id)?.symbols;
    let opener = shortest.strip_suffix(closer.as_slice())?;
    let [x, space, y] = ['x', ' ', 'y'].map(|c| [u32::from(c)]);
    let twice = [opener, &x, &closer, &space, opener, &y, &closer].concat();
    let (input, closer) = (subject.quote(&twice), subject.quote(&closer));
    automata.matches(condition, id, &Sample::new(true, twice)).then(|| {
        format!(
            "this pattern runs on to the last {closer}, not the first: it takes all of {input} as one token\n\
             make the repeat lazy, as in `.*?`, or keep the delimiter out of it with a class `[^..]`"
        )
    })
}

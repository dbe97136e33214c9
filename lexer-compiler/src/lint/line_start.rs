//! `swallowed_line_start`: white space that runs over a line end, past where a `^` rule must start.

use regex_syntax::hir::Look;

use super::subject::Subject;
use crate::automaton::Sample;
use crate::grammar::{ConditionId, RuleId, Trigger};
use crate::warning::{Lint, Warning};

const FEED: u32 = 10;
const BLANKS: [u32; 3] = [32, 9, FEED];

pub fn check(subject: Subject<'_>, warnings: &mut Vec<Warning>) {
    let (source, mut warned) = (subject.source, Vec::new());
    let is_allowed = |id| source.of(id).allowed.has(Lint::SwallowedLineStart);
    for (id, rule) in subject.rules() {
        let Trigger::Pattern(pattern, _) = &rule.trigger else { continue };
        let looks = pattern.properties().look_set_prefix();
        if !(looks.contains(Look::StartLF) || looks.contains(Look::StartCRLF)) || is_allowed(id) {
            continue;
        }
        let trials = rule.conditions.iter().flat_map(|&each| BLANKS.map(|blank| (each, blank)));
        for (condition, blank) in trials {
            let Some((space, input, len)) = swallower(subject, condition, id, blank) else {
                continue;
            };
            if is_allowed(space) || warned.contains(&source.pattern_of[space.index()]) {
                continue;
            }
            warned.push(source.pattern_of[space.index()]);
            let text = format!(
                "this rule takes {} out of {}, so {} misses the start of its line\n\
                 end white space at each line end, as in `r\"[ \\t\\r]+\" | \"\\n\"`",
                subject.quote(&input[..len]),
                subject.quote(&input),
                source.mention(id, space),
            );
            warnings.push(Warning {
                lint: Lint::SwallowedLineStart,
                place: source.of(space).place.clone(),
                text,
            });
        }
    }
}

/// A rule for white space that keeps `anchored` from a line that starts with `blank`, an input that
/// shows it, and how much of that it takes.
fn swallower(
    Subject { grammar, automata, .. }: Subject<'_>,
    condition: ConditionId,
    anchored: RuleId,
    blank: u32,
) -> Option<(RuleId, Vec<u32>, usize)> {
    let winner = |starts_line, symbols: &[u32]| {
        automata.winner(grammar, condition, &Sample::new(starts_line, symbols.to_vec()))
    };
    let line = automata.complete(condition, anchored, Sample::new(true, vec![blank]))?.symbols;
    let input = [&[FEED], line.as_slice()].concat();
    let (space, len) =
        winner(false, &input).filter(|&(space, len)| space != anchored && len > 1)?;
    let (taken, rest) = input.split_at(len);
    // A rule that needs the line end, such as `\n *`, measures the margin on purpose.
    let is_space = grammar.rules[space.index()].is_skip
        || winner(false, &[blank]).is_some_and(|(other, _)| other == space);
    let recovers = winner(taken.last() == Some(&FEED), rest).is_some_and(|next| next.0 == anchored);
    let is_lost = is_space && !recovers && taken.iter().all(|symbol| BLANKS.contains(symbol));
    is_lost.then_some((space, input, len))
}

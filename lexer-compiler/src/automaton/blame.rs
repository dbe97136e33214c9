//! Finds what has made an automaton too large, from the NFA nodes that its states stand for.

use super::intern::Interner;
use super::nfa::NodeId;
use super::plan::Plan;
use super::too_large::{Cause, has_count, has_loop};
use crate::grammar::{Grammar, RuleId};
use crate::order::sort;

/// So many rules with loops in one state are no longer a name, a number and their like.
const CROWD: usize = 4;

/// `states` are the last that were found, each as its nodes, and `owners` has the part of each node.
pub fn blame(
    grammar: &Grammar,
    plan: &Plan,
    owners: &[u32],
    states: &[&[NodeId]],
) -> (RuleId, Cause) {
    let rule = |part: usize| &grammar.rules[plan.parts[part].origin.index()];
    // The states that each part would have by itself, how many it is in, and the nodes of all.
    let mut presence = vec![0; plan.parts.len()];
    let mut own = vec![Interner::default(); plan.parts.len()];
    let (mut is_seen, mut nodes, mut last_parts) = (vec![false; owners.len()], 0, Vec::new());
    for state in states {
        last_parts.clear();
        for run in state.chunk_by(|&a, &b| owners[a as usize] == owners[b as usize]) {
            let part = owners[run[0] as usize] as usize;
            if own[part].insert(run) {
                nodes += run
                    .iter()
                    .filter(|&&node| !std::mem::replace(&mut is_seen[node as usize], true))
                    .count();
            }
            presence[part] += 1;
            last_parts.push(part);
        }
    }
    // Where the rules' states only add up, there are no more of them than nodes.
    let only_add = nodes >= states.len()
        && last_parts.iter().filter(|&&part| has_loop(rule(part))).count() < CROWD;
    // A key word has several states of its own too, but each is part of only one of the whole.
    let share = |part: usize| {
        own[part].lists.len().saturating_sub(1) * if only_add { 1 } else { presence[part] }
    };
    let mut parts: Vec<_> = (0..own.len()).collect();
    sort(&mut parts, |&part| !share(part));
    let Some(&worst) = parts.first() else { return (RuleId(0), Cause::Size) };
    let stands_out = 10 * own[worst].lists.len() >= states.len();
    let origin = plan.parts[worst].origin;
    let cause = if has_count(rule(worst)) && (stands_out || !only_add) {
        Cause::Count
    } else if only_add {
        Cause::Size
    } else {
        let is_partner =
            |&&part: &&usize| own[part].lists.len() > 1 && plan.parts[part].origin != origin;
        Cause::Overlap { other: parts.iter().find(is_partner).map(|&part| plan.parts[part].origin) }
    };
    (origin, cause)
}

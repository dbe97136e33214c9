//! Joins the automata into one table, and folds "the token ends here, start the next" into it, so
//! that scanning never branches.
//!
//! Where a state has no move, it goes where the start state would go, into a *cut* copy of that
//! state. The start is that of the condition which the rule's action is likely to leave, so a scan
//! runs on through `begin` and `end`. The runtime checks each such prediction.

use lexer_format::{Context, LookClass};

use super::Automata;
use super::determinize::{Dfa, State};
use crate::grammar::{Change, ConditionId, Grammar, Rule, RuleId};
use crate::order::sort;

/// The runtime's rule for a character that no rule starts with.
const UNMATCHED: RuleId = RuleId(lexer_format::UNMATCHED);

pub(super) struct Folded {
    /// In the order: plain, plain skips, cut skips, cut.
    pub rows: Vec<Row>,
    /// A state is the number of its row times this: 2, which makes it an offset in bytes, or 1 if
    /// 16 bits have no room for that.
    pub scale: usize,
    /// For each class, the padding and the end of input, the target of each row, padded to `stride`.
    pub next: Vec<u16>,
    pub stride: usize,
    /// These three count rows.
    pub first_skip: usize,
    pub first_cut: usize,
    pub skips: usize,
    pub starts: Vec<[u16; 6]>,
    /// For each rule, whether the scanner can drop all its tokens.
    pub is_skip: Vec<bool>,
}

#[derive(Clone)]
pub(super) struct Row {
    pub automaton: usize,
    pub accepts: Vec<(RuleId, u16)>,
    /// The rule of a token that is cut after this state, if the state alone decides it.
    pub accepted: Option<RuleId>,
    /// The state in its automaton, or `None` on a character that no rule starts with.
    state: Option<usize>,
    behind: LookClass,
    began_blank: bool,
}

pub(super) fn fold(grammar: &Grammar, automata: &Automata, dfas: &[Dfa]) -> Option<Folded> {
    let (kinds, conditions) = (automata.alphabet.kinds.as_slice(), grammar.conditions.len());
    let classes = kinds.len();
    let looks_behind = dfas[0].starts[0] != dfas[0].starts[1];

    // Each automaton's states, and after a condition's those for an unmatched character.
    let (mut rows, mut bases) = (Vec::new(), Vec::new());
    for (automaton, dfa) in dfas.iter().enumerate() {
        bases.push(rows.len());
        rows.extend(dfa.states.iter().enumerate().map(|(id, state)| Row {
            automaton,
            accepts: state.accepts.clone(),
            accepted:
                accepted(grammar, automata, state, dfa.row(id)).filter(|_| automaton < conditions),
            state: Some(id),
            behind: state.behind,
            began_blank: state.began_blank,
        }));
        let behinds: &[LookClass] = if automaton >= conditions {
            &[]
        } else if looks_behind {
            &LookClass::ALL
        } else {
            &[LookClass::Other]
        };
        rows.extend(behinds.iter().map(|&behind| Row {
            automaton,
            accepts: Vec::new(),
            accepted: Some(UNMATCHED),
            state: None,
            began_blank: false,
            behind,
        }));
    }

    // Where each condition goes from each start on each class, and on the end of input.
    let first_steps = |condition: usize, behind: usize| -> Vec<usize> {
        let (dfa, base) = (&dfas[condition], bases[condition]);
        let unmatched = |kind: LookClass| {
            base + dfa.states.len() + if looks_behind { kind as usize } else { 0 }
        };
        let step = |(&target, &kind)| {
            if target == Dfa::DEAD { unmatched(kind) } else { base + target as usize }
        };
        dfa.row(dfa.starts[behind] as usize)
            .iter()
            .zip(kinds)
            .map(step)
            .chain([unmatched(LookClass::Other)])
            .collect()
    };
    let firsts: Vec<[Vec<usize>; 6]> =
        (0..conditions).map(|c| std::array::from_fn(|behind| first_steps(c, behind))).collect();
    let mut copied: Vec<usize> = firsts.as_flattened().concat();
    sort(&mut copied, |&row| row);
    copied.dedup();

    let is_skip = skips(grammar);
    let drops = |&row: &usize| {
        rows[row].accepted.is_some_and(|rule| {
            rule != UNMATCHED
                && (is_skip[rule.index()]
                    || rows[row].began_blank && grammar.rules[rule.index()].is_skip)
        })
    };
    let groups: Vec<_> = dfas.iter().map(cache_groups).collect();
    let mut order: Vec<_> = (0..rows.len()).collect();
    sort(&mut order, |&row| rows[row].state.map_or(0, |state| groups[rows[row].automaton][state]));
    order.reverse();
    let (plain_skips, mut order): (Vec<_>, Vec<_>) = order.into_iter().partition(drops);
    let (cut_skips, cut_tokens): (Vec<_>, Vec<_>) = copied.into_iter().partition(drops);
    let (first_skip, first_cut, skips) =
        (order.len(), rows.len(), plain_skips.len() + cut_skips.len());
    order.extend([plain_skips, cut_skips, cut_tokens].concat());
    // An odd multiple spreads one state's entries over all sets of the cache.
    let stride = order.len().next_multiple_of(8) | 8;
    u16::try_from(stride).ok()?;
    let scale = if u16::try_from(2 * stride).is_ok() { 2 } else { 1 };
    let (mut plain, mut cut) = (vec![0; rows.len()], vec![0; rows.len()]);
    let (plain, cut) = (plain.as_mut_slice(), cut.as_mut_slice());
    for (number, &row) in order.iter().enumerate() {
        let state = (number * scale) as u16;
        if number < first_cut { plain[row] = state } else { cut[row] = state }
    }

    let returns = grammar.likely_returns();
    let mut table = vec![0; stride * (classes + 2)];
    let next = table.as_mut_slice();
    for (number, &id) in order.iter().enumerate() {
        let row = &rows[id];
        let (dfa, base) = (&dfas[row.automaton], bases[row.automaton]);
        let is_condition = row.automaton < conditions;
        let restart =
            if is_condition { predict(grammar, &returns, row) } else { ConditionId::INITIAL };
        let restarts = firsts[restart.index()][row.behind as usize].as_slice();
        let moves = row.state.map_or(&[][..], |state| dfa.row(state));
        // A token has at least one character, so a condition's start state never cuts.
        let is_start =
            is_condition && row.state.is_some_and(|state| dfa.starts.contains(&(state as u32)));
        let (restarted, mut class) = (if is_start { &*plain } else { &*cut }, 0);
        while class < classes {
            let has_move = class < moves.len() && moves[class] != Dfa::DEAD;
            next[class * stride + number] = if has_move {
                plain[base + moves[class] as usize]
            } else {
                restarted[restarts[class]]
            };
            class += 1;
        }
        next[classes * stride + number] = plain[id];
        next[(classes + 1) * stride + number] = cut[restarts[classes]];
    }

    let starts = dfas
        .iter()
        .zip(&bases)
        .map(|(dfa, base)| dfa.starts.map(|start| plain[base + start as usize]))
        .collect();
    let rows = order.iter().map(|&row| rows[row].clone()).collect();
    Some(Folded { rows, scale, next: table, stride, first_skip, first_cut, skips, starts, is_skip })
}

/// For each state, a number that the states used in the same columns share, and that is 0 for the
/// busiest. Most states of a large grammar lie inside a key word and nearly always read one letter.
/// Side by side, they take a few cache lines of that letter's column, and not one each.
fn cache_groups(dfa: &Dfa) -> Vec<usize> {
    let mut entries = vec![0_usize; dfa.states.len()];
    let entries = entries.as_mut_slice();
    for &target in &dfa.next {
        if target != Dfa::DEAD {
            entries[target as usize] += 1;
        }
    }
    let group = |state: usize| {
        let (moves, mut class, mut own, mut count) = (dfa.row(state), 0, 0, 0);
        while class < moves.len() {
            if moves[class] != Dfa::DEAD && entries[moves[class] as usize] == 1 {
                (own, count) = (class, count + 1);
            }
            class += 1;
        }
        match count {
            _ if entries[state] != 1 => 0,
            0 => 2,
            1 => 3 + own,
            _ => 1,
        }
    };
    (0..dfa.states.len()).map(group).collect()
}

/// The rule that wins after `state`, if that is the same for every character that ends the token.
fn accepted(
    grammar: &Grammar,
    automata: &Automata,
    state: &State,
    moves: &[u32],
) -> Option<RuleId> {
    let winner = |kind: LookClass| {
        state.accepts.iter().find(|accept| accept.1 & kind.bit() != 0).map(|accept| accept.0)
    };
    let rule = winner(LookClass::Edge)?;
    let mut ends =
        moves.iter().zip(&automata.alphabet.kinds).filter(|&(&target, _)| target == Dfa::DEAD);
    let is_certain =
        state.accepts[0].1 == LookClass::ANY || ends.all(|(_, &kind)| winner(kind) == Some(rule));
    let is_best = grammar.rules.get(rule.index())?.rank <= state.earliest;
    (is_certain && is_best && automata.plan.settles[rule.index()] == Context::None).then_some(rule)
}

/// The likely condition after a token that ends in `row`.
fn predict(grammar: &Grammar, returns: &[ConditionId], row: &Row) -> ConditionId {
    let rule = row
        .accepted
        .filter(|&rule| rule != UNMATCHED)
        .or(row.accepts.first().map(|accept| accept.0));
    match rule.map_or(Change::None, |rule| grammar.rules[rule.index()].change) {
        Change::None => ConditionId(row.automaton as u16),
        Change::Begin(condition) | Change::Switch(condition) => condition,
        Change::End => returns[row.automaton],
    }
}

/// Whether each rule's tokens can be dropped however they begin. Indentation rules must see a skip
/// that is the first token of a line that counts.
fn skips(grammar: &Grammar) -> Vec<bool> {
    let layouts = grammar.layout_conditions();
    let is_seen = |rule: &Rule| {
        !rule.is_blank && rule.conditions.iter().any(|condition| layouts.contains(condition))
    };
    grammar.rules.iter().map(|rule| rule.is_skip && !is_seen(rule)).collect()
}

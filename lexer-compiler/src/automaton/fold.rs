//! Joins the automata into one table, and folds "the token ends here, start the next" into it, so
//! that scanning never branches.
//!
//! Where a state has no move, it goes where the start state would go, into a *cut* copy of that
//! state. The start is that of the condition which the rule's action is likely to leave, so a scan
//! runs on through `begin` and `end`. If the next rule there only *relays* its match to another
//! condition, as `lex.less(0); lex.switch(..)` does, the start is that one's. The runtime checks each
//! such prediction.

use super::automata::Automata;
use lexer_format::LookClass;

use super::determinize::Dfa;
use super::rows::{Row, Rows, UNMATCHED};
use crate::grammar::{Change, ConditionId, Grammar, RuleId};
use crate::order::sort;

pub(super) struct Folded {
    /// In the order: plain, plain skips, cut skips, cut.
    pub rows: Vec<Row>,
    /// For each row, the rule of a token that needs no further look.
    pub cached: Vec<Option<RuleId>>,
    /// For each condition, the first member of its family.
    pub leads: Vec<usize>,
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

pub(super) fn fold(grammar: &Grammar, automata: &Automata, dfas: &[Dfa]) -> Option<Folded> {
    let (classes, conditions) = (automata.alphabet.classes(), grammar.conditions.len());
    let numbering = Rows::new(grammar, automata, dfas);
    let Rows { all: rows, leads, firsts, restarts, .. } = &numbering;
    let returns = grammar.likely_returns();
    // The starts of each family, with those of relayed tokens in place of its own.
    let relay = |lead: usize, behind: usize, class: usize| {
        let own = restarts[lead][behind][class];
        let rule = likely_rule(&rows[own]).map(|rule| &grammar.rules[rule.index()]);
        let target = leads[predict(grammar, &returns, &rows[own]).index()];
        let relays = rule.is_some_and(|rule| rule.gives_back || !rule.trigger.takes_text());
        if relays && target != lead { restarts[target][behind][class] } else { own }
    };
    let relayed = Vec::from_iter((0..conditions).map(|lead| -> [Vec<usize>; LookClass::COUNT] {
        let all = |behind: usize| {
            (0..restarts[lead][behind].len()).map(move |class| relay(lead, behind, class))
        };
        std::array::from_fn(|behind| all(behind).collect())
    }));
    // Only the state of the next token shows for which family dropped skips were scanned. That of a
    // relayed token would show another, so such a family's skips reach the runtime.
    let relays = Vec::from_iter(relayed.iter().zip(restarts).map(|(relayed, own)| relayed != own));
    let mut copied: Vec<usize> = restarts.as_flattened().concat();
    sort(&mut copied, |&row| row);
    copied.dedup();

    // Indentation rules must see every token that is not white space.
    let has_indentation = !grammar.layout_conditions().is_empty();
    let mut is_skip: Vec<_> = grammar.rules.iter().map(|rule| rule.is_skip).collect();
    for row in rows.iter().filter(|row| has_indentation && !row.is_blank) {
        for &(rule, _) in row.accepts.iter().filter(|_| row.automaton < conditions) {
            is_skip[rule.index()] = false;
        }
    }
    let is_passed =
        |row: &Row| row.accepted.is_some_and(|rule| rule != UNMATCHED && is_skip[rule.index()]);
    let is_withheld = |row: &Row| row.is_contested || is_passed(row) && relays[row.family];
    let drops = |&row: &usize| {
        let row = &rows[row];
        row.accepted.is_some_and(|rule| rule != UNMATCHED && grammar.rules[rule.index()].is_skip)
            && !is_withheld(row)
            && (row.is_blank || !has_indentation)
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

    let mut table = vec![0; stride * (classes + 2)];
    let next = table.as_mut_slice();
    for (number, &id) in order.iter().enumerate() {
        let row = &rows[id];
        let (dfa, targets) = (&dfas[row.automaton], numbering.targets(row));
        let is_condition = row.automaton < conditions;
        let restart =
            if is_condition { predict(grammar, &returns, row) } else { ConditionId::INITIAL };
        // The runtime checks the next token's family only after these.
        let is_checked = is_condition
            && row.accepted.is_none_or(|rule| {
                rule != UNMATCHED
                    && (is_passed(row) || grammar.rules[rule.index()].change != Change::None)
            });
        let restarts = if is_checked { &relayed } else { restarts };
        let restarts = restarts[leads[restart.index()]][row.behind as usize].as_slice();
        let moves = row.state.map_or(&[][..], |state| dfa.row(state));
        let start = dfa.starts.iter().position(|&start| Some(start as usize) == row.state);
        // A token has at least one character, so a condition's start state never cuts.
        let firsts = start.filter(|_| is_condition).map(|behind| &*firsts[row.automaton][behind]);
        let mut class = 0;
        while class < classes {
            next[class * stride + number] = match firsts {
                Some(firsts) => plain[firsts[class]],
                None if class < moves.len() && moves[class] != Dfa::DEAD => {
                    plain[targets[moves[class] as usize]]
                }
                None => cut[restarts[class]],
            };
            class += 1;
        }
        next[classes * stride + number] = plain[id];
        next[(classes + 1) * stride + number] = cut[restarts[classes]];
    }

    let starts = numbering.starts.iter().map(|starts| starts.map(|row| plain[row])).collect();
    let cached = |row: &Row| row.accepted.filter(|_| !is_withheld(row));
    let cached = order.iter().map(|&row| cached(&rows[row])).collect();
    let (rows, leads) = (order.iter().map(|&row| rows[row].clone()).collect(), leads.clone());
    let next = table;
    Some(Folded {
        rows,
        cached,
        leads,
        scale,
        next,
        stride,
        first_skip,
        first_cut,
        skips,
        starts,
        is_skip,
    })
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

fn likely_rule(row: &Row) -> Option<RuleId> {
    row.accepted.filter(|&rule| rule != UNMATCHED).or(row.accepts.first().map(|accept| accept.0))
}

/// The likely condition after a token that ends in `row`.
fn predict(grammar: &Grammar, returns: &[ConditionId], row: &Row) -> ConditionId {
    match likely_rule(row).map_or(Change::None, |rule| grammar.rules[rule.index()].change) {
        Change::None => ConditionId(row.automaton as u16),
        Change::Begin(condition) | Change::Switch(condition) => condition,
        Change::End => returns[row.automaton],
    }
}

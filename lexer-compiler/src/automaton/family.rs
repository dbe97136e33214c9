//! Finds the conditions that one scan ahead can serve together.
//!
//! A token that was scanned in one condition holds in another if both move alike from its first
//! character on. Conditions that do so on most characters form a *family*, and a change within the
//! family keeps what has been scanned. Only tokens with a *contested* first character are looked at
//! again.

use super::alphabet::Alphabet;
use super::determinize::Dfa;
use crate::grammar::{Change, Grammar};

/// How many families a condition is compared with, which keeps the work linear.
const TRIES: usize = 4;

pub(super) struct Family {
    /// The conditions. The first is the one that the others were compared with.
    pub members: Vec<usize>,
    /// For each class, whether the members differ on a token that starts with it.
    pub contested: Vec<bool>,
}

/// The families, and each condition's place among them.
pub(super) fn families(
    grammar: &Grammar,
    alphabet: &Alphabet,
    dfas: &[Dfa],
) -> (Vec<Family>, Vec<usize>) {
    let (mut families, mut family_of) = (Vec::<Family>::new(), Vec::new());
    for (condition, neighbours) in neighbours(grammar).into_iter().enumerate() {
        let mut tried = Vec::new();
        let joined = neighbours.into_iter().find_map(|neighbour| {
            let index: usize = family_of[neighbour];
            if tried.len() == TRIES || tried.contains(&index) {
                return None;
            }
            tried.push(index);
            let Family { members, contested } = &families[index];
            let (lead, own) = (&dfas[members[0]], &dfas[condition]);
            let contested = contest(lead, own, contested.clone());
            are_kin(alphabet, lead, &contested).then_some((index, contested))
        });
        family_of.push(joined.as_ref().map_or(families.len(), |joined| joined.0));
        match joined {
            Some((index, contested)) => {
                families[index].members.push(condition);
                families[index].contested = contested;
            }
            None => {
                let contested = vec![false; alphabet.classes()];
                families.push(Family { members: vec![condition], contested });
            }
        }
    }
    (families, family_of)
}

/// For each condition, the earlier ones that a run goes between it and. Two kinds of comment may be
/// alike too, but a scan that took them for one would end each at the other's closer.
fn neighbours(grammar: &Grammar) -> Vec<Vec<usize>> {
    let is_inclusive =
        |condition: usize| condition > 0 && !grammar.conditions[condition].is_exclusive;
    let initial = |condition| if is_inclusive(condition) { vec![0] } else { Vec::new() };
    let mut all: Vec<_> = (0..grammar.conditions.len()).map(initial).collect();
    for rule in &grammar.rules {
        if let Change::Begin(to) | Change::Switch(to) = rule.change {
            for from in rule.conditions.iter().filter(|&&from| from != to) {
                all[from.index().max(to.index())].push(from.index().min(to.index()));
            }
        }
    }
    all
}

/// Whether the contested tokens are likely to be rare: they start with no space, and with few of
/// the visible characters of ASCII that a rule of `lead` starts with.
fn are_kin(alphabet: &Alphabet, lead: &Dfa, contested: &[bool]) -> bool {
    let class = |byte: u8| usize::from(alphabet.class_of(byte.into(), byte.into()).0);
    let moves = lead.row(lead.starts[0] as usize);
    let count = |test: &dyn Fn(usize) -> bool| (b'!'..=b'~').filter(|&b| test(class(b))).count();
    let shared = count(&|class| !contested[class] && moves[class] != Dfa::DEAD);
    !contested[class(b' ')] && 4 * count(&|class| contested[class]) <= shared
}

/// Adds the classes on which `lead` and `other` start different tokens to `contested`.
fn contest(lead: &Dfa, other: &Dfa, mut contested: Vec<bool>) -> Vec<bool> {
    // For each state of `other`, the one of `lead` that it equals. Both are minimal.
    let mut twins = vec![Dfa::DEAD; other.states.len()];
    for (&lead_start, &other_start) in lead.starts.iter().zip(&other.starts) {
        let firsts = lead.row(lead_start as usize).iter().zip(other.row(other_start as usize));
        for ((&ours, &theirs), is_contested) in firsts.zip(&mut contested) {
            *is_contested = *is_contested || !are_twins(lead, other, [ours, theirs], &mut twins);
        }
    }
    contested
}

/// Whether a state of `lead` and one of `other` lead to the same matches on all text.
fn are_twins(lead: &Dfa, other: &Dfa, pair: [u32; 2], twins: &mut [u32]) -> bool {
    let (mut assumed, mut checked) = (Vec::new(), 0);
    let mut assume = |[ours, theirs]: [u32; 2], assumed: &mut Vec<[u32; 2]>| {
        if ours == Dfa::DEAD || theirs == Dfa::DEAD {
            return ours == theirs;
        }
        if twins[theirs as usize] == Dfa::DEAD {
            twins[theirs as usize] = ours;
            assumed.push([ours, theirs]);
        }
        twins[theirs as usize] == ours
    };
    let mut holds = assume(pair, &mut assumed);
    while holds && checked < assumed.len() {
        let [ours, theirs] = assumed[checked].map(|state| state as usize);
        let (our_moves, their_moves, mut class) = (lead.row(ours), other.row(theirs), 0);
        holds = lead.states[ours] == other.states[theirs];
        while holds && class < our_moves.len() {
            holds = assume([our_moves[class], their_moves[class]], &mut assumed);
            class += 1;
        }
        checked += 1;
    }
    if !holds {
        assumed.iter().for_each(|pair| twins[pair[1] as usize] = Dfa::DEAD);
    }
    holds
}

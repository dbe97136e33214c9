//! The subset construction, with what a lexer adds to it.
//!
//! - A state is the list of NFA nodes that the last character led to. The closure is taken when
//!   the kind of the next character is known, so assertions need no delay.
//! - A lazy rule keeps its nodes in order of preference, and drops those that come after a match.
//! - Under `first_match`, a match drops the later rules, so the last match is the best.

use lexer_format::LookClass;

use super::alphabet::Alphabet;
use super::blame::blame;
use super::intern::Interner;
use super::nfa::{Node, NodeId};
use super::plan::{Part, Plan};
use super::too_large::{Cause, TooLarge};
use crate::grammar::{Grammar, Options, RuleId};
use crate::order::sort;

/// The steps that one state may take on average. It bounds the time to refuse a grammar.
const WORK_A_STATE: usize = 1500;
/// The entries of the table that one state may take on average.
const ENTRIES_A_STATE: usize = 256;
/// The rows that folding takes for each condition, beside those of its states.
const ROWS_A_CONDITION: usize = 8;
/// How many times the limit all automata may have before they are minimized. Conditions that share
/// large rules each repeat their states, of which most then merge.
const EXCESS: usize = 4;
/// How many states show what has made an automaton too large.
const SAMPLE: usize = 2000;

pub struct Dfa {
    pub classes: usize,
    /// The target of `state` on `class` is at `state * classes + class`.
    pub next: Vec<u32>,
    pub states: Vec<State>,
    /// For each [`LookClass`] of character before the token. No move leads to a start state.
    pub starts: [u32; 6],
}

impl Dfa {
    /// In [`Dfa::next`]: there is no move.
    pub const DEAD: u32 = u32::MAX;

    pub fn row(&self, state: usize) -> &[u32] {
        &self.next[state * self.classes..][..self.classes]
    }
}

#[derive(Clone, PartialEq)]
pub struct State {
    /// Each with the mask of the kinds of character that may follow.
    pub accepts: Vec<(RuleId, u16)>,
    /// The kind of the last character, where the next token's start depends on it.
    pub(super) behind: LookClass,
    /// Under `first_match`, the lowest rank that matched on the way here and may yet decline.
    pub(super) earliest: u16,
    /// Whether the token is all white space, which indentation rules need not see.
    pub(super) is_blank: bool,
}

/// `minimal_len` counts the states that an automaton has once it is minimized.
pub(super) fn all(
    grammar: &Grammar,
    plan: &Plan,
    alphabet: &Alphabet,
    minimal_len: &dyn Fn(&Dfa) -> usize,
) -> Result<Vec<Dfa>, TooLarge> {
    let nodes = plan.nfa.nodes.as_slice();
    let mut owners = vec![0; nodes.len()];
    for (id, part) in (0..).zip(&plan.parts) {
        owners[part.nodes.start as usize..part.nodes.end as usize].fill(id);
    }
    let mut builder = Builder {
        plan,
        alphabet,
        nodes,
        owners: &owners,
        first_match: grammar.options.first_match,
        seen: vec![0; nodes.len()],
        round: 0,
        stack: Vec::new(),
        work: 0,
        places: vec![0; plan.parts.len()],
        has_asserts: nodes.iter().any(|node| matches!(node, Node::Assert { .. })),
        looks_behind: false,
    };
    // One by one, since under `first_match` a context that can be empty would hide later parts.
    let starts_with_assert = |part: &Part| {
        builder.close(&[part.entry], true, LookClass::Other, LookClass::Other).has_assert
    };
    builder.looks_behind = plan.parts.iter().any(starts_with_assert);
    let max_states = plan.max_states(grammar);
    let scale = max_states.max(Options::USUAL_STATES);
    let rows = (scale * ENTRIES_A_STATE / alphabet.classes())
        .saturating_sub(ROWS_A_CONDITION * grammar.conditions.len());
    let (mut room, mut dfas, mut largest) = (rows.min(EXCESS * max_states), Vec::new(), Vec::new());
    // The states so far. Those of the first `minimized` automata count as they do after minimizing.
    let (mut count, mut minimized) = (0, 0);
    for parts in &plan.automata {
        let (mut keys, most_work) = (Interner::default(), scale * WORK_A_STATE);
        let dfa = builder.build(parts, &mut keys, room.min(max_states), most_work);
        // The automaton that runs out of room need not be the one that has taken it.
        if keys.lists.len() > largest.len() || builder.work > most_work {
            largest = keys.lists;
        }
        let is_built = dfa.is_some();
        if let Some(dfa) = dfa {
            (room, count) = (room - dfa.states.len(), count + dfa.states.len());
            dfas.push(dfa);
        }
        while is_built && count > max_states && minimized < dfas.len() {
            count -= dfas[minimized].states.len() - minimal_len(&dfas[minimized]);
            minimized += 1;
        }
        if !is_built || count > max_states {
            let sample = &largest[largest.len().saturating_sub(SAMPLE)..];
            let sample: Vec<_> = sample.iter().map(|key| &key[HEADER..]).collect();
            let (rule, mut cause) = blame(grammar, plan, &owners, &sample);
            if cause != Cause::Count && rows < max_states / 2 {
                cause = Cause::Classes;
            }
            return Err(TooLarge { rule, cause, max_states: Some(max_states) });
        }
    }
    Ok(dfas)
}

/// A state's key: 1 for a start and 2 for `is_blank`, then `behind`, `earliest`, and then its nodes.
const HEADER: usize = 3;

struct Builder<'a> {
    plan: &'a Plan,
    alphabet: &'a Alphabet,
    nodes: &'a [Node],
    /// The part of each node.
    owners: &'a [u32],
    first_match: bool,
    /// The round in which each node was last reached.
    seen: Vec<u32>,
    round: u32,
    stack: Vec<NodeId>,
    work: usize,
    /// Where each part was last put in a state's list of accepts.
    places: Vec<usize>,
    has_asserts: bool,
    /// Whether any pattern can start with an assertion.
    looks_behind: bool,
}

#[derive(Default)]
struct Closure {
    /// The set and the target of each `Take`, with the targets in the order that a key has them.
    moves: Vec<(u32, NodeId)>,
    /// The parts that match.
    matches: Vec<usize>,
    has_assert: bool,
}

impl Builder<'_> {
    /// Gives `None` past `room` states or `most_work` steps. `keys` gets the key of each state.
    fn build(
        &mut self,
        parts: &[usize],
        keys: &mut Interner,
        room: usize,
        most_work: usize,
    ) -> Option<Dfa> {
        let (classes, kinds) = (self.alphabet.classes(), self.alphabet.kinds.as_slice());
        let blanks = self.alphabet.blanks.as_slice();
        let starts = LookClass::ALL.map(|kind| {
            let header = [
                1,
                if self.looks_behind { kind } else { LookClass::Other } as u32,
                u16::MAX.into(),
            ];
            let entries = parts.iter().map(|&part| self.plan.parts[part].entry);
            keys.intern(&header.into_iter().chain(entries).collect::<Vec<_>>())
        });
        let mut dfa = Dfa { classes, next: Vec::new(), states: Vec::new(), starts };
        let mut targets = vec![vec![0; HEADER]; classes];
        let targets = targets.as_mut_slice();
        while let Some(key) = keys.lists.get(dfa.states.len()).cloned() {
            if keys.lists.len() > room || self.work > most_work {
                return None;
            }
            let (is_start, behind, earliest) =
                (key[0] == 1, LookClass::ALL[key[1] as usize], key[2] as u16);
            let mut accepts: Vec<(RuleId, u16)> = Vec::new();
            let row = dfa.next.len();
            dfa.next.resize(row + classes, Dfa::DEAD);
            for ahead in LookClass::ALL {
                let closure = self.close(&key[HEADER..], is_start, behind, ahead);
                let mask = if closure.has_assert { ahead.bit() } else { LookClass::ANY };
                let mut earliest = earliest;
                for &id in &closure.matches {
                    let part = &self.plan.parts[id];
                    match accepts.get_mut(self.places[id]).filter(|accept| accept.0 == part.rule) {
                        Some(accept) => accept.1 |= mask,
                        None => {
                            self.places[id] = accepts.len();
                            accepts.push((part.rule, mask));
                        }
                    }
                    if self.first_match && part.can_decline {
                        earliest = earliest.min(part.rank);
                    }
                }
                self.distribute(&closure, targets, most_work)?;
                let (next, mut class, mut last) = (&mut dfa.next[row..], 0, None::<usize>);
                while class < classes {
                    if targets[class].len() > HEADER && mask >> kinds[class] as u16 & 1 == 1 {
                        let header = targets[class].as_mut_slice();
                        header[1] =
                            if self.has_asserts { kinds[class] } else { LookClass::Other } as u32;
                        header[2] = earliest as u32;
                        header[0] = if key[0] != 0 && blanks[class] { 2 } else { 0 };
                        next[class] = match last {
                            Some(last) if targets[last] == targets[class] => next[last],
                            _ => keys.intern(&targets[class]),
                        };
                        last = Some(class);
                    }
                    class += 1;
                }
                for target in &mut *targets {
                    target.truncate(HEADER);
                }
                if !closure.has_assert {
                    break;
                }
            }
            dfa.states.push(State {
                accepts,
                behind: if self.looks_behind { behind } else { LookClass::Other },
                earliest,
                is_blank: key[0] == 2,
            });
        }
        Some(dfa)
    }

    /// Adds the target of each move to the key of each class that it takes.
    fn distribute(
        &mut self,
        closure: &Closure,
        targets: &mut [Vec<u32>],
        most_work: usize,
    ) -> Option<()> {
        for &(set, next) in &closure.moves {
            let (members, mut i) = (self.alphabet.members[set as usize].as_slice(), 0);
            self.work += members.len();
            if self.work > most_work {
                return None;
            }
            while i < members.len() {
                let target = &mut targets[members[i] as usize];
                if !matches!(*target.as_slice(), [_, _, _, .., last] if last == next) {
                    target.push(next);
                }
                i += 1;
            }
        }
        Some(())
    }

    fn close(
        &mut self,
        kernel: &[NodeId],
        is_start: bool,
        behind: LookClass,
        ahead: LookClass,
    ) -> Closure {
        let (parts, owners) = (self.plan.parts.as_slice(), self.owners);
        let mut closure = Closure::default();
        self.round += 1;
        // A part that has matched and takes no more, and the rank past which all parts are out.
        let (mut done, mut cutoff) = (usize::MAX, u16::MAX);
        for &first in kernel {
            let owner = owners[first as usize] as usize;
            let part = &parts[owner];
            if owner == done || part.rank > cutoff {
                continue;
            }
            self.stack.push(first);
            while let Some(node) = self.stack.pop() {
                self.work += 4;
                if std::mem::replace(&mut self.seen[node as usize], self.round) == self.round {
                    continue;
                }
                match self.nodes[node as usize] {
                    Node::Take { set, next } => closure.moves.push((set, next)),
                    Node::Fork(first, second) => self.stack.extend_from_slice(&[second, first]),
                    Node::Assert { holds, next } => {
                        closure.has_assert = true;
                        if holds & LookClass::between(behind, ahead) != 0 {
                            self.stack.push(next);
                        }
                    }
                    // The text before a context is never empty.
                    Node::TextEnd(_) if is_start => {}
                    Node::TextEnd(next) | Node::Save { next, .. } => self.stack.push(next),
                    Node::Match => {
                        if !is_start || part.can_be_empty {
                            closure.matches.push(owner);
                            if self.first_match && !part.can_decline {
                                cutoff = part.rank;
                            }
                        }
                        if part.is_test {
                            closure.moves.clear();
                        }
                        if part.is_lazy || part.is_test {
                            done = owner;
                            self.stack.clear();
                        }
                    }
                }
            }
        }
        sort(&mut closure.moves, |&(_, next)| {
            let part = &parts[owners[next as usize] as usize];
            (if part.is_lazy { part.nodes.start } else { next }) as usize
        });
        closure
    }
}

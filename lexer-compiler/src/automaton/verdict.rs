//! Finds the states that tell which token ends where a scan stops, so that the runtime need not go back.

use lexer_format::{Context, LookClass};

use super::automata::Automata;
use super::determinize::{Dfa, State};
use crate::grammar::{Grammar, RuleId};

/// What holds whenever a character stops a scan in some state.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    /// All that was read is a token of this rule.
    Whole(RuleId),
    /// All but the last character is.
    Shorter(RuleId),
    /// It depends on the text.
    Open,
}

/// The best rule that a state accepts before one character.
#[derive(Clone, Copy, PartialEq)]
enum Winner {
    Nobody,
    Rule(RuleId),
    /// A context takes more than that character.
    Unknown,
}

pub(super) struct Judge<'a> {
    pub grammar: &'a Grammar,
    pub automata: &'a Automata,
    pub dfas: &'a [Dfa],
}

impl Judge<'_> {
    /// The verdict of each state of a condition's automaton.
    pub fn verdicts(&self, dfa: &Dfa) -> Vec<Verdict> {
        let winners = Vec::from_iter((0..dfa.states.len()).map(|id| self.final_winner(dfa, id)));
        let own = |(state, &winner): (&State, _)| match winner {
            Winner::Rule(rule) if self.is_best(rule, state) => self.verdict(rule),
            _ => Verdict::Open,
        };
        let mut verdicts = Vec::from_iter(dfa.states.iter().zip(&winners).map(own));
        let is_open = Vec::from_iter(verdicts.iter().map(|&verdict| verdict == Verdict::Open));
        for (id, earlier) in self.earlier_winners(dfa, is_open).into_iter().enumerate() {
            let Some(earlier) = earlier else { continue };
            let is_beaten = match winners[id] {
                Winner::Nobody => true,
                Winner::Rule(rule) => {
                    self.grammar.options.first_match && self.rank(earlier) < self.rank(rule)
                }
                Winner::Unknown => false,
            };
            if is_beaten {
                verdicts[id] = Verdict::Shorter(earlier);
            }
        }
        verdicts
    }

    /// The verdict where `rule` is the best that the automaton has accepted.
    fn verdict(&self, id: RuleId) -> Verdict {
        let rule = &self.grammar.rules[id.index()];
        match self.automata.plan.settles[id.index()] {
            Context::None | Context::Not { .. } => Verdict::Whole(id),
            // A reject and a group must know where the context ends.
            Context::FixedTail(1) if !rule.can_reject && rule.groups.is_empty() => {
                Verdict::Shorter(id)
            }
            _ => Verdict::Open,
        }
    }

    /// For each state that `is_asked` marks, the rule whose token ends a character before it on all ways.
    fn earlier_winners(&self, dfa: &Dfa, mut is_asked: Vec<bool>) -> Vec<Option<RuleId>> {
        let (mut rules, is_asked) = (vec![None; dfa.states.len()], is_asked.as_mut_slice());
        let (next, mut at) = (dfa.next.as_slice(), 0);
        while at < next.len() {
            if next[at] != Dfa::DEAD && is_asked[next[at] as usize] {
                let (source, target) = (&dfa.states[at / dfa.classes], next[at] as usize);
                rules[target] = match self.winner(source, Some(at % dfa.classes)) {
                    Winner::Rule(rule) => Some(rule).filter(|&rule| {
                        rules[target].is_none_or(|other| other == rule)
                            && self.is_best(rule, source)
                            && self.verdict(rule) == Verdict::Whole(rule)
                    }),
                    _ => None,
                };
                is_asked[target] = rules[target].is_some();
            }
            at += 1;
        }
        rules
    }

    /// The winner after the state `id`, if that is the same for every character that stops a scan there.
    /// The end of input counts as one, unless a rule has a context: the runtime then looks at it anew.
    fn final_winner(&self, dfa: &Dfa, id: usize) -> Winner {
        let (state, settles) = (&dfa.states[id], &self.automata.plan.settles);
        let has_context = |accept: &(RuleId, u16)| settles[accept.0.index()] != Context::None;
        match state.accepts[..] {
            [] => return Winner::Nobody,
            [first @ (rule, LookClass::ANY), ..] if !has_context(&first) => {
                return Winner::Rule(rule);
            }
            _ => {}
        }
        let stops = (0..dfa.classes).filter(|&class| dfa.row(id)[class] == Dfa::DEAD).map(Some);
        let end = (!state.accepts.iter().any(has_context)).then_some(None);
        let mut winners = stops.chain(end).map(|class| self.winner(state, class));
        let first = winners.next().unwrap_or(Winner::Unknown);
        if winners.all(|other| other == first) { first } else { Winner::Unknown }
    }

    /// The winner after `state` before `class`, or else at the end of input.
    fn winner(&self, state: &State, class: Option<usize>) -> Winner {
        let look = class.map_or(LookClass::Edge, |class| self.automata.alphabet.kinds[class]);
        for &(rule, _) in state.accepts.iter().filter(|accept| look.is_in(accept.1)) {
            let is_followed = match (self.automata.plan.settles[rule.index()], class) {
                (Context::Not { tail, lazy: None }, Some(class)) => {
                    starts_with(&self.dfas[usize::from(tail)], state.behind, class)
                }
                (Context::Not { .. }, _) => None,
                _ => Some(false),
            };
            match is_followed {
                Some(true) => {}
                Some(false) => return Winner::Rule(rule),
                None => return Winner::Unknown,
            }
        }
        Winner::Nobody
    }

    fn rank(&self, rule: RuleId) -> u16 {
        self.grammar.rules[rule.index()].rank
    }

    /// Whether nothing that has matched on the way to `state` beats `rule`.
    fn is_best(&self, rule: RuleId, state: &State) -> bool {
        self.rank(rule) <= state.earliest
    }
}

/// Whether the context `tail` matches text that starts with `class`, if that much tells.
fn starts_with(tail: &Dfa, behind: LookClass, class: usize) -> Option<bool> {
    let start = tail.starts[behind as usize] as usize;
    match tail.row(start)[class] {
        _ if !tail.states[start].accepts.is_empty() => None,
        Dfa::DEAD => Some(false),
        next => {
            let accepts = &tail.states[next as usize].accepts;
            accepts.iter().any(|accept| accept.1 == LookClass::ANY).then_some(true)
        }
    }
}

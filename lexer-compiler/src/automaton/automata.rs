//! A grammar's automata, and the questions that warnings and pictures ask of them.

use lexer_format::LookClass;

use super::alphabet::Alphabet;
use super::determinize::Dfa;
use super::minimize;
use super::plan::Plan;
use super::witness::Witnesses;
use crate::grammar::{ConditionId, Grammar, RuleId};

/// The automata before they are minimized. Each state lists every rule that it accepts, so this is
/// the form in which to ask how rules overlap.
pub struct Automata {
    pub alphabet: Alphabet,
    /// One for each condition, and then those that serve contexts.
    pub dfas: Vec<Dfa>,
    pub(super) plan: Plan,
}

/// An input, as code points or bytes, and what surrounds it.
#[derive(Clone)]
pub struct Sample {
    behind: LookClass,
    pub symbols: Vec<u32>,
    ahead: LookClass,
}

impl Sample {
    /// An input that starts a line, or that comes after other text, and then ends.
    pub fn new(starts_line: bool, symbols: Vec<u32>) -> Self {
        let behind = if starts_line { LookClass::LineFeed } else { LookClass::Other };
        Self { behind, symbols, ahead: LookClass::Edge }
    }
}

impl Automata {
    pub fn minimal(&self, grammar: &Grammar, condition: ConditionId) -> Dfa {
        minimize::minimize(&self.dfas[condition.index()], grammar)
    }

    /// Whether each rule has its turn on some input. Only a rule that `hides` another keeps that
    /// from it.
    pub fn turns(&self, grammar: &Grammar, hides: impl Fn(RuleId, RuleId) -> bool) -> Vec<bool> {
        let mut has_turn = vec![false; grammar.rules.len()];
        for state in self.dfas[..grammar.conditions.len()].iter().flat_map(|dfa| &dfa.states) {
            for &(rule, mut kinds) in &state.accepts {
                if has_turn[rule.index()] {
                    continue;
                }
                let rank = grammar.rules[rule.index()].rank;
                for &(other, its_kinds) in &state.accepts {
                    if grammar.rules[other.index()].rank < rank && hides(other, rule) {
                        kinds &= !its_kinds;
                    }
                    if kinds == 0 {
                        break;
                    }
                }
                has_turn[rule.index()] = kinds != 0;
            }
        }
        has_turn
    }

    /// The rule that is sure to take the first token of `sample`, and how far it has matched.
    pub fn winner(
        &self,
        grammar: &Grammar,
        condition: ConditionId,
        sample: &Sample,
    ) -> Option<(RuleId, usize)> {
        let mut best = None;
        let rule = |id: &RuleId| &grammar.rules[id.index()];
        self.walk(condition, sample, |accepted, len| {
            let sure = accepted.filter(|id| !rule(id).can_decline());
            best = sure.min_by_key(|id| rule(id).rank).map(|id| (id, len)).or(best);
        });
        best
    }

    /// Whether `rule` matches all of `sample`.
    pub fn matches(&self, condition: ConditionId, rule: RuleId, sample: &Sample) -> bool {
        let mut is_match = false;
        self.walk(condition, sample, |accepted, len| {
            is_match = len == sample.symbols.len() && accepted.filter(|&id| id == rule).count() > 0;
        });
        is_match
    }

    /// Calls `visit` with the rules that match each start of `sample`, and its length.
    fn walk(
        &self,
        condition: ConditionId,
        sample: &Sample,
        mut visit: impl FnMut(&mut dyn Iterator<Item = RuleId>, usize),
    ) {
        let dfa = &self.dfas[condition.index()];
        let mut state = dfa.starts[sample.behind as usize];
        for (len, &symbol) in (1..).zip(&sample.symbols) {
            state = dfa.row(state as usize)[self.class(symbol)];
            let Some(reached) = dfa.states.get(state as usize) else { return };
            let next = sample.symbols.get(len);
            let ahead = next.map_or(sample.ahead, |&next| self.alphabet.kinds[self.class(next)]);
            let accepts = reached.accepts.iter().filter(|accept| accept.1 & ahead.bit() != 0);
            visit(&mut accepts.map(|accept| accept.0), len);
        }
    }

    fn class(&self, symbol: u32) -> usize {
        self.alphabet.class_of(symbol, symbol).0.into()
    }

    /// A shortest input that `rule` matches.
    pub fn example(&self, condition: ConditionId, rule: RuleId) -> Option<Sample> {
        let from = |behind| Sample { behind, symbols: Vec::new(), ahead: LookClass::Edge };
        LookClass::ALL.into_iter().find_map(|behind| self.complete(condition, rule, from(behind)))
    }

    /// A shortest input that starts with `sample` and that `rule` matches.
    pub fn complete(
        &self,
        condition: ConditionId,
        rule: RuleId,
        mut sample: Sample,
    ) -> Option<Sample> {
        let dfa = &self.dfas[condition.index()];
        let step = |state: u32, &symbol: &u32| {
            Some(dfa.row(state as usize)[self.class(symbol)]).filter(|&next| next != Dfa::DEAD)
        };
        let first = sample.symbols.iter().try_fold(dfa.starts[sample.behind as usize], step)?;
        let kinds = |state: usize| {
            let accepts = &dfa.states[state].accepts;
            accepts.iter().find(|accept| accept.0 == rule).map(|accept| accept.1)
        };
        let witnesses = Witnesses::from(&[first], dfa, &self.alphabet, self.alphabet.end > 256);
        let (last, kinds) =
            witnesses.order.iter().find_map(|&state| Some((state, kinds(state)?)))?;
        sample.symbols.extend(witnesses.input(last));
        sample.ahead = LookClass::ALL[kinds.trailing_zeros() as usize];
        Some(sample)
    }
}

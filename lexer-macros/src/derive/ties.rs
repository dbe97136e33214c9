//! Ranks the rules: by priority, and at equal priority the narrower rule first.
//!
//! Only a tie for first place counts. Where neither rule is the narrower, that is an error.

use lexer_compiler::automaton::{Automata, Interner, Witnesses};
use lexer_compiler::grammar::{Context, Grammar, RuleId, Trigger};
use lexer_compiler::order::sort;
use proc_macro2::{Ident, Span};

use crate::messages::Messages;

/// What a rule brings to a tie.
pub struct Claim {
    pub span: Span,
    pub priority: usize,
    /// Whether it is a `#[token]`.
    pub is_token: bool,
    /// Whether it is that, or a regex that is only text.
    pub is_literal: bool,
    /// Its variant, unless it is a skip.
    pub owner: Option<Ident>,
}

impl Claim {
    /// That of a rule without a pattern.
    pub fn none(span: Span) -> Self {
        Self { span, priority: 0, is_token: false, is_literal: false, owner: None }
    }

    fn name(&self) -> String {
        self.owner.as_ref().map_or("a skip".into(), |variant| format!("`{variant}`"))
    }
}

/// A condition, and a state of its automaton.
type Spot = (usize, usize);

pub fn settle(
    grammar: &mut Grammar,
    automata: &Automata,
    claims: &[Claim],
    messages: &mut Messages,
) {
    let contests = contests(grammar, automata, claims);
    let judge = Judge::new(grammar, automata, claims, !contests.is_empty());
    let (mut wins, mut ties) = (Vec::new(), Vec::new());
    let mut known_wins = Interner::default();
    for (mut rivals, spot) in contests {
        while rivals.len() > 1 {
            let beats_all = |&a: &RuleId| rivals.iter().all(|&b| a == b || judge.beats(a, b));
            let Some(winner) = rivals.iter().copied().find(beats_all) else {
                ties.push((judge.best_two(&rivals), spot));
                break;
            };
            rivals.retain(|&rival| rival != winner);
            for &loser in &rivals {
                if known_wins.insert(&[winner.0.into(), loser.0.into()]) {
                    wins.push(((winner, loser), spot));
                }
            }
            if !grammar.rules[winner.index()].can_decline() {
                break;
            }
        }
    }

    // A rule's depth is the length of the longest chain of rules that beat it.
    let mut depths = vec![0; claims.len()];
    for _ in 0..claims.len() {
        let mut is_stable = true;
        for &((winner, loser), _) in &wins {
            if depths[loser.index()] <= depths[winner.index()] {
                (depths[loser.index()], is_stable) = (depths[winner.index()] + 1, false);
            }
        }
        if is_stable {
            break;
        }
    }
    // Only a circle of wins leaves one that the depths do not honour.
    ties.extend(wins.into_iter().filter(|((a, b), _)| depths[a.index()] >= depths[b.index()]));
    let mut order: Vec<_> = (0..claims.len()).collect();
    sort(&mut order, |&rule| depths[rule]);
    sort(&mut order, |&rule| !claims[rule].priority);
    for (rank, rule) in (0..).zip(order) {
        grammar.rules[rule].rank = rank;
    }
    report(grammar, automata, claims, ties, messages);
}

/// Each set of rules that share the highest priority somewhere, and the first such place.
fn contests(grammar: &Grammar, automata: &Automata, claims: &[Claim]) -> Vec<(Vec<RuleId>, Spot)> {
    let (mut seen, mut contests) = (Interner::default(), Vec::new());
    let priority = |rule: &RuleId| claims[rule.index()].priority;
    for (condition, dfa) in automata.dfas[..grammar.conditions.len()].iter().enumerate() {
        for (id, state) in dfa.states.iter().enumerate().filter(|(_, s)| s.accepts.len() > 1) {
            let differ = state.accepts.iter().any(|accept| accept.1 != state.accepts[0].1);
            let masks = (0..u16::BITS).map(|kind| 1 << kind).filter(|_| differ);
            for mask in masks.chain((!differ).then_some(u16::MAX)) {
                let accepted = state.accepts.iter().filter(|accept| accept.1 & mask != 0);
                let mut rules: Vec<_> = accepted.map(|accept| accept.0).collect();
                sort(&mut rules, |rule| rule.index());
                sort(&mut rules, |rule| !priority(rule));
                for rivals in rules.chunk_by(|a, b| priority(a) == priority(b)) {
                    let numbers = || Vec::from_iter(rivals.iter().map(|rule| u32::from(rule.0)));
                    if rivals.len() > 1 && seen.insert(&numbers()) {
                        contests.push((rivals.to_vec(), (condition, id)));
                    }
                    if rivals.iter().any(|rule| !grammar.rules[rule.index()].can_decline()) {
                        break;
                    }
                }
            }
        }
    }
    contests
}

struct Judge<'a> {
    grammar: &'a Grammar,
    automata: &'a Automata,
    claims: &'a [Claim],
    /// For each rule, where it is accepted, and before which kinds of character.
    accepted: Vec<Vec<(Spot, u16)>>,
}

impl<'a> Judge<'a> {
    fn new(
        grammar: &'a Grammar,
        automata: &'a Automata,
        claims: &'a [Claim],
        is_needed: bool,
    ) -> Self {
        let mut accepted = vec![Vec::new(); claims.len()];
        let conditions = if is_needed { grammar.conditions.len() } else { 0 };
        for (condition, dfa) in automata.dfas[..conditions].iter().enumerate() {
            for (id, state) in dfa.states.iter().enumerate() {
                for &(rule, kinds) in &state.accepts {
                    accepted[rule.index()].push(((condition, id), kinds));
                }
            }
        }
        Self { grammar, automata, claims, accepted }
    }

    /// Whether `b` matches all that `a` does, in the conditions that they share.
    fn is_within(&self, a: RuleId, b: RuleId) -> bool {
        let active = &self.grammar.rules[b.index()].conditions;
        self.accepted[a.index()].iter().all(|&((condition, state), kinds)| {
            let accepts = &self.automata.dfas[condition].states[state].accepts;
            accepts.iter().any(|&(rule, others)| rule == b && kinds & !others == 0)
                || active.iter().all(|id| id.index() != condition)
        })
    }

    fn beats(&self, a: RuleId, b: RuleId) -> bool {
        let [(rule_a, claim_a), (rule_b, claim_b)] =
            [a, b].map(|id| (&self.grammar.rules[id.index()], &self.claims[id.index()]));
        match (self.is_within(a, b), self.is_within(b, a)) {
            (true, false) => true,
            (false, true) => false,
            (false, false) => claim_a.is_literal && !claim_b.is_literal,
            (true, true) => {
                let key = |rule: &lexer_compiler::grammar::Rule, claim: &Claim| {
                    let has_context = !matches!(rule.trigger, Trigger::Pattern(_, Context::None));
                    (has_context, claim.is_token)
                };
                let is_more_local = rule_a.conditions.len() < rule_b.conditions.len()
                    && rule_a.conditions.iter().all(|id| rule_b.conditions.contains(id));
                let order = key(rule_a, claim_a).cmp(&key(rule_b, claim_b));
                order.is_gt() || order.is_eq() && is_more_local
            }
        }
    }

    /// Two of `rivals` that no other beats, if there are such.
    fn best_two(&self, rivals: &[RuleId]) -> (RuleId, RuleId) {
        let mut rivals = rivals.to_vec();
        let all = rivals.clone();
        sort(&mut rivals, |&b| all.iter().any(|&a| a != b && self.beats(a, b)).into());
        (rivals[0].min(rivals[1]), rivals[0].max(rivals[1]))
    }
}

fn report(
    grammar: &Grammar,
    automata: &Automata,
    claims: &[Claim],
    mut ties: Vec<((RuleId, RuleId), Spot)>,
    messages: &mut Messages,
) {
    sort(&mut ties, |((first, second), _)| first.index() << 16 | second.index());
    let mut witnesses = Vec::from_iter(grammar.conditions.iter().map(|_| None));
    let mut is_blamed = vec![false; claims.len()];
    for ((first, second), (condition, state)) in ties {
        if std::mem::replace(&mut is_blamed[second.index()], true) {
            continue;
        }
        let witnesses = witnesses[condition].get_or_insert_with(|| {
            Witnesses::new(&automata.dfas[condition], &automata.alphabet, grammar.options.is_text)
        });
        let (other, own) = (&claims[first.index()], &claims[second.index()]);
        let rival = match other.name() {
            name if name != own.name() => name,
            _ if other.owner.is_none() => "another skip".into(),
            name => format!("another rule of {name}"),
        };
        let (input, priority) = (witnesses.show(state), own.priority);
        let text = format!(
            "this rule and {rival} both match {input}, and both have priority {priority}\n\
             add `priority = {}` to the one that should win",
            priority.saturating_add(1)
        );
        messages.error(own.span, text);
    }
}

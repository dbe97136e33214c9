//! Decides which automata a grammar needs, and compiles their patterns into one NFA.
//!
//! A condition's automaton matches `a / b` as `ab` and `a / !b` as `a`. The runtime then settles
//! the context by counting characters, or with small automata that are planned here too.

use std::ops::Range;

use lexer_format::Context as Settle;
use regex_syntax::hir::{Hir, HirKind};

use super::nfa::{Nfa, Node, NodeId, Overflow};
use super::too_large::{TooLarge, has_count, has_loop};
use crate::grammar::{Context, Grammar, Options, Rule, RuleId, Trigger};
use crate::order::sort;

/// The most groups that the runtime must find for one rule.
const MOST_GROUPS: usize = 1 << 10;

/// One pattern in one or more automata.
#[derive(Clone)]
pub struct Part {
    pub entry: NodeId,
    pub nodes: Range<NodeId>,
    /// What the automaton accepts: a rule of the grammar, or a marker numbered after them.
    pub rule: RuleId,
    /// The rule that it stems from.
    pub origin: RuleId,
    pub rank: u16,
    pub is_lazy: bool,
    pub can_decline: bool,
    /// Only a context can be empty.
    pub can_be_empty: bool,
    /// Only whether it matches is asked, so it stops at its first match.
    pub is_test: bool,
}

pub struct Plan {
    pub nfa: Nfa,
    /// A condition's parts are in order of rank, and so are their nodes.
    pub parts: Vec<Part>,
    /// The parts of each automaton.
    pub automata: Vec<Vec<usize>>,
    /// For each rule, and then for each marker.
    pub settles: Vec<Settle>,
    /// For each rule that needs one, the nodes of the program that finds groups, and its entry.
    pub programs: Vec<(RuleId, Range<NodeId>, NodeId)>,
}

impl Plan {
    pub fn new(grammar: &Grammar) -> Result<Self, TooLarge> {
        let mut active = 0;
        let is_excess = |(id, rule): (usize, &Rule)| {
            active += rule.conditions.len();
            id == Grammar::MOST_RULES
                || active > Grammar::MOST_ACTIVE
                || rule.groups.len() > MOST_GROUPS
        };
        let excess = grammar.rules.iter().enumerate().position(is_excess);
        if excess.is_some() || grammar.conditions.len() > Grammar::MOST_CONDITIONS {
            return Err(TooLarge::of_size(RuleId(excess.unwrap_or(0) as u16), None));
        }
        let mut plan = Self {
            nfa: Nfa::new(grammar.options),
            parts: Vec::new(),
            automata: vec![Vec::new(); grammar.conditions.len()],
            settles: vec![Settle::None; grammar.rules.len()],
            programs: Vec::new(),
        };
        let mut ranked: Vec<_> = (0..).map(RuleId).zip(&grammar.rules).collect();
        sort(&mut ranked, |(_, rule)| rule.rank.into());
        for (id, rule) in ranked {
            let before = plan.nfa.nodes.len();
            if let Trigger::Pattern(head, context) = &rule.trigger
                && plan.add_rule(id, rule, head, context, grammar.options.is_text).is_err()
            {
                let len = plan.nfa.wanted.max(plan.nfa.nodes.len()) - before;
                let is_largest = plan.parts.iter().all(|part| part.nodes.len() < len);
                return Err(if is_largest {
                    TooLarge::of_size(id, Some(rule))
                } else {
                    plan.too_large(grammar)
                });
            }
        }
        Ok(plan)
    }

    /// Blames the rule with the most nodes.
    pub fn too_large(&self, grammar: &Grammar) -> TooLarge {
        let Some(largest) = self.parts.iter().max_by_key(|part| part.nodes.len()) else {
            return TooLarge::of_size(RuleId(0), None);
        };
        let stands_out = 100 * largest.nodes.len() >= self.nfa.nodes.len();
        TooLarge::of_size(
            largest.origin,
            stands_out.then(|| &grammar.rules[largest.origin.index()]),
        )
    }

    /// The limit on states. Words cannot multiply states, so by default they bring their own room.
    pub fn max_states(&self, grammar: &Grammar) -> usize {
        let room = |part: &Part| {
            let rule = &grammar.rules[part.origin.index()];
            if has_count(rule) || has_loop(rule) {
                0
            } else {
                (part.nodes.len() - 1).saturating_mul(rule.conditions.len())
            }
        };
        let usual =
            || self.parts.iter().map(room).fold(Options::USUAL_STATES, usize::saturating_add);
        grammar.options.max_states.unwrap_or_else(usual).min(Options::MOST_STATES)
    }

    fn add_rule(
        &mut self,
        id: RuleId,
        rule: &Rule,
        head: &Hir,
        context: &Context,
        is_text: bool,
    ) -> Result<(), Overflow> {
        let tail = if let Context::Before(tail) = context { Some(tail) } else { None };
        let (nodes, entry) = match tail {
            // Without a `TextEnd`, which would keep the text from being empty.
            Some(tail) if !rule.trigger.takes_text() => self.compile(tail, None, &[])?,
            _ => self.compile(head, tail, &[])?,
        };
        let (is_lazy, can_decline) = (rule.is_lazy(), rule.can_decline());
        let main = Part {
            entry,
            nodes,
            rule: id,
            origin: id,
            rank: rule.rank,
            is_lazy,
            can_decline,
            can_be_empty: false,
            is_test: false,
        };
        for condition in &rule.conditions {
            self.automata[condition.index()].push(self.parts.len());
        }
        self.parts.push(main.clone());

        let whole = Part { is_lazy: false, can_decline: false, ..main };
        let test = Part { can_be_empty: true, is_test: true, ..whole.clone() };
        let settle = match context {
            Context::None => Settle::None,
            Context::NotBefore(tail) => Settle::Not {
                tail: self.add_automaton(tail, test, Settle::None)?,
                lazy: is_lazy
                    .then(|| self.add_automaton(head, Part { is_lazy, ..whole }, Settle::None))
                    .transpose()?,
            },
            Context::Before(tail) => match (fixed_len(tail, is_text), fixed_len(head, is_text)) {
                _ if !rule.trigger.takes_text() => Settle::FixedHead(0),
                (Some(len), _) => Settle::FixedTail(len),
                (_, Some(len)) => Settle::FixedHead(len),
                _ if is_lazy => {
                    Settle::Lazy { tail: self.add_automaton(tail, test, Settle::None)? }
                }
                _ => {
                    let tail =
                        self.add_automaton(tail, Part { is_test: false, ..test }, Settle::None)?;
                    Settle::Split {
                        head: self.add_automaton(head, whole, Settle::Head { tail })?,
                        tail,
                    }
                }
            },
        };
        self.settles[id.index()] = settle;

        if !rule.groups.is_empty() || matches!(settle, Settle::Lazy { .. }) {
            let empty = Hir::empty();
            let tail = tail.filter(|tail| has_group(tail, &rule.groups)).unwrap_or(&empty);
            let (nodes, entry) = self.compile(head, Some(tail), &rule.groups)?;
            // The runtime numbers a program's forks in 16 bits.
            u16::try_from(nodes.len()).map_err(|_| Overflow)?;
            self.programs.push((id, nodes, entry));
        }
        Ok(())
    }

    fn compile(
        &mut self,
        head: &Hir,
        tail: Option<&Hir>,
        groups: &[String],
    ) -> Result<(Range<NodeId>, NodeId), Overflow> {
        let first = self.nfa.add(Node::Match)?;
        let mut next = first;
        if let Some(tail) = tail {
            next = self.nfa.compile(tail, groups, next)?;
            next = self.nfa.add(Node::TextEnd(next))?;
        }
        let entry = self.nfa.compile(head, groups, next)?;
        Ok((first..self.nfa.nodes.len() as NodeId, entry))
    }

    /// Adds an automaton for `pattern` alone, which accepts a new marker, and returns its number.
    fn add_automaton(
        &mut self,
        pattern: &Hir,
        like: Part,
        settle: Settle,
    ) -> Result<u16, Overflow> {
        let (nodes, entry) = self.compile(pattern, None, &[])?;
        self.automata.push(vec![self.parts.len()]);
        self.parts.push(Part { entry, nodes, rule: RuleId(self.settles.len() as u16), ..like });
        self.settles.push(settle);
        Ok(self.automata.len() as u16 - 1)
    }
}

fn has_group(hir: &Hir, groups: &[String]) -> bool {
    matches!(hir.kind(), HirKind::Capture(group) if groups.iter().any(|name| group.name.as_deref() == Some(name)))
        || hir.kind().subs().iter().any(|sub| has_group(sub, groups))
}

/// The number of characters, or bytes, that every match has.
fn fixed_len(hir: &Hir, is_text: bool) -> Option<u16> {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => Some(0),
        HirKind::Literal(literal) => literal
            .0
            .iter()
            .filter(|&&byte| !is_text || byte & 0xC0 != 0x80)
            .count()
            .try_into()
            .ok(),
        HirKind::Class(_) if is_text => Some(1),
        HirKind::Class(class) => {
            class.minimum_len().filter(|&len| class.maximum_len() == Some(len))?.try_into().ok()
        }
        HirKind::Repetition(repeat) if repeat.max == Some(repeat.min) => {
            fixed_len(&repeat.sub, is_text)?.checked_mul(repeat.min.try_into().ok()?)
        }
        HirKind::Repetition(_) => None,
        HirKind::Capture(group) => fixed_len(&group.sub, is_text),
        HirKind::Concat(parts) => {
            parts.iter().try_fold(0_u16, |len, part| len.checked_add(fixed_len(part, is_text)?))
        }
        HirKind::Alternation(branches) => {
            let len = fixed_len(&branches[0], is_text);
            len.filter(|_| branches[1..].iter().all(|branch| fixed_len(branch, is_text) == len))
        }
    }
}

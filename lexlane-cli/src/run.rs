//! Matches an input with a lexer's rules, and follows the steps of their actions.

use std::cmp::Reverse;
use std::ops::Range;

use lexer_compiler::automaton::{self, Automata};
use lexer_compiler::grammar::{
    self, Condition, ConditionId, Context, Grammar, Options, RuleId, Trigger,
};
use regex_syntax::hir::{Hir, HirKind};

use crate::Compiled;
use crate::lexer::{Alternative, Pattern, Rule, Step};

/// Matches in a row that read nothing new. flex would go on for ever.
const MOST_STALLS: usize = 1000;

pub struct Match<'a> {
    pub condition: ConditionId,
    /// The text that the action sees, with what `yymore` has kept.
    pub span: Range<usize>,
    /// `None` for a byte that no rule matches.
    pub origin: Option<(&'a Rule, &'a Alternative)>,
}

pub struct Matcher<'a> {
    compiled: &'a Compiled<'a>,
    /// For each rule that has a context, the automata of its head and of its context.
    parts: Vec<Option<Automata>>,
}

/// Where a run is.
struct State {
    conditions: Vec<ConditionId>,
    start: usize,
    cursor: usize,
    is_stopped: bool,
}

impl<'a> Matcher<'a> {
    pub fn new(compiled: &'a Compiled<'a>) -> Self {
        let parts = |rule: &grammar::Rule| {
            let Trigger::Pattern(head, Context::Before(tail)) = &rule.trigger else { return None };
            let alone = |(id, hir)| {
                grammar::Rule::new(
                    Trigger::Pattern(Clone::clone(hir), Context::None),
                    vec![ConditionId(id)],
                    id,
                )
            };
            let options =
                Options { max_states: Some(Options::MOST_STATES), ..compiled.grammar.options };
            let rules = (0..).zip([head, tail]).map(alone).collect();
            automaton::explore(&Grammar {
                options,
                conditions: vec![Condition::initial(); 2],
                rules,
            })
            .ok()
        };
        Self { compiled, parts: compiled.grammar.rules.iter().map(parts).collect() }
    }

    /// Gives `visit` each match from `condition` on, until it returns `false`. The error is that
    /// of an action which cannot work.
    pub fn run(
        &self,
        condition: ConditionId,
        input: &[u8],
        mut visit: impl FnMut(Match<'a>) -> bool,
    ) -> Result<(), String> {
        let mut state =
            State { conditions: vec![condition], start: 0, cursor: 0, is_stopped: false };
        let (mut furthest, mut stalls) = ((0, 0), 0);
        let mut ended_in = Vec::new();
        while !state.is_stopped {
            let condition = state.conditions[state.conditions.len() - 1];
            let found = if state.cursor < input.len() {
                self.candidates(condition, input, state.cursor)
            } else if ended_in.contains(&condition) {
                break;
            } else {
                ended_in.push(condition);
                let Some(rule) = self.eof_rule(condition) else { break };
                vec![(rule, state.cursor)]
            };
            let taken = found.into_iter().map(Some).chain([None]).find_map(|candidate| {
                let origin = candidate.map(|(rule, _)| self.compiled.origins[rule.index()]);
                let end = candidate.map_or(state.cursor + 1, |(_, end)| end);
                let steps = origin
                    .map_or(&[][..], |(rule, _)| &self.compiled.lexer.actions[rule.action].steps);
                state.is_stopped = !visit(Match { condition, span: state.start..end, origin });
                (state.is_stopped || !steps.contains(&Step::Reject)).then_some((steps, end))
            });
            if let Some((steps, end)) = taken.filter(|_| !state.is_stopped) {
                state.act(steps, end)?;
            }
            stalls = if (state.start, state.cursor) > furthest { 0 } else { stalls + 1 };
            furthest = furthest.max((state.start, state.cursor));
            if stalls > MOST_STALLS {
                return Err("the rules make no progress here".into());
            }
        }
        Ok(())
    }

    fn eof_rule(&self, condition: ConditionId) -> Option<RuleId> {
        let mut rules = self.compiled.grammar.rules_in(condition).map(|(id, _)| id);
        rules.find(|id| self.compiled.origins[id.index()].1.pattern == Pattern::Eof)
    }

    /// The rules that match from `at` on, best first and up to one that cannot reject, each with
    /// the end of its token.
    fn candidates(&self, condition: ConditionId, input: &[u8], at: usize) -> Vec<(RuleId, usize)> {
        let mut all = all_matches(&self.compiled.automata, condition, input, at);
        all.sort_by_key(|&(rule, end)| (Reverse(end), rule));
        let mut candidates = Vec::new();
        for (rule, end) in all {
            let Some(end) = self.token_end(rule, &input[..end], at) else { continue };
            candidates.push((rule, end));
            if !self.compiled.grammar.rules[rule.index()].can_reject {
                break;
            }
        }
        candidates
    }

    /// Where the token ends in a match of `rule` from `at` to the end of `input`.
    fn token_end(&self, rule: RuleId, input: &[u8], at: usize) -> Option<usize> {
        let trigger = &self.compiled.grammar.rules[rule.index()].trigger;
        let (Some(parts), Trigger::Pattern(_, Context::Before(tail))) =
            (&self.parts[rule.index()], trigger)
        else {
            return Some(input.len());
        };
        if !trigger.takes_text() {
            return Some(at);
        }
        let context_fits = |&from: &usize| match from == input.len() {
            true => can_be_empty(tail),
            false => all_matches(parts, ConditionId(1), input, from)
                .last()
                .is_some_and(|last| last.1 == input.len()),
        };
        all_matches(parts, ConditionId(0), input, at)
            .into_iter()
            .map(|(_, end)| end)
            .rfind(context_fits)
    }
}

/// Each rule of `condition` that matches from `at` on, with the end of each match, shortest first.
fn all_matches(
    automata: &Automata,
    condition: ConditionId,
    input: &[u8],
    at: usize,
) -> Vec<(RuleId, usize)> {
    let Automata { alphabet, dfas, .. } = automata;
    let class = |byte: u8| {
        let run = alphabet.runs.partition_point(|&(first, _)| first <= byte.into()) - 1;
        usize::from(alphabet.runs[run].1)
    };
    // `^` is the only assertion, and to it the start of input is as a line feed.
    let behind = alphabet.kinds[class(at.checked_sub(1).map_or(b'\n', |before| input[before]))];
    let dfa = &dfas[condition.index()];
    let (mut state, mut all) = (dfa.starts[behind as usize], Vec::new());
    for (end, &byte) in (at + 1..).zip(&input[at..]) {
        state = dfa.row(state as usize)[class(byte)];
        let Some(reached) = dfa.states.get(state as usize) else { break };
        all.extend(reached.accepts.iter().map(|&(rule, _)| (rule, end)));
    }
    all
}

/// `minimum_len` does not tell this, since one branch that cannot match makes it `None`.
fn can_be_empty(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Literal(_) | HirKind::Class(_) => false,
        HirKind::Repetition(repeat) if repeat.min == 0 => true,
        HirKind::Alternation(branches) => branches.iter().any(can_be_empty),
        other => other.subs().iter().all(can_be_empty),
    }
}

impl State {
    /// Takes the text up to `end`, and does the `steps`.
    fn act(&mut self, steps: &[Step], end: usize) -> Result<(), String> {
        self.cursor = end;
        for step in steps {
            let (top, len) = (self.conditions.len() - 1, self.cursor - self.start);
            match *step {
                Step::Switch(condition) => self.conditions[top] = condition,
                Step::Push(condition) => {
                    self.conditions.push(condition.unwrap_or(self.conditions[top]))
                }
                Step::Pop if top == 0 => {
                    return Err("`yy_pop_state` finds no condition to return to".into());
                }
                Step::Pop => self.conditions.truncate(top),
                Step::Keep(count) | Step::GiveBack(count) if count > len => {
                    return Err(format!("`yyless` goes outside the text, which has {len} bytes"));
                }
                Step::Keep(count) => self.cursor = self.start + count,
                Step::GiveBack(count) => self.cursor -= count,
                Step::Stop => self.is_stopped = true,
                Step::More | Step::Echo | Step::Reject | Step::Return(_) => {}
            }
        }
        if !steps.contains(&Step::More) {
            self.start = self.cursor;
        }
        Ok(())
    }
}

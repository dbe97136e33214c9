//! Gives the states of all automata one numbering, as the rows of one table.
//!
//! A [family](super::family) has its rows once. Each member has rows of its own only for its start
//! and for the tokens that begin with a contested character.

use lexer_format::LookClass;

use super::automata::Automata;
use super::determinize::Dfa;
use super::family::{Family, families};
use super::verdict::{Judge, Verdict};
use crate::grammar::{Change, Grammar, RuleId};

/// The runtime's rule for a character that no rule starts with.
pub(super) const UNMATCHED: RuleId = RuleId(lexer_format::UNMATCHED);

#[derive(Clone)]
pub(super) struct Row {
    /// The automaton whose moves it has.
    pub automaton: usize,
    /// The first member of its family, or else its automaton.
    pub family: usize,
    /// Whether it holds for its own automaton only, and not for the whole family.
    pub is_contested: bool,
    pub accepts: Vec<(RuleId, u16)>,
    /// The rule of a token that is cut after this state, if the state alone decides it.
    pub accepted: Option<RuleId>,
    /// The same for a token that ends a character earlier.
    pub shorter: Option<RuleId>,
    /// The state in its automaton, or `None` on a character that no rule starts with.
    pub state: Option<usize>,
    pub behind: LookClass,
    /// Whether the grammar has indentation rules, and all text that leads here is white space.
    pub is_blank: bool,
    part: usize,
}

/// Some states of one automaton, as rows.
struct Part {
    /// The row of each state that it has.
    row_of: Vec<usize>,
    /// The first of the rows for an unmatched character.
    unmatched: usize,
}

pub(super) struct Rows<'a> {
    pub all: Vec<Row>,
    /// For each condition, the first member of its family.
    pub leads: Vec<usize>,
    /// For each automaton, its row at the start, after each look class.
    pub starts: Vec<[usize; LookClass::COUNT]>,
    /// For each condition and look class, the row after the first character: for each class, and then
    /// for the end of input.
    pub firsts: Vec<[Vec<usize>; LookClass::COUNT]>,
    /// The same for a scan that serves the whole family, at the place of its first member.
    pub restarts: Vec<[Vec<usize>; LookClass::COUNT]>,
    parts: Vec<Part>,
    /// For each condition, those of its states.
    verdicts: Vec<Vec<Verdict>>,
    grammar: &'a Grammar,
    automata: &'a Automata,
    dfas: &'a [Dfa],
}

impl<'a> Rows<'a> {
    pub fn new(grammar: &'a Grammar, automata: &'a Automata, dfas: &'a [Dfa]) -> Self {
        let (families, family_of) = families(grammar, &automata.alphabet, dfas);
        let conditions = grammar.conditions.len();
        let judge = Judge { grammar, automata, dfas };
        let mut rows = Self {
            verdicts: dfas[..conditions].iter().map(|dfa| judge.verdicts(dfa)).collect(),
            all: Vec::new(),
            leads: family_of.iter().map(|&family| families[family].members[0]).collect(),
            starts: vec![[0; LookClass::COUNT]; dfas.len()],
            firsts: vec![Default::default(); conditions],
            restarts: vec![Default::default(); conditions],
            parts: Vec::new(),
            grammar,
            automata,
            dfas,
        };
        families.iter().for_each(|family| rows.add_family(family));
        for (automaton, dfa) in dfas.iter().enumerate().skip(conditions) {
            let part = rows.add_part(automaton, automaton, false, &vec![true; dfa.states.len()]);
            rows.starts[automaton] = dfa.starts.map(|start| rows.target(part, start));
        }
        rows
    }

    /// For each state of the automaton of `row`, its row if `row` moves to it.
    pub fn targets(&self, row: &Row) -> &[usize] {
        &self.parts[row.part].row_of
    }

    fn target(&self, part: usize, state: u32) -> usize {
        self.parts[part].row_of[state as usize]
    }

    fn looks_behind(&self) -> bool {
        self.dfas[0].starts[0] != self.dfas[0].starts[1]
    }

    fn add_family(&mut self, Family { members, contested }: &Family) {
        let (lead, dfas) = (members[0], self.dfas);
        let shared = reached(&dfas[lead], &|class| !contested[class]);
        let shared = self.add_part(lead, lead, false, &shared);
        for &member in members {
            let (dfa, mut own) = (&dfas[member], reached(&dfas[member], &|class| contested[class]));
            dfa.starts.iter().for_each(|&start| own[start as usize] = true);
            let own = self.add_part(member, lead, contested.contains(&true), &own);
            self.starts[member] = dfa.starts.map(|start| self.target(own, start));
            self.firsts[member] = std::array::from_fn(|behind| {
                let looks = self.automata.alphabet.kinds.iter().enumerate();
                let first = |(class, &look): (usize, _)| {
                    let (part, dfa) =
                        if contested[class] { (own, dfa) } else { (shared, &dfas[lead]) };
                    match dfa.row(dfa.starts[behind] as usize)[class] {
                        Dfa::DEAD => self.unmatched(part, look),
                        state => self.target(part, state),
                    }
                };
                looks.map(first).chain([self.unmatched(shared, LookClass::Other)]).collect()
            });
        }
        let mut restarts = self.firsts[lead].clone();
        for class in (0..contested.len()).filter(|&class| contested[class]) {
            let best =
                members.iter().min_by_key(|&&member| self.risk(member, class)).unwrap_or(&lead);
            for (restart, first) in restarts.iter_mut().zip(&self.firsts[*best]) {
                restart[class] = first[class];
            }
        }
        self.restarts[lead] = restarts;
    }

    /// Ranks how far off a scan may get that takes a token of `class` for one of `member`. A token
    /// that ends at once is safest, and of those one that changes the condition is likeliest.
    fn risk(&self, member: usize, class: usize) -> (bool, bool, bool) {
        let row = &self.all[self.firsts[member][LookClass::Other as usize][class]];
        let Some(state) = row.state else { return (true, true, true) };
        let goes_on = self.dfas[member].row(state).iter().any(|&target| target != Dfa::DEAD);
        let change =
            row.accepted.map_or(Change::None, |rule| self.grammar.rules[rule.index()].change);
        (false, goes_on, change == Change::None)
    }

    fn unmatched(&self, part: usize, look: LookClass) -> usize {
        self.parts[part].unmatched + if self.looks_behind() { look as usize } else { 0 }
    }

    /// Adds the states of `automaton` that `has` marks, and returns the number of that part.
    fn add_part(
        &mut self,
        automaton: usize,
        family: usize,
        is_contested: bool,
        has: &[bool],
    ) -> usize {
        let (dfa, part) = (&self.dfas[automaton], self.parts.len());
        let is_condition = automaton < self.grammar.conditions.len();
        let unmatched = Row {
            automaton,
            family,
            is_contested,
            accepts: Vec::new(),
            accepted: Some(UNMATCHED),
            shorter: None,
            state: None,
            behind: LookClass::Other,
            is_blank: false,
            part,
        };
        let mut row_of = vec![usize::MAX; has.len()];
        for (id, state) in dfa.states.iter().enumerate().filter(|&(id, _)| has[id]) {
            row_of[id] = self.all.len();
            let (accepted, shorter) = match self.verdicts.get(automaton).map(|all| all[id]) {
                Some(Verdict::Whole(rule)) => (Some(rule), None),
                Some(Verdict::Shorter(rule)) => (None, Some(rule)),
                _ => (None, None),
            };
            self.all.push(Row {
                accepts: state.accepts.clone(),
                accepted,
                shorter,
                state: Some(id),
                behind: state.behind,
                is_blank: state.is_blank,
                ..unmatched
            });
        }
        self.parts.push(Part { row_of, unmatched: self.all.len() });
        let behinds: &[_] = if self.looks_behind() { &LookClass::ALL } else { &[LookClass::Other] };
        let has_starts = has[dfa.starts[0] as usize];
        if is_condition && (is_contested || !has_starts) {
            self.all.extend(behinds.iter().map(|&behind| Row { behind, ..unmatched.clone() }));
        }
        part
    }
}

/// Marks the states of `dfa` that a token gets to if its first class passes `starts_with`.
fn reached(dfa: &Dfa, starts_with: &dyn Fn(usize) -> bool) -> Vec<bool> {
    let (mut marks, mut open) = (vec![false; dfa.states.len()], Vec::new());
    let mut reach = |target: u32, open: &mut Vec<u32>| {
        if target != Dfa::DEAD && !std::mem::replace(&mut marks[target as usize], true) {
            open.push(target);
        }
    };
    for &start in &dfa.starts {
        let firsts =
            dfa.row(start as usize).iter().enumerate().filter(|first| starts_with(first.0));
        firsts.for_each(|(_, &target)| reach(target, &mut open));
    }
    while let Some(state) = open.pop() {
        let (moves, mut class, mut last) = (dfa.row(state as usize), 0, Dfa::DEAD);
        while class < moves.len() {
            if moves[class] != last {
                last = moves[class];
                reach(last, &mut open);
            }
            class += 1;
        }
    }
    marks
}

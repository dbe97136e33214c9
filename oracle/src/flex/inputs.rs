//! Draws inputs from the automata of a translated flex file.

use std::collections::VecDeque;

use lexer_compiler::automaton::Dfa;
use lexer_compiler::grammar::ConditionId;
use lexlane_cli::Compiled;

use crate::naive::random::Random;

/// For each condition the empty input, and for each of its states and each run of bytes that the
/// automaton treats alike, inputs that go there and on with the run's first and last byte. If
/// those are more than `most`, a random share of them.
pub fn draw(
    compiled: &Compiled<'_>,
    most: usize,
    random: &mut Random,
) -> Vec<(ConditionId, Vec<u8>)> {
    let runs: Vec<_> = compiled
        .automata
        .alphabet
        .ranges()
        .map(|(first, last, class)| Run {
            first: first as u8,
            last: last as u8,
            class: class.into(),
        })
        .collect();
    let dfas = &compiled.automata.dfas[..compiled.grammar.conditions.len()];
    let ends = || {
        runs.iter().flat_map(|run| {
            [(run, run.first), (run, run.last)]
                .into_iter()
                .take(1 + usize::from(run.first < run.last))
        })
    };
    let count = ends().count() * dfas.iter().map(|dfa| dfa.states.len()).sum::<usize>();
    let mut inputs = Vec::new();
    for (condition, dfa) in compiled.grammar.condition_ids().zip(dfas) {
        inputs.push((condition, Vec::new()));
        let walker = Walker { dfa, runs: &runs };
        for (state, path) in walker.paths(random) {
            for (run, byte) in ends() {
                if random.below(count) >= most {
                    continue;
                }
                // Where lexlane has no move, flex may have one, so the input goes on as for another byte.
                let next = Some(dfa.row(state)[run.class]).filter(|&next| next != Dfa::DEAD);
                let next = next.or_else(|| Some(walker.step(state, random)?.1));
                let mut input = match random.below(8) {
                    0 => vec![random.pick(b"\n\r\x01 ")],
                    1 => walker.walk(random.pick(&dfa.starts), random),
                    _ => Vec::new(),
                };
                input.extend(path.iter().chain([&byte]));
                input.extend(next.map(|next| walker.walk(next, random)).unwrap_or_default());
                for _ in 0..random.below(3) {
                    input.extend(walker.walk(random.pick(&dfa.starts), random));
                }
                inputs.push((condition, input));
            }
        }
    }
    inputs
}

/// Neighbouring bytes of one class.
struct Run {
    first: u8,
    last: u8,
    class: usize,
}

impl Run {
    fn pick(&self, random: &mut Random) -> u8 {
        random.between(self.first.into(), self.last.into()) as u8
    }
}

struct Walker<'a> {
    dfa: &'a Dfa,
    runs: &'a [Run],
}

impl Walker<'_> {
    /// Each state with a shortest input that leads to it.
    fn paths(&self, random: &mut Random) -> Vec<(usize, Vec<u8>)> {
        let (mut is_seen, mut paths) = (vec![false; self.dfa.states.len()], Vec::new());
        let mut is_new = |state: u32| {
            state != Dfa::DEAD && !std::mem::replace(&mut is_seen[state as usize], true)
        };
        let starts = self.dfa.starts.into_iter().filter(|&start| is_new(start));
        let mut queue: VecDeque<_> = starts.map(|start| (start as usize, Vec::new())).collect();
        while let Some((state, path)) = queue.pop_front() {
            for run in self.runs {
                let next = self.dfa.row(state)[run.class];
                if is_new(next) {
                    queue.push_back((next as usize, [&path[..], &[run.pick(random)]].concat()));
                }
            }
            paths.push((state, path));
        }
        paths
    }

    /// A byte that has a move from `state`, and where that leads. It leaves a loop where it can.
    fn step(&self, state: usize, random: &mut Random) -> Option<(u8, u32)> {
        let (before, after) = self.runs.split_at(random.below(self.runs.len()));
        let row = self.dfa.row(state);
        let mut moves = after.iter().chain(before).filter(|run| row[run.class] != Dfa::DEAD);
        let leaving = moves.clone().find(|run| row[run.class] as usize != state);
        leaving
            .filter(|_| !random.one_in(4))
            .or(moves.next())
            .map(|run| (run.pick(random), row[run.class]))
    }

    /// Random moves from `state`, which mostly end where a rule matches.
    fn walk(&self, mut state: u32, random: &mut Random) -> Vec<u8> {
        const LONGEST: usize = 40;
        let mut bytes = Vec::new();
        while bytes.len() < LONGEST
            && (self.dfa.states[state as usize].accepts.is_empty() || !random.one_in(3))
        {
            let Some((byte, next)) = self.step(state as usize, random) else { break };
            bytes.push(byte);
            state = next;
        }
        bytes
    }
}

//! Drops the states that lead to no match, and merges those that no input tells apart
//! (Hopcroft's algorithm).

use lexer_format::LookClass;

use super::determinize::{Dfa, State};
use super::intern::Interner;
use crate::grammar::Grammar;
use crate::order::sort;

pub(super) fn minimize(dfa: &Dfa, grammar: &Grammar) -> Dfa {
    let states: Vec<_> = dfa.states.iter().map(|state| visible(state, grammar)).collect();
    let sources = sources(dfa);
    let is_useful = useful(dfa, &sources);

    // Block 0 is the useless states. It never splits others, so moves into it count as no move.
    let mut keys = Interner::default();
    keys.intern(&[]);
    let block_of = states.iter().zip(0..).map(|(state, id)| {
        let start = if dfa.starts.contains(&id) { id } else { Dfa::DEAD };
        let mut key =
            vec![start, state.behind as u32, state.earliest.into(), state.is_blank.into()];
        key.extend(
            state.accepts.iter().map(|&(rule, kinds)| u32::from(rule.0) << 16 | u32::from(kinds)),
        );
        if is_useful[id as usize] { keys.intern(&key) as usize } else { 0 }
    });
    let block_of = block_of.collect();
    let block_of = Partition::new(block_of, keys.lists.len()).refine(&sources, dfa.classes);

    let (mut numbers, mut firsts) = (vec![Dfa::DEAD; block_of.len() + 1], Vec::new());
    for (state, &block) in block_of.iter().enumerate() {
        if block != 0 && numbers[block] == Dfa::DEAD {
            numbers[block] = firsts.len() as u32;
            firsts.push(state);
        }
    }
    let numbers: Vec<u32> = block_of.iter().map(|&block| numbers[block]).collect();
    let (numbers, mut next) = (numbers.as_slice(), Vec::new());
    for &state in &firsts {
        next.extend_from_slice(dfa.row(state));
    }
    for target in &mut next {
        if *target != Dfa::DEAD {
            *target = numbers[*target as usize];
        }
    }
    let states = firsts.iter().map(|&state| states[state].clone()).collect();
    Dfa {
        classes: dfa.classes,
        next,
        states,
        starts: dfa.starts.map(|start| numbers[start as usize]),
    }
}

/// The state with its rules in order, and without those that can never have their turn.
fn visible(state: &State, grammar: &Grammar) -> State {
    let mut state = state.clone();
    if state.accepts.len() > 1 {
        sort(&mut state.accepts, |accept| grammar.rules[accept.0.index()].rank.into());
        let hides_the_rest = state.accepts.iter().position(|&(rule, kinds)| {
            let rule = &grammar.rules[rule.index()];
            kinds == LookClass::ANY && !rule.can_decline() && !rule.is_lazy()
        });
        state.accepts.truncate(hides_the_rest.map_or(usize::MAX, |last| last + 1));
    }
    state
}

/// For each state, the class and the source of each move into it.
fn sources(dfa: &Dfa) -> Vec<Vec<(usize, usize)>> {
    let mut sources = vec![Vec::new(); dfa.states.len()];
    let (lists, next, mut at) = (sources.as_mut_slice(), dfa.next.as_slice(), 0);
    while at < next.len() {
        if next[at] != Dfa::DEAD {
            lists[next[at] as usize].push((at % dfa.classes, at / dfa.classes));
        }
        at += 1;
    }
    sources
}

/// Whether each state is a start or leads to a match.
fn useful(dfa: &Dfa, sources: &[Vec<(usize, usize)>]) -> Vec<bool> {
    let mut all: Vec<_> = dfa.states.iter().map(|state| !state.accepts.is_empty()).collect();
    let is_useful = all.as_mut_slice();
    let mut stack: Vec<_> = (0..is_useful.len()).filter(|&state| is_useful[state]).collect();
    while let Some(state) = stack.pop() {
        for &(_, source) in &sources[state] {
            if !is_useful[source] {
                is_useful[source] = true;
                stack.push(source);
            }
        }
    }
    for start in dfa.starts {
        is_useful[start as usize] = true;
    }
    all
}

/// The states in an order in which each block is one run, with its marked states first.
struct Partition {
    order: Vec<usize>,
    block_of: Vec<usize>,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, Default)]
struct Block {
    start: usize,
    marked: usize,
    end: usize,
}

impl Partition {
    fn new(block_of: Vec<usize>, count: usize) -> Self {
        let mut order: Vec<_> = (0..block_of.len()).collect();
        sort(&mut order, |&state| block_of[state]);
        let (mut blocks, mut start) = (vec![Block::default(); count], 0);
        for run in order.chunk_by(|&a, &b| block_of[a] == block_of[b]) {
            blocks[block_of[run[0]]] = Block { start, marked: 0, end: start + run.len() };
            start += run.len();
        }
        Self { order, block_of, blocks }
    }

    /// Splits blocks until all states of each move to the same blocks, and returns each state's.
    fn refine(mut self, sources: &[Vec<(usize, usize)>], classes: usize) -> Vec<usize> {
        let (order, block_of) = (self.order.as_mut_slice(), self.block_of.as_mut_slice());
        let mut places = vec![0; order.len()];
        let places = places.as_mut_slice();
        for (place, &state) in order.iter().enumerate() {
            places[state] = place;
        }
        let mut by_class = vec![Vec::new(); classes];
        let by_class = by_class.as_mut_slice();
        let (mut used, mut touched) = (Vec::new(), Vec::new());
        // A new block is the smaller half of a split, and takes its turn after all before it.
        let mut splitter = 1;
        while let Some(&Block { start, end, .. }) = self.blocks.get(splitter) {
            splitter += 1;
            for &state in &order[start..end] {
                for &(class, source) in &sources[state] {
                    if by_class[class].is_empty() {
                        used.push(class);
                    }
                    by_class[class].push(source);
                }
            }
            while let Some(class) = used.pop() {
                let blocks = self.blocks.as_mut_slice();
                for &state in &by_class[class] {
                    let block = &mut blocks[block_of[state]];
                    if block.end - block.start == 1 {
                        continue;
                    }
                    let (from, to) = (places[state], block.start + block.marked);
                    let other = order[to];
                    (order[from], order[to], places[other], places[state]) =
                        (other, state, from, to);
                    block.marked += 1;
                    if block.marked == 1 {
                        touched.push(block_of[state]);
                    }
                }
                by_class[class].clear();
                while let Some(old) = touched.pop() {
                    let Block { start, marked, end } = self.blocks[old];
                    let mut halves = [
                        Block { start, marked: 0, end: start + marked },
                        Block { start: start + marked, marked: 0, end },
                    ];
                    if 2 * marked < end - start {
                        halves.reverse();
                    }
                    let [larger, smaller] = halves;
                    self.blocks[old] = larger;
                    if smaller.start < smaller.end {
                        for &state in &order[smaller.start..smaller.end] {
                            block_of[state] = self.blocks.len();
                        }
                        self.blocks.push(smaller);
                    }
                }
            }
        }
        self.block_of
    }
}

//! Draws inputs from a grammar's automata.

use std::collections::VecDeque;

use lexer_compiler::automaton::Dfa;

use super::compile::Compiled;
use crate::naive::expr::Symbol;
use crate::naive::random::Random;
use crate::naive::spec::Opening;

pub struct Inputs<'a> {
    /// The automata of the conditions.
    dfas: &'a [Dfa],
    /// For each class, the grammar's own symbols in it and the ends of its runs.
    members: Vec<Vec<Symbol>>,
    /// The kind of each class, which chooses the start state after it.
    kinds: Vec<usize>,
    own: &'a [Symbol],
    is_text: bool,
}

impl<'a> Inputs<'a> {
    pub fn new(compiled: &'a Compiled) -> Self {
        let (alphabet, own) = (&compiled.automata.alphabet, &compiled.spec.symbols);
        let mut members = vec![Vec::new(); alphabet.classes()];
        for (first, last, class) in alphabet.ranges() {
            let inside = own.iter().copied().filter(|symbol| (first..=last).contains(symbol));
            let all =
                inside.chain([first, last]).filter(|&symbol| char::from_u32(symbol).is_some());
            members[usize::from(class)].extend(all);
        }
        let kinds = alphabet.kinds.iter().map(|&kind| kind as usize).collect();
        Self {
            dfas: &compiled.automata.dfas[..compiled.spec.exclusive.len()],
            members,
            kinds,
            own,
            is_text: compiled.spec.is_text,
        }
    }

    fn member(&self, class: usize, random: &mut Random) -> Option<Symbol> {
        Some(&self.members[class]).filter(|all| !all.is_empty()).map(|all| random.pick(all))
    }

    /// For each state of each condition, an input that ends there, and one for each class that
    /// goes on from there.
    pub fn transitions(&self, random: &mut Random) -> Vec<(Opening, Vec<Symbol>)> {
        let mut all = Vec::new();
        for (condition, dfa) in self.dfas.iter().enumerate() {
            let mut queue = VecDeque::from([(dfa.starts[0], 0, Vec::new())]);
            for (class, &kind) in self.kinds.iter().enumerate() {
                queue.extend(
                    self.member(class, random).map(|lead| (dfa.starts[kind], 1, vec![lead])),
                );
            }
            let mut seen = vec![false; dfa.states.len()];
            while let Some((state, lead, path)) = queue.pop_front() {
                if std::mem::replace(&mut seen[state as usize], true) {
                    continue;
                }
                let opening = Opening { condition, lead };
                for (class, &target) in dfa.row(state as usize).iter().enumerate() {
                    let Some(symbol) = self.member(class, random) else { continue };
                    let longer = [&path[..], &[symbol]].concat();
                    let len = random.below(5);
                    all.push((opening, [longer.clone(), self.noise(random, len)].concat()));
                    queue.extend((target != Dfa::DEAD).then_some((target, lead, longer)));
                }
                all.push((opening, path));
            }
        }
        all
    }

    fn noise(&self, random: &mut Random, len: usize) -> Vec<Symbol> {
        (0..len).map(|_| random.pick(self.own)).collect()
    }

    /// A walk of at most `len` steps. If it `lingers`, it avoids states that have no way on.
    fn walk(&self, random: &mut Random, len: usize, lingers: bool) -> Vec<Symbol> {
        let dfa = &self.dfas[random.below(self.dfas.len())];
        let (mut state, mut path) = (random.pick(&dfa.starts) as usize, Vec::new());
        let is_open = |state: u32| dfa.row(state as usize).iter().any(|&next| next != Dfa::DEAD);
        while path.len() < len {
            let row = dfa.row(state);
            let first = random.below(row.len());
            let moves = (first..row.len()).chain(0..first).filter(|&class| row[class] != Dfa::DEAD);
            let lasting = moves.clone().find(|&class| !lingers || is_open(row[class]));
            let Some(class) = lasting.or(moves.clone().next()) else { break };
            path.extend(self.member(class, random));
            state = row[class] as usize;
        }
        path
    }

    /// `len` symbols: short tokens, with stretches of long ones, of noise and of one repeated motif.
    pub fn text(&self, random: &mut Random, len: usize) -> Vec<Symbol> {
        let mut text = Vec::from_iter((self.is_text && random.one_in(20)).then_some(0xFEFF));
        let (rarity, longest) = (random.pick(&[4, 40, 400]), random.pick(&[40, 300, 300, 1500]));
        while text.len() < len {
            let (short, long) = (random.between(1, 8), random.below(longest));
            text.extend(match random.below(rarity) {
                0 => self.walk(random, long, true),
                1 => self.walk(random, short, false).repeat(long / short),
                2 => self.noise(random, long / 8),
                _ if random.one_in(8) => self.noise(random, 1),
                _ => self.walk(random, short, false),
            });
        }
        text.truncate(len);
        text
    }
}

//! Finds an input that reaches each state, for messages to show: the shortest, and among those the
//! easiest to read.

use super::alphabet::Alphabet;
use super::determinize::Dfa;
use crate::order::sort;
use crate::text::quoted;

pub struct Witnesses {
    /// For each state but the starts, the state before it and the character between them.
    steps: Vec<Option<(usize, u32)>>,
    /// The states that were reached, nearest first.
    pub order: Vec<usize>,
    is_text: bool,
}

impl Witnesses {
    pub fn new(dfa: &Dfa, alphabet: &Alphabet, is_text: bool) -> Self {
        Self::from(&dfa.starts, dfa, alphabet, is_text)
    }

    /// The inputs that lead on from any of `starts`.
    pub fn from(starts: &[u32], dfa: &Dfa, alphabet: &Alphabet, is_text: bool) -> Self {
        let samples = samples(alphabet, is_text);
        let mut steps = vec![None; dfa.states.len()];
        let (mut order, mut at): (Vec<_>, _) =
            (starts.iter().map(|&start| start as usize).collect(), 0);
        while let Some(&state) = order.get(at) {
            let row = dfa.row(state);
            for &(class, sample) in &samples {
                let next = row[class];
                if next != Dfa::DEAD && steps[next as usize].is_none() && !starts.contains(&next) {
                    steps[next as usize] = Some((state, sample));
                    order.push(next as usize);
                }
            }
            at += 1;
        }
        Self { steps, order, is_text }
    }

    /// The code points, or bytes, that lead to `state`.
    pub fn input(&self, state: usize) -> Vec<u32> {
        let steps = std::iter::successors(self.steps[state], |&(before, _)| self.steps[before]);
        let mut input: Vec<_> = steps.map(|(_, symbol)| symbol).collect();
        input.reverse();
        input
    }

    /// That input as a Rust literal.
    pub fn show(&self, state: usize) -> String {
        quoted(&self.input(state), self.is_text)
    }
}

/// Each class with its most readable member, the most readable first.
fn samples(alphabet: &Alphabet, is_text: bool) -> Vec<(usize, u32)> {
    let mut best = vec![None; alphabet.classes()];
    for (first, last, class) in alphabet.ranges() {
        let favourites = ['a', '0', 'A', '!', ' ', 'é'].map(u32::from).into_iter();
        let members = favourites.chain([first, last]).filter(|own| (first..=last).contains(own));
        let ranked = members.filter_map(|member| Some((oddness(member, is_text)?, member)));
        let slot = &mut best[usize::from(class)];
        *slot = ranked.chain(*slot).min();
    }
    let mut samples: Vec<_> =
        best.into_iter().enumerate().filter_map(|(class, best)| Some((best?, class))).collect();
    sort(&mut samples, |&((_, member), _)| member as usize);
    sort(&mut samples, |&((oddness, _), _)| oddness as usize);
    samples.into_iter().map(|((_, member), class)| (class, member)).collect()
}

/// How hard a code point is to read, or `None` for a surrogate.
fn oddness(point: u32, is_text: bool) -> Option<u8> {
    Some(match char::from_u32(point)? {
        'a'..='z' => 0,
        '0'..='9' => 1,
        'A'..='Z' => 2,
        '!'..='~' => 3,
        ' ' => 4,
        other if is_text && other.is_alphanumeric() => 5,
        '\n' | '\t' => 6,
        _ => 7,
    })
}

//! Guesses the state in which each lane starts. A wrong guess costs time, never a wrong token.
//!
//! "Between tokens" is nearly always good: the lane falls in step after a few bytes. But a lane
//! that starts inside a string takes each closing quote for an opening one, and may never recover.
//! So where such lanes have been costly, we count the quotes before each lane.

use core::hint::select_unpredictable;

use super::Stretch;
use super::lanes::LANES;
use super::repair::Repair;
use crate::simd::{Isa, vectorized};
use crate::tables::{ConditionId, Kind, Quote, State, Tables};

/// How many of a condition's quotes are considered.
const QUOTES: usize = 4;
/// A repair of more steps than this costs more than counting a quote through the block.
const COSTLY: usize = 96;

pub(super) struct Guesser {
    /// The condition that most lanes of the last block started in.
    home: Option<ConditionId>,
    /// A quote is counted while its score is above 0.
    scores: [i8; QUOTES],
}

impl Guesser {
    pub fn new() -> Self {
        Self { home: None, scores: [1, 0, 0, 0] }
    }

    fn quotes(&self, tables: &Tables) -> impl Iterator<Item = Quote> + use<> {
        let home = self.home;
        tables.quotes().filter(move |quote| Some(quote.condition) == home).take(QUOTES)
    }

    pub fn guess(&mut self, stretch: &Stretch<'_>, lane_len: usize) -> [State; LANES] {
        let tables = stretch.tables;
        let condition = tables.condition_of(stretch.first);
        let home = *self.home.get_or_insert(condition);
        let between = tables.start(home, Kind::Other);
        let mut guesses = [between; LANES];
        guesses[0] = stretch.first;
        let text = &stretch.text[..stretch.len];
        for (quote, score) in self.quotes(tables).zip(self.scores) {
            if score <= 0 {
                continue;
            }
            let starts_inside = condition != home && condition == tables.condition_of(quote.inside);
            let quote = &quote;
            let odd =
                vectorized!(odd_lanes, |quote: &'a Quote, text: &'a [u8], lane_len: usize| -> u8);
            let inside = if starts_inside { !odd } else { odd };
            for (lane, guess) in guesses.iter_mut().enumerate().skip(1) {
                *guess = select_unpredictable(
                    (inside >> lane & 1 == 1) & (*guess == between),
                    quote.inside,
                    *guess,
                );
            }
        }
        guesses
    }

    pub fn learn(&mut self, tables: &Tables, guesses: [State; LANES], repairs: &[Repair; LANES]) {
        for (quote, score) in self.quotes(tables).zip(&mut self.scores) {
            let (mut helps, mut harms) = (false, false);
            for (&guess, repair) in guesses.iter().zip(repairs) {
                let (was_inside, was_guessed) =
                    (repair.truth == quote.inside, guess == quote.inside);
                helps |= was_inside && (was_guessed || repair.steps > COSTLY);
                harms |= was_guessed && repair.steps > COSTLY;
            }
            *score = (*score + i8::from(helps) - 2 * i8::from(harms)).clamp(0, 6);
        }
        let conditions = repairs.map(|repair| tables.condition_of(repair.truth));
        let votes = |condition| conditions.iter().filter(|&&other| other == condition).count();
        if self.home.is_none_or(|home| votes(home) < LANES / 4) {
            self.home = conditions.into_iter().max_by_key(|&condition| votes(condition));
        }
    }
}

/// Bit `i` says that an odd number of delimiters end before lane `i`.
#[inline(always)]
fn odd_lanes(_: impl Isa, quote: &Quote, text: &[u8], lane_len: usize) -> u8 {
    let (mark, escape) = (quote.byte, b'\\');
    if quote.is_triple {
        count(text, lane_len, |a, b, c| (a == mark) & (b == mark) & (c == mark))
    } else {
        count(text, lane_len, |a, b, c| (c == mark) & ((b != escape) | (a == escape)))
    }
}

/// `ends` says whether a delimiter ends in the last of three bytes.
#[inline(always)]
fn count(text: &[u8], lane_len: usize, ends: impl Fn(u8, u8, u8) -> bool) -> u8 {
    let (mut lanes, mut odd) = (0, u8::from(ends(0, 0, text[0]) ^ ends(0, text[0], text[1])));
    for lane in 1..LANES {
        // Whole vectors of triples reach two bytes into the lane, which are then taken off again.
        let Some(before) = text.get((lane - 1) * lane_len..lane * lane_len + 2) else { break };
        let (first, second, third) =
            (&before[..lane_len], &before[1..][..lane_len], &before[2..][..lane_len]);
        for at in 0..lane_len {
            odd ^= u8::from(ends(first[at], second[at], third[at]));
        }
        let Some(&[a, b, c, d]) = before.last_chunk() else { break };
        lanes |= (odd ^ u8::from(ends(a, b, c) ^ ends(b, c, d))) << lane;
    }
    lanes
}

//! Guesses the state in which each lane starts. A wrong guess costs time, never a wrong token.
//!
//! "Between tokens" is nearly always good: the lane falls in step after a few bytes. But a lane
//! that starts inside a string takes each closing quote for an opening one, and may never recover.
//! So where such lanes have been costly, we count the quotes before each lane.

use super::Stretch;
use super::lanes::{LANES, Repair};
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

    #[inline(always)]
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
            // The first two bytes have no two before them, so they are counted apart.
            let mut is_inside = condition != home && condition == tables.condition_of(quote.inside);
            is_inside ^= !quote.is_triple && (text[0] == quote.byte) != (text[1] == quote.byte);
            for (lane, guess) in guesses.iter_mut().enumerate().skip(1) {
                let from = ((lane - 1) * lane_len).saturating_sub(2);
                let Some(before) = text.get(from..lane * lane_len) else { break };
                is_inside ^= has_odd_count(quote, before);
                if is_inside && *guess == between {
                    *guess = quote.inside;
                }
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

/// Whether an odd number of delimiters end in `text`, past its first two bytes.
#[inline(always)]
fn has_odd_count(quote: Quote, text: &[u8]) -> bool {
    let triples = text.iter().zip(&text[1..]).zip(&text[2..]);
    let (mark, escape) = (quote.byte, b'\\');
    let parity = if quote.is_triple {
        triples
            .fold(0, |odd, ((&a, &b), &c)| odd ^ u8::from((a == mark) & (b == mark) & (c == mark)))
    } else {
        triples.fold(0, |odd, ((&a, &b), &c)| {
            odd ^ u8::from((c == mark) & ((b != escape) | (a == escape)))
        })
    };
    parity == 1
}

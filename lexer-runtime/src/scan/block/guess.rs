//! Guesses the state in which each lane starts. A wrong guess costs time, never a wrong token.
//!
//! "Between tokens" is nearly always good: the lane falls in step after a few bytes. But a lane
//! that starts inside a string takes each closing quote for an opening one, and may never recover.
//! So we look at the quotes that follow each lane's start: one that has a word only on its left,
//! or a gap only on its right, closes a string. Tripled quotes stand alone too often for that, so
//! those are counted.

use super::Stretch;
use super::lanes::LANES;
use super::repair::Repair;
use crate::simd::{ByteSet, Isa, remove, vectorized};
use crate::tables::{ConditionId, LookClass, Quote, StateId, Tables};

/// A repair of more steps than this means that the lane took strings for code.
const COSTLY: usize = 128;
/// How many quotes to look at before giving up on a lane.
const MOST_CLUES: usize = 12;

const WORD: u8 = 1;
const LEADS: u8 = 2;
const TRAILS: u8 = 4;

/// Whether a byte is part of a word, often comes before a string, or often comes after one.
static ROLES: [u8; 256] = {
    let (mut roles, mut byte) = ([0; 256], 0);
    while byte < roles.len() {
        roles[byte] = match byte as u8 {
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | 0x80.. => WORD,
            b' ' | b'\t' | b'\r' | b'\n' | b',' | b':' => LEADS | TRAILS,
            b'(' | b'[' | b'{' | b'=' => LEADS,
            b')' | b']' | b'}' | b';' => TRAILS,
            _ => 0,
        };
        byte += 1;
    }
    roles
};

/// What the last block taught.
#[derive(Default)]
pub(super) struct Guesser {
    /// The condition that most lanes started in.
    home: Option<ConditionId>,
    /// The state inside the tripled quote to count.
    triple: Option<StateId>,
    /// The state before the last few lanes, if that was the same.
    last: Option<StateId>,
}

impl Guesser {
    pub fn guess(&mut self, stretch: &Stretch<'_>, lane_len: usize) -> [StateId; LANES] {
        let (tables, text) = (stretch.tables, &stretch.text[..stretch.len]);
        let condition = tables.family_of(stretch.first);
        let home = *self.home.get_or_insert(condition);
        let mut guesses = [tables.start(home, LookClass::Other); LANES];

        let (mut singles, mut triple) = (
            Singles {
                others: [u16::MAX; 16],
                quotes: [None; 3],
                spans_lines: [false; 3],
                after_last: guesses[0],
            },
            None,
        );
        for quote in tables.quotes().filter(|quote| quote.condition == home) {
            if !quote.is_triple {
                singles.add(quote);
            } else if triple.is_none() || self.triple == Some(quote.inside) {
                triple = Some(quote);
            }
        }
        // On short lanes, a wrong guess costs less than the search for clues.
        if singles.quotes[0].is_some() && lane_len > COSTLY {
            // If no string spans lines, a lane that meets the end of one is in step from there on.
            let feed = tables.class(b"\n", 0);
            singles.spans_lines = singles.quotes.map(|quote| {
                quote.is_some_and(|quote| tables.step(quote.inside, feed) == quote.inside)
            });
            if singles.spans_lines == [false; 3] {
                remove(&mut singles.others, b'\n');
            }
            // In a string of many kilobytes, the last lane may have no quote to go by.
            let mut insides = singles.quotes.iter().flatten().map(|quote| quote.inside);
            if let Some(inside) = insides.find(|&inside| self.last == Some(inside)) {
                singles.after_last = inside;
            }
            let (singles, guesses) = (&singles, &mut guesses);
            vectorized!(read_clues, |singles: &'a Singles, text: &'a [u8], lane_len: usize, guesses: &'a mut [StateId; LANES]| -> ());
        }
        if let (Some(Quote { byte, inside, .. }), Some(count)) = (triple, tables.count_triples) {
            let odd = count(byte, text, lane_len);
            let starts_inside = condition != home && condition == tables.family_of(inside);
            for (lane, guess) in guesses.iter_mut().enumerate() {
                *guess = if (odd >> lane & 1 == 1) != starts_inside { inside } else { *guess };
            }
        }
        guesses[0] = stretch.first;
        guesses
    }

    pub fn learn(&mut self, tables: &Tables, repairs: &[Repair; LANES]) {
        for repair in repairs.iter().filter(|repair| repair.steps > COSTLY) {
            if tables.quotes().any(|quote| quote.is_triple && quote.inside == repair.truth) {
                self.triple = Some(repair.truth);
            }
        }
        let (last, others) = (repairs[LANES - 1].truth, &repairs[LANES - 4..]);
        self.last = others.iter().all(|repair| repair.truth == last).then_some(last);
        if tables.has_conditions {
            let conditions = repairs.map(|repair| tables.family_of(repair.truth));
            let votes = |condition| conditions.iter().filter(|&&other| other == condition).count();
            if self.home.is_none_or(|home| votes(home) < LANES / 4) {
                self.home = conditions.into_iter().max_by_key(|&condition| votes(condition));
            }
        }
    }
}

/// The quotes of one byte, and all other bytes.
struct Singles {
    quotes: [Option<Quote>; 3],
    /// Whether each kind of string can hold a line end.
    spans_lines: [bool; 3],
    others: ByteSet,
    /// The guess for a last lane without quotes.
    after_last: StateId,
}

impl Singles {
    fn add(&mut self, quote: Quote) {
        if let Some(free) = self.quotes.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(quote);
            remove(&mut self.others, quote.byte);
        }
    }
}

#[inline(always)]
fn read_clues(
    isa: impl Isa,
    singles: &Singles,
    text: &[u8],
    lane_len: usize,
    guesses: &mut [StateId; LANES],
) {
    let mut following = singles.after_last;
    for (lane, guess) in guesses.iter_mut().enumerate().skip(1).rev() {
        let (mut at, end) = (lane * lane_len, text.len().min((lane + 1) * lane_len));
        // For each kind, whether an odd number have been passed, and the votes for "inside".
        let mut tallies = [(false, 0_i8); 3];
        for clue in 0..MOST_CLUES {
            let Some(rest) = text.get(at..end) else { break };
            at += isa.run_len(&singles.others, rest) + 1;
            // A lane without quotes starts as the next one does.
            if at > end {
                *guess = if clue == 0 { following } else { *guess };
                break;
            }
            let Some(&[before, byte, after]) = text.get(at - 2..=at) else { break };
            let Some(kind) = singles
                .quotes
                .iter()
                .position(|quote| quote.is_some_and(|quote| quote.byte == byte))
            else {
                break;
            };
            let (before_is, after_is) = (ROLES[usize::from(before)], ROLES[usize::from(after)]);
            let (has_gap_before, has_gap_after) = (before_is & LEADS != 0, after_is & TRAILS != 0);
            let closes = (before_is == WORD) | (has_gap_after & !has_gap_before);
            let opens = (after_is == WORD) | (has_gap_before & !has_gap_after);
            let (is_odd, votes) = &mut tallies[kind];
            let sign = if *is_odd { -1 } else { 1 };
            // An escaped quote lies in a string, and an apostrophe says nothing.
            if before == b'\\' {
                *votes += sign;
            } else if !(closes & opens) {
                *votes += (i8::from(closes) - i8::from(opens)) * sign;
                *is_odd ^= true;
            }
            let is_outermost = singles.spans_lines[kind] || singles.spans_lines == [false; 3];
            if votes.abs() >= 2 && (is_outermost || 2 * clue >= MOST_CLUES) {
                break;
            }
        }
        // A string that spans lines may hold the others, and to miss it costs the most.
        let inside = (0..3)
            .filter(|&kind| tallies[kind].1 > 0)
            .min_by_key(|&kind| !singles.spans_lines[kind]);
        if let Some(quote) = inside.and_then(|kind| singles.quotes[kind]) {
            *guess = quote.inside;
        }
        following = *guess;
    }
}

//! A few tokens, held in the lexer itself: a short input needs no allocation, and a clone keeps its
//! look-ahead.

use super::{Match, Stretch, Tally};
use crate::tables::{Ending, NO_COLUMN, RuleId, State, Tables, UNDECIDED};
use crate::trusted::{choose, entry, follow, trusted};

pub(super) const CAPACITY: usize = 31;
/// The length of a column.
pub(super) const ROOM: usize = CAPACITY + 1;

#[derive(Clone, Copy)]
pub(super) struct Pocket {
    /// The entry on offer, or else [`CAPACITY`]. The *pocket invariant* is that it is never more,
    /// as the rule there is always [`UNDECIDED`] and a loop consumes no such entry.
    head: usize,
    /// The columns, in a batch's order.
    cells: [u16; 4 * ROOM],
}

impl Pocket {
    #[inline(always)]
    pub fn new() -> Self {
        Self::of([&[0; ROOM]; 4], CAPACITY)
    }

    /// All but the last entry of `columns`, on offer from `head` on.
    #[inline(always)]
    pub fn of(columns: [&[u16; ROOM]; 4], head: usize) -> Self {
        let mut cells = [0; _];
        let [rules, starts, ends, states] = cells.as_chunks_mut().0 else { unreachable!() };
        (*rules, *starts, *ends, *states) = (*columns[0], *columns[1], *columns[2], *columns[3]);
        cells[CAPACITY] = UNDECIDED;
        Self { head: if head < CAPACITY { head } else { CAPACITY }, cells }
    }

    #[inline(always)]
    pub fn cells(&self) -> &[u16] {
        &self.cells
    }

    /// The rule on offer, or [`UNDECIDED`].
    #[inline(always)]
    pub fn rule(&self) -> RuleId {
        // Pocket invariant.
        trusted!(&self.cells, self.head)
    }

    /// Moves past the token on offer, whose rule must be decided. Its offsets count from `base`.
    #[inline(always)]
    pub fn take(&mut self, base: usize) -> Option<Match> {
        let (cells, head) = (&self.cells, self.head);
        // Pocket invariant.
        let rule = trusted!(cells, head);
        let (start, end) = (trusted!(cells, ROOM + head), trusted!(cells, 2 * ROOM + head));
        self.head += 1;
        Some(Match {
            rule,
            start: base + start as usize,
            end: base + end as usize,
            far: base + end as usize,
        })
    }

    /// Undoes a [`Pocket::take`].
    #[inline(always)]
    pub fn give_back(&mut self) {
        self.head -= 1;
    }

    #[inline(always)]
    pub fn place(&self) -> usize {
        self.head
    }

    /// Offers the tokens from `place` on.
    #[inline(always)]
    pub fn offer(&mut self, place: usize) {
        self.head = if place < CAPACITY { place } else { CAPACITY };
    }

    /// Scans on one lane, without a branch for each token, until it is full. Also returns the
    /// number of entries. Only conditions need the states, and each store costs. The automaton
    /// must not be wide.
    ///
    /// Unoptimized builds spend most of their time here, so the loop calls no function.
    #[inline(always)]
    pub fn fill<const WITH_STATES: bool>(&mut self, stretch: &Stretch<'_>) -> (Tally, usize) {
        let &Stretch { tables, text, len, .. } = stretch;
        debug_assert!(!tables.is_wide);
        let (table, columns, endings) = (tables.next(), tables.columns(), tables.endings());
        let first_cut = tables.first_cut as usize;
        let (mut state, mut start, mut count, mut at) = (stretch.first as usize, 0, 0, 0);
        let [rules, starts, ends, states] = self.cells.as_chunks_mut::<ROOM>().0 else {
            unreachable!()
        };
        let bytes = &text[..len];
        // Writes the entry for a token that would end here, and keeps it if the next state says so.
        macro_rules! enter {
            ($column:expr) => {
                // Table invariant.
                let [rule, keep_from] = entry!(Ending, endings, 0, state << 1);
                rules[count] = rule;
                starts[count] = start as u16;
                ends[count] = at as u16;
                if WITH_STATES {
                    states[count] = state as State;
                }
                state = follow!(table, $column, state);
                count += (state as State >= keep_from) as usize;
                start = choose!(state >= first_cut, at, start);
            };
        }
        while count < const { CAPACITY - 1 } {
            if at >= len {
                if stretch.ends_input {
                    enter!(tables.end().index() * tables.stride);
                }
                break;
            }
            let column = columns[bytes[at] as usize];
            let column =
                if column >= NO_COLUMN { decode(tables, text, at) } else { column as usize };
            enter!(column);
            at += 1;
        }
        let (i, covered) = (count % ROOM, start as u16);
        (rules[i], starts[i], ends[i], states[i]) = (UNDECIDED, covered, covered, state as State);
        let cuts = (count + (start > 0) as usize * 2) as u16;
        (Tally { scanned: at as u16, covered, cuts }, count + 1)
    }
}

/// The column of the character at `at`.
#[cold]
#[inline(never)]
fn decode(tables: &Tables, text: &[u8], at: usize) -> usize {
    tables.class(text, at).index() * tables.stride
}

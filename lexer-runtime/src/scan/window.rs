//! The next few tokens, held in the lexer itself: a short input needs no allocation, and a clone
//! keeps its look-ahead.

use core::hint::select_unpredictable;

use super::{Match, Stretch, Tally};
use crate::tables::{RuleId, State, Tables};

pub(super) const CAPACITY: usize = 32;

/// Tokens in order. Only skips lie between one entry's end and the next one's start.
#[derive(Clone)]
pub(super) struct Window {
    next: usize,
    /// `len` while the matcher is live, and 0 while it is paused.
    ready: usize,
    len: usize,
    /// Where the offsets count from.
    base: usize,
    /// The end of the entry before the first.
    from: u16,
    starts: [u16; CAPACITY],
    ends: [u16; CAPACITY],
    /// The state on each token's last byte.
    states: [State; CAPACITY],
    tables: &'static Tables,
}

impl Window {
    #[inline(always)]
    pub fn new(tables: &'static Tables) -> Self {
        let none = [0; CAPACITY];
        Self {
            next: 0,
            ready: 0,
            len: 0,
            base: 0,
            from: 0,
            starts: none,
            ends: none,
            states: none,
            tables,
        }
    }

    #[inline(always)]
    pub fn live(&self, quick: &[RuleId]) -> Option<Match> {
        if self.next >= self.ready {
            return None;
        }
        let (state, start, end) = self.entry();
        if state as usize >= quick.len() {
            return None;
        }
        Some(Match { rule: quick[state as usize], start, end, far: end })
    }

    /// The next entry's state, start and end.
    #[inline(always)]
    pub fn entry(&self) -> (State, usize, usize) {
        let i = self.next % CAPACITY;
        (self.states[i], self.base + self.starts[i] as usize, self.base + self.ends[i] as usize)
    }

    #[inline(always)]
    pub fn next_state(&self) -> Option<State> {
        if self.next < self.ready { Some(self.states[self.next % CAPACITY]) } else { None }
    }

    #[inline(always)]
    pub fn consume(&mut self) {
        self.next += 1;
    }

    #[inline(always)]
    pub fn is_live(&self) -> bool {
        self.ready != 0
    }

    #[inline(always)]
    pub fn is_live_at_end(&self) -> bool {
        self.is_live() && self.next == self.ready
    }

    #[inline(always)]
    pub fn go_live(&mut self) {
        self.ready = self.len;
    }

    /// Returns the cursor, if the window was live.
    #[inline(always)]
    pub fn pause(&mut self) -> Option<usize> {
        if self.ready == 0 {
            return None;
        }
        self.ready = 0;
        Some(self.end_before(self.next))
    }

    #[inline(always)]
    fn end_before(&self, entry: usize) -> usize {
        self.base + if entry == 0 { self.from } else { self.ends[(entry - 1) % CAPACITY] } as usize
    }

    #[inline(always)]
    pub fn last_end(&self) -> usize {
        self.end_before(self.len)
    }

    #[inline(always)]
    pub fn belongs_to(&self, tables: &Tables) -> bool {
        core::ptr::eq(self.tables, tables)
    }

    /// Passes the entries that start before `cursor`, and says whether any is left.
    #[inline(always)]
    pub fn seek(&mut self, cursor: usize) -> bool {
        while self.next < self.len {
            if self.entry().1 >= cursor {
                return true;
            }
            self.next += 1;
        }
        false
    }

    /// Whether the scan cut at `cursor`, with nothing but skips from there to the next entry.
    #[inline(always)]
    pub fn follows(&self, cursor: usize) -> bool {
        (self.end_before(self.next) == cursor) | (self.entry().1 == cursor)
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.next, self.len, self.from) = (0, 0, 0);
    }

    #[inline(always)]
    pub fn restart(&mut self, tables: &'static Tables, base: usize) {
        (self.tables, self.base) = (tables, base);
        self.clear();
    }

    /// Takes the `len` entries that follow the present ones.
    #[inline(always)]
    pub fn load(&mut self, columns: [&[u16; CAPACITY]; 3], len: usize) {
        self.from = (self.last_end() - self.base) as u16;
        [self.starts, self.ends, self.states] = [*columns[0], *columns[1], *columns[2]];
        (self.next, self.len) = (0, len);
    }

    /// Scans on one lane, without a branch for each token, until the window is full.
    pub fn fill(&mut self, stretch: &Stretch<'_>) -> Tally {
        let &Stretch { tables, text, len, .. } = stretch;
        let (mut state, mut start, mut count, mut cuts, mut at) = (stretch.first, 0, 0, 0, 0);
        macro_rules! step {
            ($class:expr) => {
                let next = tables.step(state, $class);
                let i = count % CAPACITY;
                (self.starts[i], self.ends[i], self.states[i]) = (start, at as u16, state);
                let is_cut = next >= tables.first_cut;
                count += (is_cut & !tables.is_skip(state)) as usize;
                cuts += is_cut as u16;
                start = select_unpredictable(is_cut, at as u16, start);
                state = next;
            };
        }
        while at < len && count < CAPACITY - 2 {
            step!(tables.class(text, at));
            at += 1;
        }
        if at == len && stretch.ends_input {
            step!(tables.end());
        }
        let i = count % CAPACITY;
        (self.starts[i], self.ends[i], self.states[i]) =
            (start, start, stretch.closing_state(state));
        self.len = count + 1;
        Tally { scanned: at as u16, covered: start, cuts }
    }
}

//! The next few tokens, held in the lexer itself: a short input needs no allocation, and a clone
//! keeps its look-ahead.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Match, Stretch, Tally};
use crate::position::Span;
use crate::simd::{GROUP, Isa};
use crate::tables::{RuleId, State, Tables, UNDECIDED, step};
use crate::trusted::{choose, rarely, trusted};

pub(super) const CAPACITY: usize = 64;

/// One field of each entry, and of the one after the last.
type Column = [u16; CAPACITY + 1];

/// Tokens in order. Only skips lie between one entry's end and the next one's start.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The entry that a token loop reads: the next one while the window offers tokens, or else
    /// [`CAPACITY`]. The *window invariant* is that it is never more, as the rule there is always
    /// [`UNDECIDED`] and a loop consumes no such entry.
    head: usize,
    /// The next entry, while the window offers no tokens.
    next: usize,
    len: usize,
    /// Where the offsets count from.
    base: usize,
    /// The end of the entry before the first.
    from: u16,
    mode: Mode,
    rules: Column,
    starts: Column,
    ends: Column,
    /// The state on each token's last byte, which tells its condition.
    states: [State; CAPACITY],
    tables: &'static Tables,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Paused,
    Live,
    /// Live, but offering nothing for now.
    Dozing,
}

impl Window {
    #[inline(always)]
    pub fn new(tables: &'static Tables) -> Self {
        let (none, mut rules, states) = ([0; CAPACITY + 1], [0; CAPACITY + 1], [0; CAPACITY]);
        rules[CAPACITY] = UNDECIDED;
        let (head, mode) = (CAPACITY, Mode::Paused);
        Self {
            head,
            next: 0,
            len: 0,
            base: 0,
            from: 0,
            mode,
            rules,
            starts: none,
            ends: none,
            states,
            tables,
        }
    }

    /// The entry on offer. Unless its rule is decided, the offsets mean nothing.
    #[inline(always)]
    pub fn head(&self) -> Match {
        // Window invariant.
        let start = self.base + trusted!(&self.starts, self.head) as usize;
        let end = self.base + trusted!(&self.ends, self.head) as usize;
        Match { rule: trusted!(&self.rules, self.head), start, end, far: end }
    }

    /// Moves past a head whose rule is decided.
    #[inline(always)]
    pub fn consume(&mut self) {
        debug_assert!(self.rules[self.head] != UNDECIDED);
        self.head += 1;
    }

    /// The places of up to `most` entries on offer, before the first whose rule is not below `bound`.
    /// Their spans, counted from `origin`, are added to `spans`.
    #[inline(always)]
    pub fn offer(
        isa: impl Isa,
        window: &Self,
        bound: RuleId,
        most: usize,
        origin: usize,
        spans: &mut Vec<Span>,
    ) -> Range<usize> {
        let mut stops = 1_u128 << CAPACITY;
        for (index, group) in window.rules.as_chunks().0.iter().enumerate() {
            stops |= u128::from(isa.at_least(group, 0, bound)) << (index * GROUP);
        }
        let (head, base) = (window.head, origin + window.base);
        let places = head..head + most.min((stops >> head).trailing_zeros() as usize);
        let offsets = window.starts[places.clone()].iter().zip(&window.ends[places.clone()]);
        spans.extend(offsets.map(|(&start, &end)| base + start as usize..base + end as usize));
        places
    }

    /// The entry at a place of the [`offer`](Self::offer).
    #[inline(always)]
    pub fn offered(&self, place: usize) -> Match {
        // An offer ends at `CAPACITY` at the latest.
        let start = self.base + trusted!(&self.starts, place) as usize;
        let end = self.base + trusted!(&self.ends, place) as usize;
        Match { rule: trusted!(&self.rules, place), start, end, far: end }
    }

    /// Moves past the first `count` entries on offer.
    #[inline(always)]
    pub fn consume_many(&mut self, count: usize) {
        self.head = CAPACITY.min(self.head + count);
    }

    /// The next entry of a paused window.
    #[inline(always)]
    pub fn entry(&self) -> (RuleId, usize, usize) {
        let i = self.next % CAPACITY;
        (self.rules[i], self.base + self.starts[i] as usize, self.base + self.ends[i] as usize)
    }

    #[inline(always)]
    fn upcoming(&self) -> usize {
        if matches!(self.mode, Mode::Live) { self.head } else { self.next }
    }

    /// The state of the next entry, if there is one.
    #[inline(always)]
    pub fn next_state(&self) -> Option<State> {
        let next = self.upcoming();
        if next < self.len { Some(self.states[next % CAPACITY]) } else { None }
    }

    /// Moves a paused window past its next entry.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.next += 1;
    }

    #[inline(always)]
    pub fn is_live(&self) -> bool {
        !matches!(self.mode, Mode::Paused)
    }

    /// Whether it has offered all its entries.
    #[inline(always)]
    pub fn is_used_up(&self) -> bool {
        self.head == self.len && matches!(self.mode, Mode::Live)
    }

    /// Whether it is live, and its next entry starts at `offset`.
    #[inline(always)]
    pub fn offers_at(&self, offset: usize) -> bool {
        self.head < self.len && self.head().start == offset
    }

    #[inline(always)]
    pub fn go_live(&mut self) {
        (self.mode, self.head) =
            (Mode::Live, if self.next < CAPACITY { self.next } else { CAPACITY });
    }

    #[inline(always)]
    pub fn doze(&mut self) {
        if matches!(self.mode, Mode::Live) {
            (self.mode, self.next, self.head) = (Mode::Dozing, self.head, CAPACITY);
        }
    }

    #[inline(always)]
    pub fn wake(&mut self) {
        if matches!(self.mode, Mode::Dozing) {
            self.go_live();
        }
    }

    /// The cursor, if the window is live.
    #[inline(always)]
    pub fn cursor(&self) -> Option<usize> {
        self.is_live().then(|| self.end_before(self.upcoming()))
    }

    /// Returns the cursor, if the window was live.
    #[inline(always)]
    pub fn pause(&mut self) -> Option<usize> {
        if !self.is_live() {
            return None;
        }
        self.stop();
        Some(self.end_before(self.next))
    }

    /// Pauses, for a caller that knows the cursor.
    #[inline(always)]
    pub fn stop(&mut self) {
        self.doze();
        self.mode = Mode::Paused;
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
        if self.next >= self.len {
            return false;
        }
        if self.entry().1 >= cursor {
            return true;
        }
        // Offsets fit in 15 bits, and every x86-64 can compare vectors of signed ones.
        let offset = (cursor - self.base).min(i16::MAX as usize) as i16;
        if self.len == CAPACITY {
            // Counting them all is a few vector compares, where a loop would mispredict its end.
            let (mut before, mut i) = (0, 0);
            while i < CAPACITY {
                before += ((self.starts[i] as i16) < offset) as u16;
                i += 1;
            }
            self.next = before.into();
        } else {
            while self.next < self.len && (self.starts[self.next] as i16) < offset {
                self.next += 1;
            }
        }
        self.next < self.len
    }

    /// Whether the scan cut at `cursor`, with nothing but skips from there to the next entry.
    #[inline(always)]
    pub fn follows(&self, cursor: usize) -> bool {
        (self.end_before(self.next) == cursor) | (self.entry().1 == cursor)
    }

    /// Makes `cursor`, which the next entry [`follows`](Self::follows), the place that a pause goes
    /// back to. If it is past skips, lexing those again in another condition would be wrong.
    #[inline(always)]
    pub fn drop_skips_before(&mut self, cursor: usize) {
        let end = if self.next == 0 {
            &mut self.from
        } else {
            &mut self.ends[(self.next - 1) % CAPACITY]
        };
        *end = (cursor - self.base) as u16;
    }

    /// Empties a paused window.
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.next, self.len, self.from) = (0, 0, 0);
    }

    #[inline(always)]
    pub fn restart(&mut self, tables: &'static Tables, base: usize) {
        (self.tables, self.base) = (tables, base);
        self.clear();
    }

    /// Takes the `len` entries that follow the present ones. The last of a batch is undecided, so
    /// whatever lies after it in the columns is never offered.
    #[inline(always)]
    pub fn load(&mut self, [rules, starts, ends, states]: [&[u16; CAPACITY]; 4], len: usize) {
        self.from = (self.last_end() - self.base) as u16;
        self.rules[..CAPACITY].copy_from_slice(rules);
        self.starts[..CAPACITY].copy_from_slice(starts);
        self.ends[..CAPACITY].copy_from_slice(ends);
        if self.tables.has_conditions {
            self.states = *states;
        }
        (self.next, self.len) = (0, len);
    }

    /// Scans on one lane, without a branch for each token, until the window is full.
    ///
    /// Unoptimized builds spend most of their time here, so the loop calls no function.
    #[inline(always)]
    pub fn fill(&mut self, stretch: &Stretch<'_>) -> Tally {
        let &Stretch { tables, text, len, .. } = stretch;
        let (stepper, endings, first_cut) = (tables.stepper(), tables.endings(), tables.first_cut);
        let (mut state, mut start, mut count, mut at) = (stretch.first as usize, 0, 0, 0);
        // Writes the entry for a token that would end here, and keeps it if the next state says so.
        macro_rules! enter {
            ($next:expr) => {
                let next: State = $next;
                // Table invariant.
                let [rule, keep_from] = trusted!(endings, state);
                let i = count & (CAPACITY - 1);
                self.rules[i] = rule;
                self.states[i] = state as State;
                self.starts[i] = start as u16;
                self.ends[i] = at as u16;
                count += (next >= keep_from) as usize;
                start = choose!(next >= first_cut, at, start);
                state = next as usize;
            };
        }
        // Each byte ends at most one token, so a turn of this length needs no test for room.
        while at < len && count < CAPACITY - 8 {
            let room = CAPACITY - 2 - count;
            let turn = &text[..if len - at < room { len } else { at + room }];
            let until = turn.len();
            while at < until {
                enter!(step!(stepper, state, turn[at], break));
                at += 1;
            }
            if at < until {
                rarely();
                enter!(tables.step(state as State, tables.class(text, at)));
                at += 1;
            }
        }
        if at == len && stretch.ends_input {
            enter!(tables.step(state as State, tables.end()));
        }
        let i = count % CAPACITY;
        (self.rules[i], self.starts[i], self.ends[i]) = (UNDECIDED, start as u16, start as u16);
        (self.states[i], self.len) = (state as State, i + 1);
        Tally {
            scanned: at as u16,
            covered: start as u16,
            cuts: (count + (start > 0) as usize * 2) as u16,
        }
    }
}

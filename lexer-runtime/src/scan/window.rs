//! The tokens that have been scanned ahead, and the place among them. They lie in a batch on the
//! [`Shelf`], or else in the [`Pocket`].

use alloc::vec::Vec;

use super::block::{Batch, Claim};
use super::pocket::{self, CAPACITY, Pocket};
use super::shelf::Shelf;
use super::{Match, Stretch, Tally, compact};
use crate::position::Span;
use crate::simd::{Isa, part};
use crate::tables::{RuleId, State, Tables};

/// What is kept of each token.
#[derive(Clone, Copy)]
enum Column {
    Rule,
    Start,
    End,
    /// The state on its last byte, which tells its condition.
    State,
}

/// Tokens in order. Only skips lie between one entry's end and the next one's start.
pub(super) struct Window {
    shelf: Shelf,
    /// Where the offsets count from.
    base: usize,
    /// The next entry, unless the window is live.
    next: usize,
    len: usize,
    /// An entry, and what counts as the end of the one before it.
    from: (u16, u16),
    mode: Mode,
    is_shelved: bool,
    tables: &'static Tables,
    /// In a clone, the place after its pocket in the batch of the original.
    claim: Option<Claim>,
    pocket: Pocket,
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
        Self {
            shelf: Shelf::new(),
            base: 0,
            next: 0,
            len: 0,
            from: (0, 0),
            mode: Mode::Paused,
            is_shelved: false,
            tables,
            claim: None,
            pocket: Pocket::new(),
        }
    }

    /// Whether a token is on offer whose rule is below `bound`.
    #[inline(always)]
    pub fn offers(&self, bound: RuleId) -> bool {
        self.shelf.rule() < bound || self.pocket.rule() < bound
    }

    /// Moves past that token. At most one of the two stores offers one.
    #[inline(always)]
    pub fn take(&mut self, bound: RuleId) -> Option<Match> {
        if self.shelf.rule() < bound {
            self.shelf.take(self.base)
        } else if self.pocket.rule() < bound {
            self.pocket.take(self.base)
        } else {
            None
        }
    }

    /// Undoes a [`Window::take`] that has just given a token.
    #[inline(always)]
    pub fn give_back(&mut self) {
        if self.is_shelved { self.shelf.give_back() } else { self.pocket.give_back() }
    }

    /// A column, with whatever lies after the entries.
    #[inline(always)]
    fn column(&self, column: Column) -> &[u16] {
        if self.is_shelved {
            &self.shelf.cells()[column as usize * compact::ROOM..]
        } else {
            &self.pocket.cells()[column as usize * pocket::ROOM..]
        }
    }

    /// Copies the rules on offer to `rules`, up to the first that is not below `bound`, and says how
    /// many that were. Their spans, counted from `origin`, are added to `spans`.
    #[inline(always)]
    pub fn offer(
        _: impl Isa,
        window: &Self,
        bound: RuleId,
        rules: &mut [RuleId],
        origin: usize,
        spans: &mut Vec<Span>,
    ) -> usize {
        let (from, base) = (window.upcoming(), origin + window.base);
        let all = &window.column(Column::Rule)[from..window.len.min(from + rules.len())];
        let count = match all.iter().fold(0, |highest, &rule| rule.max(highest)) {
            highest if highest < bound => all.len(),
            _ => all.iter().take_while(|&&rule| rule < bound).count(),
        };
        rules[..count].copy_from_slice(&all[..count]);
        let (starts, ends) = (window.column(Column::Start), window.column(Column::End));
        let offsets = starts[from..from + count].iter().zip(&ends[from..from + count]);
        spans.extend(offsets.map(|(&start, &end)| base + start as usize..base + end as usize));
        count
    }

    /// Moves past the first `count` entries on offer.
    #[inline(always)]
    pub fn consume_many(&mut self, count: usize) {
        self.next = self.upcoming() + count;
        self.go_live();
    }

    /// The next entry of a paused window, which must exist.
    #[inline(always)]
    pub fn entry(&self) -> (RuleId, usize, usize) {
        let offset = |column| self.base + self.column(column)[self.next] as usize;
        (self.column(Column::Rule)[self.next], offset(Column::Start), offset(Column::End))
    }

    #[inline(always)]
    fn upcoming(&self) -> usize {
        match self.mode {
            Mode::Live if self.is_shelved => self.shelf.place(),
            Mode::Live => self.pocket.place(),
            _ => self.next,
        }
    }

    /// The state of the next entry, if there is one.
    #[inline(always)]
    pub fn next_state(&self) -> Option<State> {
        let next = self.upcoming();
        if next < self.len { Some(self.column(Column::State)[next]) } else { None }
    }

    /// The same, if it lies in a batch. The pocket has states only for the sake of conditions.
    #[inline(always)]
    pub fn shelved_state(&self) -> Option<State> {
        self.next_state().filter(|_| self.is_shelved)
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

    /// Whether it offers the tokens of its pocket, and the next starts at `offset`.
    #[inline(always)]
    pub fn pocket_is_at(&self, offset: usize) -> bool {
        let place = self.pocket.place();
        place < CAPACITY && self.base + self.pocket.cells()[pocket::ROOM + place] as usize == offset
    }

    /// Offers the tokens from the next on, which must exist.
    #[inline(always)]
    pub fn go_live(&mut self) {
        self.mode = Mode::Live;
        if self.is_shelved { self.shelf.offer(self.next) } else { self.pocket.offer(self.next) }
    }

    #[inline(always)]
    pub fn doze(&mut self) {
        if matches!(self.mode, Mode::Live) {
            (self.next, self.mode) = (self.upcoming(), Mode::Dozing);
            self.shelf.withdraw();
            self.pocket.offer(CAPACITY);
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
        let (first, from) = self.from;
        self.base
            + if entry == first as usize { from } else { self.column(Column::End)[entry - 1] }
                as usize
    }

    #[inline(always)]
    pub fn has_batch(&self) -> bool {
        self.shelf.batch().is_some()
    }

    #[inline(always)]
    pub fn belongs_to(&self, tables: &Tables) -> bool {
        core::ptr::eq(self.tables, tables)
    }

    /// Passes the entries that start before `cursor`, and says whether any is left.
    #[inline(always)]
    pub fn seek(&mut self, cursor: usize) -> bool {
        // Offsets fit in 15 bits, and every x86-64 can compare vectors of signed ones.
        let offset = cursor.saturating_sub(self.base).min(i16::MAX as usize) as i16;
        loop {
            let (starts, mut next) = (&self.column(Column::Start)[..self.len], self.next);
            // The usual move is past one entry.
            if next < starts.len() && (starts[next] as i16) < offset {
                next += 1;
            }
            if next < starts.len() && (starts[next] as i16) < offset {
                while next + 16 < starts.len() && (starts[next + 16] as i16) < offset {
                    next += 16;
                }
                // Counting is two vector compares, where a loop would mispredict its end.
                let is_passed = |start: &u16| u16::from((*start as i16) < offset);
                next += usize::from(match starts[next + 1..].first_chunk::<16>() {
                    Some(starts) => starts.iter().map(is_passed).sum::<u16>(),
                    None => starts[next + 1..].iter().map(is_passed).sum(),
                }) + 1;
            }
            self.next = next;
            if next < self.len {
                return true;
            }
            if self.claim.is_none() || !self.reclaim() {
                return false;
            }
        }
    }

    /// Goes on from a clone's pocket to the batch that it was filled from, if that is to be had.
    #[inline(never)]
    fn reclaim(&mut self) -> bool {
        let Some((batch, next)) = self.claim.take().and_then(Batch::reclaim) else { return false };
        (self.next, self.len, self.from, self.is_shelved) = (next, batch.lists.len(), (0, 0), true);
        *self.shelf.batch_mut() = Some(batch);
        true
    }

    /// Whether the scan cut at `cursor`, with nothing but skips from there to the next entry.
    #[inline(always)]
    pub fn follows(&self, cursor: usize) -> bool {
        let start = self.base + self.column(Column::Start)[self.next] as usize;
        (self.end_before(self.next) == cursor) | (start == cursor)
    }

    /// Makes `cursor`, which the next entry [`follows`](Self::follows), the place that a pause goes
    /// back to. If it is past skips, lexing those again in another condition would be wrong.
    #[inline(always)]
    pub fn drop_skips_before(&mut self, cursor: usize) {
        self.from = (self.next as u16, (cursor - self.base) as u16);
    }

    /// Empties a paused window.
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.next, self.len, self.from) = (0, 0, (0, 0));
        (self.is_shelved, self.claim) = (false, None);
    }

    /// Scans on one lane from the offset `base`. The window must be paused.
    #[inline(always)]
    pub fn fill_pocket(&mut self, base: usize, stretch: &Stretch<'_>) -> Tally {
        self.clear();
        (self.tables, self.base) = (stretch.tables, base);
        let tally;
        (tally, self.len) = if stretch.tables.has_conditions {
            self.pocket.fill::<true>(stretch)
        } else {
            self.pocket.fill::<false>(stretch)
        };
        tally
    }

    /// The same from the offset 0, for a window that has never been filled. It is live afterwards.
    #[inline(always)]
    pub fn prime<const WITH_STATES: bool>(&mut self, stretch: &Stretch<'_>) -> Tally {
        let (tally, len) = self.pocket.fill::<WITH_STATES>(stretch);
        (self.tables, self.len, self.mode) = (stretch.tables, len, Mode::Live);
        self.pocket.offer(0);
        tally
    }

    /// Scans on all lanes from the offset `base`. The window must be paused.
    pub fn fill_shelf(&mut self, base: usize, stretch: &Stretch<'_>) -> Tally {
        self.clear();
        let batch = self.shelf.batch_mut().get_or_insert_with(Batch::obtain);
        let tally = batch.fill(stretch);
        (self.tables, self.base) = (stretch.tables, base);
        (self.len, self.is_shelved) = (batch.lists.len(), true);
        tally
    }
}

/// A clone takes the next few tokens but not the batch, so it costs the same wherever it is made.
/// If it outlives the original, as in `*lex = clone`, it takes the batch over.
impl Clone for Window {
    #[inline(always)]
    fn clone(&self) -> Self {
        // Two ways to make the pocket would each need a copy of it.
        let next = self.upcoming();
        let from = (self.end_before(next) - self.base) as u16;
        let (cells, room, skipped, claim) = match self.shelf.batch() {
            Some(batch) if self.is_shelved => {
                (batch.lists.cells(), compact::ROOM, next, batch.claim(next + CAPACITY))
            }
            _ => (self.pocket.cells(), pocket::ROOM, 0, self.claim),
        };
        let (next, column) = (next - skipped, |index| part(cells, index * room + skipped));
        let head = if matches!(self.mode, Mode::Live) { next } else { CAPACITY };
        Self {
            shelf: Shelf::new(),
            next,
            len: CAPACITY.min(self.len - skipped),
            from: (next as u16, from),
            is_shelved: false,
            claim,
            pocket: Pocket::of([column(0), column(1), column(2), column(3)], head),
            ..*self
        }
    }
}

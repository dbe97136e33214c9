//! The exact scanner: one token at a time, from the cursor.
//!
//! It runs to the first cut without noting accepting states, because the state before the cut
//! nearly always decides the token. Where it does not, it goes back over a short token, and
//! leaves a long one to the careful scanner.

use super::careful::{Probe, Search};
use super::{Found, Haystack, Match, Matcher};
use crate::simd::{Isa, vectorized};
use crate::tables::{ConditionId, NO_COLUMN, State, Tables, UNDECIDED, UNMATCHED};
use crate::trusted::follow;

/// Tokens longer than this are worth the call to the vector code, which also decodes characters.
const SHORT: usize = 24;

/// A scan this short is cheap to go back over, so it needs no memo.
pub(super) const BRIEF: usize = 48;

impl Matcher {
    /// `stop` is the state before the first cut and that cut's offset, if a scan ahead has found them.
    #[inline]
    pub(super) fn exact(&mut self, text: &Haystack<'_>, stop: Option<(State, usize)>) -> Found {
        let (start, condition, tables) = (self.cursor, self.condition, self.tables);
        let probe = self.probe.take();
        let mut search = self.search(text);
        // Where scans have run far and failed, only the careful scanner stays linear.
        if probe.is_some() || !search.has_failed_past(start) {
            let is_main = probe.is_none_or(|probe| probe.is_main);
            let (state, at) =
                probe.map_or((search.start(condition, start), start), |p| (p.state, p.at));
            match stop.map_or_else(|| search.finish(state, at, is_main), Ok) {
                Err(probe) => {
                    self.probe = Some(probe);
                    return Found::Starved;
                }
                Ok((state, _)) if is_main && tables.quick(state) == UNMATCHED => {
                    return Found::Unmatched;
                }
                Ok((state, end)) if is_main && tables.quick(state) != UNDECIDED => {
                    return Found::Match(Match { rule: tables.quick(state), start, end, far: end });
                }
                Ok((state, end)) if is_main && end - start <= BRIEF && !tables.first_match => {
                    if let Ok(found) = search.back_up(condition, start, state, end) {
                        return found.map_or(Found::Unmatched, Found::Match);
                    }
                }
                Ok(_) => {}
            }
        }
        match self.attempt(text, |search| search.best_match(condition, start)) {
            Some(Some(found)) => Found::Match(found),
            Some(None) => Found::Unmatched,
            None => {
                // The careful scan starts over after each wait for a context, so a token that is
                // still growing has to end first.
                let search = self.search(text);
                let main = search.finish(search.start(condition, start), start, true).err();
                self.probe = main.or(self.probe);
                Found::Starved
            }
        }
    }

    /// Where logos ends an error at the cursor: before the first byte that no rule can go on with,
    /// but after at least one character, and between characters.
    pub(crate) fn failure_end(&mut self, bytes: &[u8]) -> usize {
        let (start, condition, tables) = (self.cursor, self.condition, self.tables);
        let text = Haystack { bytes, is_complete: true };
        let search = self.search(&text);
        let (state, end) = run(tables, bytes, search.start(condition, start), start);
        match bytes.get(end) {
            Some(&lead @ 0xC0..) if tables.is_text && tables.moves_on_lead(state, lead) => {
                search.after(end)
            }
            _ => end,
        }
    }
}

impl Search<'_> {
    /// The longest match among the states on the way to `last`, which was cut at `end`.
    #[inline(always)]
    fn back_up(
        &mut self,
        condition: ConditionId,
        start: usize,
        last: State,
        end: usize,
    ) -> Result<Option<Match>, Probe> {
        if let Some(found) = self.accept(last, start, end)? {
            return self.complete(found, start).map(Some);
        }
        if self.after(start) == end {
            return Ok(None);
        }
        let (mut states, mut state) = ([0; BRIEF], self.start(condition, start));
        for (slot, at) in states.iter_mut().zip(start..end) {
            *slot = state;
            state = self.tables.step(state, self.tables.class(self.text.bytes, at));
        }
        let mut at = self.before(end);
        while at > start {
            if let Some(found) = self.accept(states[at - start], start, at)? {
                return self.complete(found, start).map(Some);
            }
            at = self.before(at);
        }
        Ok(None)
    }

    /// Runs from `state` at `at` to the first cut, and gives the state before it and its offset.
    #[inline(always)]
    pub(super) fn finish(
        &self,
        state: State,
        at: usize,
        is_main: bool,
    ) -> Result<(State, usize), Probe> {
        let (state, at) = run(self.tables, self.text.bytes, state, at);
        if self.must_wait(state, at) { Err(Probe { state, at, is_main }) } else { Ok((state, at)) }
    }
}

#[inline(never)]
pub(super) fn run(tables: &Tables, bytes: &[u8], state: State, at: usize) -> (State, usize) {
    run_after(SHORT, tables, bytes, state, at)
}

/// Runs to the first cut, with vectors after `steps` bytes.
#[inline(always)]
pub(super) fn run_after(
    steps: usize,
    tables: &Tables,
    bytes: &[u8],
    state: State,
    mut at: usize,
) -> (State, usize) {
    let short = if bytes.len() - at > steps { &bytes[..at + steps] } else { bytes };
    let (table, columns) = (tables.next(), tables.columns());
    let (first_cut, mut state) = (tables.first_cut as usize, state as usize);
    while at < short.len() {
        let column = columns[short[at] as usize];
        if column >= NO_COLUMN {
            break;
        }
        // Table invariant.
        let next = follow!(table, column as usize, state);
        if next >= first_cut {
            return (state as State, at);
        }
        crate::steps::count!(1);
        (state, at) = (next, at + 1);
    }
    let state = state as State;
    if at == bytes.len() {
        return (state, at);
    }
    vectorized!(run_long, |tables: &'a Tables, bytes: &'a [u8], state: State, at: usize| -> (State, usize))
}

/// The rest of a long token, with vector skips wherever a state loops.
#[inline(always)]
fn run_long(
    isa: impl Isa,
    tables: &Tables,
    bytes: &[u8],
    mut state: State,
    mut at: usize,
) -> (State, usize) {
    while at < bytes.len() {
        let next = tables.step(state, tables.class(bytes, at));
        if next >= tables.first_cut {
            break;
        }
        at += 1;
        if next == state
            && let Some(set) = tables.loop_of(state)
        {
            let len = isa.run_len(set, &bytes[at..]);
            crate::steps::count!(len);
            at += len;
        }
        state = next;
    }
    (state, at)
}

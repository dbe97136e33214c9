//! Looks ahead in a run, and takes that back when a parser changes the condition.

use alloc::boxed::Box;

use super::conditions::{Condition, Steer};
use super::journal::{Change, Journal, Viewer};
use super::lexicon::Lexicon;
use super::runner::{Runner, Supply};
use super::state::Frame;
use crate::error::Error;
use crate::position::Site;
use crate::text::Operations;

/// A change to the text that a [`Supply`] takes back.
pub(crate) enum Undo {
    /// The detours that have not been taken yet.
    Pending,
    /// The end of the included source that had this frame.
    Leave(Box<Frame>),
    /// The `len` bytes that were pushed at `at`. Afterwards the text reaches at least to `at`.
    Push { at: usize, len: usize },
}

impl Undo {
    /// Brings back the text up to `at`, which a push may have moved out of the buffer.
    fn reach(at: usize) -> Self {
        Self::Push { at, len: 0 }
    }
}

impl<C: Condition, T, E> Runner<C, T, E> {
    /// A cursor is about to pull an item.
    #[inline(always)]
    pub fn before_look<L: Lexicon>(&mut self) {
        let state = &mut *self.state;
        let journal = state.journal.get_or_insert_default();
        journal.viewer = Viewer::Cursor;
        if L::PLAIN > 0 && self.peeked.is_none() && state.engine.reading.matcher.is_live() {
            journal.pass(self.span.end - state.map.origin);
        }
    }

    #[inline(always)]
    pub fn after_look(&mut self) {
        if self.journal().is_guarding {
            self.state.note_trails();
            self.journal().is_guarding = false;
        }
        self.journal().seen += 1;
    }

    /// The cursor has taken the first of the items that it has looked at.
    #[inline(always)]
    pub fn commit(&mut self) {
        self.journal().commit();
    }

    #[inline(always)]
    fn journal(&mut self) -> &mut Journal {
        self.state.journal.get_or_insert_default()
    }

    /// The condition after the last item that was taken.
    pub fn condition(&self) -> C {
        C::ALL[usize::from(self.state.settled_condition())]
    }

    /// How many of the items that a cursor has looked at are left of those that it has not taken.
    pub fn looked_at(&self) -> usize {
        self.state.journal.as_ref().map_or(0, |journal| journal.seen - journal.taken)
    }

    /// Changes the condition stack as it was after the last item that was taken. That item is at
    /// `site`, which a cursor gives if the change needs it, or else it is the run's own last.
    pub fn steer<L, S>(
        &mut self,
        supply: &mut S,
        steer: Steer<C>,
        site: Option<Site>,
    ) -> Result<(), Error<E>>
    where
        L: Lexicon<Condition = C>,
        S: Supply<L, T, E>,
    {
        if steer.keeps(self.condition()) {
            return Ok(());
        }
        self.rewind(supply);
        let (bytes, at) = (supply.text().raw(), self.state.token_start());
        let site = steer.needs_site().then(|| site.unwrap_or_else(|| self.site(bytes)));
        let engine = &mut self.state.engine;
        (engine.reading.held, engine.reading.is_resumed) = (None, false);
        engine.stack.steered = engine.stack.steered.min(engine.stack.depth().saturating_sub(2));
        match (engine.steer(&mut self.listing, steer, at..at), site) {
            (Err(fault), Some(site)) => return Err(Error::from_fault(fault, site)),
            (_, Some(site)) if matches!(steer, Steer::Begin(_)) => {
                self.state.resolve(bytes);
                self.state.engine.stack.move_top_to(site);
            }
            _ => {}
        }
        Ok(())
    }

    /// Undoes the whole journal.
    fn rewind<L: Lexicon, S: Supply<L, T, E>>(&mut self, supply: &mut S) {
        self.state.note_trails();
        self.state.journal.iter_mut().for_each(|journal| journal.gather());
        // Without its journal, the state does not note the undoing as further changes.
        let Some(mut journal) = self.state.journal.take_if(|it| !it.entries.is_empty()) else {
            return;
        };
        // The items go first, since they may borrow the text.
        self.peeked = None;
        self.queue = None;
        let state = &mut self.state;
        supply.undo(state, Undo::Pending);
        let mut untouched = state.engine.stack.depth() - 1;
        while let Some((item, change)) = journal.entries.pop_back() {
            journal.seen = item;
            match change {
                Change::Passed(cursor) => state.engine.reading.matcher.move_to(cursor),
                Change::Ran(snapshot) => {
                    supply.undo(state, Undo::reach(snapshot.cursor));
                    untouched = untouched.min(snapshot.depth - 1);
                    snapshot.restore(state, supply.text().raw().len());
                }
                Change::Ended(index, entry) => {
                    untouched = untouched.min(index);
                    state.engine.stack.put_back(index, entry);
                }
                Change::Dedented(index, margin) => {
                    state.engine.reading.layout.put_back(index, margin);
                }
                Change::Pushed { at, len, reported } => {
                    supply.undo(state, Undo::Push { at, len });
                    supply.undo(state, Undo::reach(reported));
                }
                Change::Entered => supply.leave(state),
                Change::Left(frame) => supply.undo(state, Undo::Leave(frame)),
            }
        }
        state.engine.stack.steered = state.engine.stack.steered.min(untouched);
        state.engine.relist(&mut self.listing, untouched);
        self.has_finished &= state.engine.is_over;
        (journal.crossings, journal.is_guarding) = (0, false);
        state.journal = Some(journal);
    }
}

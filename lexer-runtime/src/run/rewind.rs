//! Looks ahead in a run, and takes that back when a parser changes the condition.

use alloc::vec::Vec;
use core::borrow::BorrowMut;
use core::mem::take;

use super::queue::Shown;
use super::{Host, Item, POST, Rules, Run, State};
use crate::cursor::{Mark, Note, Rewind};
use crate::driver::Change;
use crate::driver::drive::{self, Recorder};
use crate::error::{Error, Fault, Misuse};
use crate::grammar::Condition;
use crate::input::{Retention, Undo};
use crate::position::{Site, Span};
use crate::tables::RuleId;
use crate::text::{Operations, Text};
use crate::unchecked::tabled;

/// What it takes to undo an item, beside its [`Mark`].
pub struct Changes<'s, X: Text + ?Sized, F> {
    texts: Vec<Undo<'s, X>>,
    fields: F,
}

impl<X: Text + ?Sized, F: Default> Default for Changes<'_, X, F> {
    fn default() -> Self {
        Self { texts: Vec::new(), fields: F::default() }
    }
}

impl<X: Text + ?Sized, F: Clone> Clone for Changes<'_, X, F> {
    fn clone(&self) -> Self {
        Self { texts: self.texts.clone(), fields: self.fields.clone() }
    }
}

/// Notes what one item changes.
struct Recording<'a, 's, L: Rules> {
    mark: &'a mut Mark,
    changes: &'a mut Changes<'s, L::Text, L::Saved>,
    /// The bookmark from which the run's own input must stay.
    needed_from: usize,
}

impl<'s, L: Rules, S: Host<'s, L, T, E>, T, E, H: BorrowMut<L>> Recorder<Run<'s, L, S, T, E, H>>
    for Recording<'_, 's, L>
{
    #[inline(never)]
    fn advance(&mut self, run: &mut Run<'s, L, S, T, E, H>) -> Option<RuleId> {
        let Self { mark, changes, needed_from } = self;
        run.take_snapshot(mark);
        let undo = Some((*needed_from, &mut changes.texts));
        run.advance_with(Retention { look_back: S::LOOK_BACK, undo }, |lexer| {
            mark.note(lexer.save(POST, &mut changes.fields));
        })
    }

    #[inline(always)]
    fn before(&mut self, run: &mut Run<'s, L, S, T, E, H>, rule: RuleId) {
        let effects = run.holder.borrow().save(rule, &mut self.changes.fields);
        self.mark.note(effects);
        if effects.steers {
            run.take_snapshot(self.mark);
        }
    }
}

type ChangesOf<'s, L> = Changes<'s, <L as Rules>::Text, <L as Rules>::Saved>;

impl<'s, L: Rules, S: Host<'s, L, T, E>, T, E, H: BorrowMut<L>> Run<'s, L, S, T, E, H> {
    #[inline(always)]
    fn take_snapshot(&mut self, mark: &mut Mark) {
        let State { driver, input, .. } = &mut self.state;
        mark.take_snapshot(driver, (!S::IS_IN_PLACE).then(|| self.source.text(input).raw()));
    }

    /// The next item, without moving on.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> Option<&Item<T, E>> {
        let (State { driver, input, queue, .. }, lexer) = (&mut self.state, self.holder.borrow());
        // A token may borrow the text, so only text that stays in place can leave one behind.
        if S::IS_IN_PLACE
            && !L::INSERTS
            && let Some((rule, start, end)) = driver.peek(lexer.constructors(), L::HAS_INDENTATION)
        {
            let glimpse = &mut queue.lists().glimpse;
            *glimpse = None;
            if let Some(token) = tabled(self.source.construct(lexer, rule, input, start..end)) {
                core::mem::forget(glimpse.replace(Ok(token)));
                return self.state.queue.lists().glimpse.as_ref();
            }
        }
        self.run_ahead()
    }

    /// Queues the next item unless there is one, and keeps the way back over it.
    #[inline(never)]
    fn run_ahead(&mut self) -> Option<&Item<T, E>> {
        let lists = self.state.queue.lists();
        if lists.items.is_empty() {
            let (mut peeked, last) =
                (lists.peeked.take().unwrap_or_default(), self.state.driver.token());
            if lists.shown.is_some() || !S::IS_IN_PLACE || L::INSERTS {
                self.state.queue.lists().before_peek = Some(self.unshow());
            }
            let (mark, texts) = &mut *peeked;
            let mut changes = Changes { texts: take(texts), fields: take(&mut self.saved) };
            let item = if !L::REWINDS {
                self.next()
            } else if take(&mut self.state.queue.lists().has_peeked) {
                // The last look found no item, so this one goes on from the same mark.
                let needed_from = mark.needed_from;
                self.record(mark, &mut changes, needed_from)
            } else {
                self.pull_marked(mark, &mut changes, None)
            };
            (*texts, self.saved) = (changes.texts, changes.fields);
            // The usual arms write what they know, where the others move a whole `Shown`.
            let (token, lists) = (self.state.driver.token(), self.state.queue.lists());
            (lists.peeked, lists.has_peeked) = (Some(peeked), L::REWINDS);
            match item {
                Some(item) if lists.shown.is_none() => {
                    lists.items.push_front((item, Shown::at(token, None)))
                }
                Some(item) => {
                    let shown = self.unshow();
                    self.state.queue.lists().items.push_front((item, shown));
                }
                None => self.hide(),
            }
            match &mut self.state.queue.lists().before_peek {
                None => self.show(Shown::at(last, None)),
                before => before.take().into_iter().for_each(|last| self.show(last)),
            }
        }
        self.state.queue.lists().items.front().map(|(item, _)| item)
    }

    #[inline(always)]
    fn record(
        &mut self,
        mark: &mut Mark,
        changes: &mut ChangesOf<'s, L>,
        needed_from: usize,
    ) -> Option<Item<T, E>> {
        drive::next_with(self, Recording::<L> { mark, changes, needed_from })
    }

    /// Moves what `peek` has recorded to `mark` and `changes`, and says whether there was anything.
    fn take_peek(&mut self, mark: &mut Mark, changes: &mut ChangesOf<'s, L>) -> bool {
        let lists = self.state.queue.lists();
        let Some(peeked) = lists.peeked.as_mut().filter(|_| take(&mut lists.has_peeked)) else {
            return false;
        };
        *mark = take(&mut peeked.0);
        *changes = Changes { texts: take(&mut peeked.1), fields: take(&mut self.saved) };
        true
    }

    /// What `peek` has recorded of the fields does not outlive a chunk.
    pub(super) fn forget_saved_fields(&mut self) {
        if let Some(peeked) = self.state.queue.0.as_mut().and_then(|lists| lists.peeked.as_mut()) {
            peeked.0.is_lost |= peeked.0.writes;
        }
    }

    fn peek_mark(&self) -> Option<&Mark> {
        let lists = self.state.queue.0.as_ref().filter(|lists| lists.has_peeked)?;
        lists.peeked.as_ref().map(|peeked| &peeked.0).filter(|mark| mark.cursor.is_some())
    }

    /// The condition after the last item that was taken.
    pub(crate) fn settled_condition(&self) -> L::Condition {
        let condition = self.peek_mark().and_then(Mark::condition);
        L::Condition::ALL[usize::from(condition.unwrap_or(self.state.driver.condition()))]
    }

    /// Takes back what `peek` has looked at.
    fn rewind_peek(&mut self) {
        let (mut mark, mut changes) = (Mark::default(), Changes::default());
        if self.peek_mark().is_some() && self.take_peek(&mut mark, &mut changes) {
            let last = self.unshow();
            self.state.queue.lists().before_peek = Some(last);
            if !changes.texts.is_empty() {
                self.freeze();
            }
            self.undo(&mut mark, &mut changes, true);
            if let Some(last) = self.state.queue.lists().before_peek.take() {
                self.show(last);
            }
        }
    }

    /// The lexer, for a change that applies directly after the last item that was taken.
    pub(crate) fn lexer_mut(&mut self) -> &mut L {
        if self.peek_mark().is_some_and(|mark| mark.writes && !mark.is_lost) {
            self.rewind_peek();
        }
        self.holder.borrow_mut()
    }

    /// Changes the condition stack as it was after the last item that was taken.
    pub(crate) fn change(&mut self, change: Change<L::Condition>) -> Result<(), Error<E>> {
        if change == Change::Switch(self.settled_condition()) {
            return Ok(());
        }
        let fault = if self.peek_mark().is_some_and(|mark| mark.is_lost) {
            Err(Fault::Misuse(Misuse::CannotRewind))
        } else {
            self.rewind_peek();
            let is_lazy = S::IS_IN_MEMORY
                && self.state.input.is_whole()
                && self.state.queue.shown().is_none_or(|shown| shown.site.is_none());
            let opener =
                if is_lazy { Site { span: self.span(), ..Site::default() } } else { self.site() };
            self.steer(change, opener)
        };
        fault.map_err(|fault| Error::from_fault(fault, self.site()))
    }

    /// Makes `error` the next item.
    pub(crate) fn interject(&mut self, error: Error<E>) {
        let (last, at) = (self.unshow(), self.state.driver.token().end);
        let shown = Shown::at(at..at, Some(error.site().clone()));
        self.state.queue.lists().items.push_front((Err(error), shown));
        self.show(last);
    }
}

impl<'s, L: Rules, S: Host<'s, L, T, E>, T, E, H: BorrowMut<L>> Rewind for Run<'s, L, S, T, E, H> {
    type Token = T;
    type Error = E;
    type Text = L::Text;
    type Condition = L::Condition;
    type State = L;
    type Note = Note<'s, L::Text>;
    type Changes = ChangesOf<'s, L>;

    const REWINDS: bool = L::REWINDS;

    #[inline(always)]
    fn pull(&mut self) -> Option<Item<T, E>> {
        self.next()
    }

    #[inline(always)]
    fn pull_marked(
        &mut self,
        mark: &mut Mark,
        changes: &mut Self::Changes,
        first: Option<usize>,
    ) -> Option<Item<T, E>> {
        if mark.clear() {
            changes.fields = L::Saved::default();
            if L::INSERTS {
                changes.texts.clear();
            }
        }
        let needed_from = |state: &State<'s, _, _, T, E>| match S::IS_IN_PLACE {
            true => 0,
            false => state.input.needed_from(&state.driver),
        };
        if self.state.queue.0.is_some() {
            if self.take_peek(mark, changes) {
                self.hide();
                return self.record(mark, changes, first.unwrap_or(mark.needed_from));
            }
            self.hide();
            mark.needed_from = needed_from(&self.state);
            // What the action before has left to do is undone with that action, and not with this item.
            let undo = Some((first.unwrap_or(mark.needed_from), &mut changes.texts));
            let is_due = self.catch_up(&mut Retention { look_back: S::LOOK_BACK, undo });
            mark.owed = changes.texts.len();
            if !is_due {
                return self.show_next();
            }
        }
        mark.cursor = Some(self.state.driver.bookmark(self.state.driver.token().end));
        mark.needed_from = needed_from(&self.state);
        // Where text is dropped, only a snapshot knows what the line has had before this item.
        if L::HAS_INDENTATION && !S::IS_IN_PLACE {
            self.take_snapshot(mark);
        }
        self.record(mark, changes, first.unwrap_or(mark.needed_from))
    }

    fn undo(&mut self, mark: &mut Mark, changes: &mut Self::Changes, is_first: bool) {
        self.hide();
        let (State { queue, driver, input, listing, has_finished }, source) =
            (&mut self.state, self.source.source());
        // The items go first, since they may borrow the text.
        if let Some(lists) = &mut queue.0 {
            lists.items.clear();
            lists.insertions.clear();
        }
        let covered = L::LISTS_CONDITIONS.then(|| driver.covered().clone());
        changes.texts.drain(mark.owed..).rev().for_each(|undo| input.undo(driver, source, undo));
        mark.restore(driver);
        if !is_first {
            changes.texts.drain(..).rev().for_each(|undo| input.undo(driver, source, undo));
        }
        if let Some(covered) = covered {
            listing.follow(driver, covered.shared_len(driver.covered()));
        }
        *has_finished &= driver.is_over();
        self.holder.borrow_mut().restore(&mut changes.fields);
    }

    fn steer(&mut self, change: Change<L::Condition>, opener: Site) -> Result<(), Fault> {
        let last = self.unshow();
        let (State { driver, listing, .. }, grammar) =
            (&mut self.state, self.holder.borrow().grammar());
        let (before, by_id) = (driver.condition(), change.map(Condition::index));
        let steered = driver.steer(grammar, by_id);
        if steered.is_ok() && L::LISTS_CONDITIONS {
            listing.change(before, change);
        }
        if steered.is_ok() && L::NOTES_OPENERS {
            driver.note_opener(grammar, by_id, before, L::LOOKS_BACK, |_| Some(opener));
        }
        if last.site.is_some() || last.range != driver.token() {
            self.show(last);
        }
        steered
    }

    fn has_peeked(&self) -> bool {
        self.peek_mark().is_some()
    }

    #[inline(always)]
    fn last_span(&self) -> Span {
        self.span()
    }

    #[inline(always)]
    fn describe(&mut self, note: &mut Self::Note) {
        let State { queue, driver, input, .. } = &self.state;
        let is_whole = S::IS_IN_PLACE && !L::INCLUDES || S::IS_IN_MEMORY && input.is_whole();
        if is_whole && queue.shown().is_none() {
            note.set_in(input.in_place(), driver.token());
        } else {
            let site = self.site();
            note.set_copy(self.slice().0, site);
        }
    }

    #[inline(always)]
    fn text(note: &Self::Note) -> &L::Text {
        note.text()
    }

    #[inline(always)]
    fn site(note: &Self::Note) -> Site {
        note.site()
    }

    #[inline(always)]
    fn span(note: &Self::Note) -> Span {
        note.span()
    }

    fn locate(&mut self, note: &mut Self::Note) -> Site {
        let State { driver, input, .. } = &mut self.state;
        note.locate(driver, input.is_whole().then(|| input.in_place()))
    }

    fn condition(&self) -> L::Condition {
        self.settled_condition()
    }

    fn state(&self) -> &L {
        self.holder.borrow()
    }

    fn state_mut(&mut self) -> &mut L {
        self.lexer_mut()
    }
}

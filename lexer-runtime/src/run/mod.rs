//! Runs the actions of a `lexer!` under the driver, on input in memory or in pieces.
//!
//! [`Run`] is all of such a run, and `Tokens` and `Stream` are its two public faces. Every user's
//! crate compiles this again, so whatever needs none of the user's types is in `driver`.

mod context;
mod excerpt;
mod faces;
mod finish;
mod listing;
mod outcome;
mod queue;
mod reading;
mod resume;
mod rewind;
mod rules;
mod scene;
mod shown;
mod tokens;

use alloc::vec::Vec;
use core::borrow::BorrowMut;

pub use context::Context;
pub(crate) use excerpt::{Excerpt, ExcerptRun};
pub use faces::Spanned;
pub(crate) use faces::parser_methods;
use listing::Listing;
pub use outcome::{Constant, Displayed, Outcome, Raise, Value};
pub(crate) use queue::Copiers;
use queue::Queue;
pub use rules::{
    Actions, Borrowing, InPlace, Item, NoToken, Owning, POST, Rules, Spliced, Texts, Wraps,
};
pub(crate) use scene::LOOK_BACK;
pub(crate) use scene::Memory;
pub use scene::{Host, Scene};
pub use tokens::{Tokens, drain, eval};

use crate::batch::{self, Batch, Batched};
use crate::driver::drive::{self, Drive};
use crate::driver::{Driver, Glance, Slot, Step};
use crate::error::{Error, Fault, Misuse};
use crate::input::{Input, Insertion, Retention};
use crate::position::{Site, Span};
use crate::tables::RuleId;
use crate::text::{Operations, Text};
use crate::unchecked::tabled;

/// A run with no more than so many bytes left has little use for the tokens that it has cached.
const IDLE: usize = 1024;

/// The part of a run that outlives a chunk.
pub(crate) struct State<'s, X: Text + ?Sized, C, T, E> {
    /// First, so that tokens are dropped before the text that they may borrow.
    queue: Queue<'s, X, T, E>,
    pub driver: Driver,
    pub input: Input<'s, X>,
    listing: Listing<C>,
    /// Whether `post` has had its turn.
    has_finished: bool,
}

impl<'s, X: Text + ?Sized, C, T, E> State<'s, X, C, T, E> {
    #[inline(always)]
    pub fn new(driver: Driver, input: Input<'s, X>) -> Self {
        Self { queue: Queue(None), driver, input, listing: Listing::new(), has_finished: false }
    }

    /// A run of nothing but the error for `misuse`, at the place where `ended` did.
    pub fn refusing(misuse: Misuse, ended: Option<&Self>) -> Self {
        let mut state = Self::new(Driver::new(), Input::empty());
        let site = ended.map_or(Site::START, |ended| ended.sites().last().unwrap_or(Site::START));
        state.queue.push(
            Err(Error::from_fault(Fault::Misuse(misuse), site.clone())),
            0..0,
            Some(site),
        );
        state.driver.stop();
        state.has_finished = true;
        state
    }

    /// For each source from the current one out, its driver and the text that has not become tokens.
    fn sources(&self) -> impl Iterator<Item = (Driver, [&[u8]; 5], &[u8])> {
        let mut own = self
            .queue
            .0
            .as_ref()
            .and_then(|lists| lists.shown.as_ref())
            .map(|shown| shown.1.clone());
        self.input.sources(&self.driver).map(move |(driver, text, later)| {
            let mut driver = driver.clone();
            own.take().into_iter().for_each(|token| driver.set_token(token));
            driver.conclude();
            let [rest, partial, front, back] = later;
            let unread = [&text[driver.needed_from()..], rest, partial, front, back];
            (driver, unread, text)
        })
    }

    /// The site of the cursor in each source, from the current one out.
    fn sites(&self) -> impl Iterator<Item = Site> {
        self.sources().map(|(mut driver, _, text)| {
            driver.site(text, X::IS_TEXT, driver.token().end..driver.token().end)
        })
    }

    /// Numbers and text that two runs have in common if they go on alike.
    pub fn identity(&self) -> (Vec<usize>, Vec<u8>) {
        let queued = self.queue.0.iter().flat_map(|lists| &lists.items);
        let spans = queued.map(|(_, shown)| self.driver.span(shown.range.clone()));
        let (mut numbers, mut bytes) =
            (Vec::from_iter(spans.flat_map(|span| [span.start, span.end])), Vec::new());
        for ((driver, unread, _), Site { span, place, .. }) in self.sources().zip(self.sites()) {
            bytes.extend(unread.concat());
            numbers.extend([span.start, place.line, place.column, bytes.len()]);
            numbers.extend(driver.identity());
        }
        (numbers, bytes)
    }

    /// Whether the run is over, and all its items are out.
    pub fn is_done(&self) -> bool {
        self.has_finished && self.is_drained()
    }

    /// Whether no item is queued.
    pub fn is_drained(&self) -> bool {
        !self.queue.has_items()
    }

    /// Whether no item is queued, and the last one was the driver's token.
    #[cfg(feature = "rayon")]
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.is_drained() && self.queue.shown().is_none()
    }

    /// A clone. An item that cannot be cloned becomes an error.
    pub fn duplicate(&self, copiers: Copiers<T, E>) -> Self
    where
        C: Copy,
    {
        let site = |shown: &queue::Shown<'s, X>| Site {
            span: self.driver.span(shown.range.clone()),
            ..Site::START
        };
        Self {
            queue: self.queue.duplicate(copiers, site),
            driver: self.driver.clone(),
            input: self.input.clone(),
            listing: self.listing.clone(),
            has_finished: self.has_finished,
        }
    }
}

/// A run of the lexer `L`, which `H` holds, on the text that `S` hosts.
pub struct Run<'s, L: Rules, S, T, E, H> {
    pub(crate) state: State<'s, L::Text, L::Condition, T, E>,
    pub(crate) source: S,
    /// The fields as they were before the actions that `peek` has run.
    saved: L::Saved,
    pub(crate) holder: H,
}

impl<'s, L: Rules, S, T, E, H> Run<'s, L, S, T, E, H> {
    #[inline(always)]
    pub(crate) fn new(state: State<'s, L::Text, L::Condition, T, E>, source: S, holder: H) -> Self {
        Self { state, source, saved: L::Saved::default(), holder }
    }

    pub(crate) fn duplicate(&self, copiers: Copiers<T, E>) -> Self
    where
        S: Clone,
        H: Clone,
    {
        let (source, saved, holder) =
            (self.source.clone(), self.saved.clone(), self.holder.clone());
        Self { state: self.state.duplicate(copiers), source, saved, holder }
    }
}

impl<'s, L: Rules, S: Host<'s, L, T, E>, T, E, H: BorrowMut<L>> Run<'s, L, S, T, E, H> {
    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<Item<T, E>> {
        drive::next(self)
    }

    /// The text at hand.
    #[inline(always)]
    pub(crate) fn text(&self) -> &L::Text {
        self.source.text(&self.state.input)
    }

    /// Makes the state outlive the source and this run. While it waits, it holds little memory.
    pub(crate) fn suspend(&mut self) {
        self.forget_saved_fields();
        let State { driver, input, queue, .. } = &mut self.state;
        input.take_over(self.source.source(), driver.is_over());
        if !queue.has_items() && input.text().raw().len().saturating_sub(driver.token().end) <= IDLE
        {
            driver.release();
        }
    }

    /// The way out of the token loop. While a parser may go back, `retention` has the log.
    #[inline(always)]
    fn advance_with(
        &mut self,
        mut retention: Retention<'_, 's, L::Text>,
        before_post: impl FnOnce(&L),
    ) -> Option<RuleId> {
        loop {
            if self.state.queue.0.is_some() && !self.catch_up(&mut retention) {
                return None;
            }
            let (State { driver, input, .. }, lexer) = (&mut self.state, self.holder.borrow());
            let is_complete =
                S::IS_IN_PLACE || input.is_complete() && !self.source.withholds(input);
            #[cfg(feature = "std")]
            let scan = if L::IS_WATCHED { L::watch().and_then(|watch| watch.scan()) } else { None };
            let step = driver.advance(lexer.grammar(), self.source.text(input).raw(), is_complete);
            #[cfg(feature = "std")]
            if let Some(scan) = scan {
                scan.end();
            }
            match step {
                Step::Act(rule) => return Some(rule),
                Step::Over => return self.finish(before_post),
                step if self.handle(step, &mut retention) => {}
                _ => return None,
            }
        }
    }

    /// Gives `post` its turn, if it has not had that.
    #[inline(always)]
    fn finish(&mut self, before_post: impl FnOnce(&L)) -> Option<RuleId> {
        if !core::mem::replace(&mut self.state.has_finished, true) {
            before_post(self.holder.borrow());
            self.holder.borrow_mut().post();
        }
        None
    }

    #[inline(never)]
    fn open_short(&mut self) -> Option<RuleId> {
        let (State { driver, input, .. }, lexer) = (&mut self.state, self.holder.borrow());
        let first = driver.open_short(lexer.grammar(), self.source.text(input).raw());
        first.or_else(|| Drive::advance(self))
    }

    #[inline(never)]
    fn advance_apart(&mut self) -> Option<RuleId> {
        self.advance_with(Self::retention(), |_| {})
    }

    fn retention<'a>() -> Retention<'a, 's, L::Text> {
        Retention { look_back: S::LOOK_BACK, undo: None }
    }

    /// Does what the last action has left, and says whether no item is queued.
    #[inline(never)]
    fn catch_up(&mut self, retention: &mut Retention<'_, 's, L::Text>) -> bool {
        self.hide();
        let lists = self.state.queue.lists();
        if core::mem::take(&mut lists.has_peeked) {
            self.saved = L::Saved::default();
        }
        if L::INSERTS && lists.items.is_empty() && !lists.insertions.is_empty() {
            self.state.driver.conclude();
            while self.may_split_crlf() {
                if !self.handle(Step::Starved, retention) || self.state.queue.has_items() {
                    return false;
                }
            }
            self.freeze();
            let State { driver, input, queue, .. } = &mut self.state;
            let grammar = self.holder.borrow().grammar();
            let insertions = &mut queue.lists().insertions;
            if let Err(fault) =
                input.insert((driver, grammar), self.source.source(), retention, insertions)
            {
                self.fail(fault);
            }
        }
        !self.state.queue.has_items()
    }

    /// Whether text is to be pushed after a `\r` whose next byte has not arrived. Only that byte tells
    /// which line the text is on.
    fn may_split_crlf(&self) -> bool {
        let (State { driver, input, queue, .. }, bytes) = (&self.state, self.text().raw());
        let is_last = |insertion: &_| matches!(insertion, &Insertion::Push(at, _) if driver.offset_of(at) == bytes.len());
        bytes.ends_with(b"\r")
            && !input.is_complete()
            && !driver.is_over()
            && queue.0.as_ref().is_some_and(|lists| lists.insertions.iter().any(is_last))
    }

    /// Does what `step` asks for, and says whether the driver may then go on.
    #[cold]
    #[inline(never)]
    fn handle(&mut self, step: Step, retention: &mut Retention<'_, 's, L::Text>) -> bool {
        if (L::INSERTS || !S::IS_IN_PLACE) && matches!(step, Step::Starved | Step::Leave) {
            self.freeze();
        }
        let (State { driver, input, .. }, grammar) =
            (&mut self.state, self.holder.borrow().grammar());
        match step {
            Step::Starved if self.source.withholds(input) => return false,
            Step::Starved if !S::IS_IN_PLACE => {
                match input.refill((driver, grammar), self.source.source(), retention, S::MAY_LEND)
                {
                    Ok(has_more) => return has_more,
                    Err(fault) => self.fail(fault),
                }
            }
            Step::Leave if L::INSERTS => input.leave(driver, retention),
            Step::Unclosed => {
                let (end, Some((id, opener))) = (driver.token(), driver.unclosed(grammar)) else {
                    return true;
                };
                let site = opener.map(|site| self.resolve(site));
                let site = site.unwrap_or_else(|| self.site_at(end.clone()));
                self.queue_fault(self.holder.borrow().unclosed(id), site, end);
            }
            _ => {
                let Some((fault, range)) = driver.take_fault() else { return false };
                let site = self.site_at(range.clone());
                self.queue_fault(fault, site, range);
            }
        }
        true
    }

    /// Queues the error for what went wrong as the text changed. A limit ends the run.
    fn fail(&mut self, fault: Fault) {
        if let Fault::Limit(..) = fault {
            self.state.driver.abort();
        }
        let at = self.state.driver.needed_from();
        let site = self.site_at(at..at);
        self.state.queue.push(Err(Error::from_fault(fault, site)), at..at, None);
    }

    fn queue_fault(&mut self, fault: Fault, site: Site, range: Span) {
        let error = Error::from_fault(fault, site);
        #[cfg(feature = "std")]
        if L::IS_WATCHED
            && let Some(watch) = L::watch()
        {
            watch.fault(&error);
        }
        self.state.queue.push(Err(error), range, None);
    }

    #[inline(always)]
    fn act_unwatched(&mut self, rule: RuleId, slot: &mut Slot<Item<T, E>>) {
        self.source.act(self.holder.borrow_mut(), rule, &mut self.state, slot);
    }

    /// Runs a constructor whose value is no token, as an action.
    #[cold]
    #[inline(never)]
    fn act_apart(&mut self, rule: RuleId) -> Option<Item<T, E>> {
        Slot::after(|slot| self.act_unwatched(rule, slot))
    }

    #[cfg(feature = "std")]
    fn act_watched(
        &mut self,
        watch: &'static crate::watch::Watch,
        rule: RuleId,
    ) -> Option<Item<T, E>> {
        let (State { driver, input, .. }, grammar) =
            (&mut self.state, self.holder.borrow().grammar());
        let visit = watch.enter(driver, grammar, self.source.text(input).raw(), rule);
        let item = Slot::after(|slot| self.act_unwatched(rule, slot));
        let (State { driver, queue, .. }, grammar) =
            (&mut self.state, self.holder.borrow().grammar());
        let lists = queue.0.as_deref();
        let last =
            item.as_ref().or(lists.and_then(|lists| lists.items.back()).map(|queued| &queued.0));
        let has_inserted = lists.is_some_and(|lists| !lists.insertions.is_empty());
        visit.leave(driver, grammar, last.map(Result::is_ok), has_inserted);
        item
    }
}

impl<'s, L: Rules, S: Host<'s, L, T, E>, T, E, H: BorrowMut<L>> Drive for Run<'s, L, S, T, E, H> {
    type Item = Item<T, E>;

    const CONSTRUCTORS: RuleId = L::CONSTRUCTORS;
    const HAS_OTHERS: bool = L::HAS_OTHERS;
    const CHECKS_WATCH: bool = L::HAS_INDENTATION || !S::IS_IN_MEMORY;

    #[inline(always)]
    fn driver(&mut self) -> &mut Driver {
        &mut self.state.driver
    }

    #[inline(always)]
    fn take_contested(&mut self) -> Option<RuleId> {
        self.state.driver.take_contested(self.holder.borrow().grammar())
    }

    #[inline(always)]
    fn constructors(&self) -> RuleId {
        self.holder.borrow().constructors()
    }

    #[inline(always)]
    fn construct(&mut self, rule: RuleId, slot: &mut Slot<Item<T, E>>) {
        let State { driver, input, .. } = &self.state;
        match tabled(self.source.construct(self.holder.borrow(), rule, input, driver.token())) {
            Some(token) => slot.fill(Ok(token)),
            None => slot.put(self.act_apart(rule)),
        }
    }

    #[inline(always)]
    fn act(&mut self, rule: RuleId, slot: &mut Slot<Item<T, E>>) {
        #[cfg(feature = "std")]
        if L::IS_WATCHED
            && let Some(watch) = L::watch()
        {
            return slot.put(self.act_watched(watch, rule));
        }
        self.act_unwatched(rule, slot);
    }

    #[inline(never)]
    fn advance(&mut self) -> Option<RuleId> {
        let (State { driver, input, queue, .. }, lexer) = (&mut self.state, self.holder.borrow());
        if !S::IS_IN_PLACE || L::HAS_INDENTATION || queue.0.is_some() {
            return self.advance_apart();
        }
        match driver.glance(lexer.grammar(), self.source.text(input).raw()) {
            Glance::End => self.finish(|_| {}),
            Glance::Short => self.open_short(),
            Glance::Other => self.advance_apart(),
        }
    }

    #[inline(always)]
    fn dequeue(&mut self) -> Option<Item<T, E>> {
        self.state.queue.0.as_ref()?;
        self.show_next()
    }
}

impl<'s, L: Rules, S: Host<'s, L, T, E>, T, E, H: BorrowMut<L>> Batched for Run<'s, L, S, T, E, H> {
    type Token = T;
    type Error = Error<E>;

    #[inline(always)]
    fn next_item(&mut self) -> Option<(Item<T, E>, Span)> {
        Some((self.next()?, self.span()))
    }

    #[inline(always)]
    fn take_constructed(&mut self, batch: &mut Batch<T, Error<E>>, most: usize) -> usize {
        let (State { driver, input, .. }, source) = (&mut self.state, &self.source);
        let lexer = self.holder.borrow();
        batch::take_constructed(driver, batch, lexer.constructors(), most, |rule, token| {
            source.construct(lexer, rule, input, token)
        })
    }

    #[cfg(feature = "std")]
    fn must_wait(error: &Error<E>) -> bool {
        matches!(error.kind(), crate::error::ErrorKind::Io(..))
    }
}

//! Hands out the items of a run one by one, whatever its input is.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use core::ops::Range;

use super::conditions::Listing;
use super::lean::Lean;
use super::lexicon::{Grammar, Lexicon};
use super::outcome::Outcome;
use super::pump::{Item, Pumped, Queued};
use super::rewind::Undo;
use super::state::State;
use crate::error::{Error, Fault, Misuse};
use crate::position::{Place, Site, Span};
use crate::scan::Match;
use crate::text::Operations;
use crate::trusted::rarely;

/// The input of a run. The text at hand changes only in `feed`, `detour`, `leave` and `undo`,
/// and the runner calls those only while it holds no item.
pub(crate) trait Supply<L: Lexicon, T, E> {
    /// Whether offsets in the text at hand are always those of the source.
    const IS_WHOLE: bool;

    fn text(&self) -> &L::Text;
    /// Calls [`super::plain`] on the text at hand.
    fn plain(&self, state: &mut State, found: Match, span: Span) -> Outcome<T, E>;
    /// Calls [`super::pump`] on the text at hand, and keeps its detours for later.
    fn pump(
        &mut self,
        lexer: &mut L,
        state: &mut State,
        listing: &mut Listing<L::Condition>,
    ) -> Pumped<T, E, VecDeque<Queued<T, E>>>;
    /// Gets more text, and says whether there was any.
    fn feed(&mut self, state: &mut State) -> Result<bool, Fault>;
    /// How many bytes the pending detours push, if there are any.
    fn pending_detour(&self) -> Option<usize>;
    fn detour(&mut self, state: &mut State) -> Result<(), Fault>;
    /// Returns from an included source.
    fn leave(&mut self, state: &mut State);
    fn undo(&mut self, state: &mut State, undo: Undo);
    /// Keeps this part of the text at hand for `slice`, as the text is about to change.
    fn freeze(&mut self, range: Range<usize>);
}

/// Where to find the last item that was handed out.
#[derive(Clone)]
pub(crate) enum Shown {
    /// At its span, less the origin.
    AtSpan,
    At(Range<usize>),
    /// In what the supply froze.
    Frozen(Site),
}

type Queue<T, E> = Box<VecDeque<Queued<T, E>>>;

pub(crate) struct Runner<C, T, E> {
    pub span: Span,
    pub shown: Shown,
    pub(super) peeked: Option<Queued<T, E>>,
    /// Never empty. Few runs have one, and the others are quicker to set up and drop this way.
    pub(super) queue: Option<Queue<T, E>>,
    pub state: Lean,
    pub(super) listing: Listing<C>,
    pub(super) has_finished: bool,
}

impl<C: Copy, T, E> Runner<C, T, E> {
    #[inline(always)]
    pub fn new<L: Lexicon>(lexer: &mut L) -> Self {
        lexer.pre();
        Self::of(L::grammar())
    }

    #[inline(always)]
    fn of(grammar: &'static Grammar) -> Self {
        // This may call a function, which would make fields that are set before it go by the stack.
        let state = Lean::new(State::new(grammar));
        Self {
            span: 0..0,
            shown: Shown::AtSpan,
            peeked: None,
            queue: None,
            state,
            listing: Listing::new(),
            has_finished: false,
        }
    }

    #[inline(always)]
    pub fn next<L, S>(&mut self, lexer: &mut L, supply: &mut S) -> Option<Item<T, E>>
    where
        L: Lexicon<Condition = C>,
        S: Supply<L, T, E>,
    {
        match self.next_plain(supply) {
            Some(token) => Some(Ok(token)),
            None => self.next_other(lexer, supply),
        }
    }

    /// The next token, if it is cached and plain.
    ///
    /// The matcher offers a token only while that is all there is to the next item: none is queued
    /// or peeked, and `shown` is, and can stay, `AtSpan`. Otherwise it is paused or dozing.
    #[inline(always)]
    pub fn next_plain<L: Lexicon, S: Supply<L, T, E>>(&mut self, supply: &S) -> Option<T> {
        let Some(found) = self.state.take::<L>(L::PLAIN) else {
            rarely();
            return None;
        };
        let origin = if S::IS_WHOLE { 0 } else { self.state.map.origin };
        let (start, end) = (origin + found.start, origin + found.end);
        // Only with the stores after it does the optimizer turn the `match` into a table.
        let Outcome::Token(token) = supply.plain(&mut self.state, found, start..end) else {
            self.state.engine.reading.matcher.give_back();
            return None;
        };
        self.span = start..end;
        Some(token)
    }

    /// One call and no loop, or the optimizer would lay the caller's loop out around them.
    #[inline(never)]
    pub fn next_other<L, S>(&mut self, lexer: &mut L, supply: &mut S) -> Option<Item<T, E>>
    where
        L: Lexicon<Condition = C>,
        S: Supply<L, T, E>,
    {
        let bytes = supply.text().raw();
        let is_primed =
            S::IS_WHOLE && self.state.primes(&L::grammar().tables, bytes, L::HAS_CONDITIONS);
        if (is_primed || L::HAS_LAYOUT && self.state.passes_margin(bytes, L::PLAIN))
            && let Some(token) = self.next_plain(supply)
        {
            return Some(Ok(token));
        }
        if S::IS_WHOLE && self.state.ends_at_once(bytes.len()) {
            self.span = bytes.len()..bytes.len();
            self.finish(lexer);
            return None;
        }
        self.next_slowly(lexer, supply, false)
    }

    #[inline(always)]
    fn finish(&mut self, lexer: &mut impl Lexicon) {
        if !core::mem::replace(&mut self.has_finished, true) {
            lexer.post();
        }
    }

    /// The next item. To peek, it is stored instead, and the last one stays shown.
    #[inline(never)]
    fn next_slowly<L, S>(
        &mut self,
        lexer: &mut L,
        supply: &mut S,
        is_peek: bool,
    ) -> Option<Item<T, E>>
    where
        L: Lexicon<Condition = C>,
        S: Supply<L, T, E>,
    {
        self.state.note_viewer(is_peek);
        let next = if self.peeked.is_none() {
            self.pull(lexer, supply, is_peek)
        } else {
            self.state.engine.reading.matcher.wake();
            self.peeked.take()
        };
        if is_peek {
            if next.is_some() {
                self.state.engine.reading.matcher.doze();
            }
            self.peeked = next;
            return None;
        }
        let (item, range) = match next {
            Some((item, range)) => (Some(item), range),
            None => (None, self.state.token_start()..self.state.token_start()),
        };
        let is_direct = S::IS_WHOLE || self.state.map.edits.is_empty();
        if !is_direct {
            self.state.engine.reading.matcher.pause();
        }
        self.span = if S::IS_WHOLE { range.clone() } else { self.state.map.span(range.clone()) };
        self.shown = if is_direct { Shown::AtSpan } else { Shown::At(range) };
        item
    }

    pub fn peek<L, S>(&mut self, lexer: &mut L, supply: &mut S) -> Option<&Item<T, E>>
    where
        L: Lexicon<Condition = C>,
        S: Supply<L, T, E>,
    {
        if self.peeked.is_none() {
            self.next_slowly(lexer, supply, true);
        }
        self.peeked.as_ref().map(|(item, _)| item)
    }

    #[inline(always)]
    fn pull<L, S>(&mut self, lexer: &mut L, supply: &mut S, is_peek: bool) -> Option<Queued<T, E>>
    where
        L: Lexicon<Condition = C>,
        S: Supply<L, T, E>,
    {
        loop {
            if let Some(queue) = &mut self.queue {
                let first = queue.pop_front();
                self.queue.take_if(|queue| queue.is_empty());
                return first;
            }
            let pushed = supply.pending_detour();
            let pumped = match pushed {
                None => {
                    self.state.note_actions(supply.text().raw().len());
                    supply.pump(lexer, &mut self.state, &mut self.listing)
                }
                Some(_) => Pumped::Starved,
            };
            let changed = match pumped {
                Pumped::Item(queued) => return Some(queued),
                Pumped::Busy(queue) => {
                    self.queue = (!queue.is_empty()).then(|| Box::new(queue));
                    continue;
                }
                Pumped::Over => {
                    self.finish(lexer);
                    return None;
                }
                Pumped::Starved => self.change_text(supply, is_peek, pushed, false),
                Pumped::Return => self.change_text(supply, is_peek, None, true),
            };
            match changed {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(error),
            }
        }
    }

    /// Takes a detour that pushes so many bytes, or returns from one, or gets more text.
    #[cold]
    fn change_text<L: Lexicon, S: Supply<L, T, E>>(
        &mut self,
        supply: &mut S,
        is_peek: bool,
        pushed: Option<usize>,
        is_return: bool,
    ) -> Result<bool, Queued<T, E>> {
        if is_peek && let Some(range) = self.range() {
            self.shown = Shown::Frozen(self.state.site(supply.text().raw(), range.clone()));
            supply.freeze(range);
        }
        let changed = if let Some(pushed) = pushed {
            let counted = self.state.count_detour(pushed);
            supply.detour(&mut self.state).and(counted).map(|()| true)
        } else if is_return {
            supply.leave(&mut self.state);
            Ok(true)
        } else {
            supply.feed(&mut self.state)
        };
        changed.map_err(|fault| {
            if let Fault::Limit(..) = fault {
                self.state.engine.stop();
            }
            let at = self.state.token_start();
            (Err(Error::from_fault(fault, self.state.site(supply.text().raw(), at..at))), at..at)
        })
    }

    /// The last item's offsets in the text at hand, unless it is frozen.
    #[inline(always)]
    pub fn range(&self) -> Option<Range<usize>> {
        match &self.shown {
            Shown::AtSpan => {
                Some(self.span.start - self.state.map.origin..self.span.end - self.state.map.origin)
            }
            Shown::At(range) => Some(range.clone()),
            Shown::Frozen(_) => None,
        }
    }

    #[inline(always)]
    pub fn place(&mut self, bytes: &[u8]) -> Place {
        match (self.range(), &self.shown) {
            (_, Shown::Frozen(site)) => site.place,
            (range, _) => {
                let State { lines, map, .. } = &mut *self.state;
                lines.place(map, bytes, range.map_or(0, |range| range.start))
            }
        }
    }

    /// The last item's site.
    #[inline]
    pub fn site(&mut self, bytes: &[u8]) -> Site {
        match &self.shown {
            Shown::Frozen(site) => site.clone(),
            _ => Site {
                span: self.span.clone(),
                place: self.place(bytes),
                source: self.state.map.name.clone(),
            },
        }
    }

    pub fn source_name(&self) -> Option<&str> {
        match &self.shown {
            Shown::Frozen(site) => site.source.as_deref(),
            _ => self.state.map.name.as_deref(),
        }
    }

    /// A run of nothing but this error.
    pub fn refusing<L: Lexicon>(misuse: Misuse) -> Self {
        let mut runner = Self::of(L::grammar());
        runner.queue = Some(Box::new(
            [(Err(Error::from_fault(Fault::Misuse(misuse), Site::START)), 0..0)].into(),
        ));
        runner.state.engine.stop();
        runner.has_finished = true;
        runner
    }

    /// Whether the run is over, and all its items are out.
    pub fn is_done(&self) -> bool {
        self.has_finished && self.queue.is_none() && self.peeked.is_none()
    }

    /// A clone. An item that cannot be cloned becomes an error.
    pub fn duplicate(
        &self,
        copy_token: fn(&T) -> Option<T>,
        copy_error: fn(&E) -> Option<E>,
    ) -> Self {
        let copy = |(item, range): &Queued<T, E>| {
            let copy = match item {
                Ok(token) => copy_token(token).map(Ok),
                Err(error) => error.try_clone(copy_error).map(Err),
            };
            let site = Site { span: self.state.map.span(range.clone()), ..Site::START };
            (
                copy.unwrap_or_else(|| {
                    Err(Error::from_fault(Fault::Misuse(Misuse::NotClone), site))
                }),
                range.clone(),
            )
        };
        Self {
            span: self.span.clone(),
            shown: self.shown.clone(),
            peeked: self.peeked.as_ref().map(copy),
            queue: self.queue.as_ref().map(|queue| Box::new(queue.iter().map(copy).collect())),
            state: Lean::new(State::clone(&self.state)),
            listing: self.listing.clone(),
            ..*self
        }
    }
}

//! Supplies a run from a source, through buffers that actions can splice text into.

use alloc::borrow::{Cow, ToOwned};
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::mem::{replace, take};
use core::ops::Range;

use super::input::Input;
use super::lend::{Mode, Streams};
use super::source::{Feed, Source};
use crate::error::{Fault, Limit};
use crate::position::Span;
use crate::run::{
    Detours, Frame, Listing, Outcome, Pumped, Queued, State, Supply, Undo, plain, pump,
};
use crate::scan::Match;
use crate::text::{Operations, Text};

/// All the text that a run holds.
pub(super) struct Sources<X: Text + ?Sized> {
    input: Input<X>,
    /// The sources that wait for an included one, outermost first.
    outer: Vec<(Frame, Input<X>)>,
    /// The sources that have ended within the look-ahead.
    ended: VecDeque<Input<X>>,
    detours: Detours<'static, X>,
    pub frozen: X::Owned,
}

impl<X: Text + ?Sized> Clone for Sources<X> {
    fn clone(&self) -> Self {
        let Self { input, outer, ended, detours, frozen } = self;
        Self {
            input: input.clone(),
            outer: outer.clone(),
            ended: ended.clone(),
            detours: detours.clone(),
            frozen: frozen.clone(),
        }
    }
}

impl<X: Text + ?Sized> Sources<X> {
    pub fn new() -> Self {
        Self {
            input: Input::new(None),
            outer: Vec::new(),
            ended: VecDeque::new(),
            detours: Detours::new(),
            frozen: Default::default(),
        }
    }

    #[inline(always)]
    pub fn text<'a>(&'a self, source: &'a impl Source<X>) -> &'a X {
        source.lent().unwrap_or_else(|| self.input.text())
    }

    /// Copies the text that `source` lends into the buffer.
    fn spill(&mut self, source: &mut impl Source<X>) {
        if let Some(text) = source.lent() {
            self.input.replace(text);
            source.recall();
        }
    }

    /// Copies all that the run may still need of `source`, which is about to go.
    pub fn take_over(&mut self, source: &mut impl Source<X>, is_over: bool) {
        self.spill(source);
        if !is_over {
            let own = self.outer.first_mut().map_or(&mut self.input, |(_, input)| input);
            own.backlog.extend(source.rest());
        }
    }
}

pub(super) struct Buffered<'a, X: Text + ?Sized, S> {
    pub sources: &'a mut Sources<X>,
    pub source: &'a mut S,
}

impl<L, S, T, E> Supply<L, T, E> for Buffered<'_, L::Text, S>
where
    L: Streams<T, E>,
    S: Source<L::Text>,
{
    const IS_WHOLE: bool = false;

    #[inline(always)]
    fn text(&self) -> &L::Text {
        self.sources.text(self.source)
    }

    #[inline(always)]
    fn plain(&self, state: &mut State, found: Match, span: Span) -> Outcome<T, E> {
        match plain::<L, _, E>(state, self.sources.text(self.source), found, span) {
            Outcome::Token(token) => Outcome::Token(L::Mode::keep(token)),
            _ => Outcome::Nothing,
        }
    }

    #[inline(always)]
    fn pump(
        &mut self,
        lexer: &mut L,
        state: &mut State,
        listing: &mut Listing<L::Condition>,
    ) -> Pumped<T, E, VecDeque<Queued<T, E>>> {
        let keep = |(item, range): Queued<L::Token<'_>, E>| (item.map(L::Mode::keep), range);
        let (text, is_complete) =
            (self.sources.text(self.source), self.sources.input.is_complete());
        let (queue, detours) = match pump(lexer, state, listing, text, is_complete) {
            Pumped::Item(item) => return Pumped::Item(keep(item)),
            Pumped::Busy(busy) => {
                let (queue, Detours { pushes, includes }) = *busy;
                let includes =
                    includes.into_iter().map(|(name, text)| (name, Cow::Owned(text.into_owned())));
                (
                    queue.into_iter().map(keep).collect(),
                    Detours { pushes, includes: includes.collect() },
                )
            }
            Pumped::Starved => return Pumped::Starved,
            Pumped::Return => return Pumped::Return,
            Pumped::Over => return Pumped::Over,
        };
        self.sources.detours = detours;
        Pumped::Busy(queue)
    }

    fn feed(&mut self, state: &mut State) -> Result<bool, Fault> {
        let (text, start) = (self.sources.text(self.source), state.needed_from());
        let limit = state.engine.grammar.limits.max_token_len;
        // The record of a malformed byte is far larger than the byte, so those have a bound too.
        let records = size_of_val(state.map.edits_from(start));
        let is_too_long = text.raw().len() - start > limit || records > limit.max(16 << 20);
        if is_too_long && !self.source.is_last() {
            return Err(Fault::Limit(Limit::MaxTokenLen, limit));
        }
        // Assertions see the character before the token.
        let start = if L::KEEPS_ALL { 0 } else { start };
        let keep = (0..start).rfind(|&at| text.can_cut_at(at)).unwrap_or(0);
        let input = &mut self.sources.input;
        if input.has_more() {
            input.discard(state, keep);
            input.feed(state);
            return Ok(true);
        }
        self.source.fill(Feed { input, state, keep, may_lend: L::Mode::IN_PLACE })
    }

    #[inline(always)]
    fn pending_detour(&self) -> Option<usize> {
        let detours = &self.sources.detours;
        (!detours.is_empty())
            .then(|| detours.pushes.iter().map(|(_, text)| text.borrow().raw().len()).sum())
    }

    fn detour(&mut self, state: &mut State) -> Result<(), Fault> {
        self.sources.spill(self.source);
        let Sources { input, outer, detours, .. } = &mut *self.sources;
        let includes = take(&mut detours.includes);
        for (at, text) in take(&mut detours.pushes) {
            state.note_push(at, text.borrow().raw().len());
            input.push(state, at, text);
        }
        for (name, text) in includes.into_iter().rev() {
            let frame = state.enter(input.text().raw(), name)?;
            outer.push((frame, replace(input, Input::new(Some(text.into_owned())))));
        }
        Ok(())
    }

    fn leave(&mut self, state: &mut State) {
        if let Some((frame, input)) = self.sources.outer.pop() {
            state.leave(self.sources.input.text().raw(), frame);
            state.keep_ended(&mut self.sources.ended, replace(&mut self.sources.input, input));
        }
    }

    fn undo(&mut self, state: &mut State, undo: Undo) {
        match undo {
            Undo::Pending => self.sources.detours = Detours::new(),
            Undo::Leave(inner) => {
                self.sources.spill(self.source);
                let Sources { input, outer, ended, .. } = &mut *self.sources;
                let frame = state.descend(input.text().raw(), *inner);
                let included = ended.pop_back().expect("`keep_ended` has kept it");
                outer.push((frame, replace(input, included)));
            }
            Undo::Push { at, len }
                if len > 0 || self.sources.text(self.source).raw().len() < at =>
            {
                self.sources.spill(self.source);
                self.sources.input.unpush(state, at, len);
            }
            Undo::Push { .. } => {}
        }
    }

    fn freeze(&mut self, range: Range<usize>) {
        self.sources.frozen = self.sources.text(self.source).part(range).to_owned();
    }
}

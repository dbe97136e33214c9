//! What generated code calls around an action, and how the action's value becomes an item.

use core::cell::Cell;

use super::context::{Calls, Context, locate};
use super::outcome::Outcome;
use super::rules::{Actions, Item, Rules};
use crate::driver::{Driver, Slot};
use crate::error::{Error, ErrorKind, Fault, Misuse};
use crate::position::Site;
use crate::scan::Match;
use crate::text::{Operations, count_chars};

#[doc(hidden)]
impl<'s, L: Rules> Context<'_, 's, L> {
    /// The same context in a place of its own. If code that is not inlined gets this one, the other
    /// actions need not write theirs to memory.
    #[inline(always)]
    pub fn __fork(&mut self) -> Context<'_, 's, L> {
        Context {
            driver: &mut *self.driver,
            outbox: &mut *self.outbox,
            listing: &mut *self.listing,
            token: self.token.start..self.token.end,
            lines: Cell::new(self.lines.get()),
            ..*self
        }
    }

    /// Lets the action read `count` characters ahead, and says whether it must wait for them.
    #[inline(always)]
    pub fn __lacks(&mut self, count: usize) -> bool {
        self.sight = count;
        // A run on a part of the text waits for all these, whatever the action then reads.
        if count < usize::MAX / 2 {
            self.note_read(self.token.end.saturating_add(count.saturating_mul(4)));
        }
        !self.is_complete && {
            let rest = &self.text.raw()[self.token.end..];
            rest.len() / 4 < count
                && (rest.len() < count || count_chars(rest, L::Text::IS_TEXT) < count)
        }
    }

    /// All the text at hand, and the driver.
    #[inline(always)]
    pub(crate) fn parts(&mut self) -> (&'s L::Text, &mut Driver) {
        (self.text, self.driver)
    }

    /// Whether the action has waited, and so has passed its guard.
    #[inline(always)]
    pub fn __is_resumed(&self) -> bool {
        !self.is_whole && self.driver.is_resumed()
    }

    #[inline(always)]
    fn found(&self) -> Match {
        self.driver.found(self.rule, self.token.start..self.token.end)
    }

    /// The text of the match alone, without what `more` has put before it.
    #[inline(always)]
    pub fn __matched(&self) -> &'s L::Text {
        self.text.part(self.found().start..self.token.end)
    }

    #[inline(always)]
    pub fn __groups<const N: usize>(&mut self) -> [Option<&'s L::Text>; N] {
        let (mut slots, text) = ([[None; 2]; N], self.text);
        self.driver.groups(self.grammar, text.raw(), self.found(), slots.as_flattened_mut());
        slots.map(|[start, end]| Some(text.part(start?..end?)))
    }

    /// Settles an action that has given `outcome`, and may move its item from `slot` to the queue. The
    /// tables `predict` a change of condition after some rules.
    #[inline(always)]
    pub fn __finish<T, E>(&mut self, outcome: Outcome, slot: &mut Slot<Item<T, E>>, predicts: bool)
    where
        L: Actions<'s, T, E>,
    {
        self.counting_driver();
        let Calls { has_changed_condition, has_given_back, has_closed, .. } = self.calls;
        if predicts && !has_changed_condition {
            self.driver.confirm_condition(self.grammar);
        }
        match outcome {
            Outcome::Done => {}
            Outcome::Failed => {
                let item = self.__fork().place_item(slot.take());
                slot.put(item);
            }
            Outcome::Reject => return self.__fork().reject(None),
            Outcome::Withdraw(rules) => return self.__fork().reject(Some(rules)),
            Outcome::Wait => return self.driver.hold(self.found(), self.sight),
        }
        if has_given_back && self.driver.token().end <= self.found().start {
            self.driver.stall(self.grammar, self.found());
        }
        if self.calls.queues || has_closed && !self.starts_at_opener() {
            self.__fork().queue_own(slot.take());
        } else if has_given_back && !self.calls.has_inserted {
            self.driver.offer(self.grammar);
        }
    }

    /// Gives the error for text that no rule takes. A `\r` before `\n` has none.
    #[inline(always)]
    pub fn __unmatched<T, E>(&mut self, slot: &mut Slot<Item<T, E>>) {
        match self.text.raw()[self.token.start..] {
            [b'\r', b'\n', ..] if L::Text::IS_TEXT => {}
            _ => slot.fill(Err(self.__fork().unmatched_error())),
        }
    }

    #[inline(never)]
    fn unmatched_error<E>(&mut self) -> Error<E> {
        let (bytes, token, is_text) = (self.text.raw(), self.driver.token(), L::Text::IS_TEXT);
        // Parts of an error that come back from a call cost as much to copy as the allocation does.
        if is_text && bytes[token.start].is_ascii() && self.driver.map().is_none() {
            let place = self.driver.place(bytes, is_text, token.start);
            let character = bytes[token.start].into();
            return Error::unmatched(character, self.driver.unedited_span(token), place);
        }
        let site = self.driver.site(bytes, is_text, token);
        Error::new(ErrorKind::unmatched(self.text().raw(), is_text), site)
    }

    /// Makes the driver's token start at the opener that was just closed, if that is at hand.
    #[inline(always)]
    fn starts_at_opener(&mut self) -> bool {
        let opener = self.driver.closed_opener().filter(|site| self.is_whole && !site.is_counted());
        let start = opener.map(|site| site.span.start).filter(|&start| start <= self.token.start);
        // Text that `more` holds would start there too.
        let start = start.filter(|_| !self.driver.has_more());
        start.inspect(|&start| self.driver.set_start(start)).is_some()
    }

    /// The site of the action's own item, if it has closed a condition.
    fn closed_site(&mut self) -> Option<Site> {
        let opener = self.driver.closed_opener().filter(|_| self.calls.has_closed)?.clone();
        // An opener in another source has no offset in this one.
        let (end, name) = (self.token_span().end, self.driver.source_name(self.token.start));
        let is_near =
            opener.span.start <= end && (self.is_whole || opener.source.as_deref() == name);
        is_near.then_some(Site { span: opener.span.start..end, ..opener })
    }

    #[cold]
    #[inline(never)]
    fn place_item<T, E>(&mut self, item: Option<Item<T, E>>) -> Option<Item<T, E>> {
        Some(item?.map_err(|error| self.place_error(error)))
    }

    fn place_error<E>(&mut self, mut error: Error<E>) -> Error<E> {
        let (bytes, is_text) = (self.text.raw(), L::Text::IS_TEXT);
        let span = match self.closed_site() {
            _ if !error.site().is_counted() => Some(error.span()),
            site => site.map(|site| site.span),
        };
        let is_valid =
            |span: &_| locate(self.driver, self.text, self.is_whole, Clone::clone(span)).is_some();
        let site = match span {
            None => Some(self.driver.site(bytes, is_text, self.driver.token())),
            span => {
                span.filter(is_valid).and_then(|span| self.driver.site_of(bytes, is_text, span))
            }
        };
        match site {
            Some(site) => error.set_site(site),
            None => {
                let site = self.driver.site(bytes, is_text, self.driver.token());
                error = Error::from_fault(Fault::Misuse(Misuse::Span), site);
            }
        }
        error
    }

    #[inline(never)]
    fn reject<T, E>(&mut self, withdrawn: Option<[u16; 2]>)
    where
        L: Actions<'s, T, E>,
    {
        let found = self.found();
        self.queue_own(None);
        self.driver.reject(self.grammar, found, withdrawn);
    }

    /// Queues the action's own item, or the error for a call that could not work in its place.
    #[inline(never)]
    fn queue_own<T, E>(&mut self, mut item: Option<Item<T, E>>)
    where
        L: Actions<'s, T, E>,
    {
        let mut range = self.driver.token();
        let site = self.closed_site();
        if let Some((fault, _)) = self.driver.take_fault() {
            let site = self.driver.site(self.text.raw(), L::Text::IS_TEXT, range.clone());
            item = Some(Err(Error::from_fault(fault, site)));
        }
        if let Some(site) = &site {
            let opener = self.driver.view(self.text.raw(), L::Text::IS_TEXT).find(site.span.start);
            range.start = opener.filter(|&at| self.text.can_cut_at(at)).unwrap_or(range.start);
        }
        if let Some(item) = item {
            self.queue(L::wrap(item), range, site);
        }
    }
}

//! The text and position of the last item, which is usually the driver's token.

use alloc::borrow::{Cow, ToOwned};
use core::borrow::BorrowMut;
use core::ops::Range;

use super::queue::Shown;
use super::{Host, Item, Rules, Run, State};
use crate::error::Locator;
use crate::position::{Place, Site, Span};
use crate::text::Operations;

impl<'s, L: Rules, S: Host<'s, L, T, E>, T, E, H: BorrowMut<L>> Run<'s, L, S, T, E, H> {
    #[inline(always)]
    pub(crate) fn span(&self) -> Span {
        let driver = &self.state.driver;
        match driver.token() {
            token if S::IS_IN_PLACE => token,
            token if !driver.is_edited() => driver.unedited_span(token),
            _ => self.edited_span(),
        }
    }

    #[inline(never)]
    fn edited_span(&self) -> Span {
        let State { driver, queue, .. } = &self.state;
        let site = queue.shown().and_then(|shown| shown.site.as_ref());
        site.map_or_else(|| driver.span(driver.token()), |site| site.span.clone())
    }

    /// The last item's text, and the same again if that lives as long as the input.
    #[inline(always)]
    pub(crate) fn slice(&self) -> (&L::Text, Option<&'s L::Text>) {
        let range = match self.state.queue.shown() {
            None => self.state.driver.token(),
            Some(Shown { text: Some(Cow::Borrowed(text)), .. }) => return (text, Some(text)),
            Some(Shown { text: Some(text), .. }) => return (text, None),
            Some(shown) => shown.range.clone(),
        };
        if S::IS_IN_PLACE {
            let text = self.state.input.in_place().part(range);
            return (text, Some(text));
        }
        (self.text().part(range), None)
    }

    #[inline(always)]
    pub(crate) fn place(&mut self) -> Place {
        if self.state.queue.shown().is_some() {
            return self.site().place;
        }
        let State { driver, input, .. } = &mut self.state;
        driver.place(self.source.text(input).raw(), L::Text::IS_TEXT, driver.token().start)
    }

    #[inline(never)]
    pub(crate) fn site(&mut self) -> Site {
        match self.state.queue.shown() {
            Some(Shown { site: Some(site), .. }) => self.resolve(site.clone()),
            _ => self.site_at(self.state.driver.token()),
        }
    }

    pub(super) fn site_at(&mut self, range: Range<usize>) -> Site {
        let State { driver, input, .. } = &mut self.state;
        driver.site(self.source.text(input).raw(), L::Text::IS_TEXT, range)
    }

    /// `site`, with its line counted. One that has none lies in the run's own input, in memory.
    pub(super) fn resolve(&mut self, site: Site) -> Site {
        match site {
            site if site.is_counted() => site,
            Site { span, .. } if S::IS_IN_PLACE && !L::INSERTS || self.state.input.is_whole() => {
                self.site_at(span)
            }
            Site { span, .. } => Locator::new(self.state.input.own()).site(span),
        }
    }

    pub(crate) fn source_name(&self) -> Option<&str> {
        match self.state.queue.shown() {
            Some(Shown { site: Some(site), .. }) if site.is_counted() => site.source.as_deref(),
            _ => self.state.driver.source_name(self.state.driver.token().start),
        }
    }

    /// Makes `shown` the last item.
    #[inline(always)]
    pub(super) fn show(&mut self, shown: Shown<'s, L::Text>) {
        let State { driver, queue, .. } = &mut self.state;
        let (own, origin) = (driver.token(), driver.unedited_span(0..0).start);
        driver.set_token(match &shown.site {
            Some(site) => site.span.start.wrapping_sub(origin)..site.span.end.wrapping_sub(origin),
            None => shown.range.clone(),
        });
        queue.lists().shown = Some((shown, own));
    }

    /// Gives the driver its own token back, and returns where the last item lies.
    pub(super) fn unshow(&mut self) -> Shown<'s, L::Text> {
        let State { driver, queue, .. } = &mut self.state;
        match queue.0.as_mut().and_then(|lists| lists.shown.take()) {
            Some((shown, own)) => {
                driver.set_token(own);
                shown
            }
            None => Shown::at(driver.token(), None),
        }
    }

    /// As [`Run::unshow`], where the last item no longer matters.
    #[inline(always)]
    pub(super) fn hide(&mut self) {
        let State { driver, queue, .. } = &mut self.state;
        if let Some(lists) = &mut queue.0
            && let Some((_, own)) = &lists.shown
        {
            driver.set_token(own.clone());
            lists.shown = None;
        }
    }

    /// Hands out the first queued item.
    #[inline(never)]
    pub(super) fn show_next(&mut self) -> Option<Item<T, E>> {
        let (State { driver, queue, .. }, lexer) = (&mut self.state, self.holder.borrow());
        let lists = queue.lists();
        let (item, shown) = lists.items.pop_front()?;
        if shown.site.is_some() || shown.range != driver.token() {
            self.show(shown);
        } else if lists.items.is_empty() && lists.insertions.is_empty() {
            driver.offer(lexer.grammar());
        }
        Some(item)
    }

    /// Keeps the text and site of the item before the one that `peek` looks for, as the text at hand
    /// is about to change.
    pub(super) fn freeze(&mut self) {
        let lists = self.state.queue.0.as_mut();
        let Some(mut last) = lists.and_then(|lists| lists.before_peek.take()) else { return };
        if last.text.is_none() {
            let range = last.range.clone();
            last.site = Some(
                last.site
                    .map(|site| self.resolve(site))
                    .unwrap_or_else(|| self.site_at(range.clone())),
            );
            last.text = Some(match self.state.input.borrowed() {
                Some(text) => Cow::Borrowed(text.part(range)),
                None => Cow::Owned(self.text().part(range).to_owned()),
            });
        }
        self.state.queue.lists().before_peek = Some(last);
    }
}

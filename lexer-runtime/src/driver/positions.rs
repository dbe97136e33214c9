//! The spans, lines and columns of a driver's tokens.

use core::ops::Range;

use super::{Driver, Flags};
use crate::grammar::Grammar;
use crate::position::{Lines, Place, Renumbering, Site, SourceMap, Span, View};
use crate::shared::Shared;

impl Driver {
    /// The offsets of `range` in the source.
    #[inline(always)]
    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        if self.flags.any(Flags::EDITED) {
            self.edited_span(range)
        } else {
            self.unedited_span(range)
        }
    }

    /// As [`Driver::span`], where the bytes at hand are known to be the source's own.
    #[inline(always)]
    pub(crate) fn unedited_span(&self, range: Range<usize>) -> Span {
        self.origin.wrapping_add(range.start)..self.origin.wrapping_add(range.end)
    }

    #[inline(never)]
    fn edited_span(&self, range: Range<usize>) -> Span {
        let view = self.view(&[], false);
        view.offset(range.start)..view.offset(range.end)
    }

    #[inline(always)]
    pub(crate) fn is_edited(&self) -> bool {
        self.flags.any(Flags::EDITED)
    }

    #[inline(always)]
    pub(crate) fn map(&self) -> Option<&SourceMap> {
        self.cold.get().map(|cold| &cold.map)
    }

    #[inline(always)]
    pub(crate) fn view<'a>(&'a self, bytes: &'a [u8], is_text: bool) -> View<'a> {
        View { bytes, is_text, origin: self.origin, map: self.map() }
    }

    /// The line counter, which a caller that has only `&self` works on a copy of.
    #[inline(always)]
    pub(crate) fn lines(&self) -> Lines {
        self.lines
    }

    #[inline(always)]
    pub(crate) fn set_lines(&mut self, lines: Lines) {
        self.lines = lines;
    }

    #[inline(always)]
    fn count<T>(
        &mut self,
        bytes: &[u8],
        is_text: bool,
        ask: impl FnOnce(View<'_>, &mut Lines) -> T,
    ) -> T {
        let map = self.cold.get().map(|cold| &cold.map);
        ask(View { bytes, is_text, origin: self.origin, map }, &mut self.lines)
    }

    #[inline(always)]
    pub(crate) fn place(&mut self, bytes: &[u8], is_text: bool, at: usize) -> Place {
        if self.lines.near(at).is_none() && !self.is_edited() {
            self.lines.pass_lines(bytes, at);
        }
        self.near(&self.lines, at).unwrap_or_else(|| {
            // Field by field, or the usual answer too would pass through the call's memory.
            let Place { line, column, pairs } = self.far(bytes, is_text, at);
            Place { line, column, pairs }
        })
    }

    /// The token's place, which a copy of the line counter moves to.
    #[inline(never)]
    pub(crate) fn place_by(&self, lines: &mut Lines, bytes: &[u8], is_text: bool) -> Place {
        if !self.is_edited() {
            lines.pass_lines(bytes, self.start);
        }
        self.near(lines, self.start)
            .unwrap_or_else(|| self.view(bytes, is_text).place(lines, self.start))
    }

    /// The place at `at`, if `lines` has it at hand.
    #[inline(always)]
    pub(crate) fn near(&self, lines: &Lines, at: usize) -> Option<Place> {
        lines.near(at).filter(|_| self.map().is_none_or(|map| map.renumberings.is_empty()))
    }

    #[cold]
    #[inline(never)]
    fn far(&mut self, bytes: &[u8], is_text: bool, at: usize) -> Place {
        self.count(bytes, is_text, |view, lines| view.place(lines, at))
    }

    /// The place at `at` as it was counted, whatever `set_line` has said.
    pub(super) fn true_place(&mut self, bytes: &[u8], is_text: bool, at: usize) -> Place {
        self.count(bytes, is_text, |view, lines| lines.place(&view, at))
    }

    #[inline(never)]
    pub(crate) fn site(&mut self, bytes: &[u8], is_text: bool, range: Range<usize>) -> Site {
        self.count(bytes, is_text, |view, lines| view.site(lines, range))
    }

    /// The site of any `span` of the source, if its start is at hand or is that of an opener.
    pub(crate) fn site_of(&mut self, bytes: &[u8], is_text: bool, span: Span) -> Option<Site> {
        let site = match self.view(bytes, is_text).find(span.start) {
            Some(at) => self.site(bytes, is_text, at..at),
            None => self.opener_at(span.start).filter(|site| site.is_counted())?.clone(),
        };
        Some(Site { span, ..site })
    }

    /// The name of the source at `at`.
    pub(crate) fn source_name(&self, at: usize) -> Option<&str> {
        self.map()?.name_at(self.span(at..at).start).map(|name| &**name)
    }

    /// Whether the cursor is at the very start of its source.
    pub(super) fn is_at_first_byte(&self) -> bool {
        self.end == 0 && self.map().is_none_or(|map| map.floor.is_none())
    }

    /// Gives the source from the cursor on this `line` or this `name`.
    pub(crate) fn renumber(
        &mut self,
        bytes: &[u8],
        is_text: bool,
        line: Option<usize>,
        name: Option<&str>,
    ) {
        let (at, from) = (self.end, self.span(self.token()).end);
        // A carriage return ends its line here, whether or not a line feed is yet to arrive.
        let back = usize::from(bytes[..at].ends_with(b"\r") && !self.span(at - 1..at).is_empty());
        let lines = line.map(|line| [self.true_place(bytes, is_text, at - back).line + back, line]);
        let map = &mut self.cold.get_mut().map;
        let renumbering = Renumbering {
            from,
            lines: lines.unwrap_or(map.renumbering(from).map_or([0; 2], |last| last.lines)),
            name: name.map(Shared::from).or_else(|| map.name_at(from).cloned()),
        };
        while map.renumberings.pop_if(|last| last.from >= from).is_some() {}
        map.renumberings.push(renumbering);
    }

    /// Counts lines up to near the cursor, or each new clone would count them from further and
    /// further back.
    #[inline(always)]
    pub(super) fn keep_lines_near(&mut self, grammar: &Grammar, bytes: &[u8]) {
        if *self.has_clones.get_mut() && self.end.saturating_sub(self.lines.offset()) > 4096 {
            self.far(bytes, grammar.tables.is_text, self.end);
        }
    }
}

//! The items of a part of a document.

use alloc::string::String;
use core::iter::FusedIterator;
use core::ops::Range;

use super::Document;
use super::segments::LOOK_BEHIND;
use crate::error::Error;
use crate::position::Span;
use crate::rope::Rope;
use crate::run::{Actions, ExcerptRun, Rules};
use crate::stream::Streams;

/// The items that overlap a range, with their spans: what [`Document::tokens`] returns.
pub struct DocumentTokens<'t, L: Rules, T, E = String> {
    run: ExcerptRun<'t, L, T, E>,
    range: Range<usize>,
    /// Whether the range reaches the end of the text, and so takes in the empty items there.
    has_end: bool,
    /// No item overlaps the range once the run has passed this offset.
    last: usize,
    is_done: bool,
}

impl<L: Streams<T, E> + Clone + PartialEq, T, E> Document<L, T, E> {
    /// The tokens and errors that overlap the bytes `range` of `text`, with their spans. They are those
    /// of a fresh run on all the text.
    ///
    /// An item with an empty span counts if the range holds the byte after it, or if both lie at the
    /// end of the text. So ranges that follow each other get it once.
    ///
    /// # Panics
    /// If `text` has another length than the document's.
    #[track_caller]
    pub fn tokens<'t, R: Rope<Text = L::Text> + ?Sized>(
        &'t mut self,
        text: &'t R,
        range: Range<usize>,
    ) -> DocumentTokens<'t, L, L::Token<'t>, E> {
        self.assert_is_own(text);
        let end = range.end.min(self.len);
        let range = range.start.min(end)..end;
        self.lex_through(text, end);

        // A segment can end with empty items.
        let mut first = self.segments.at(range.start.saturating_sub(1));
        let (last, segment) = self.segments.at(end);
        // The error for an unclosed condition has the place of its opener.
        while segment.is_unclosed && end == self.len && first.1.checkpoint.carried.is_nested() {
            first = self.segments.at(first.0.start - 1);
        }
        let (start, checkpoint) = (first.0.start, &first.1.checkpoint);
        let (place, shown) = (self.lines.place(text, start), end + self.margin());
        let limit = self.segments.read_by(start..last.end);
        let excerpt = self.copy.excerpt(text, start.saturating_sub(LOOK_BEHIND)..limit);
        let run = checkpoint.resume_on(excerpt, start, place);
        run.source.show(shown);
        let last = if L::ASKS.closes || L::ASKS.any_span { last.end } else { end };
        DocumentTokens { run, range, has_end: end == self.len, last, is_done: false }
    }
}

impl<'t, L: Actions<'t, T, E> + Clone, T, E> DocumentTokens<'t, L, T, E> {
    /// The line of the last token or error, from 1.
    pub fn line(&mut self) -> usize {
        self.run.place().line
    }

    /// The column of the last token or error, from 1, in characters.
    pub fn column(&mut self) -> usize {
        self.run.place().column
    }

    /// The column of the last token or error, from 1, in code units of UTF-16.
    pub fn column_utf16(&mut self) -> usize {
        self.run.place().column_utf16()
    }

    /// The name of the source that the last token or error is in, if it has one.
    pub fn source_name(&self) -> Option<&str> {
        self.run.source_name()
    }

    fn overlaps(&self, span: Span) -> bool {
        let Range { start, end } = self.range;
        match span.is_empty() {
            true => start <= span.start && (span.start < end || self.has_end),
            false => start < span.end && span.start < end,
        }
    }
}

impl<'t, L: Actions<'t, T, E> + Clone, T, E> Iterator for DocumentTokens<'t, L, T, E> {
    type Item = (Result<T, Error<E>>, Span);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_done {
            let (item, span) = (self.run.next(), self.run.own_span());
            self.is_done = span.end > self.last && self.run.has_passed(self.last);
            match item {
                Some(item) if self.overlaps(span) => return Some((item, self.run.span())),
                Some(_) => {}
                None => {
                    let excerpt = &self.run.source;
                    self.is_done |= self.run.state.is_done() || excerpt.is_all_shown();
                    excerpt
                        .show(excerpt.shown() + excerpt.shown().saturating_sub(self.range.end) + 1);
                }
            }
        }
        None
    }
}

impl<'t, L: Actions<'t, T, E> + Clone, T, E> FusedIterator for DocumentTokens<'t, L, T, E> {}

//! Notes what an action reads, in the runs of a document. In all others this is no code.

use super::{Context, Rules};
use crate::position::Span;
use crate::reads::{self, Asked};
use crate::text::Operations;

impl<'s, L: Rules> Context<'_, 's, L> {
    #[inline(always)]
    pub(super) fn note_asked(&self, asked: Asked) {
        if let Some(reads) = self.reads {
            reads.asked.set(reads.asked.get() | asked);
        }
    }

    /// The action has read up to this offset of the text at hand.
    #[inline(always)]
    pub(super) fn note_read(&self, end: usize) {
        if let Some(reads) = self.reads {
            reads.end.set(reads.end.get().max(end));
        }
    }

    /// The action has named `span` of its source.
    #[inline(always)]
    pub(super) fn note_span(&self, span: &Span) {
        if let Some(reads) = self.reads.filter(|_| self.driver.depth() == 0) {
            let token = self.driver.token();
            let ahead = span.end.saturating_sub(self.driver.span(token.clone()).end);
            self.note_read(token.end.saturating_add(ahead));
            self.note_asked(reads::OFFSET);
            reads.start.set(reads.start.get().min(span.start));
        }
    }

    /// The action has asked for the opener of the current condition.
    #[inline(always)]
    pub(super) fn note_opener_asked(&self) {
        let driver = &self.driver;
        if self.reads.is_some()
            && driver.opener().is_none()
            && (!driver.covered().is_empty()
                || self.grammar.tables.is_exclusive(driver.condition()))
        {
            self.note_asked(reads::OLD_OPENER);
        }
    }

    /// Whether reads are noted.
    #[inline(always)]
    pub(crate) fn is_tracked(&self) -> bool {
        self.reads.is_some()
    }

    /// The text up to where the action may read, for the callback of an enum.
    #[inline(always)]
    pub(crate) fn in_sight(&self) -> &'s L::Text {
        self.text.part(0..self.end_after(self.sight))
    }

    /// The callback of an enum has `asked` for these things, with `seen` bytes in sight.
    #[inline(always)]
    pub(crate) fn note_callback(&self, asked: Asked, seen: usize) {
        self.note_asked(asked);
        self.note_read(if asked & reads::REST != 0 { seen } else { 0 });
    }
}

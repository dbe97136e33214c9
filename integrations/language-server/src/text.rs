//! A rope and its `lexlane::Document`, which are kept in step. All calls of lexlane are in here.

use std::borrow::Cow;
use std::ops::Range;

use gen_lsp_types as lsp;
use lexlane::{Document, Error, Position, Span, Unit};
use ropey::Rope;

use crate::Result;
use crate::rust::{Lexer, Token};

pub struct Text {
    rope: Rope,
    document: Document<Lexer, Token>,
    /// What the client's columns count.
    pub unit: Unit,
}

impl Text {
    pub fn new(text: &str, unit: Unit) -> Self {
        let rope = Rope::from_str(text);
        Self { document: Document::new(Lexer::new(), &rope), rope, unit }
    }

    /// Puts `new` in place of `old`, and gives a span that has both `new` and all items that changed.
    pub fn replace(&mut self, old: Span, new: &str) -> Span {
        let [start, end] = [old.start, old.end].map(|offset| self.rope.byte_to_char(offset));
        self.rope.remove(start..end);
        self.rope.insert(start, new);
        let changed = self.document.edit(&self.rope, old.clone(), new.len());
        changed.start.min(old.start)..changed.end.max(old.start + new.len())
    }

    /// The tokens and errors that overlap `span`.
    pub fn items(
        &mut self,
        span: Span,
    ) -> impl Iterator<Item = (std::result::Result<Token, Error>, Span)> {
        self.document.tokens(&self.rope, span)
    }

    pub fn len(&self) -> usize {
        self.rope.len_bytes()
    }

    pub fn slice(&self, span: Span) -> Cow<'_, str> {
        self.rope.byte_slice(span).into()
    }

    pub fn line_count(&self) -> usize {
        self.document.line_count()
    }

    /// The lines that `span` touches, with either end too.
    pub fn lines(&self, span: Span) -> Range<usize> {
        let lsp::Range { start, end } = self.range(span);
        start.line as usize..end.line as usize + 1
    }

    /// The offsets of `lines`, with their line ends.
    pub fn bytes(&self, lines: Range<usize>) -> Span {
        let start =
            |line| self.document.offset(&self.rope, Position { line, column: 0 }, self.unit);
        start(lines.start)..start(lines.end)
    }

    pub fn range(&self, span: Span) -> lsp::Range {
        let [start, end] = [span.start, span.end].map(|offset| {
            let Position { line, column } = self.document.position(&self.rope, offset, self.unit);
            lsp::Position { line: line as u32, character: column as u32 }
        });
        lsp::Range { start, end }
    }

    pub fn span(&self, range: lsp::Range) -> Result<Span> {
        let [start, end] = [range.start, range.end].map(|lsp::Position { line, character }| {
            let position = Position { line: line as usize, column: character as usize };
            self.document.offset(&self.rope, position, self.unit)
        });
        if start <= end {
            Ok(start..end)
        } else {
            Err(format!("{range:?} ends before it starts").into())
        }
    }
}

//! Gives a token enum's lexer to a parser, with errors that have positions and with look-ahead.
//!
//! The marks lie outside the lexer, so that it stays small, and so that they outlive a callback
//! which replaces it.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::invalid::{AsInvalid, Invalid};
use super::scanner::Scanner;
use super::{Lex, Lexer};
use crate::cursor::{Item, Lookahead, Report, TokenSource};
use crate::error::{Error, ErrorKind, Fault, Limit, Misuse};
use crate::position::{Lines, Site, SourceMap, Span};
use crate::run::{Condition, Steer};
use crate::tables::ConditionId;
use crate::text::{Operations, Text};

/// An item's source, which a callback can change, and its span.
pub struct Note<'s, X: ?Sized>(&'s X, Span);

impl<X: Text + ?Sized> Default for Note<'_, X> {
    fn default() -> Self {
        Self(X::EMPTY, 0..0)
    }
}

impl<X: ?Sized> Clone for Note<'_, X> {
    fn clone(&self) -> Self {
        Self(self.0, self.1.clone())
    }
}

/// The lexer before one item.
struct Mark<'s, X: ?Sized> {
    source: &'s X,
    cursor: usize,
    condition: ConditionId,
    has_ended: bool,
    is_complete: bool,
    /// The item left so many of the covered conditions alone, and took so many off above them.
    kept: usize,
    lost: usize,
}

impl<X: ?Sized> Clone for Mark<'_, X> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

pub struct Marked<'s, T: Lex<'s>> {
    lexer: Lexer<'s, T>,
    marks: VecDeque<Mark<'s, T::Source>>,
    /// The conditions that the marks have lost, bottom first for each.
    lost: VecDeque<ConditionId>,
    /// A copy of the lexer's covered conditions, in which to find those that an item takes off.
    covered: Vec<ConditionId>,
    /// The source in which a position was last worked out, and how far that got.
    counted: Option<(&'s T::Source, SourceMap, Lines)>,
}

impl<'s, T: Lex<'s, Extras: Clone>> Clone for Marked<'s, T> {
    fn clone(&self) -> Self {
        Self {
            lexer: self.lexer.clone(),
            marks: self.marks.clone(),
            lost: self.lost.clone(),
            covered: self.covered.clone(),
            counted: self.counted.clone(),
        }
    }
}

impl<'s, T: Lex<'s, Source: Text>> Marked<'s, T> {
    #[cold]
    fn invalid(&mut self, error: T::Error) -> Error<Invalid<T::Error>> {
        let note = Note(self.lexer.source(), self.lexer.span());
        let error = Error::new(ErrorKind::Action(error), self.locate(&note));
        AsInvalid::report(error, self.text(&note).raw())
    }

    /// Brings the copy of the covered conditions up to date.
    #[inline]
    fn follow(&mut self) {
        let scanner = &mut self.lexer.scanner;
        self.covered.truncate(scanner.stacks.untouched);
        self.covered.extend_from_slice(&scanner.stacks.covered[self.covered.len()..]);
        scanner.stacks.untouched = self.covered.len();
    }

    fn rewind(&mut self) {
        while let Some(mark) = self.marks.pop_back() {
            if !core::ptr::eq(mark.source, self.lexer.source) {
                let tables = &T::__grammar().tables;
                self.lexer.source = mark.source;
                self.lexer.scanner = Scanner::new(tables, mark.source.raw(), mark.is_complete);
                self.lexer.scanner.stacks.covered.extend_from_slice(&self.covered);
            }
            let scanner = &mut self.lexer.scanner;
            scanner.stacks.covered.truncate(mark.kept);
            scanner.stacks.covered.extend(self.lost.drain(self.lost.len() - mark.lost..));
            scanner.stacks.untouched = mark.kept;
            (scanner.start, scanner.end) = (mark.cursor, mark.cursor);
            scanner.has_ended = mark.has_ended;
            scanner.matcher.move_to(mark.cursor);
            scanner.switch(mark.condition);
            self.follow();
        }
    }
}

impl<'s, T: Lex<'s, Source: Text>> TokenSource for Lexer<'s, T> {
    type Token = T;
    type Error = Invalid<T::Error>;
    type Text = T::Source;
    type Condition = T::Condition;
    type State = T::Extras;
    type Lookahead = Marked<'s, T>;
}

impl<'s, T: Lex<'s, Source: Text>> Lookahead<Lexer<'s, T>> for Marked<'s, T> {
    type Note = Note<'s, T::Source>;

    fn new(lexer: Lexer<'s, T>) -> Self {
        let (marks, lost) = (VecDeque::new(), VecDeque::new());
        let mut marked = Self { lexer, marks, lost, covered: Vec::new(), counted: None };
        marked.follow();
        marked
    }

    #[inline(always)]
    fn pull(&mut self) -> Option<Item<Lexer<'s, T>>> {
        Some(self.lexer.next()?.map_err(|error| self.invalid(error)))
    }

    #[inline(always)]
    fn latest_span(&self) -> Span {
        self.lexer.span()
    }

    #[inline(always)]
    fn before_look(&mut self) {
        let Scanner { end: cursor, has_ended, is_complete, ref matcher, .. } = self.lexer.scanner;
        let (source, condition) = (self.lexer.source, matcher.condition());
        let mark = Mark { source, cursor, condition, has_ended, is_complete, kept: 0, lost: 0 };
        self.marks.push_back(mark);
    }

    #[inline(always)]
    fn after_look(&mut self) {
        let stacks = &self.lexer.scanner.stacks;
        if !(self.covered.is_empty() && stacks.covered.is_empty())
            && let Some(mark) = self.marks.back_mut()
        {
            mark.kept = stacks.untouched.min(self.covered.len());
            mark.lost = self.covered.len() - mark.kept;
            self.lost.extend(&self.covered[mark.kept..]);
            self.follow();
        }
    }

    #[inline(always)]
    fn describe(&mut self, note: &mut Self::Note) {
        *note = Note(self.lexer.source, self.lexer.span());
    }

    #[inline(always)]
    fn text<'a>(&'a self, note: &'a Self::Note) -> &'a T::Source {
        note.0.part(note.1.clone())
    }

    #[inline(always)]
    fn span_of(note: &Self::Note) -> Span {
        note.1.clone()
    }

    fn locate(&mut self, &Note(source, ref span): &Self::Note) -> Site {
        self.counted.take_if(|(counted, ..)| !core::ptr::eq(*counted, source));
        let (_, map, lines) = self.counted.get_or_insert_with(|| {
            let tables = &T::__grammar().tables;
            let floor = Scanner::new(tables, source.raw(), true).start;
            let (mut map, mut lines) = (SourceMap::new(tables.is_text), Lines::new());
            map.open(floor, &mut lines);
            (source, map, lines)
        });
        map.site(lines, source.raw(), span.clone())
    }

    #[inline(always)]
    fn commit(&mut self) {
        if let Some(mark) = self.marks.pop_front().filter(|mark| mark.lost > 0) {
            self.lost.drain(..mark.lost);
        }
    }

    fn steer(
        &mut self,
        steer: Steer<T::Condition>,
        last: &Self::Note,
    ) -> Result<(), Error<Invalid<T::Error>>> {
        if steer.keeps(self.settled_condition()) {
            return Ok(());
        }
        self.rewind();
        let limit = T::__grammar().limits.max_condition_depth;
        let fault = match steer {
            Steer::Begin(condition) => (!self.lexer.begin(condition))
                .then_some(Fault::Limit(Limit::MaxConditionDepth, limit)),
            Steer::End => (!self.lexer.end()).then_some(Fault::Misuse(Misuse::EndOfLastCondition)),
            Steer::Switch(condition) => {
                self.lexer.switch(condition);
                None
            }
        };
        self.follow();
        fault.map_or(Ok(()), |fault| Err(Error::from_fault(fault, self.locate(last))))
    }

    fn looked_at(&self) -> usize {
        self.marks.len()
    }

    fn settled_condition(&self) -> T::Condition {
        let of = |mark: &Mark<'s, _>| T::Condition::ALL[usize::from(mark.condition)];
        self.marks.front().map_or(self.lexer.condition(), of)
    }

    fn state(&self) -> &T::Extras {
        &self.lexer.extras
    }

    fn state_mut(&mut self) -> &mut T::Extras {
        &mut self.lexer.extras
    }
}

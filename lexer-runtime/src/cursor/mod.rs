//! Gives a run to a parser: through a cursor to one written by hand, and as triples to others.

mod backup;
mod quote;
mod rewind;
mod ring;
mod source;

use alloc::string::ToString;
use core::fmt::Display;

pub use backup::Backup;
pub(crate) use quote::quote;
pub use rewind::{Effects, Mark, Note, Rewind};
use ring::{Ring, Slot};
pub(crate) use source::{Item, steering};
pub use source::{TokenSource, Triples};

use crate::driver::Change;
use crate::error::{Error, ErrorKind, Fault, Misuse};
use crate::grammar::Condition;
use crate::position::{Site, Span};
use crate::text::Operations;

/// What a cursor keeps beside an item: where it lies, and how to take it back.
struct Record<R: Rewind> {
    note: R::Note,
    changes: R::Changes,
    mark: Mark,
}

impl<R: Rewind> Default for Record<R> {
    fn default() -> Self {
        Self { note: Default::default(), changes: Default::default(), mark: Mark::default() }
    }
}

impl<R: Rewind> Clone for Record<R> {
    fn clone(&self) -> Self {
        Self { note: self.note.clone(), changes: self.changes.clone(), mark: self.mark.clone() }
    }
}

/// The tokens of a run, with as much look-ahead as a parser wants, and errors that say what was
/// expected where.
///
/// A token that is not the expected one stays the next item. A lexer's error is an item too: it is
/// never equal to a token, and the first call that can fail takes it and returns it.
///
/// ```
/// # use lexer_runtime::public::{Cursor, Error, TokenSource};
/// fn pair<S>(cursor: &mut Cursor<S>) -> Result<(), Error<S::Error>>
/// where
///     S: TokenSource<Text = str>,
/// {
///     cursor.expect_text("(")?;
///     while cursor.peek_slice() == "(" {
///         pair(cursor)?;
///     }
///     cursor.expect_text(")")?;
///     Ok(())
/// }
/// ```
pub struct Cursor<S: TokenSource> {
    ring: Ring<Item<S>, Record<S::Run>>,
    source: S,
}

impl<S: TokenSource> Cursor<S> {
    /// A cursor before the next item of `run`, as from [`TokenSource::cursor`].
    pub fn new(mut run: S) -> Self {
        let mut last = Record::<S::Run>::default();
        run.__run_mut().describe(&mut last.note);
        Self { ring: Ring::new(last), source: run }
    }

    /// Not inlined, so that a parser holds one copy of the lexer and not one for each call.
    #[inline(never)]
    fn look(&mut self) {
        let is_later = S::Run::REWINDS && self.ring.len() > 0;
        let first = is_later.then(|| self.ring.ahead(0).note.mark.needed_from);
        let Slot { item: slot, note: Record { note, changes, mark } } = self.ring.push();
        let run = self.source.__run_mut();
        // Stored by its parts, and at once. A whole item is copied with its padding, and those
        // wide loads wait for the narrow stores that made it.
        match if S::Run::REWINDS { run.pull_marked(mark, changes, first) } else { run.pull() } {
            Some(Ok(token)) => core::mem::forget(slot.replace(Ok(token))),
            Some(Err(error)) => *slot = Some(Err(self.source.__report(error))),
            None => {}
        }
        self.source.__run_mut().describe(note);
    }

    #[inline(always)]
    fn front(&mut self) -> &Slot<Item<S>, Record<S::Run>> {
        if self.ring.len() == 0 {
            self.look();
        }
        self.ring.ahead(0)
    }

    /// The next item, without moving on. It is `None` at the end of input.
    #[inline]
    pub fn peek(&mut self) -> Option<&Item<S>> {
        self.front().item.as_ref()
    }

    /// The item after `skipped` others, so `peek_nth(0)` is `peek()`.
    pub fn peek_nth(&mut self, skipped: usize) -> Option<&Item<S>> {
        self.front();
        while self.ring.len() <= skipped {
            self.ring.ahead(self.ring.len() - 1).item.as_ref()?;
            self.look();
        }
        self.ring.ahead(skipped).item.as_ref()
    }

    /// The text of the next item. It is empty at the end of input.
    #[inline]
    pub fn peek_slice(&mut self) -> &S::Text {
        S::Run::text(&self.front().note.note)
    }

    /// The byte offsets of the next item, or of the end of input.
    #[inline]
    pub fn peek_span(&mut self) -> Span {
        S::Run::span(&self.front().note.note)
    }

    /// Whether no token and no error is left.
    #[inline]
    pub fn at_end(&mut self) -> bool {
        self.peek().is_none()
    }

    /// Whether the next item is a token that equals `kind`.
    #[inline]
    pub fn at<K>(&mut self, kind: K) -> bool
    where
        S::Token: PartialEq<K>,
    {
        matches!(self.peek(), Some(Ok(token)) if *token == kind)
    }

    /// Takes the next token if it equals `kind`, and says whether it did.
    #[inline]
    pub fn eat<K>(&mut self, kind: K) -> bool
    where
        S::Token: PartialEq<K>,
    {
        self.eat_if(|token| *token == kind).is_some()
    }

    /// Takes the next token if its text is `text`, and says whether it did.
    #[inline]
    pub fn eat_text(&mut self, text: impl AsRef<S::Text>) -> bool {
        self.take_text(text.as_ref()).is_some()
    }

    #[inline(always)]
    fn take_text(&mut self, text: &S::Text) -> Option<S::Token> {
        let is_wanted = self.peek_slice().raw() == text.raw();
        self.eat_if(|_| is_wanted)
    }

    /// Takes the next token if `is_wanted` says so.
    #[inline]
    pub fn eat_if(&mut self, is_wanted: impl FnOnce(&S::Token) -> bool) -> Option<S::Token> {
        if matches!(self.peek(), Some(Ok(token)) if is_wanted(token)) {
            self.next()?.ok()
        } else {
            None
        }
    }

    /// Takes the next token's value. `value` gives a token that it does not want back in `Err`.
    #[inline]
    pub fn eat_value<V>(
        &mut self,
        value: impl FnOnce(S::Token) -> Result<V, S::Token>,
    ) -> Option<V> {
        self.front();
        let token = self.ring.front().take_if(|item| item.is_ok())?.ok()?;
        let value = value(token).map_err(|token| *self.ring.front() = Some(Ok(token))).ok()?;
        self.ring.advance();
        Some(value)
    }

    /// Takes the next token, which must equal `kind`. The error shows `kind` in backticks.
    #[inline]
    pub fn expect<K: Display>(&mut self, kind: K) -> Item<S>
    where
        S::Token: PartialEq<K>,
    {
        let token = self.eat_if(|token| *token == kind);
        token.ok_or_else(|| self.expected(quote(kind.to_string().as_bytes())))
    }

    /// Takes the next token, whose text must be `text`.
    #[inline]
    pub fn expect_text(&mut self, text: impl AsRef<S::Text>) -> Item<S> {
        self.take_text(text.as_ref()).ok_or_else(|| self.expected(quote(text.as_ref().raw())))
    }

    /// As [`eat_if`](Self::eat_if), or else the error that `what` was expected.
    #[inline]
    pub fn expect_if(
        &mut self,
        what: impl Display,
        is_wanted: impl FnOnce(&S::Token) -> bool,
    ) -> Item<S> {
        self.eat_if(is_wanted).ok_or_else(|| self.expected(what))
    }

    /// As [`eat_value`](Self::eat_value), or else the error that `what` was expected.
    #[inline]
    pub fn expect_value<V>(
        &mut self,
        what: impl Display,
        value: impl FnOnce(S::Token) -> Result<V, S::Token>,
    ) -> Result<V, Error<S::Error>> {
        self.eat_value(value).ok_or_else(|| self.expected(what))
    }

    /// An error unless the input has ended.
    pub fn expect_end(&mut self) -> Result<(), Error<S::Error>> {
        if self.at_end() { Ok(()) } else { Err(self.expected("the end of the input")) }
    }

    /// The error that `what` was expected in place of the next token. If the next item is the
    /// lexer's error, it is that error instead, and is taken.
    #[cold]
    pub fn expected(&mut self, what: impl Display) -> Error<S::Error> {
        self.front();
        if let Some(Err(error)) = self.ring.front().take_if(|item| item.is_err()) {
            self.ring.advance();
            return error;
        }
        let Slot { item, note: Record { note, .. } } = self.ring.ahead_mut(0);
        let found = match S::Run::text(note).raw() {
            _ if item.is_none() => "the end of the input".into(),
            [] => "a token without text".into(),
            text => quote(text),
        };
        let kind = ErrorKind::Expected { expected: what.to_string(), found };
        Error::new(kind, self.source.__run_mut().locate(note))
    }

    /// An error with this message at the last item that was taken.
    #[cold]
    pub fn error(&mut self, message: impl Display) -> Error<S::Error> {
        Error::new(ErrorKind::Message(message.to_string()), self.last_site())
    }

    /// The text of the last item that was taken.
    #[inline]
    pub fn slice(&self) -> &S::Text {
        S::Run::text(&self.ring.last().note)
    }

    /// The byte offsets of the last item that was taken.
    #[inline]
    pub fn span(&self) -> Span {
        S::Run::span(&self.ring.last().note)
    }

    /// The line of the last item that was taken, from 1.
    pub fn line(&mut self) -> usize {
        self.last_site().place.line
    }

    /// The column of the last item that was taken, from 1, in characters.
    pub fn column(&mut self) -> usize {
        self.last_site().place.column
    }

    /// The column of the last item that was taken, from 1, in code units of UTF-16.
    pub fn column_utf16(&mut self) -> usize {
        self.last_site().place.column_utf16()
    }

    steering!(S::Condition, S::Error);

    fn last_site(&mut self) -> Site {
        self.source.__run_mut().locate(&mut self.ring.last_mut().note)
    }

    /// The marks of the items that have been looked at, and not taken.
    fn marks(&self) -> impl Iterator<Item = &Mark> {
        (0..self.ring.len()).map(|skipped| &self.ring.ahead(skipped).note.mark)
    }

    /// Takes back all that has been looked at, but for further tokens of an action that was taken.
    fn rewind(&mut self) {
        let Some(first) = self.marks().position(|mark| mark.cursor.is_some()) else { return };
        for skipped in (first..self.ring.len()).rev() {
            let Record { mark, changes, .. } = &mut self.ring.ahead_mut(skipped).note;
            self.source.__run_mut().undo(mark, changes, skipped == first);
        }
        self.ring.truncate(first);
    }

    fn change(&mut self, change: Change<S::Condition>) -> Result<(), Error<S::Error>> {
        if change == Change::Switch(self.condition()) {
            return Ok(());
        }
        // The run's own `peek` may have come before this cursor.
        if S::Run::REWINDS && self.source.__run().has_peeked() {
            self.front();
        }
        let changed = if self.marks().any(|mark| mark.is_lost) {
            Err(Fault::Misuse(Misuse::CannotRewind))
        } else {
            self.rewind();
            self.source.__run_mut().steer(change, S::Run::site(&self.ring.last().note))
        };
        changed.map_err(|fault| Error::from_fault(fault, self.last_site()))
    }

    fn interject(&mut self, error: Error<S::Error>) {
        let (note, needed_from) =
            (self.ring.last().note.clone(), self.marks().next().map(|mark| mark.needed_from));
        let record = self.ring.push_front(Err(error));
        *record = Record { note, ..Record::default() };
        record.mark.needed_from = needed_from.unwrap_or_default();
    }

    /// The top of the condition stack, after the last item that was taken.
    pub fn condition(&self) -> S::Condition {
        match self.marks().find_map(Mark::condition) {
            Some(id) => <S::Run as Rewind>::Condition::ALL[usize::from(id)],
            None => self.source.__run().condition(),
        }
    }

    /// The lexer with its fields, or a token enum's extras. The actions of peeked items have run.
    pub fn state(&self) -> &S::State {
        self.source.__run().state()
    }

    /// The lexer with its fields, or a token enum's extras. If it has conditions and peeked actions
    /// have changed those, the actions are taken back first, and run again.
    pub fn state_mut(&mut self) -> &mut S::State {
        if self.marks().any(|mark| mark.writes) && !self.marks().any(|mark| mark.is_lost) {
            self.rewind();
        }
        self.source.__run_mut().state_mut()
    }
}

impl<S: TokenSource> Iterator for Cursor<S> {
    type Item = Item<S>;

    #[inline]
    fn next(&mut self) -> Option<Item<S>> {
        self.front();
        let item = self.ring.front().take()?;
        self.ring.advance();
        Some(item)
    }
}

impl<S: TokenSource<Token: Clone, Error: Clone> + Clone> Clone for Cursor<S> {
    fn clone(&self) -> Self {
        Self { ring: self.ring.clone(), source: self.source.clone() }
    }
}

//! `lex`, as actions see it.

use alloc::borrow::{Cow, ToOwned};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt::Display;
use core::ops::Range;

use super::listing::Listing;
use super::rules::{Borrowing, Owning, Rules, Wraps};
use crate::driver::{Change, Driver};
use crate::error::{Fault, Message, Misuse};
use crate::grammar::{Condition, Grammar};
use crate::input::Insertion;
use crate::position::{Lines, Place, Site, Span};
use crate::reads::{self, Reads};
use crate::tables::RuleId;
use crate::text::{Operations, Text, count_chars, take_chars};

/// What an action knows as `lex`: the current token, the cursor and the condition stack.
///
/// A method of the lexer takes it as `lex: &mut Context<Self>`. `'s` is the lifetime of the text.
// It only refers to the run. The optimizer keeps it in registers, unless an action hands it on.
pub struct Context<'r, 's, L: Rules> {
    pub(super) text: &'s L::Text,
    pub(super) driver: &'r mut Driver,
    pub(super) grammar: &'r Grammar,
    pub(super) outbox: &'r mut dyn Outbox<'s, L>,
    pub(super) listing: &'r mut Listing<L::Condition>,
    /// Whether the input ends with the text, and whether that is all of the run's own input.
    pub(super) is_complete: bool,
    pub(super) is_whole: bool,
    pub(super) rule: RuleId,
    /// The token before the action moved the cursor.
    pub(super) token: Range<usize>,
    /// How many characters past the cursor the action may read.
    pub(super) sight: usize,
    /// The driver's line counter, once `line` or `column` has moved it on.
    pub(super) lines: Cell<Option<Lines>>,
    pub(super) calls: Calls,
    /// Where a document wants to know what the action reads.
    pub(super) reads: Option<&'r Reads>,
}

/// What an action has done that matters after it.
#[derive(Clone, Copy, Default)]
pub(super) struct Calls {
    /// It has queued an item, or something has gone wrong, so its own item cannot go straight out.
    pub queues: bool,
    pub has_inserted: bool,
    pub has_changed_condition: bool,
    pub has_given_back: bool,
    pub has_closed: bool,
}

/// Takes what an action leaves for after it.
pub(super) trait Outbox<'s, L: Rules> {
    fn push(&mut self, item: L::Wrapped<'s>, range: Range<usize>, site: Option<Site>);
    fn insert(&mut self, insertion: Insertion<'s, L::Text>);
}

impl<'s, L: Rules> Context<'_, 's, L> {
    /// The text from the token's start to the cursor.
    #[inline(always)]
    pub fn text(&self) -> &'s L::Text {
        self.text.part(self.driver.token())
    }

    /// The byte offsets of [`text`](Self::text) in its source.
    #[inline(always)]
    pub fn span(&self) -> Span {
        self.note_asked(reads::OFFSET);
        self.token_span()
    }

    #[inline(always)]
    pub(super) fn token_span(&self) -> Span {
        if self.is_whole { self.driver.token() } else { self.driver.span(self.driver.token()) }
    }

    /// The line of the token's start, from 1.
    #[inline(always)]
    pub fn line(&self) -> usize {
        self.note_asked(reads::LINE);
        self.place().line
    }

    /// The column of the token's start, from 1, in characters.
    #[inline(always)]
    pub fn column(&self) -> usize {
        self.note_asked(reads::COLUMN);
        self.place().column
    }

    /// The column of the token's start, from 1, in code units of UTF-16.
    #[inline(always)]
    pub fn column_utf16(&self) -> usize {
        self.note_asked(reads::COLUMN);
        self.place().column_utf16()
    }

    #[inline(always)]
    fn place(&self) -> Place {
        let (driver, at) = (&*self.driver, self.driver.token().start);
        let near = match self.lines.get() {
            Some(lines) => driver.near(&lines, at),
            None => driver.near(&driver.lines(), at),
        };
        near.unwrap_or_else(|| {
            let mut lines = self.lines.get().unwrap_or(driver.lines());
            let Place { line, column, pairs } =
                driver.place_by(&mut lines, self.text.raw(), L::Text::IS_TEXT);
            self.lines.set(Some(lines));
            Place { line, column, pairs }
        })
    }

    /// The driver, with the lines that have been counted here.
    #[inline(always)]
    pub(super) fn counting_driver(&mut self) -> &mut Driver {
        if let Some(lines) = self.lines.take() {
            self.driver.set_lines(lines);
        }
        self.driver
    }

    /// The name that [`include`](Self::include) or [`set_source_name`](Self::set_source_name) gave
    /// this source, or `None` in the run's own input.
    pub fn source_name(&self) -> Option<&str> {
        self.driver.source_name(self.driver.token().start)
    }

    /// Makes `line` the number of the cursor's line, as `#line` does. This token keeps its own.
    pub fn set_line(&mut self, line: usize) {
        self.note_asked(reads::LINE);
        let bytes = self.text.raw();
        self.counting_driver().renumber(bytes, L::Text::IS_TEXT, Some(line), None);
    }

    /// Makes `name` that of the source from the cursor on, for tokens and for errors.
    pub fn set_source_name(&mut self, name: impl AsRef<str>) {
        self.driver.renumber(self.text.raw(), L::Text::IS_TEXT, None, Some(name.as_ref()));
    }

    /// An error at this token, to return in `Err`. It works whatever `type Error` is.
    #[inline(always)]
    pub fn error(&self, message: impl Display) -> Message {
        Message { text: message.to_string(), span: None }
    }

    /// An error at these byte offsets of the source, to return in `Err`.
    #[inline(always)]
    pub fn error_at(&self, span: Span, message: impl Display) -> Message {
        self.note_span(&span);
        Message { text: message.to_string(), span: Some(span) }
    }

    /// The top of the condition stack.
    #[inline(always)]
    pub fn condition(&self) -> L::Condition {
        L::Condition::ALL[usize::from(self.driver.condition())]
    }

    /// The condition stack, bottom first.
    #[inline]
    pub fn conditions(&self) -> &[L::Condition] {
        self.listing.as_slice(self.driver.condition())
    }

    /// Pushes `condition` on the stack.
    #[inline(always)]
    pub fn begin(&mut self, condition: L::Condition) {
        self.change(Change::Begin(condition));
    }

    /// Pops the condition stack. On its last entry, that is an error.
    #[inline(always)]
    pub fn end(&mut self) {
        self.change(Change::End);
    }

    /// Replaces the top of the condition stack, as flex's `BEGIN` does.
    #[inline(always)]
    pub fn switch(&mut self, condition: L::Condition) {
        self.change(Change::Switch(condition));
    }

    /// Goes back to a stack of just `Initial`.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.change(Change::Reset);
    }

    /// The span of the token that entered the current condition: by `begin`, or by a `switch` of the
    /// bottom entry to an exclusive condition.
    #[inline]
    pub fn opener(&self) -> Option<Span> {
        self.note_asked(reads::OFFSET);
        self.note_opener_asked();
        self.driver.opener().map(|site| site.span.clone())
    }

    /// Leaves the condition that the [`opener`](Self::opener) entered, and makes this action's own
    /// token or error begin at that opener. It pops, or at the bottom it switches to `Initial`.
    #[inline(always)]
    pub fn close(&mut self) {
        self.note_opener_asked();
        if self.driver.opener().is_none() {
            return self.fault(Fault::Misuse(Misuse::Close));
        }
        self.change(if self.driver.covered().is_empty() { Change::Reset } else { Change::End });
        self.calls.has_closed = true;
    }

    #[inline(always)]
    fn change(&mut self, change: Change<L::Condition>) {
        let (before, by_id) = (self.driver.condition(), change.map(Condition::index));
        self.calls.has_changed_condition = true;
        if let Err(fault) = self.driver.change(self.grammar, by_id) {
            return self.fault(fault);
        }
        if L::HAS_INDENTATION {
            self.driver.watch_margins(self.grammar);
        }
        if L::LISTS_CONDITIONS {
            self.listing.change(before, change);
        }
        if L::NOTES_OPENERS && (L::LOOKS_BACK || !matches!(change, Change::Switch(_))) {
            let (grammar, bytes, is_whole) = (self.grammar, self.text.raw(), self.is_whole);
            self.counting_driver().note_opener(grammar, by_id, before, L::LOOKS_BACK, |driver| {
                (!is_whole).then(|| driver.site(bytes, L::Text::IS_TEXT, driver.token()))
            });
        }
    }

    /// Up to `count` more characters, which become part of the token.
    #[inline(always)]
    pub fn input(&mut self, count: usize) -> &'s L::Text {
        let text = self.peek(count);
        self.pass(text.raw());
        text
    }

    /// Up to `count` more characters, which stay in the input.
    #[inline(always)]
    pub fn peek(&mut self, count: usize) -> &'s L::Text {
        let count = if self.may_read(|| count) { count } else { 0 };
        self.ahead(count)
    }

    /// The text after the cursor. If the rule has `needs`, it holds only what is left of those.
    #[inline(always)]
    pub fn remainder(&self) -> &'s L::Text {
        self.ahead(if self.calls.has_inserted { 0 } else { self.sight })
    }

    /// Adds the next `len` bytes to the token.
    #[inline(always)]
    pub fn bump(&mut self, len: usize) {
        let (start, sight) = (self.driver.token().end, self.sight);
        let end = start.saturating_add(len);
        // What lies past `needs` may not have arrived, so it cannot decide which error this is.
        let is_past = sight < usize::MAX / 2 && len > self.ahead(sight).raw().len();
        let has_all = is_past && count_chars(self.ahead(sight).raw(), L::Text::IS_TEXT) < sight;
        if !self.may_read(|| if is_past && !has_all { usize::MAX } else { 0 }) {
            return;
        }
        self.note_read(end);
        if self.text.can_cut_at(end) {
            self.pass(&self.text.raw()[start..end]);
        } else {
            self.fault(Fault::Misuse(Misuse::Bump));
        }
    }

    /// Whether the action may read `count` characters past the cursor. If not, that is an error.
    #[inline(always)]
    fn may_read(&mut self, count: impl FnOnce() -> usize) -> bool {
        let misuse = match self.sight {
            _ if self.calls.has_inserted => Misuse::ReadAfterPush,
            sight if sight < usize::MAX / 2 && count() > sight => Misuse::ReadPastNeeds,
            _ => return true,
        };
        self.fault(Fault::Misuse(misuse));
        false
    }

    /// Up to `count` characters after the cursor.
    #[inline(always)]
    fn ahead(&self, count: usize) -> &'s L::Text {
        let end = self.end_after(count);
        self.note_read(end);
        self.text.part(self.driver.token().end..end)
    }

    /// The offset after up to `count` characters from the cursor on.
    #[inline(always)]
    pub(super) fn end_after(&self, count: usize) -> usize {
        let start = self.driver.token().end;
        let rest = &self.text.raw()[start..];
        let len = if count < rest.len() {
            take_chars(rest, count, L::Text::IS_TEXT).0
        } else {
            rest.len()
        };
        start + len
    }

    /// Moves the cursor past `bytes`, which follow it.
    #[inline(always)]
    fn pass(&mut self, bytes: &[u8]) {
        if self.sight < usize::MAX / 2 {
            self.sight -= count_chars(bytes, L::Text::IS_TEXT);
        }
        self.driver.move_to(self.driver.token().end + bytes.len());
    }

    /// Gives the last `count` characters back to the input, but never goes past the token's start.
    #[inline(always)]
    pub fn unput(&mut self, count: usize) {
        let (token, text) = (self.driver.token(), self.text);
        let boundaries = token.clone().rev().filter(|&at| text.can_cut_at(at));
        self.give_back(boundaries.take(count).last().unwrap_or(token.end));
    }

    /// Keeps the first `len` bytes of the text, and gives the rest back to the input.
    #[inline(always)]
    pub fn less(&mut self, len: usize) {
        if self.text().can_cut_at(len) {
            self.give_back(self.driver.token().start + len);
        } else {
            self.fault(Fault::Misuse(Misuse::Less));
        }
    }

    #[inline(always)]
    fn give_back(&mut self, end: usize) {
        if self.sight < usize::MAX / 2 {
            self.sight +=
                count_chars(&self.text.raw()[end..self.driver.token().end], L::Text::IS_TEXT);
        }
        self.calls.has_given_back = true;
        self.driver.move_to(end);
    }

    /// Makes the next token start where this one does.
    #[inline(always)]
    pub fn more(&mut self) {
        self.driver.more();
    }

    /// Makes `text` the next input, as flex's `unput` does. It has an empty span and adds no lines.
    #[inline(always)]
    pub fn push_text(&mut self, text: impl AsRef<L::Text>)
    where
        L::Mode: Splices,
    {
        let at = self.driver.bookmark(self.driver.token().end);
        self.insert(Insertion::Push(at, text.as_ref().to_owned()));
    }

    /// Lexes `text` next, as a source of its own called `name`, and then comes back.
    ///
    /// If tokens borrow, `text` must live as long as the input. Otherwise it is copied, unless it
    /// is a `String` or a `Vec`.
    #[inline(always)]
    pub fn include(&mut self, name: impl AsRef<str>, text: impl Included<'s, L::Text, L::Mode>) {
        self.insert(Insertion::Include(name.as_ref().into(), text.into_source()));
    }

    #[inline(always)]
    fn insert(&mut self, insertion: Insertion<'s, L::Text>) {
        self.driver.withdraw();
        self.calls.has_inserted = true;
        self.outbox.insert(insertion);
    }

    /// Stops the indentation rules, as an opening bracket does in Python. Calls nest.
    #[inline(always)]
    pub fn pause_indent(&mut self) {
        self.driver.pause_indent();
    }

    /// Undoes one [`pause_indent`](Self::pause_indent).
    #[inline(always)]
    pub fn resume_indent(&mut self) {
        if let Err(fault) = self.driver.resume_indent() {
            self.fault(fault);
        }
    }

    /// Hands out `token`, with the current span, before the action's own.
    #[inline(always)]
    pub fn emit<T>(&mut self, token: T)
    where
        L::Wrapped<'s>: Wraps<T>,
    {
        self.queue(Wraps::wrap(token), self.driver.token(), None);
    }

    /// Like [`emit`](Self::emit), with these byte offsets of the source for its span.
    #[inline(always)]
    pub fn emit_at<T>(&mut self, span: Span, token: T)
    where
        L::Wrapped<'s>: Wraps<T>,
    {
        self.note_span(&span);
        let (text, is_whole) = (self.text, self.is_whole);
        match locate(self.counting_driver(), text, is_whole, span) {
            Some((range, site)) => self.queue(Wraps::wrap(token), range, site),
            None => self.fault(Fault::Misuse(Misuse::Span)),
        }
    }

    #[inline(always)]
    pub(super) fn queue(&mut self, item: L::Wrapped<'s>, range: Range<usize>, site: Option<Site>) {
        self.driver.withdraw();
        self.calls.queues = true;
        self.outbox.push(item, range, site);
    }

    /// Ends the run after this action. No `eof` rule runs.
    #[inline(always)]
    pub fn stop(&mut self) {
        self.driver.stop();
    }

    #[inline(always)]
    pub(super) fn fault(&mut self, fault: Fault) {
        self.calls.queues = true;
        self.driver.report(fault, 0..0);
    }
}

/// The part of `text` that the source's `span` covers, and its site if that is not just the part's.
pub(super) fn locate<X: Text + ?Sized>(
    driver: &mut Driver,
    text: &X,
    is_whole: bool,
    span: Span,
) -> Option<(Range<usize>, Option<Site>)> {
    let (view, token) = (driver.view(text.raw(), X::IS_TEXT), driver.token());
    let find = |offset| view.find(offset).filter(|&at| text.can_cut_at(at));
    match (find(span.start), find(span.end)) {
        _ if span.start > span.end => None,
        (Some(start), Some(end)) if is_whole => Some((start..end, None)),
        _ if is_whole => None,
        (start, end) => {
            let end = end.unwrap_or(token.end);
            let range = start.unwrap_or(token.start).min(end)..end;
            Some((range, Some(driver.site_of(text.raw(), X::IS_TEXT, span)?)))
        }
    }
}

/// The mode of a lexer that can push text.
#[diagnostic::on_unimplemented(
    message = "`push_text` cannot be used when tokens borrow from the input",
    label = "a token could join this text to the input",
    note = "use `lex.include(name, text)`, or a `type Token` without a lifetime"
)]
pub trait Splices {}

impl Splices for Owning {}

/// The text of an included source.
#[diagnostic::on_unimplemented(
    message = "`include` cannot take `{Self}` as this lexer's text",
    note = "when tokens borrow, it takes a reference that lives as long as the input; otherwise a `&str` or `String`, or for `bytes` a `&[u8]` or `Vec<u8>`"
)]
pub trait Included<'s, X: Text + ?Sized, Mode> {
    fn into_source(self) -> Cow<'s, X>;
}

impl<'s, X: Text + ?Sized, R: AsRef<X> + ?Sized> Included<'s, X, Borrowing> for &'s R {
    fn into_source(self) -> Cow<'s, X> {
        Cow::Borrowed(self.as_ref())
    }
}

impl<'s, R: Into<String>> Included<'s, str, Owning> for R {
    fn into_source(self) -> Cow<'s, str> {
        Cow::Owned(self.into())
    }
}

impl<'s, R: Into<Vec<u8>>> Included<'s, [u8], Owning> for R {
    fn into_source(self) -> Cow<'s, [u8]> {
        Cow::Owned(self.into())
    }
}

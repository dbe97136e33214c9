//! `lex`, as actions see it.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt::Display;
use core::ops::Range;

use super::conditions::{Condition, Listing, Steer};
use super::engine::Engine;
use super::lexicon::{Borrowing, Lexicon, Owning, Wraps};
use super::pump::Detours;
use crate::error::{Fault, Message, Misuse};
use crate::position::{Lines, Place, SourceMap, Span};
use crate::scan::Match;
use crate::text::{Operations, Text, count_chars, take_chars};

/// What an action knows as `lex`: the current token, the cursor and the condition stack.
///
/// A method of the lexer takes it as `lex: &mut Context<Self>`. `'s` is the lifetime of the text.
pub struct Context<'r, 's, L: Lexicon> {
    pub(super) text: &'s L::Text,
    pub(super) is_complete: bool,
    pub(super) found: Match,
    /// The token's start, and the cursor.
    pub(super) start: usize,
    pub(super) end: usize,
    /// How many characters past the cursor the action may read.
    pub(super) sight: usize,
    pub(super) engine: &'r mut Engine,
    pub(super) map: &'r SourceMap,
    pub(super) lines: &'r Cell<Lines>,
    pub(super) listing: &'r mut Listing<L::Condition>,
    pub(super) outbox: Option<Box<Outbox<'s, L>>>,
}

/// What an action leaves to be done after it.
pub(super) struct Outbox<'s, L: Lexicon> {
    pub emitted: Vec<(L::Emitted<'s>, Range<usize>)>,
    pub detours: Detours<'s, L::Text>,
    pub fault: Option<Fault>,
}

impl<'s, L: Lexicon> Context<'_, 's, L> {
    /// The text from the token's start to the cursor.
    #[inline(always)]
    pub fn text(&self) -> &'s L::Text {
        self.text.part(self.start..self.end)
    }

    /// The byte offsets of [`text`](Self::text) in its source.
    #[inline(always)]
    pub fn span(&self) -> Span {
        self.map.span(self.start..self.end)
    }

    /// The line of the token's start, from 1.
    #[inline(always)]
    pub fn line(&self) -> usize {
        self.place().line
    }

    /// The column of the token's start, from 1, in characters.
    #[inline(always)]
    pub fn column(&self) -> usize {
        self.place().column
    }

    #[inline(always)]
    fn place(&self) -> Place {
        let mut lines = self.lines.get();
        let place = lines.place(self.map, self.text.raw(), self.start);
        self.lines.set(lines);
        place
    }

    /// The name that [`include`](Self::include) gave this source, or `None` in the run's own input.
    pub fn source_name(&self) -> Option<&str> {
        self.map.name.as_deref()
    }

    /// An error at this token, to return in `Err`. It works whatever `type Error` is.
    pub fn error(&self, message: impl Display) -> Message {
        Message::new(message)
    }

    /// The top of the condition stack.
    #[inline]
    pub fn condition(&self) -> L::Condition {
        L::Condition::ALL[usize::from(self.engine.reading.matcher.condition())]
    }

    /// The condition stack, bottom first.
    pub fn conditions(&self) -> &[L::Condition] {
        let top = usize::from(self.engine.reading.matcher.condition());
        if self.listing.is_empty() { &L::Condition::ALL[top..=top] } else { self.listing }
    }

    /// Pushes `condition` on the stack.
    #[inline]
    pub fn begin(&mut self, condition: L::Condition) {
        self.steer(Steer::Begin(condition));
    }

    /// Pops the condition stack. On its last entry, that is an error.
    #[inline]
    pub fn end(&mut self) {
        self.steer(Steer::End);
    }

    /// Replaces the top of the condition stack, as flex's `BEGIN` does.
    #[inline]
    pub fn switch(&mut self, condition: L::Condition) {
        self.steer(Steer::Switch(condition));
    }

    #[inline(always)]
    fn steer(&mut self, steer: Steer<L::Condition>) {
        if let Err(fault) = self.engine.steer(self.listing, steer, self.start..self.end) {
            self.fault(fault);
        }
    }

    /// Goes back to a stack of just `Initial`.
    pub fn reset(&mut self) {
        self.listing.clear();
        self.engine.stack.clear();
        self.engine.reading.matcher.set_condition(0);
    }

    /// Up to `count` more characters, which become part of the token.
    #[inline]
    pub fn input(&mut self, count: usize) -> &'s L::Text {
        let (text, taken) = self.read(count);
        self.sight -= taken;
        self.move_to(self.end + text.raw().len());
        text
    }

    /// Up to `count` more characters, which stay in the input.
    #[inline]
    pub fn peek(&mut self, count: usize) -> &'s L::Text {
        self.read(count).0
    }

    #[inline]
    fn read(&mut self, mut count: usize) -> (&'s L::Text, usize) {
        if self.outbox.as_ref().is_some_and(|outbox| !outbox.detours.is_empty()) {
            self.fault(Fault::Misuse(Misuse::ReadAfterPush));
            count = 0;
        } else if count > self.sight && self.sight < usize::MAX / 2 {
            self.fault(Fault::Misuse(Misuse::ReadPastNeeds));
            count = 0;
        }
        let (len, taken) = take_chars(&self.text.raw()[self.end..], count, self.is_text());
        (self.text.part(self.end..self.end + len), taken)
    }

    /// Gives the last `count` characters back to the input, but never goes past the token's start.
    pub fn unput(&mut self, count: usize) {
        let boundaries = (self.start..self.end).rev().filter(|&at| self.text.can_cut_at(at));
        self.give_back(boundaries.take(count).last().unwrap_or(self.end));
    }

    /// Keeps the first `len` bytes of the text, and gives the rest back to the input.
    #[inline]
    pub fn less(&mut self, len: usize) {
        if self.text().can_cut_at(len) {
            self.give_back(self.start + len);
        } else {
            self.fault(Fault::Misuse(Misuse::Less));
        }
    }

    #[inline]
    fn give_back(&mut self, end: usize) {
        self.sight =
            self.sight.saturating_add(count_chars(&self.text.raw()[end..self.end], self.is_text()));
        self.move_to(end);
    }

    #[inline(always)]
    fn move_to(&mut self, end: usize) {
        if end != self.end {
            self.end = end;
            self.engine.reading.matcher.move_to(end);
        }
    }

    /// Makes the next token start where this one does.
    #[inline]
    pub fn more(&mut self) {
        self.engine.reading.matcher.pause();
        self.engine.reading.more = true;
    }

    /// Makes `text` the next input, as flex's `unput` does. It has an empty span and adds no lines.
    pub fn push_text(&mut self, text: impl AsRef<L::Text>)
    where
        L::Mode: Splices,
    {
        let push = (self.end, text.as_ref().to_owned());
        self.outbox().detours.pushes.push(push);
    }

    /// Lexes `text` next, as a source of its own called `name`, and then comes back.
    ///
    /// If tokens borrow, `text` must live as long as the input. Otherwise it is copied, unless it
    /// is a `String` or a `Vec`.
    pub fn include(&mut self, name: impl AsRef<str>, text: impl Included<'s, L::Text, L::Mode>) {
        self.outbox().detours.includes.push((name.as_ref().into(), text.into_source()));
    }

    /// Stops the indentation rules, as an opening bracket does in Python. Calls nest.
    #[inline]
    pub fn pause_indent(&mut self) {
        self.engine.reading.layout.pauses += 1;
    }

    /// Undoes one [`pause_indent`](Self::pause_indent).
    #[inline]
    pub fn resume_indent(&mut self) {
        match self.engine.reading.layout.pauses.checked_sub(1) {
            Some(pauses) => self.engine.reading.layout.pauses = pauses,
            None => self.fault(Fault::Misuse(Misuse::ResumeIndent)),
        }
    }

    /// Hands out `token`, with the current span, before the action's own.
    pub fn emit<T>(&mut self, token: T)
    where
        L::Emitted<'s>: Wraps<T>,
    {
        let emitted = (Wraps::wrap(token), self.start..self.end);
        self.outbox().emitted.push(emitted);
    }

    /// Ends the run after this action. No `eof` rule runs.
    pub fn stop(&mut self) {
        self.engine.stop();
    }

    #[inline(always)]
    fn is_text(&self) -> bool {
        self.engine.grammar.tables.is_text
    }

    fn outbox(&mut self) -> &mut Outbox<'s, L> {
        self.outbox.get_or_insert_with(|| {
            Box::new(Outbox { emitted: Vec::new(), detours: Detours::new(), fault: None })
        })
    }

    #[cold]
    fn fault(&mut self, fault: Fault) {
        self.outbox().fault.get_or_insert(fault);
    }
}

/// For the adapter that runs token enums.
impl<'s, L: Lexicon> Context<'_, 's, L> {
    /// All the text at hand, and the token's offsets in it.
    #[inline(always)]
    pub(crate) fn text_at_hand(&self) -> (&'s L::Text, Range<usize>) {
        (self.text, self.start..self.end)
    }

    /// Brings `covered`, a copy of the conditions under the top, up to date.
    #[inline]
    pub(crate) fn copy_covered(&mut self, covered: &mut smallvec::SmallVec<[u16; 8]>) {
        self.engine.stack.copy_to(covered);
    }

    /// Makes `covered` the conditions under the top. The first `untouched` are so already.
    #[inline]
    pub(crate) fn set_covered(&mut self, covered: &[u16], untouched: usize) {
        while self.engine.stack.depth() > untouched + 1 {
            self.end();
        }
        for &id in &covered[self.engine.stack.depth() - 1..] {
            let condition = L::Condition::ALL[usize::from(id)];
            self.switch(condition);
            self.begin(condition);
        }
    }

    /// Makes `token` the token, if it is a piece of the text at hand.
    #[inline]
    pub(crate) fn set_token(&mut self, token: Range<usize>) {
        if token.start <= token.end
            && [token.start, token.end].iter().all(|&at| self.text.can_cut_at(at))
        {
            self.start = token.start;
            self.move_to(token.end);
        }
    }
}

/// For generated code.
#[doc(hidden)]
impl<'s, L: Lexicon> Context<'_, 's, L> {
    /// Lets the action read `count` characters ahead, and says whether it must wait for them.
    #[inline(always)]
    pub fn __lacks(&mut self, count: usize) -> bool {
        self.sight = count;
        let rest = &self.text.raw()[self.end..];
        !self.is_complete
            && rest.len() / 4 < count
            && (rest.len() < count || count_chars(rest, self.is_text()) < count)
    }

    /// Whether the action has waited, and so has passed its guard.
    #[inline(always)]
    pub fn __is_resumed(&self) -> bool {
        self.engine.reading.is_resumed
    }

    /// The text of the match alone, without what `more` has put before it.
    #[inline(always)]
    pub fn __matched(&self) -> &'s L::Text {
        self.text.part(self.found.start..self.found.end)
    }

    #[inline]
    pub fn __groups<const N: usize>(&mut self) -> [Option<&'s L::Text>; N] {
        let mut slots = [[None; 2]; N];
        self.engine.reading.matcher.groups(self.text.raw(), self.found, slots.as_flattened_mut());
        slots.map(|[start, end]| Some(self.text.part(start?..end?)))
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

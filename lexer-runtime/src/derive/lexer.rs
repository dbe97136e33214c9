//! The lexer of a token enum. Every user's crate compiles this again, so it stays thin.

use core::fmt::{self, Debug, Formatter};
use core::ops::{Deref, DerefMut};

use super::source::Source;
use super::{Lex, SliceOf};
use crate::batch::{self, Batch, Batched};
use crate::driver::drive::{self, Drive};
use crate::driver::{Change, Driver, Glance, Slot, Step};
use crate::grammar::Condition;
use crate::position::{Place, Span};
use crate::reads::{self, Asked};
use crate::tables::RuleId;
use crate::unchecked::tabled;

/// An iterator of the tokens `T` in input that lives for `'s`. Callbacks receive it too.
pub struct Lexer<'s, T: Lex<'s>> {
    pub(super) source: &'s T::Source,
    pub(crate) driver: Driver,
    /// The state that callbacks share.
    pub extras: T::Extras,
}

impl<'s, T: Lex<'s>> Lexer<'s, T> {
    /// A lexer on `source`.
    #[inline(always)]
    pub fn new(source: &'s T::Source) -> Self
    where
        T::Extras: Default,
    {
        Self::with_extras(source, T::Extras::default())
    }

    /// A lexer on `source`, with these extras.
    #[inline(always)]
    pub fn with_extras(source: &'s T::Source, extras: T::Extras) -> Self {
        Self::with_driver(source, extras, Driver::of_enum(false))
    }

    /// A lexer on the start of a longer input. It gives `None` at the first token that more input
    /// could change, with an empty span at that token's start.
    #[inline]
    pub fn new_partial(source: &'s T::Source) -> Self
    where
        T::Extras: Default,
    {
        Self::partial_with_extras(source, T::Extras::default())
    }

    /// Like [`Lexer::new_partial`], with these extras.
    #[inline]
    pub fn partial_with_extras(source: &'s T::Source, extras: T::Extras) -> Self {
        Self::with_driver(source, extras, Driver::of_enum(true))
    }

    #[inline(always)]
    pub(crate) fn with_driver(source: &'s T::Source, extras: T::Extras, driver: Driver) -> Self {
        Self { source, driver, extras }
    }

    /// Tells a document what a callback depends on.
    #[inline(always)]
    fn note_asked(&self, asked: Asked) {
        if T::__LOOKS_AROUND {
            self.driver.note_asked(asked);
        }
    }

    /// The input.
    #[inline(always)]
    pub fn source(&self) -> &'s T::Source {
        self.note_asked(reads::EVERYTHING);
        self.source
    }

    /// The byte offsets of the last token or error.
    #[inline(always)]
    pub fn span(&self) -> Span {
        self.note_asked(reads::OFFSET);
        self.driver.unedited_span(self.driver.token())
    }

    /// The byte offsets of the last token or error.
    #[deprecated(note = "use `span`")]
    pub fn range(&self) -> Span {
        self.span()
    }

    /// The text of the last token or error.
    #[inline(always)]
    pub fn slice(&self) -> SliceOf<'s, T> {
        self.source.__cut(self.driver.token())
    }

    /// The text after the last token or error.
    #[inline(always)]
    pub fn remainder(&self) -> SliceOf<'s, T> {
        self.note_asked(reads::REST);
        self.source
            .slice(self.driver.token().end..self.source.len())
            .expect("spans lie between characters")
    }

    /// Adds the next `len` bytes to the last token.
    ///
    /// # Panics
    /// If that ends past the input or inside a character.
    #[inline]
    #[track_caller]
    pub fn bump(&mut self, len: usize) {
        let end = self.driver.token().end.saturating_add(len);
        assert!(self.source.is_boundary(end), "`bump` ends past the input or inside a character");
        self.driver.move_to(end);
    }

    /// The line of the last token or error, from 1.
    #[inline]
    pub fn line(&mut self) -> usize {
        self.note_asked(reads::LINE);
        self.place().line
    }

    /// The column of the last token or error, from 1, in characters.
    #[inline]
    pub fn column(&mut self) -> usize {
        self.note_asked(reads::COLUMN);
        self.place().column
    }

    /// The column of the last token or error, from 1, in code units of UTF-16.
    #[inline]
    pub fn column_utf16(&mut self) -> usize {
        self.note_asked(reads::COLUMN);
        self.place().column_utf16()
    }

    #[inline(always)]
    fn place(&mut self) -> Place {
        let is_text = T::__grammar().tables.is_text;
        self.driver.place(self.source.__bytes(), is_text, self.driver.token().start)
    }

    /// Replaces the contents of `batch` with what `count` calls of `next` would give. Returns the
    /// number of tokens and errors, which is less than `count` only at the end.
    #[inline]
    pub fn fill(&mut self, batch: &mut Batch<T, T::Error>, count: usize) -> usize {
        batch::fill(self, batch, count)
    }

    /// The next item, without moving on. The span, the extras and the conditions stay as they are.
    ///
    /// Callbacks on the way run on a clone of the extras, and run again when `next` gets there.
    #[inline]
    pub fn peek(&mut self) -> Option<Result<T, T::Error>>
    where
        T::Extras: Clone,
    {
        Some(self.peek_spanned()?.0)
    }

    /// Like [`Lexer::peek`], with the item's span.
    #[inline]
    pub fn peek_spanned(&mut self) -> Option<(Result<T, T::Error>, Span)>
    where
        T::Extras: Clone,
    {
        if let Some((rule, start, end)) = self.driver.peek(T::__CONSTRUCTORS, false) {
            return Some((Ok(tabled(T::__construct(rule, self.source, start, end))), start..end));
        }
        self.peek_in_clone()
    }

    #[inline(never)]
    fn peek_in_clone(&mut self) -> Option<(Result<T, T::Error>, Span)>
    where
        T::Extras: Clone,
    {
        let mut ahead = self.clone();
        let item = ahead.next();
        if core::ptr::eq(ahead.source, self.source) {
            self.driver.learn_from(&mut ahead.driver);
        }
        Some((item?, ahead.span()))
    }

    /// Pairs each item with its span.
    #[inline]
    pub fn spanned(self) -> SpannedIter<'s, T> {
        SpannedIter(self)
    }

    /// The top of the condition stack.
    #[inline]
    pub fn condition(&self) -> T::Condition {
        T::Condition::ALL[usize::from(self.driver.condition())]
    }

    /// The condition stack, bottom first.
    pub fn conditions(&self) -> impl DoubleEndedIterator<Item = T::Condition> {
        let covered = self.driver.covered().bottom_up();
        covered.map(|&id| T::Condition::ALL[usize::from(id)]).chain([self.condition()])
    }

    /// Pushes `condition` on the stack. It gives `false`, and does nothing, if the stack is as
    /// deep as `max_condition_depth`.
    #[inline]
    pub fn begin(&mut self, condition: T::Condition) -> bool {
        self.change(Change::Begin(condition))
    }

    /// Pops the condition stack. It gives `false`, and does nothing, on the last entry.
    #[inline]
    pub fn end(&mut self) -> bool {
        self.change(Change::End)
    }

    /// Replaces the top of the condition stack.
    #[inline]
    pub fn switch(&mut self, condition: T::Condition) {
        self.change(Change::Switch(condition));
    }

    /// Goes back to a stack of just `Initial`.
    pub fn reset(&mut self) {
        self.change(Change::Reset);
    }

    #[inline(always)]
    fn change(&mut self, change: Change<T::Condition>) -> bool {
        self.driver.change(T::__grammar(), change.map(Condition::index)).is_ok()
    }

    /// Goes on from here with the tokens `U`. The span stays, and the extras are converted.
    #[inline(always)]
    pub fn morph<U>(self) -> Lexer<'s, U>
    where
        U: Lex<'s, Source = T::Source>,
        T::Extras: Into<U::Extras>,
    {
        self.morph_map_extras(Into::into)
    }

    /// Like [`Lexer::morph`], with these extras.
    #[inline(always)]
    pub fn morph_with_extras<U>(self, extras: U::Extras) -> Lexer<'s, U>
    where
        U: Lex<'s, Source = T::Source>,
    {
        self.morph_map_extras(|_| extras)
    }

    /// Like [`Lexer::morph`], with default extras.
    #[inline(always)]
    pub fn morph_default_extras<U>(self) -> Lexer<'s, U>
    where
        U: Lex<'s, Source = T::Source, Extras: Default>,
    {
        self.morph_with_extras(U::Extras::default())
    }

    /// Like [`Lexer::morph`], with the extras that `convert` makes.
    #[inline(always)]
    pub fn morph_map_extras<U, F>(self, convert: F) -> Lexer<'s, U>
    where
        U: Lex<'s, Source = T::Source>,
        F: FnOnce(T::Extras) -> U::Extras,
    {
        self.note_asked(reads::EVERYTHING);
        let Self { source, mut driver, extras } = self;
        driver.morph(T::__grammar(), U::__grammar());
        Lexer { source, driver, extras: convert(extras) }
    }

    #[inline(never)]
    fn glance(driver: &mut Driver, bytes: &[u8]) -> Option<RuleId> {
        match driver.glance(T::__grammar(), bytes) {
            Glance::End => None,
            Glance::Short => Self::open_short(driver, bytes),
            Glance::Other => Self::advance_apart(driver, bytes),
        }
    }

    #[inline(never)]
    fn open_short(driver: &mut Driver, bytes: &[u8]) -> Option<RuleId> {
        driver.open_short(T::__grammar(), bytes).or_else(|| Self::glance(driver, bytes))
    }

    #[inline(never)]
    fn advance_apart(driver: &mut Driver, bytes: &[u8]) -> Option<RuleId> {
        #[cfg(feature = "std")]
        let scan = if T::__IS_WATCHED { T::__watch().and_then(|watch| watch.scan()) } else { None };
        let step = driver.advance(T::__grammar(), bytes, !driver.is_partial());
        #[cfg(feature = "std")]
        if let Some(scan) = scan {
            scan.end();
        }
        match step {
            Step::Act(rule) => Some(rule),
            _ => None,
        }
    }

    #[cfg(feature = "std")]
    fn act_watched(
        &mut self,
        watch: &'static crate::watch::Watch,
        rule: RuleId,
    ) -> Option<Result<T, T::Error>> {
        let visit = watch.enter(&mut self.driver, T::__grammar(), self.source.__bytes(), rule);
        let item = T::__act(rule, self);
        visit.leave(&mut self.driver, T::__grammar(), item.as_ref().map(Result::is_ok), false);
        item
    }
}

impl<'s, T: Lex<'s>> Drive for Lexer<'s, T> {
    type Item = Result<T, T::Error>;

    const CONSTRUCTORS: RuleId = T::__CONSTRUCTORS;
    const HAS_OTHERS: bool = T::__HAS_OTHERS;
    const CHECKS_WATCH: bool = false;

    #[inline(always)]
    fn driver(&mut self) -> &mut Driver {
        &mut self.driver
    }

    #[inline(always)]
    fn take_contested(&mut self) -> Option<RuleId> {
        self.driver.take_contested(T::__grammar())
    }

    #[inline(always)]
    fn construct(&mut self, rule: RuleId, slot: &mut Slot<Self::Item>) {
        let token = self.driver.token();
        slot.fill(Ok(tabled(T::__construct(rule, self.source, token.start, token.end))));
    }

    #[inline(always)]
    fn act(&mut self, rule: RuleId, slot: &mut Slot<Self::Item>) {
        #[cfg(feature = "std")]
        if T::__IS_WATCHED
            && let Some(watch) = T::__watch()
        {
            return slot.put(self.act_watched(watch, rule));
        }
        slot.put(T::__act(rule, self));
    }

    #[inline(always)]
    fn advance(&mut self) -> Option<RuleId> {
        self.note_asked(reads::REST);
        Self::glance(&mut self.driver, self.source.__bytes())
    }

    #[inline(always)]
    fn dequeue(&mut self) -> Option<Self::Item> {
        None
    }
}

impl<'s, T: Lex<'s>> Batched for Lexer<'s, T> {
    type Token = T;
    type Error = T::Error;

    #[inline(always)]
    fn next_item(&mut self) -> Option<(Result<T, T::Error>, Span)> {
        Some((self.next()?, self.span()))
    }

    #[inline(always)]
    fn take_constructed(&mut self, batch: &mut Batch<T, T::Error>, most: usize) -> usize {
        batch::take_constructed(&mut self.driver, batch, T::__CONSTRUCTORS, most, |rule, token| {
            Some(T::__construct(rule, self.source, token.start, token.end))
        })
    }
}

impl<'s, T: Lex<'s>> Iterator for Lexer<'s, T> {
    type Item = Result<T, T::Error>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        drive::next(self)
    }
}

impl<'s, T: Lex<'s, Extras: Clone>> Lexer<'s, T> {
    #[inline(always)]
    fn clone_with(&self, extras: T::Extras) -> Self {
        Self { source: self.source, extras, driver: self.driver.clone() }
    }

    #[inline(never)]
    fn clone_apart(&self, extras: T::Extras) -> Self {
        self.clone_with(extras)
    }
}

impl<'s, T: Lex<'s, Extras: Clone>> Clone for Lexer<'s, T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        let extras = self.extras.clone();
        if self.driver.is_plain() { self.clone_with(extras) } else { self.clone_apart(extras) }
    }
}

impl<'s, T: Lex<'s, Source: Debug, Extras: Debug>> Debug for Lexer<'s, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Lexer");
        fields.field("source", &self.source).field("span", &self.span());
        fields.field("extras", &self.extras).finish()
    }
}

/// An iterator of a lexer's items with their spans. It derefs to the lexer.
pub struct SpannedIter<'s, T: Lex<'s>>(Lexer<'s, T>);

impl<'s, T: Lex<'s>> Iterator for SpannedIter<'s, T> {
    type Item = (Result<T, T::Error>, Span);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, self.0.span()))
    }
}

impl<'s, T: Lex<'s, Extras: Clone>> Clone for SpannedIter<'s, T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<'s, T: Lex<'s>> Deref for SpannedIter<'s, T> {
    type Target = Lexer<'s, T>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'s, T: Lex<'s>> DerefMut for SpannedIter<'s, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

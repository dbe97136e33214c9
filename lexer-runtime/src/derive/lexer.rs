//! The lexer of a token enum. Every user's crate compiles this again, so it stays thin.

use core::fmt::{self, Debug, Formatter};
use core::mem::ManuallyDrop;
use core::ops::{Deref, DerefMut};

use super::scanner::Scanner;
use super::source::Source;
use super::{Lex, SliceOf};
use crate::position::Span;
use crate::run::Condition;
use crate::tables::UNDECIDED;
use crate::trusted::rarely;

/// An iterator of the tokens `T` in input that lives for `'s`. Callbacks receive it too.
pub struct Lexer<'s, T: Lex<'s>> {
    pub(super) source: &'s T::Source,
    pub(super) scanner: Scanner,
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
        Self::open(source, extras, true)
    }

    /// A lexer on the start of a longer input. It gives `None` at the first token that more input
    /// could change, with an empty span at that token's start.
    #[inline]
    pub fn new_partial(source: &'s T::Source) -> Self
    where
        T::Extras: Default,
    {
        Self::open(source, T::Extras::default(), false)
    }

    /// Like [`Lexer::new_partial`], with these extras.
    #[inline]
    pub fn partial_with_extras(source: &'s T::Source, extras: T::Extras) -> Self {
        Self::open(source, extras, false)
    }

    #[inline(always)]
    pub(super) fn open(source: &'s T::Source, extras: T::Extras, is_complete: bool) -> Self {
        let scanner = Scanner::new(&T::__grammar().tables, source.__bytes(), is_complete);
        Self { source, scanner, extras }
    }

    /// The input.
    #[inline(always)]
    pub fn source(&self) -> &'s T::Source {
        self.source
    }

    /// The byte offsets of the last token or error.
    #[inline(always)]
    pub fn span(&self) -> Span {
        self.scanner.start..self.scanner.end
    }

    /// The byte offsets of the last token or error.
    #[deprecated(note = "use `span`")]
    pub fn range(&self) -> Span {
        self.span()
    }

    /// The text of the last token or error.
    #[inline(always)]
    pub fn slice(&self) -> SliceOf<'s, T> {
        let (start, end) = self.scanner.offsets();
        cut(self.source, start, end)
    }

    /// The text after the last token or error.
    #[inline(always)]
    pub fn remainder(&self) -> SliceOf<'s, T> {
        cut(self.source, self.scanner.offsets().1, self.source.__bytes().len())
    }

    /// Adds the next `len` bytes to the last token.
    ///
    /// # Panics
    /// If that ends past the input or inside a character.
    #[inline]
    #[track_caller]
    pub fn bump(&mut self, len: usize) {
        let end = self.scanner.offsets().1.saturating_add(len);
        assert!(self.source.is_boundary(end), "`bump` ends past the input or inside a character");
        self.scanner.end += len;
        self.scanner.matcher.move_to(end);
    }

    /// The line of the last token or error, from 1.
    #[inline]
    pub fn line(&mut self) -> usize {
        self.scanner.place(self.source.__bytes()).line
    }

    /// The column of the last token or error, from 1, in characters.
    #[inline]
    pub fn column(&mut self) -> usize {
        self.scanner.place(self.source.__bytes()).column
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
        if let Some(found) = self.scanner.matcher.peek(T::__PLAIN) {
            let token = T::__plain(found.rule, self.source, found.start, found.end);
            return Some((Ok(token), found.start..found.end));
        }
        let mut ahead = self.clone();
        Some((ahead.next_slowly()?, ahead.span()))
    }

    /// Pairs each item with its span.
    #[inline]
    pub fn spanned(self) -> SpannedIter<'s, T> {
        SpannedIter(self)
    }

    /// The top of the condition stack.
    #[inline]
    pub fn condition(&self) -> T::Condition {
        T::Condition::ALL[usize::from(self.scanner.matcher.condition())]
    }

    /// The condition stack, bottom first.
    pub fn conditions(&self) -> impl DoubleEndedIterator<Item = T::Condition> {
        let covered = self.scanner.stacks.covered.iter();
        covered.map(|&id| T::Condition::ALL[usize::from(id)]).chain([self.condition()])
    }

    /// Pushes `condition` on the stack. It gives `false`, and does nothing, if the stack is as
    /// deep as `max_condition_depth`.
    #[inline]
    pub fn begin(&mut self, condition: T::Condition) -> bool {
        self.scanner.begin(condition.index(), T::__grammar().limits.max_condition_depth)
    }

    /// Pops the condition stack. It gives `false`, and does nothing, on the last entry.
    #[inline]
    pub fn end(&mut self) -> bool {
        self.scanner.end()
    }

    /// Replaces the top of the condition stack.
    #[inline]
    pub fn switch(&mut self, condition: T::Condition) {
        self.scanner.switch(condition.index());
    }

    /// Goes back to a stack of just `Initial`.
    pub fn reset(&mut self) {
        self.scanner.stacks.covered.clear();
        self.scanner.stacks.untouched = 0;
        self.scanner.switch(0);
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
    pub fn morph_map_extras<U>(self, convert: impl FnOnce(T::Extras) -> U::Extras) -> Lexer<'s, U>
    where
        U: Lex<'s, Source = T::Source>,
    {
        // To be dropped in a panic, the scanner would need a place of its own, and so another copy.
        let mut scanner = ManuallyDrop::new(self.scanner);
        let extras = convert(self.extras);
        scanner.morph(&U::__grammar().tables);
        Lexer { source: self.source, scanner: ManuallyDrop::into_inner(scanner), extras }
    }

    /// The next token, if it is cached and plain.
    #[inline(always)]
    fn next_plain(&mut self) -> Option<T> {
        let Some(found) = self.scanner.matcher.take(T::__PLAIN) else {
            rarely();
            return None;
        };
        // Only with these stores after it does the optimizer turn the `match` into a table.
        let token = T::__plain(found.rule, self.source, found.start, found.end);
        (self.scanner.start, self.scanner.end) = (found.start, found.end);
        Some(token)
    }

    /// One call and no loop, or the optimizer would lay the caller's loop out around them.
    #[inline(never)]
    fn next_other(&mut self) -> Option<Result<T, T::Error>> {
        let bytes = self.source.__bytes();
        if self.scanner.primes(&T::__grammar().tables, bytes)
            && let Some(token) = self.next_plain()
        {
            return Some(Ok(token));
        }
        if self.scanner.ends_at_once(bytes.len()) {
            return None;
        }
        self.next_slowly()
    }

    #[inline(never)]
    fn next_slowly(&mut self) -> Option<Result<T, T::Error>> {
        loop {
            let rule = if let Some(found) = self.scanner.matcher.take(UNDECIDED) {
                (self.scanner.start, self.scanner.end) = (found.start, found.end);
                found.rule
            } else {
                self.scanner.advance(self.source.__bytes())?
            };
            let verdict = if rule < T::__PLAIN {
                let (start, end) = self.scanner.offsets();
                Some(Ok(T::__plain(rule, self.source, start, end)))
            } else {
                T::__act(rule, self)
            };
            self.scanner.settle();
            if let Some(item) = verdict {
                return Some(item);
            }
        }
    }
}

/// The piece of `source` that a match covers.
#[inline(always)]
pub fn cut<S: Source + ?Sized>(source: &S, start: usize, end: usize) -> S::Slice<'_> {
    match source.slice(start..end) {
        Some(slice) => slice,
        None => unreachable!("spans lie between characters"),
    }
}

impl<'s, T: Lex<'s>> Iterator for Lexer<'s, T> {
    type Item = Result<T, T::Error>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        match self.next_plain() {
            Some(token) => Some(Ok(token)),
            None => match self.next_other()? {
                Ok(token) => Some(Ok(token)),
                Err(error) => {
                    // With a branch of its own for errors, the caller need not test plain tokens.
                    core::hint::black_box(());
                    Some(Err(error))
                }
            },
        }
    }
}

impl<'s, T: Lex<'s, Extras: Clone>> Clone for Lexer<'s, T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { source: self.source, extras: self.extras.clone(), scanner: self.scanner.clone() }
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

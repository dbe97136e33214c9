//! Lets a [`Stream`] run a token enum, on input that arrives in pieces.
//!
//! The stream scans and buffers. For each callback, a [`Lexer`] is set up on the text at hand, and
//! what the callback did to it is copied back.

use core::mem::take;

use super::invalid::AsInvalid;
use super::scanner::Stacks;
use super::{Lex, Lexer};
use crate::error::{Error, ErrorKind};
use crate::position::{Lines, Place, Site};
use crate::run::{Actions, Condition, Context, Grammar, Lexicon, NoToken, Outcome, Plain};
#[cfg(feature = "std")]
use crate::stream::Reader;
use crate::stream::{Chunk, Chunks, Lends, Parked, Stream, Streams};
use crate::tables::RuleId;
use crate::text::{Operations, Text, take_chars};

/// A token enum that [`Chunked`] can run, with `'static` for its lifetime.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read in chunks",
    note = "its extras and its error must not borrow from the input, and it may have no parameters but the input's lifetime",
    note = "if a field borrows in another way than `&` or `Cow`, add `#[lexlane(lend)]` to the enum"
)]
pub trait Streamable: Lex<'static, Source: Text> + 'static {
    /// The enum on input that lives for `'s`.
    type Token<'s>: Lex<
            's,
            Source = Self::Source,
            Extras = Self::Extras,
            Error = Self::Error,
            Condition = Self::Condition,
        >;
    /// `Borrowing` or `Owning`.
    type Mode;

    /// Whether a variant borrows.
    const BORROWS: bool;
    /// Whether a callback may read anywhere in the input.
    const SEES_ALL: bool;

    /// How many characters after its match the callbacks of `rule` may read.
    fn needs<'s>(rule: RuleId, lexer: &Lexer<'s, Self::Token<'s>>) -> usize;

    /// See [`Lends::shorten`].
    fn shorten<'short, 'long: 'short>(token: Self::Token<'long>) -> Self::Token<'short>;

    /// See [`Lends::shorten_ref`].
    fn shorten_ref<'short, 'long: 'short, E>(
        item: &'short Result<Self::Token<'long>, E>,
    ) -> &'short Result<Self::Token<'short>, E>;
}

type ParkedOf<T> = Parked<
    <T as Lex<'static>>::Source,
    <T as Lex<'static>>::Condition,
    T,
    <T as Lex<'static>>::Error,
    for<'s> fn(&'s ()) -> <T as Streamable>::Token<'s>,
>;

/// A lexer of the token enum `T`, for input in chunks or from a reader.
///
/// However the input is cut, the tokens, spans and errors are those of [`Lexer`]. The enum's own
/// errors come as [`ErrorKind::Action`], with their place.
pub struct Chunked<T: Streamable> {
    /// A callback takes these while it runs.
    extras: Option<T::Extras>,
    stacks: Stacks,
    run: ParkedOf<T>,
}

const HAS_EXTRAS: &str = "a callback panicked while it had the extras";

impl<T: Streamable> Chunked<T> {
    /// A lexer with default extras.
    #[must_use]
    pub fn new() -> Self
    where
        T::Extras: Default,
    {
        Self::with_extras(T::Extras::default())
    }

    /// A lexer with these extras.
    pub fn with_extras(extras: T::Extras) -> Self {
        Self { extras: Some(extras), stacks: Stacks::default(), run: Parked::NONE }
    }

    /// The state that callbacks share.
    ///
    /// # Panics
    /// If a callback has panicked.
    pub fn extras(&self) -> &T::Extras {
        self.extras.as_ref().expect(HAS_EXTRAS)
    }

    /// The state that callbacks share.
    ///
    /// # Panics
    /// If a callback has panicked.
    pub fn extras_mut(&mut self) -> &mut T::Extras {
        self.extras.as_mut().expect(HAS_EXTRAS)
    }
}

impl<T: Streamable> Chunked<T>
where
    Self: Streams<T, T::Error>,
{
    /// Begins a run with its first chunk, which may end inside a character.
    pub fn start<'a>(
        &'a mut self,
        chunk: &'a (impl AsRef<[u8]> + ?Sized),
    ) -> Chunks<'a, Self, T, T::Error> {
        Stream::start(self, Chunk::new(chunk.as_ref(), false), true)
    }

    /// Goes on with the next chunk of the run that `start` began.
    pub fn continue_<'a>(
        &'a mut self,
        chunk: &'a (impl AsRef<[u8]> + ?Sized),
    ) -> Chunks<'a, Self, T, T::Error> {
        Stream::resume(self, Chunk::new(chunk.as_ref(), false))
    }

    /// Ends the run that `start` began.
    pub fn finish(&mut self) -> Chunks<'_, Self, T, T::Error> {
        Stream::resume(self, Chunk::new(&[], true))
    }

    /// Lexes all that `reader` gives.
    #[cfg(feature = "std")]
    pub fn read<R: std::io::Read>(self, reader: R) -> Stream<Self, Reader<R>, T, T::Error> {
        Stream::start(self, Reader::new(reader, true), false)
    }
}

impl<T: Streamable<Extras: Default>> Default for Chunked<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Streamable> Lexicon for Chunked<T> {
    type Text = T::Source;
    type Condition = T::Condition;
    type Mode = T::Mode;
    type Emitted<'s> = NoToken;

    const PLAIN: RuleId = T::__PLAIN;
    const PLAIN_TEXT: bool = T::BORROWS;
    const PLAIN_PLACE: bool = false;
    const HAS_CONDITIONS: bool = T::Condition::ALL.len() > 1;
    const HAS_LAYOUT: bool = false;
    const TAKES_UNMATCHED: bool = true;
    const MAY_END_ANYWHERE: bool = true;

    #[inline(always)]
    fn grammar() -> &'static Grammar {
        T::__grammar()
    }

    fn pre(&mut self) {
        self.stacks = Stacks::default();
    }
}

impl<'s, T: Streamable> Actions<'s, T::Token<'s>, T::Error> for Chunked<T> {
    #[inline(always)]
    fn plain(rule: RuleId, lex: &Plain<'s, T::Source>) -> Outcome<T::Token<'s>, T::Error> {
        Outcome::Token(Lex::__plain(rule, lex.text(), 0, lex.text().raw().len()))
    }

    fn act(
        &mut self,
        rule: RuleId,
        lex: &mut Context<'_, 's, Self>,
    ) -> Outcome<T::Token<'s>, T::Error> {
        let (text, token) = lex.text_at_hand();
        let extras = self.extras.take().expect(HAS_EXTRAS);
        let mut lexer = Lexer::<T::Token<'s>>::open(text.part(0..token.end), extras, true);
        let origin = lex.span().start.wrapping_sub(token.start);
        let scanner = &mut lexer.scanner;
        scanner.origin = origin;
        scanner.set_span(token.start, token.end);
        scanner.matcher.set_condition(lex.condition().index());
        scanner.lines = Lines::at(token.start, Place { line: lex.line(), column: lex.column() });

        let needs = T::needs(rule, &lexer);
        if lex.__lacks(needs) {
            self.extras = Some(lexer.extras);
            return Outcome::Wait;
        }
        // The callback sees no more than it needs, so that the cuts cannot matter.
        let rest = &text.raw()[token.end..];
        let is_text = T::__grammar().tables.is_text;
        let sight =
            if needs < rest.len() { take_chars(rest, needs, is_text).0 } else { rest.len() };
        lexer.source = text.part(0..token.end + sight);
        // The stream's stack is the one that counts, since a parser can change it or have it undone.
        lex.copy_covered(&mut self.stacks.covered);
        self.stacks.untouched = self.stacks.covered.len();
        lexer.scanner.stacks = take(&mut self.stacks);

        #[cfg(feature = "std")]
        if T::__IS_WATCHED {
            lex.relay_provenance(rule != super::UNMATCHED);
        }
        let verdict = Lex::__act(rule, &mut lexer);
        let (start, end) = lexer.scanner.offsets();
        lex.set_token(start..end);
        lex.set_covered(&lexer.scanner.stacks.covered, lexer.scanner.stacks.untouched);
        lex.switch(lexer.condition());
        // Only a rule for the end of input matches nothing, and only one of those runs.
        if token.is_empty() {
            lex.stop();
        }
        (self.stacks, self.extras) = (take(&mut lexer.scanner.stacks), Some(lexer.extras));
        match verdict {
            Some(Ok(token)) => Outcome::Token(token),
            Some(Err(error)) => Outcome::Fail(Error::new(ErrorKind::Action(error), Site::START)),
            None => Outcome::Nothing,
        }
    }

    fn unwrap(emitted: NoToken) -> T::Token<'s> {
        match emitted {}
    }

    /// Only a clone of the run would ask, and this lexer has none.
    fn copy_token(_: &T::Token<'s>) -> Option<T::Token<'s>> {
        None
    }

    fn copy_error(error: &T::Error) -> Option<T::Error> {
        Some(error.clone())
    }
}

impl<T: Streamable> Lends<T, T::Error> for Chunked<T> {
    type Token<'s> = T::Token<'s>;
    type Errors = AsInvalid;

    const PRE_WAITS: bool = false;
    const KEEPS_ALL: bool = T::SEES_ALL;

    fn parked(&mut self) -> &mut ParkedOf<T> {
        &mut self.run
    }

    #[inline(always)]
    fn shorten<'short, 'long: 'short>(token: T::Token<'long>) -> T::Token<'short> {
        T::shorten(token)
    }

    #[inline(always)]
    fn shorten_ref<'short, 'long: 'short>(
        item: &'short Result<T::Token<'long>, Error<T::Error>>,
    ) -> &'short Result<T::Token<'short>, Error<T::Error>> {
        T::shorten_ref(item)
    }
}

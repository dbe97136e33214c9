//! Lets a [`Stream`] run a token enum, on input that arrives in pieces.
//!
//! For each callback, the stream's driver lends its state to a [`Lexer`] on the text at hand.

use super::invalid::Invalid;
use super::rewind::save;
use super::source::Source;
use super::{Lex, Lexer};
use crate::cursor::{Backup, Effects};
use crate::driver::Slot;
use crate::error::{Error, ErrorKind};
use crate::grammar::{Condition, Grammar};
use crate::input::Chunk;
#[cfg(feature = "std")]
use crate::input::Reader;
use crate::position::Site;
use crate::reads::Asks;
use crate::run::{Actions, Context, InPlace, Item, Outcome, Rules};
use crate::stream::{Chunks, Lends, Parked, Stream, Streams};
use crate::tables::RuleId;
use crate::text::{Operations, Text};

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
    run: ParkedOf<T>,
}

const HAS_EXTRAS: &str = "a callback gives the extras back, even in a panic";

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
        Self { extras: Some(extras), run: Parked::NONE }
    }

    /// The state that callbacks share.
    pub fn extras(&self) -> &T::Extras {
        self.extras.as_ref().expect(HAS_EXTRAS)
    }

    /// The state that callbacks share.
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

/// A token that a run under way has queued becomes an error in the clone.
impl<T: Streamable<Extras: Clone>> Clone for Chunked<T> {
    fn clone(&self) -> Self {
        Self { extras: self.extras.clone(), run: self.run.clone() }
    }
}

impl<T: Streamable<Extras: PartialEq>> PartialEq for Chunked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.extras == other.extras && self.run == other.run
    }
}

/// The extras as they were before some callbacks.
pub struct SavedExtras<T: Streamable>(Backup<T::Extras>);

impl<T: Streamable> Default for SavedExtras<T> {
    fn default() -> Self {
        Self(Backup::NONE)
    }
}

impl<T: Streamable> Clone for SavedExtras<T> {
    fn clone(&self) -> Self {
        Self(self.0.duplicate(T::__copy_extras))
    }
}

impl<T: Streamable> Rules for Chunked<T> {
    type Text = T::Source;
    type Condition = T::Condition;
    type Mode = T::Mode;
    type Texts = InPlace;
    type Wrapped<'s> = Item<T::Token<'s>, T::Error>;
    type Saved = SavedExtras<T>;

    const CONSTRUCTORS: RuleId = T::__CONSTRUCTORS;
    const HAS_OTHERS: bool = T::__HAS_OTHERS;
    const REWINDS: bool = T::Condition::ALL.len() > 1;
    const ASKS: Asks = Asks { position: T::__LOOKS_AROUND, rest: T::SEES_ALL, ..Asks::NONE };
    const IS_WATCHED: bool = T::__IS_WATCHED;

    #[inline(always)]
    fn grammar<'a>(&self) -> &'a Grammar {
        T::__grammar()
    }

    #[cfg(feature = "std")]
    fn watch() -> Option<&'static crate::watch::Watch> {
        T::__watch()
    }

    #[inline(always)]
    fn save(&self, rule: RuleId, saved: &mut SavedExtras<T>) -> Effects {
        if rule == crate::run::POST {
            Effects::NONE
        } else {
            save::<T>(rule, self.extras(), &mut saved.0)
        }
    }

    fn restore(&mut self, saved: &mut SavedExtras<T>) {
        if let Some(extras) = &mut self.extras {
            saved.0.restore(extras);
        }
    }
}

/// The lexer that a callback works on. It gives the extras back to `home` when it is dropped.
struct Lent<'a, 's, T: Lex<'s>> {
    lexer: Option<Lexer<'s, T>>,
    home: &'a mut Option<T::Extras>,
}

impl<'s, T: Lex<'s>> Drop for Lent<'_, 's, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.home = self.lexer.take().map(|lexer| lexer.extras);
    }
}

impl<'s, T: Streamable> Actions<'s, T::Token<'s>, T::Error> for Chunked<T> {
    #[inline(always)]
    fn construct(
        &self,
        rule: RuleId,
        text: &'s T::Source,
        start: usize,
        end: usize,
    ) -> Option<T::Token<'s>> {
        Some(Lex::__construct(rule, text, start, end))
    }

    #[inline]
    fn act(
        &mut self,
        rule: RuleId,
        mut lex: Context<'_, 's, Self>,
        slot: &mut Slot<Self::Wrapped<'s>>,
    ) {
        let (text, driver) = lex.parts();
        let (end, driver) = (driver.token().end, driver.lend(text.raw(), T::Source::IS_TEXT));
        let extras = self.extras.take().expect(HAS_EXTRAS);
        let mut lent = Lent { lexer: None, home: &mut self.extras };
        let lexer = lent.lexer.insert(Lexer::<T::Token<'s>>::with_driver(
            text.part(0..end),
            extras,
            driver,
        ));
        if lex.is_tracked() {
            lexer.driver.track();
        }
        if lex.__lacks(T::needs(rule, lexer)) {
            return lex.__finish(Outcome::Wait, slot, false);
        }
        // The callback sees no more than it needs, so that the cuts cannot matter.
        let seen = lex.in_sight();
        lexer.source = seen;
        let verdict = Lex::__act(rule, lexer);
        lex.note_callback(lexer.driver.asked(), seen.raw().len());
        let on_same_text = core::ptr::eq(lexer.source.__bytes(), seen.raw());
        lex.parts().1.take_back(T::__grammar(), &mut lexer.driver, on_same_text);
        let outcome = match verdict {
            Some(Ok(token)) => slot.token(token),
            Some(Err(error)) => slot.fail(Error::new(ErrorKind::Action(error), Site::START)),
            None => Outcome::Done,
        };
        lex.__finish(outcome, slot, false);
    }

    fn wrap(item: Self::Wrapped<'s>) -> Self::Wrapped<'s> {
        item
    }

    fn unwrap(item: Self::Wrapped<'s>) -> Self::Wrapped<'s> {
        item
    }

    /// The derive does not find out whether its enum is `Clone`.
    fn copy_token(_: &T::Token<'s>) -> Option<T::Token<'s>> {
        None
    }

    fn copy_error(_: &T::Error) -> Option<T::Error> {
        None
    }
}

impl<T: Streamable> Lends<T, T::Error> for Chunked<T> {
    type Token<'s> = T::Token<'s>;
    type Reported = Invalid<T::Error>;

    const PRE_WAITS: bool = false;
    const KEEPS_ALL: bool = T::SEES_ALL;

    fn report(error: Error<T::Error>, text: &[u8]) -> Error<Invalid<T::Error>> {
        Invalid::report::<T>(error, text)
    }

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

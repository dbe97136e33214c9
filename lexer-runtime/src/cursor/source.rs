//! What a parser needs of a run.

use alloc::vec::Vec;

use super::{Cursor, Triples};
use crate::error::Error;
use crate::position::{Site, Span};
use crate::run::Steer;
use crate::text::Text;

pub(crate) type Item<S> = Result<<S as TokenSource>::Token, Error<<S as TokenSource>::Error>>;

/// A run that can feed a parser: the result of a lexer's `tokens` or `read`, or of a token enum's
/// `lexer`.
///
/// A parser that is generic over it, as in `S: TokenSource<Token = Token, Text = str>`, works on
/// all of them. Other crates cannot implement it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot feed a parser",
    note = "use the result of `tokens`, of a token enum's `lexer`, or of `read` if the tokens do not borrow"
)]
pub trait TokenSource: Sized {
    /// Its token.
    type Token;
    /// The `E` of its [`Error<E>`].
    type Error;
    /// `str` or `[u8]`.
    type Text: Text + ?Sized;
    /// Its conditions.
    type Condition;
    /// What its actions keep: the lexer with its fields, or a token enum's extras.
    type State;

    #[doc(hidden)]
    type Lookahead: Lookahead<Self>;

    /// A cursor before the next item, for a parser that is written by hand.
    fn cursor(self) -> Cursor<Self> {
        Cursor::new(self)
    }

    /// An iterator of `Result<(start, token, end), Error>`, which is what lalrpop reads.
    fn triples(self) -> Triples<Self> {
        Triples(Lookahead::new(self))
    }

    /// All tokens with their spans, for parsers that read a slice, as chumsky's and winnow's do.
    ///
    /// # Errors
    ///
    /// The run's first error.
    #[expect(clippy::type_complexity, reason = "an alias would hide what users need to see")]
    fn spanned_tokens(self) -> Result<Vec<(Self::Token, Span)>, Error<Self::Error>> {
        self.triples().map(|item| item.map(|(start, token, end)| (token, start..end))).collect()
    }
}

/// A run that can take items back. No other crate can name this.
pub trait Lookahead<S: TokenSource> {
    /// What it takes to find an item's text and site later. A cursor uses each many times.
    type Note: Default + Clone;

    fn new(run: S) -> Self;

    fn pull(&mut self) -> Option<Item<S>>;

    /// The span of the latest item.
    fn latest_span(&self) -> Span;

    /// An item that is pulled between this and `after_look` can be taken back, until `commit` has
    /// been called for it.
    fn before_look(&mut self);

    fn after_look(&mut self);

    /// Makes `note` that of the latest item, or of the end.
    fn describe(&mut self, note: &mut Self::Note);

    fn text<'a>(&'a self, note: &'a Self::Note) -> &'a S::Text;

    fn span_of(note: &Self::Note) -> Span;

    fn locate(&mut self, note: &Self::Note) -> Site;

    /// The first item that could be taken back no longer can.
    fn commit(&mut self);

    /// Takes back what it must, and changes the condition stack. `last` is the last committed item.
    fn steer(
        &mut self,
        steer: Steer<S::Condition>,
        last: &Self::Note,
    ) -> Result<(), Error<S::Error>>;

    /// How many items have been neither committed nor taken back.
    fn looked_at(&self) -> usize;

    /// The condition after the last committed item.
    fn settled_condition(&self) -> S::Condition;

    fn state(&self) -> &S::State;

    fn state_mut(&mut self) -> &mut S::State;
}

/// How a stream's errors reach a parser. No other crate can name this.
pub trait Report<E> {
    type Error;

    /// `error`, which is about `text`.
    fn report(error: Error<E>, text: &[u8]) -> Error<Self::Error>;
}

/// The errors of a `lexer!` reach a parser unchanged.
pub enum AsTheyAre {}

impl<E> Report<E> for AsTheyAre {
    type Error = E;

    #[inline(always)]
    fn report(error: Error<E>, _: &[u8]) -> Error<E> {
        error
    }
}

/// The methods with which a parser changes the condition, for a type that has `change`.
macro_rules! steering {
    ($condition:ty, $error:ty) => {
        /// Pushes `condition` on the stack, directly after the last item that was taken.
        ///
        /// What has been peeked at is lexed again from there, so its actions run again.
        ///
        /// # Errors
        ///
        /// The stack is at `max_condition_depth`.
        pub fn begin(&mut self, condition: $condition) -> Result<(), Error<$error>> {
            self.change(Steer::Begin(condition))
        }

        /// Pops the condition stack, at the same place as [`begin`](Self::begin).
        ///
        /// # Errors
        ///
        /// The stack has only one entry.
        pub fn end(&mut self) -> Result<(), Error<$error>> {
            self.change(Steer::End)
        }

        /// Replaces the top of the condition stack, at the same place as [`begin`](Self::begin).
        /// If the top is `condition` already, nothing is lexed again.
        pub fn switch(&mut self, condition: $condition) {
            let switched = self.change(Steer::Switch(condition));
            debug_assert!(switched.is_ok(), "a switch cannot fail");
        }
    };
}

pub(crate) use steering;

//! What a cursor needs of a run.

use crate::error::Error;
use crate::position::{Site, Span};
use crate::run::Steer;
use crate::text::Text;

/// A run that a [`Cursor`](super::Cursor) can read: the result of a lexer's `tokens` or `read`, or
/// a token enum's `lexer`.
///
/// A parser that is generic over it, as in `S: TokenSource<Token = Token, Text = str>`, works on
/// all of them. Other crates cannot implement it.
#[diagnostic::on_unimplemented(
    message = "a cursor cannot read `{Self}`",
    note = "it takes the result of `tokens`, of a token enum's `lexer`, or of `read` if the tokens do not borrow"
)]
pub trait TokenSource {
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

    /// What it takes to find an item's text and site later. A cursor uses each many times.
    #[doc(hidden)]
    type Note: Default + Clone;

    /// The next item. It can be taken back until `commit` has been called for it.
    #[doc(hidden)]
    fn look(&mut self) -> Option<Result<Self::Token, Error<Self::Error>>>;

    /// Makes `note` that of the latest item, or of the end.
    #[doc(hidden)]
    fn describe(&mut self, note: &mut Self::Note);

    #[doc(hidden)]
    fn text<'a>(&'a self, note: &'a Self::Note) -> &'a Self::Text;

    #[doc(hidden)]
    fn span_of(note: &Self::Note) -> Span;

    #[doc(hidden)]
    fn locate(&mut self, note: &Self::Note) -> Site;

    /// The first item that could be taken back no longer can.
    #[doc(hidden)]
    fn commit(&mut self);

    /// Takes back what it must, and changes the condition stack. `Begin` and `End` come with the
    /// site of the last committed item.
    #[doc(hidden)]
    fn steer(
        &mut self,
        steer: Steer<Self::Condition>,
        site: Option<Site>,
    ) -> Result<(), Error<Self::Error>>;

    /// How many items have been neither committed nor taken back.
    #[doc(hidden)]
    fn looked_at(&self) -> usize;

    /// The condition after the last committed item.
    #[doc(hidden)]
    fn settled_condition(&self) -> Self::Condition;

    #[doc(hidden)]
    fn state(&self) -> &Self::State;

    #[doc(hidden)]
    fn state_mut(&mut self) -> &mut Self::State;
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
        /// The stack is at `max_condition_depth`. That ends the run.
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

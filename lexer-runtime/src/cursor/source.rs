//! What a parser needs of a run.

use alloc::vec::Vec;

use super::{Cursor, Rewind};
use crate::error::Error;
use crate::position::Span;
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
    type Condition: crate::grammar::Condition;
    /// What its actions keep: the lexer with its fields, or a token enum's extras.
    type State;

    #[doc(hidden)]
    type Run: Rewind<
            Token = Self::Token,
            Text = Self::Text,
            Condition = Self::Condition,
            State = Self::State,
        >;

    #[doc(hidden)]
    fn __run(&self) -> &Self::Run;
    #[doc(hidden)]
    fn __run_mut(&mut self) -> &mut Self::Run;
    /// The error of the latest item, as a parser gets it.
    #[doc(hidden)]
    fn __report(&self, error: Error<<Self::Run as Rewind>::Error>) -> Error<Self::Error>;

    /// A cursor before the next item, for a parser that is written by hand.
    fn cursor(self) -> Cursor<Self> {
        Cursor::new(self)
    }

    /// An iterator of `Result<(start, token, end), Error>`, which is what lalrpop reads.
    fn triples(self) -> Triples<Self> {
        Triples(self)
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

/// An iterator of tokens between their offsets: what [`TokenSource::triples`] returns.
pub struct Triples<S: TokenSource>(S);

impl<S: TokenSource> Iterator for Triples<S> {
    type Item = Result<(usize, S::Token, usize), Error<S::Error>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (item, span) = (self.0.__run_mut().pull()?, self.0.__run().last_span());
        Some(
            item.map(|token| (span.start, token, span.end)).map_err(|error| self.0.__report(error)),
        )
    }
}

/// The methods with which a parser changes the condition, for a type that has `change`, and
/// `interject` to make an error the next item.
macro_rules! steering {
    ($condition:ty, $error:ty) => {
        /// Pushes `condition` on the stack, directly after the last item that was taken.
        ///
        /// What has been peeked at is taken back and lexed again from there, so its actions run again.
        ///
        /// # Errors
        ///
        /// The stack is at `max_condition_depth`, or a peeked action cannot be taken back.
        pub fn begin(&mut self, condition: $condition) -> Result<(), Error<$error>> {
            self.change($crate::driver::Change::Begin(condition))
        }

        /// Pops the condition stack, at the same place as [`begin`](Self::begin).
        ///
        /// # Errors
        ///
        /// The stack has only one entry, or a peeked action cannot be taken back.
        pub fn end(&mut self) -> Result<(), Error<$error>> {
            self.change($crate::driver::Change::End)
        }

        /// Replaces the top of the condition stack, at the same place as [`begin`](Self::begin).
        /// If the top is `condition` already, nothing is lexed again. If a peeked action cannot be
        /// taken back, the error for that is the next item.
        pub fn switch(&mut self, condition: $condition) {
            if let Err(error) = self.change($crate::driver::Change::Switch(condition)) {
                self.interject(error);
            }
        }
    };
}

pub(crate) use steering;

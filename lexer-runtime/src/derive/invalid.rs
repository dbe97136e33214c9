//! A token enum's errors, in a form that a parser can show.

use alloc::string::String;
use core::fmt::{self, Debug, Display, Formatter};

use super::Lex;
use crate::cursor::quote;
use crate::error::Error;

/// A token enum's error as a parser gets it, in [`Action`](crate::public::ErrorKind::Action).
/// It can be displayed even if the error cannot, as `()` cannot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid<E> {
    /// The enum's own error.
    pub error: E,
    quoted: String,
    /// Whether the error is its type's default, which says nothing.
    is_default: bool,
}

impl<E: Debug> Display for Invalid<E> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "invalid token {}", self.quoted)?;
        if self.is_default { Ok(()) } else { write!(f, ": {:?}", self.error) }
    }
}

impl<E> Invalid<E> {
    /// An error of the enum `T`, which is about `text`, as a parser gets it.
    #[cold]
    pub(super) fn report<'s, T: Lex<'s, Error = E>>(error: Error<E>, text: &[u8]) -> Error<Self> {
        error.map(|error| Self { is_default: T::__is_default(&error), error, quoted: quote(text) })
    }
}

//! A token enum's errors, in a form that a parser can show.

use alloc::string::String;
use core::fmt::{self, Debug, Display, Formatter};

use crate::cursor::{Report, quote};
use crate::error::Error;

/// A token enum's error as a parser gets it, in [`Action`](crate::public::ErrorKind::Action).
/// It can be displayed even if the error cannot, as `()` cannot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid<E> {
    /// The enum's own error.
    pub error: E,
    quoted: String,
}

impl<E: Debug + Default + PartialEq> Display for Invalid<E> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "invalid token {}", self.quoted)?;
        if self.error == E::default() { Ok(()) } else { write!(f, ": {:?}", self.error) }
    }
}

pub enum AsInvalid {}

impl<E: Clone> Report<E> for AsInvalid {
    type Error = Invalid<E>;

    #[cold]
    fn report(error: Error<E>, text: &[u8]) -> Error<Invalid<E>> {
        let kind = error.kind().map(|error| Invalid { error: error.clone(), quoted: quote(text) });
        Error::new(kind, error.site().clone())
    }
}

//! Sets of rules that lexlane's tests use from another crate.

#![no_std]
#![deny(warnings, missing_docs)]

#[doc(hidden)]
pub use renamed as lexing;

/// What the sets give.
#[derive(Debug, PartialEq)]
pub enum Token {
    /// One of those that the build script lists.
    KeyWord(&'static str),
    /// A name, with its length.
    Name(usize),
    /// A plus.
    Sign,
}

include!(concat!(env!("OUT_DIR"), "/key_words.rs"));

/// Its set has the name of one at the root.
pub mod language {
    renamed::rules! {
        /// The key words of a private set, and then names and blanks.
        pub basics {
            use crate::key_words;
            let name = r"[a-z]+";
            name => crate::Token::Name(lex.text().len()),
            #[cfg(feature = "signs")]
            '+' => crate::Token::Sign,
            use super::basics;
        }
    }
}

renamed::rules! {
    /// Blanks.
    pub basics { ' ' => () }
}

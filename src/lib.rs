//! A compile-time lexer generator.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub use lexer_macros::Lex;
pub use lexer_runtime::public::*;

/// Makes a lexer from rules and their actions.
#[macro_export]
macro_rules! lexer {
    ($($block:tt)*) => {
        $crate::__private::lexer! { $crate $($block)* }
    };
}

#[doc(hidden)]
pub mod __private {
    pub use lexer_macros::lexer;
    pub use lexer_runtime::private::*;
}

/// Compiles and runs the samples of these pages as doctests.
#[cfg(doctest)]
macro_rules! pages {
    ($($(#[$condition:meta])* $name:ident: $path:literal,)*) => {
        $($(#[$condition])* #[doc = include_str!($path)] mod $name {})*
    };
}

#[cfg(doctest)]
pages! {
    #[cfg(all(feature = "encoding", feature = "std"))]
    encodings: "../docs/encodings.md",
    #[cfg(all(feature = "std", not(feature = "forbid_unsafe")))]
    streaming: "../docs/streaming.md",
}

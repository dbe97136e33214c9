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

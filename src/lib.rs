//! A compile-time lexer generator, with flex's features and a vectorized scanner.
//!
//! [`lexer!`] makes a lexer from rules with actions. [`Lex`] derives one for an enum of tokens.
//!
//! ```
//! #[derive(Debug, PartialEq)]
//! enum Token<'s> { Let, Name(&'s str), Int(u64) }
//!
//! lexlane::lexer! {
//!     struct Script;
//!     type Token<'s> = Token<'s>;
//!
//!     "let" => Token::Let,
//!     r"[a-z]+" => Token::Name(lex.text()),
//!     r"[0-9]+" => Token::Int(lex.text().parse()?),
//!     r"\s+" => (),
//! }
//!
//! let tokens = Script::new().eval("let x 42")?;
//! assert_eq!(tokens, [Token::Let, Token::Name("x"), Token::Int(42)]);
//! # Ok::<(), lexlane::Error>(())
//! ```
//!
//! The manual is in the package's folder `docs`, and starts with `tutorial.md`.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "dynamic")]
extern crate std;

#[cfg(feature = "dynamic")]
pub mod dynamic;

/// Makes a lexer for an enum of tokens.
///
/// ```
/// use lexlane::Lex;
///
/// #[derive(Lex, Debug, PartialEq)]
/// #[lexlane(skip " +")]
/// enum Token {
///     #[token("let")]
///     Let,
///     #[regex("[0-9]+", |lex| lex.slice().parse().ok())]
///     Int(u64),
/// }
///
/// assert!(Token::lexer("let 42").eq([Ok(Token::Let), Ok(Token::Int(42))]));
/// ```
pub use lexer_macros::Lex;
pub use lexer_runtime::public::*;

/// Makes a lexer from rules and their actions.
///
/// The block is a struct, which holds the lexer's state, and then declarations and rules. A rule is
/// `<conditions> pattern / context if guard => action`, of which the pattern and the action are
/// required. `"text"` matches itself, and `r"regex"` is a regex. The longest match wins, and then
/// the earliest rule.
///
/// An action is an expression that can use `self`, and `lex`, which is a [`Context`]. Its value is
/// a token, `()` for none, or an `Option` or `Result` of these.
///
/// ```
/// lexlane::lexer! {
///     struct Words { comments: usize = 0 }
///     type Token<'s> = &'s str;
///     exclusive Comment;
///
///     r"\w+" => lex.text(),
///     <*> '(' => { self.comments += 1; lex.begin(Comment) }
///     <Comment> ')' => lex.end(),
///     <*> _ => (),
/// }
///
/// let mut words = Words::new();
/// assert_eq!(words.eval("one (two (three)), four").unwrap(), ["one", "four"]);
/// assert_eq!(words.comments, 2);
/// ```
///
/// The struct gets `new`, `eval` for all tokens at once, `tokens` for an [iterator](Tokens), and
/// `read`, `start`, `continue_` and `finish` for a [`Stream`]. The full reference is
/// `docs/lexer.md`.
#[macro_export]
macro_rules! lexer {
    ($($block:tt)*) => {
        $crate::__private::lexer! { $crate $($block)* }
    };
}

/// Names a set of definitions, conditions and rules, for several lexers to share.
///
/// In a [`lexer!`] or in another set, `use path::name;` puts the set's items at that place. A `let`
/// there overrides the set's definition of the same name.
///
/// ```
/// lexlane::rules! {
///     pub(crate) words {
///         let word = r"[a-z]+";
///         word => lex.text(),
///         ' ' => (),
///     }
/// }
///
/// lexlane::lexer! {
///     struct Lisp;
///     type Token<'s> = &'s str;
///     let word = r"[a-z-]+";
///     use words;
/// }
///
/// assert_eq!(Lisp::new().eval("set-car x").unwrap(), ["set-car", "x"]);
/// ```
///
/// The manual's page for it is `docs/dialects.md`.
#[macro_export]
macro_rules! rules {
    ($($sets:tt)*) => {
        $crate::__private::rules! { $crate $($sets)* }
    };
}

#[doc(hidden)]
pub mod __private {
    pub use lexer_macros::{lexer, rules};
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
    readme: "../README.md",
    #[cfg(feature = "std")]
    debugging: "../docs/debugging.md",
    tutorial: "../docs/tutorial.md",
    lexer: "../docs/lexer.md",
    dialects: "../docs/dialects.md",
    batches: "../docs/batches.md",
    #[cfg(feature = "std")]
    editors: "../docs/editors.md",
    recipes: "../docs/recipes.md",
    guarantees: "../docs/guarantees.md",
    from_flex: "../docs/from-flex.md",
    from_tclex: "../docs/from-tclex.md",
    #[cfg(feature = "std")]
    derive: "../docs/derive.md",
    from_logos: "../docs/from-logos.md",
    #[cfg(feature = "dynamic")]
    dynamic_page: "../docs/dynamic.md",
    #[cfg(all(feature = "encoding", feature = "std"))]
    encodings: "../docs/encodings.md",
    #[cfg(feature = "std")]
    streaming: "../docs/streaming.md",
    #[cfg(feature = "std")]
    parsers: "../docs/parsers.md",
}

//! Runs the token enums of `#[derive(Lex)]`.
//!
//! `lexer` is what users hold, and `scanner` is the part of it that is not generic. `callback`
//! converts what callbacks return, and `chunked` hands an enum to a stream. `rewind` and `invalid`
//! give a lexer to a parser.

mod batch;
mod callback;
mod chunked;
mod invalid;
mod lexer;
mod rewind;
mod scanner;
pub mod source;
#[cfg(feature = "rayon")]
mod split;
#[cfg(feature = "std")]
mod watched;

use core::fmt::Debug;

pub use crate::tables::UNMATCHED;
pub use callback::{
    Filter, FilterResult, Skip, attempt, call, field_token, measure, no_token, refusal, skip,
    unit_token,
};
pub use chunked::{Chunked, Streamable};
pub use invalid::Invalid;
pub use lexer::{Lexer, SpannedIter, cut};
use source::Source;

use crate::run::{Condition, Grammar};
use crate::tables::RuleId;

/// What a rule gives: a token, an error, or nothing for a skip.
pub type Verdict<T, E> = Option<Result<T, E>>;

/// An enum of tokens, which can be read from input that lives for `'s`. Derive it.
#[diagnostic::on_unimplemented(note = "add `#[derive(Lex)]` to an enum to make it a token")]
pub trait Lex<'s>: Sized {
    /// The state that callbacks share: `extras = Type`, or `()`.
    type Extras;
    /// The input: `str`, or `[u8]` under `utf8 = false`.
    type Source: Source + ?Sized + 's;
    /// The error: `error = Type`, or `()`.
    type Error: Default + Clone + PartialEq + Debug + 's;
    /// The enum of its conditions.
    type Condition: Condition;

    /// A lexer on `source`.
    #[inline(always)]
    fn lexer(source: &'s Self::Source) -> Lexer<'s, Self>
    where
        Self::Extras: Default,
    {
        Lexer::with_extras(source, Self::Extras::default())
    }

    /// A lexer on `source`, with these extras.
    #[inline(always)]
    fn lexer_with_extras(source: &'s Self::Source, extras: Self::Extras) -> Lexer<'s, Self> {
        Lexer::with_extras(source, extras)
    }

    /// The next item of `lexer`.
    #[inline]
    fn lex(lexer: &mut Lexer<'s, Self>) -> Option<Result<Self, Self::Error>> {
        lexer.next()
    }

    /// The rules below this only build a token, so choosing among them needs no branch.
    #[doc(hidden)]
    const __PLAIN: RuleId;

    /// Whether it has a trace or a profile.
    #[doc(hidden)]
    const __IS_WATCHED: bool = false;

    /// Whether it has a callback, for a rule or for its errors.
    #[doc(hidden)]
    const __HAS_CALLBACKS: bool = false;

    #[doc(hidden)]
    fn __grammar() -> &'static Grammar;

    /// Runs a plain rule.
    #[doc(hidden)]
    fn __plain(rule: RuleId, source: &'s Self::Source, start: usize, end: usize) -> Self;

    /// Runs any other rule, or [`UNMATCHED`].
    #[doc(hidden)]
    fn __act(rule: RuleId, lexer: &mut Lexer<'s, Self>) -> Verdict<Self, Self::Error>;

    /// The error for text that no rule matches, or that a callback refuses.
    #[doc(hidden)]
    #[inline]
    fn __error(_lexer: &mut Lexer<'s, Self>) -> Self::Error {
        Self::Error::default()
    }
}

/// A piece of the input of `T`.
type SliceOf<'s, T> = <<T as Lex<'s>>::Source as Source>::Slice<'s>;

/// The conditions of an enum that declares none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OnlyInitial {
    /// The condition that every lexer starts in.
    Initial,
}

impl Condition for OnlyInitial {
    const ALL: &'static [Self] = &[Self::Initial];

    #[inline]
    fn index(self) -> u16 {
        0
    }
}

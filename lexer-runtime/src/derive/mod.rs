//! Runs the token enums of `#[derive(Lex)]`.
//!
//! `lexer` is what users hold, and runs the driver's token loop. `callback` converts what callbacks
//! return, and `chunked` hands an enum to a stream. `rewind` and `invalid` give a lexer to a parser.

mod callback;
mod chunked;
mod invalid;
mod lexer;
mod rewind;
pub mod source;

use core::fmt::Debug;

use crate::list::Prefix;
pub use crate::tables::UNMATCHED;
pub use callback::{
    Filter, FilterResult, Skip, attempt, call, default_error, field_token, measure, no_token,
    refusal, skip, unit_token,
};
pub use chunked::{Chunked, Streamable};
pub use invalid::Invalid;
pub use lexer::{Lexer, SpannedIter};
use source::Source;

use crate::cursor::Effects;
use crate::grammar::{Condition, Grammar};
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
    type Error: Debug + 's;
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

    /// The enum on input that lives for `'t`, if that is its only parameter, or else itself.
    #[doc(hidden)]
    type __On<'t>;

    /// Whether a callback may ask for a position, or for more text than its match.
    #[doc(hidden)]
    const __LOOKS_AROUND: bool = false;

    /// The rules below this only build a token from their match.
    #[doc(hidden)]
    const __CONSTRUCTORS: RuleId;

    /// Whether any other rule with a pattern has something to do.
    #[doc(hidden)]
    const __HAS_OTHERS: bool;

    /// Whether it has a trace or a profile.
    #[doc(hidden)]
    const __IS_WATCHED: bool = false;

    /// Whether it has a callback, for a rule or for its errors.
    #[doc(hidden)]
    const __HAS_CALLBACKS: bool = false;

    #[doc(hidden)]
    fn __grammar() -> &'static Grammar;

    #[doc(hidden)]
    #[cfg(feature = "std")]
    fn __watch() -> Option<&'static crate::watch::Watch> {
        None
    }

    /// Runs a constructor.
    #[doc(hidden)]
    fn __construct(rule: RuleId, source: &'s Self::Source, start: usize, end: usize) -> Self;

    /// Runs any other rule, or [`UNMATCHED`].
    #[doc(hidden)]
    fn __act(rule: RuleId, lexer: &mut Lexer<'s, Self>) -> Verdict<Self, Self::Error>;

    /// The error for text that no rule matches, or that a callback refuses.
    #[doc(hidden)]
    fn __error(lexer: &mut Lexer<'s, Self>) -> Self::Error;

    /// What it takes to undo `rule`. It `writes` if its callback may change extras that are not kept.
    #[doc(hidden)]
    fn __effects(rule: RuleId) -> Effects;

    /// What the extras hold now, if they are a list to which `rule` can only append.
    #[doc(hidden)]
    fn __prefix_of_extras(rule: RuleId, extras: &Self::Extras) -> Option<Prefix<Self::Extras>>;

    /// A clone, if the extras are `Clone`.
    #[doc(hidden)]
    fn __copy_extras(extras: &Self::Extras) -> Option<Self::Extras>;

    /// Whether `error` is the default of a type that has one.
    #[doc(hidden)]
    fn __is_default(error: &Self::Error) -> bool;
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

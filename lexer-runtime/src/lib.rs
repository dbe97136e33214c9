//! The runtime of lexlane. Depend on `lexlane`, which documents and re-exports all of this.
//!
//! The layers, from the bottom: `tables` is the compiled grammar, `simd` the vector operations,
//! `scan` finds matches, `run` runs the actions of a `lexer!` on them, and `stream` feeds a run
//! with input that arrives in pieces. `derive` runs token enums. `cursor` gives either to a
//! parser.

#![no_std]
#![cfg_attr(feature = "forbid_unsafe", forbid(unsafe_code))]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod batch;
mod cursor;
mod derive;
#[cfg(feature = "encoding")]
mod encoding;
mod error;
#[cfg(feature = "rayon")]
mod parallel;
mod picture;
mod position;
mod printable;
mod report;
mod run;
mod scan;
mod simd;
#[doc(hidden)]
pub mod steps;
mod stream;
mod tables;
mod text;
mod trusted;
#[cfg(feature = "std")]
mod watch;

/// What `lexlane` re-exports.
pub mod public {
    pub use crate::batch::{Batch, BatchError};
    pub use crate::cursor::{Cursor, TokenSource, Triples};
    pub use crate::derive::{
        Chunked, Filter, FilterResult, Invalid, Lex, Lexer, Skip, SpannedIter, skip,
    };
    pub use crate::derive::{source, source::Source};
    #[cfg(all(feature = "encoding", feature = "std"))]
    pub use crate::encoding::DecodingReader;
    #[cfg(feature = "encoding")]
    pub use crate::encoding::{Decoder, Encoding, UnknownEncoding};
    pub use crate::error::{Error, ErrorKind, Limit, Malformed, Message, Misuse};
    #[cfg(feature = "rayon")]
    pub use crate::parallel::{Parallel, Split};
    pub use crate::picture::Picture;
    pub use crate::position::Span;
    pub use crate::report::Report;
    pub use crate::run::{Condition, Context, Spanned, Tokens};
    #[cfg(feature = "std")]
    pub use crate::scan::Route;
    pub use crate::simd::Simd;
    #[cfg(feature = "std")]
    pub use crate::stream::Reader;
    pub use crate::stream::{Chunk, Chunks, Stream};
    pub use crate::text::Text;
    #[cfg(feature = "std")]
    pub use crate::watch::{Profile, RuleProfile, capture_trace};
}

/// What generated code names. It is safe to misuse, but it changes without notice.
#[doc(hidden)]
pub mod private {
    pub use alloc::string::String;
    pub use alloc::vec::Vec;
    #[cfg(feature = "std")]
    pub use std::io::Read;

    pub use crate::__keep as always;
    #[cfg(not(feature = "forbid_unsafe"))]
    pub use crate::__keep as with_lending;
    #[cfg(feature = "std")]
    pub use crate::__keep as with_std;
    #[cfg(feature = "rayon")]
    pub use crate::__keep as with_rayon;
    #[cfg(feature = "forbid_unsafe")]
    pub use crate::__omit as with_lending;
    #[cfg(not(feature = "std"))]
    pub use crate::__omit as with_std;
    #[cfg(not(feature = "rayon"))]
    pub use crate::__omit as with_rayon;
    pub use crate::cursor::AsTheyAre;
    pub use crate::derive::{
        OnlyInitial, Streamable, UNMATCHED, Verdict, attempt, call, cut, field_token, measure,
        no_token, refusal, unit_token,
    };
    #[cfg(feature = "rayon")]
    pub use crate::parallel::Stateless;
    pub use crate::public::*;
    pub use crate::run::{
        Actions, Borrowing, Cloner, Constant, Displayed, Grammar, Lexicon, Limits, NoClone,
        NoToken, Outcome, Owning, Plain, Raise, Value, Wraps, collect, drain, eval,
    };
    pub use crate::stream::{Lends, Parked};
    pub use crate::tables::{Tables, words};
    #[cfg(feature = "std")]
    pub use crate::watch::{Watch, Watched, Written};
}

/// Keeps the items that it is given.
#[doc(hidden)]
#[macro_export]
macro_rules! __keep {
    ($($item:tt)*) => { $($item)* };
}

/// Drops the items that it is given, which need a feature that is off.
#[doc(hidden)]
#[macro_export]
macro_rules! __omit {
    ($($item:tt)*) => {};
}

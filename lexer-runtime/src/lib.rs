//! The runtime of lexlane. Depend on `lexlane`, which documents and re-exports all of this.
//!
//! The layers, from the bottom: `tables` is the compiled grammar, `simd` the vector operations,
//! `scan` finds matches, `driver` decides which action runs next, and `input` holds the text. On
//! those, `run` and `stream` run a `lexer!`, and `derive` a token enum. `cursor`, `batch` and
//! `parallel` are other ways to take their tokens, and `checkpoint` and `document` serve editors.

#![no_std]
#![cfg_attr(feature = "forbid_unsafe", deny(unsafe_code))]
#![cfg_attr(
    not(feature = "lanes"),
    allow(dead_code, reason = "some tables and operations serve the lanes")
)]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod batch;
mod checkpoint;
mod cold_drop;
mod cursor;
mod derive;
mod document;
mod driver;
#[cfg(feature = "encoding")]
mod encoding;
mod error;
mod grammar;
mod input;
mod list;
mod malformed;
#[cfg(feature = "dynamic")]
mod owned;
#[cfg(feature = "rayon")]
mod parallel;
mod picture;
mod position;
mod printable;
mod probe;
mod reads;
mod report;
mod rope;
mod run;
mod scan;
mod shared;
mod simd;
mod stack;
#[doc(hidden)]
pub mod steps;
mod stream;
mod tables;
mod text;
mod unchecked;
#[cfg(feature = "std")]
mod watch;

/// What `lexlane` re-exports.
pub mod public {
    pub use crate::batch::{Batch, BatchError};
    pub use crate::checkpoint::{Checkpoint, LexerCheckpoint};
    pub use crate::cursor::{Cursor, TokenSource, Triples};
    pub use crate::derive::{
        Chunked, Filter, FilterResult, Invalid, Lex, Lexer, Skip, SpannedIter, skip,
    };
    pub use crate::derive::{source, source::Source};
    pub use crate::document::{Document, DocumentTokens, EditError, Position, Unit};
    #[cfg(all(feature = "encoding", feature = "std"))]
    pub use crate::encoding::DecodingReader;
    #[cfg(feature = "encoding")]
    pub use crate::encoding::{Decoder, Encoding, UnknownEncoding};
    pub use crate::error::{Error, ErrorKind, Limit, Locator, Message, Misuse};
    pub use crate::grammar::Condition;
    #[cfg(feature = "std")]
    pub use crate::input::Reader;
    pub use crate::input::{Chunk, Pieces};
    pub use crate::malformed::Malformed;
    #[cfg(feature = "rayon")]
    pub use crate::parallel::{Parallel, Split};
    pub use crate::picture::Picture;
    pub use crate::position::Span;
    pub use crate::report::Report;
    pub use crate::rope::Rope;
    pub use crate::run::{Actions, Context, Rules, Spanned, Tokens};
    #[cfg(feature = "std")]
    pub use crate::scan::Route;
    pub use crate::simd::Simd;
    pub use crate::stream::{Chunks, Stream};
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
    #[cfg(feature = "std")]
    pub use crate::__keep as with_std;
    #[cfg(feature = "rayon")]
    pub use crate::__keep as with_rayon;
    #[cfg(not(feature = "std"))]
    pub use crate::__omit as with_std;
    #[cfg(not(feature = "rayon"))]
    pub use crate::__omit as with_rayon;
    pub use crate::cursor::{Backup, Effects};
    pub use crate::derive::{
        OnlyInitial, Streamable, UNMATCHED, Verdict, attempt, call, default_error, field_token,
        measure, no_token, refusal, unit_token,
    };
    pub use crate::driver::Slot;
    pub use crate::grammar::{Grammar, Limits};
    pub use crate::list::Prefix;
    #[cfg(feature = "dynamic")]
    pub use crate::owned::OwnedGrammar;
    #[cfg(feature = "rayon")]
    pub use crate::parallel::Stateless;
    pub use crate::probe::{Otherwise, Probe};
    pub use crate::public::*;
    pub use crate::reads::Asks;
    pub use crate::run::{
        Borrowing, Constant, Displayed, InPlace, Item, NoToken, Outcome, Owning, POST, Raise,
        Scene, Spliced, Value, Wraps, drain, eval,
    };
    pub use crate::scan::{Automaton, Deferred};
    pub use crate::stream::{Lends, Parked, act_spliced};
    pub use crate::tables::words;
    pub use crate::text::Operations;
    pub use crate::unchecked::tabled;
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

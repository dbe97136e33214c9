//! Runs the actions of a `lexer!` on the matches that `scan` finds.
//!
//! Only `pump`, `context` and `runner` are generic. They stay small, since every user's crate
//! compiles them again, and hand anything unusual to `engine`.

mod batch;
mod cascade;
mod conditions;
mod context;
mod engine;
mod journal;
mod layout;
mod lean;
mod lexicon;
mod outcome;
mod progress;
mod pump;
mod rewind;
mod runner;
mod snapshot;
#[cfg(feature = "rayon")]
mod split;
mod state;
mod steer;
mod tokens;
mod trail;
#[cfg(feature = "std")]
mod watched;

pub use conditions::Condition;
pub(crate) use conditions::{Listing, Steer};
pub use context::Context;
pub use lexicon::{
    Actions, Borrowing, Cloner, Grammar, Lexicon, Limits, NoClone, NoToken, Owning, Plain, Wraps,
};
pub use outcome::{Constant, Displayed, Outcome, Raise, Value};
pub(crate) use pump::{Detours, Item, Pumped, Queued, plain, pump};
pub(crate) use rewind::Undo;
pub(crate) use runner::{Runner, Supply};
pub(crate) use state::{Frame, State};
pub use tokens::{Spanned, Tokens, collect, drain, eval};

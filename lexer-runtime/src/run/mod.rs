//! Runs the actions of a `lexer!` on the matches that `scan` finds.
//!
//! Only `pump`, `context` and `runner` are generic. They stay small, since every user's crate
//! compiles them again, and hand anything unusual to `engine`.

mod cascade;
mod conditions;
mod context;
mod engine;
mod layout;
mod lexicon;
mod outcome;
mod progress;
mod pump;
mod runner;
mod state;
mod tokens;

pub use conditions::Condition;
pub(crate) use conditions::Listing;
pub use context::Context;
pub use lexicon::{
    Actions, Borrowing, Cloner, Grammar, Lexicon, Limits, NoClone, NoToken, Owning, Plain, Wraps,
};
pub use outcome::{Constant, Displayed, Outcome, Raise, Value};
pub(crate) use pump::{Detours, Item, Pumped, Queued, plain, pump};
pub(crate) use runner::{Runner, Supply};
pub(crate) use state::{Frame, State};
pub use tokens::{Spanned, Tokens, collect, drain, eval};

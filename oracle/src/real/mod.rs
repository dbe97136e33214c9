//! Runs a random grammar on lexlane's own automaton and runtime.

pub mod compile;
pub(crate) mod glue;
pub mod inputs;
pub mod script;
mod scripted;

pub use scripted::{run, run_forged};

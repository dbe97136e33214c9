//! Runs a random grammar on lexlane's own automaton and runtime.

pub mod compile;
mod glue;
pub mod inputs;
pub mod script;

pub use glue::{run, run_forged};

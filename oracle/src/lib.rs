//! Compares lexlane with a naive lexer on random grammars.
//!
//! `naive` draws a grammar and says what it must give, and shares no code with lexlane. `real`
//! gives the same grammar to the macros' own automaton and runs it on the runtime, without rustc.

pub mod check;
pub mod edits;
pub mod flex;
pub mod real;
pub mod timing;

pub use lexlane_naive as naive;

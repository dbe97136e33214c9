//! Compares lexlane with a naive lexer on random grammars.
//!
//! `naive` draws a grammar and says what it must give, and shares no code with lexlane. `real`
//! gives the same grammar to the macros' own automaton and runs it on the runtime, without rustc.

pub mod check;
pub mod edits;
pub mod flex;
pub mod real;

use lexer_compiler::{automaton, grammar, pattern};
pub use lexlane_naive as naive;

// The modules of `lexer-macros`, and the bodies of its two macros.
extern crate proc_macro;
include!(concat!(env!("OUT_DIR"), "/macros.rs"));
pub use derive::expand as expand_derive;
pub use lexer::expand as expand_lexer;

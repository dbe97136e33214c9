//! The share of the random grammars that every test run checks.

mod automaton;
mod flex;
mod macros;
mod regex;

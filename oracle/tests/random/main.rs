//! The share of the random grammars that every test run checks.

mod automaton;
mod builder;
mod edits;
mod enums;
mod expanded;
mod flex;
mod flex_files;
mod macros;
mod regex;

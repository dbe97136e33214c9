//! The grammar compiler of lexlane. Depend on `lexlane`, not on this crate.
//!
//! A front end makes a [`grammar::Grammar`], with the help of [`pattern`]. [`automaton::explore`]
//! builds its automata, and [`automaton::assemble`] lays those out as the words that `lexer_format`
//! describes. Between the two, and with a [`source::Source`] that says how the grammar was written,
//! [`lint::review`] gives warnings and [`picture::draw`] gives pictures.

#![forbid(unsafe_code)]

pub mod automaton;
pub mod grammar;
pub mod lint;
pub mod order;
pub mod pattern;
pub mod picture;
pub mod source;
pub mod text;
pub mod warning;

//! The tools that explain a lexer. The warnings themselves are in `tests/ui`.

#![cfg(feature = "std")]

mod pictures;
mod profile;
mod report;
mod silence;
mod trace;

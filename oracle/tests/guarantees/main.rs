//! The promises of `docs/guarantees.md` about time, memory, limits and soundness.

// Hostile grammars draw the macros' warnings.
#![allow(deprecated)]

mod cost;
mod editing;
mod limits;
mod linear;
mod memory;
mod rescans;
mod soundness;

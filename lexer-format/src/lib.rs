//! The format of a compiled grammar: one array of 16-bit words. `lexer-compiler` writes it and
//! `lexer-runtime` reads it. Depend on `lexlane`, not on this crate.
//!
//! The array opens with the length of each of the [`Sections`], two words each, and they follow.
//!
//! The automaton reads *classes* of characters, not bytes. A character's first byte stands for
//! it, and its other bytes read as the padding class, which never changes what a state means.
//!
//! Token ends are folded in: where a state has no move, it goes where the start state would go,
//! into a *cut* copy of that state which says "a token ended before this character". Cut states
//! are numbered last, so one comparison finds them.

#![no_std]
#![forbid(unsafe_code)]

mod escape;
mod look;
mod op;
mod records;
mod sections;

pub use escape::needs_escape;
pub use look::LookClass;
pub use op::Op;
pub use records::{Condition, Context, Quote, Rule, Shape, Special, SpecialRule, State};
pub use sections::Sections;

/// In [`State::rule`]: the state alone does not say which token ends here.
pub const UNDECIDED: u16 = u16::MAX;

/// The rule of text that no rule matches. In [`State::rule`], that is one character.
pub const UNMATCHED: u16 = UNDECIDED - 1;

/// In [`State::owner`]: the state holds for every condition of its family.
pub const WHOLE_FAMILY: u16 = u16::MAX;

/// Splits a number of up to 32 bits into two words, the low one first.
pub const fn to_pair(value: usize) -> [u16; 2] {
    [value as u16, (value >> 16) as u16]
}

/// Joins two words, the low one first, into a number.
#[inline(always)]
pub const fn from_pair([low, high]: [u16; 2]) -> usize {
    (low as u32 | (high as u32) << 16) as usize
}

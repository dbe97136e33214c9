//! The text of one scan ahead.

use super::Automaton;
use crate::tables::{Class, StateId};

/// Text to scan ahead, from a token's start.
pub(super) struct Stretch<'a> {
    pub tables: &'a Automaton,
    /// The bytes at hand from there on, since the last character may reach past `len`.
    pub text: &'a [u8],
    pub len: usize,
    /// Whether the input ends after `len` bytes, which cuts the last token.
    pub ends_input: bool,
    pub first: StateId,
}

impl Stretch<'_> {
    /// The class at any place of a block, past the text too.
    #[inline(always)]
    pub fn class(&self, at: usize) -> Class {
        if at < self.len {
            self.tables.class(self.text, at)
        } else if at == self.len && self.ends_input {
            self.tables.end()
        } else {
            self.tables.pad()
        }
    }
}

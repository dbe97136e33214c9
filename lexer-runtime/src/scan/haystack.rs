//! The text that the scanners read, character by character.

use super::Automaton;
use crate::tables::{ConditionId, LookClass, StateId};

/// The bytes at hand, and the tables to scan them with. Offsets count from their start.
#[derive(Clone, Copy)]
pub(crate) struct Haystack<'a> {
    pub tables: &'a Automaton,
    /// Whole characters, if the grammar reads text.
    pub bytes: &'a [u8],
    /// Whether the input ends where the bytes do.
    pub is_complete: bool,
    /// Where the text begins for assertions: after a byte-order mark that is passed over.
    pub edge: u8,
}

impl Haystack<'_> {
    /// The state in which `automaton` starts at `at`.
    #[inline(always)]
    pub(super) fn start(&self, automaton: ConditionId, at: usize) -> StateId {
        let behind = if self.tables.looks_behind { self.behind(at) } else { LookClass::Other };
        self.tables.start(automaton, behind)
    }

    /// The offset of the character before `at`.
    pub(super) fn before(&self, mut at: usize) -> usize {
        at -= 1;
        while !self.is_boundary(at) {
            at -= 1;
        }
        at
    }

    /// Whether a character starts at `at`, or the bytes end there.
    #[inline(always)]
    pub(super) fn is_boundary(&self, at: usize) -> bool {
        !self.tables.is_text || self.bytes.get(at).is_none_or(|byte| byte & 0xC0 != 0x80)
    }

    /// The offset after the character at `at`.
    #[inline(always)]
    pub(super) fn after(&self, at: usize) -> usize {
        match self.bytes[at] {
            lead @ 0xC0.. if self.tables.is_text => at + lead.leading_ones() as usize,
            _ => at + 1,
        }
    }

    pub(super) fn behind(&self, at: usize) -> LookClass {
        if at <= self.edge.into() { LookClass::Edge } else { self.ahead(self.before(at)) }
    }

    #[inline(always)]
    pub(super) fn ahead(&self, at: usize) -> LookClass {
        if at >= self.bytes.len() {
            return LookClass::Edge;
        }
        self.tables.look_class(self.tables.class(self.bytes, at))
    }
}

//! A grammar whose tables are on the heap, and are freed with it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::grammar::{Grammar, Limits};
use crate::scan::{Automaton, Deferred};
use crate::shared::Shared;

/// A [`Grammar`] that owns the words of its tables.
pub struct OwnedGrammar {
    /// First, so that it is dropped before the words that it refers to. It is boxed, since the
    /// references in an argument must stay valid for the whole call, even one to `drop`.
    grammar: Box<Grammar>,
    /// Not a `Box`, which would claim to be their only reference whenever it moves.
    _words: Vec<u16>,
    _deferred: Shared<Deferred>,
}

impl OwnedGrammar {
    /// The grammar of a `lexer!` with these tables, limits and names of conditions.
    ///
    /// # Panics
    /// If `words` was not written by the compiler.
    #[must_use]
    #[allow(unsafe_code, reason = "only a program that builds grammars has this code")]
    pub fn new(words: Vec<u16>, conditions: &'static [&'static str], limits: Limits) -> Self {
        let deferred = Shared::new(Deferred::new());
        // SAFETY: the words neither move nor change until `self` is dropped, `deferred` stays as long,
        // and nothing that refers to them outlives it: `Automaton` is not `Clone`, it lends its parts
        // only for as long as it is borrowed itself, and `get` gives no `&mut` to move it out by.
        let tables = unsafe {
            Automaton::new(&*core::ptr::from_ref(words.as_slice()), &*Shared::as_ptr(&deferred))
        };
        let grammar = Grammar { tables, conditions, limits, is_enum: false };
        Self { grammar: Box::new(grammar), _words: words, _deferred: deferred }
    }

    /// The grammar, for as long as its words are sure to last.
    #[inline(always)]
    pub fn get(&self) -> &Grammar {
        &self.grammar
    }
}

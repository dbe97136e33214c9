//! The tables, with the code and the data that the scanners need for only some of them.

use core::ops::Deref;

use super::context::Contexts;
#[cfg(feature = "lanes")]
use super::pairs::Pairs;
#[cfg(feature = "lanes")]
use super::triples::{TripleCounter, count_triples};
use crate::tables::{Checked, Tables};

/// A compiled grammar. Nothing in it ever changes, so the optimizer can read a lexer's own.
pub struct Automaton {
    tables: Tables,
    pub(super) contexts: Contexts,
    #[cfg(feature = "lanes")]
    pub(super) pairs: &'static Pairs,
    /// None without tripled quotes, so that such a program lacks the code.
    #[cfg(feature = "lanes")]
    pub(super) count_triples: Option<TripleCounter>,
}

/// What a process works out about one [`Automaton`] when it first needs that.
pub struct Deferred {
    checked: Checked,
    #[cfg(feature = "lanes")]
    pairs: Pairs,
}

impl Deferred {
    /// Nothing has been worked out yet.
    #[must_use]
    #[expect(clippy::new_without_default, reason = "a static needs a `const fn`")]
    pub const fn new() -> Self {
        Self {
            checked: Checked::new(),
            #[cfg(feature = "lanes")]
            pairs: Pairs::new(),
        }
    }
}

impl Automaton {
    /// Reads the tables in `words`.
    ///
    /// # Panics
    /// If `words` was not written by the compiler.
    #[must_use]
    pub const fn new(words: &'static [u16], deferred: &'static Deferred) -> Self {
        let tables = Tables::new(words, &deferred.checked);
        Self {
            contexts: Contexts::new(tables.has_contexts),
            #[cfg(feature = "lanes")]
            pairs: &deferred.pairs,
            #[cfg(feature = "lanes")]
            count_triples: if tables.has_triples() { Some(count_triples) } else { None },
            tables,
        }
    }
}

impl Deref for Automaton {
    type Target = Tables;

    #[inline(always)]
    fn deref(&self) -> &Tables {
        &self.tables
    }
}

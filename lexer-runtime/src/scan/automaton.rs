//! The tables, with the code and the data that the scanners need for only some of them.

use core::ops::Deref;

#[cfg(feature = "lanes")]
use super::block;
use super::context::Contexts;
use crate::tables::{Checked, Tables};

/// A compiled grammar. Nothing in it ever changes, so the optimizer can read a lexer's own.
pub struct Automaton {
    tables: Tables,
    pub(super) contexts: Contexts,
    #[cfg(feature = "lanes")]
    pub(super) block: block::Extras,
}

/// What a process works out about one [`Automaton`] when it first needs that.
pub struct Deferred {
    checked: Checked,
    #[cfg(feature = "lanes")]
    pairs: block::Pairs,
}

impl Deferred {
    /// Nothing has been worked out yet.
    #[must_use]
    #[expect(clippy::new_without_default, reason = "a static needs a `const fn`")]
    pub const fn new() -> Self {
        Self {
            checked: Checked::new(),
            #[cfg(feature = "lanes")]
            pairs: block::Pairs::new(),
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
            block: block::Extras::new(&tables, &deferred.pairs),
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

//! A compiled grammar.

use core::fmt::{self, Debug, Formatter};
use core::marker::PhantomData;
use std::vec::Vec;

use lexer_runtime::private::{OwnedGrammar, Text};

use super::Condition;
use super::condition::Conditions;
use super::rule::Action;

/// What a [`Builder`](super::Builder) builds: a lexer of `X` whose tokens are clones of its rules'
/// kinds `K`.
///
/// Any number of runs can borrow it at once, on any threads. Dropping it frees its tables.
pub struct Grammar<K, X: ?Sized = str> {
    pub(super) runtime: OwnedGrammar,
    /// The kinds of the rules that do nothing else, which have the first ids.
    pub(super) kinds: Vec<K>,
    /// For each rule, by its id.
    pub(super) actions: Vec<Action<K, Condition>>,
    pub(super) conditions: Conditions,
    pub(super) text: PhantomData<fn(&X)>,
}

impl<K: Clone, X: Text + ?Sized> Grammar<K, X> {
    /// The condition that is called `name`.
    pub fn condition(&self, name: &str) -> Option<Condition> {
        self.conditions.find(name)
    }

    /// The name of `condition`.
    ///
    /// # Panics
    ///
    /// It may, if `condition` is of another grammar.
    pub fn condition_name(&self, condition: Condition) -> &str {
        self.conditions.name(condition)
    }
}

impl<K, X: ?Sized> Debug for Grammar<K, X> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Grammar");
        fields.field("rules", &self.actions.len()).field("conditions", &self.conditions.list.len());
        fields.finish_non_exhaustive()
    }
}

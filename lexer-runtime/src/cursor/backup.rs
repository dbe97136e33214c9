//! Keeps a field, or an enum's extras, as it was before the actions of one item.

use super::Effects;
use crate::list::Prefix;

/// What it takes to restore a `T`.
pub struct Backup<T> {
    /// Its length, if the first actions have only appended to it.
    prefix: Option<Prefix<T>>,
    /// Its value before the first action that may have done more.
    copy: Option<T>,
}

impl<T> Backup<T> {
    /// The backup before any action.
    pub const NONE: Self = Self { prefix: None, copy: None };

    /// An action is about to use the value, and only appends to `prefix` if there is one. A clone for
    /// each action would take quadratic time on a list that grows with the input.
    #[inline(always)]
    pub fn save(
        &mut self,
        effects: &mut Effects,
        prefix: Option<Prefix<T>>,
        copy: impl FnOnce() -> Option<T>,
    ) {
        effects.writes = true;
        match prefix {
            _ if self.copy.is_some() => {}
            Some(prefix) => self.prefix = self.prefix.or(Some(prefix)),
            None => {
                self.copy = copy();
                effects.is_lost |= self.copy.is_none();
            }
        }
    }

    /// Undoes the item's actions on `value`, once those of all later items are undone.
    #[inline]
    pub fn restore(&mut self, value: &mut T) {
        if let Some(copy) = self.copy.take() {
            *value = copy;
        }
        if let Some(prefix) = self.prefix.take() {
            prefix.restore(value);
        }
    }

    /// A clone, where `copy` clones the value.
    #[inline]
    pub fn duplicate(&self, copy: impl FnOnce(&T) -> Option<T>) -> Self {
        Self { prefix: self.prefix, copy: self.copy.as_ref().and_then(copy) }
    }
}

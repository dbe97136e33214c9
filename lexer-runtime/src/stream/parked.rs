//! A run between two chunks, in a hidden field of the lexer.

use alloc::boxed::Box;
use core::cmp::Ordering;
use core::fmt::{self, Debug, Formatter};
use core::hash::{Hash, Hasher};

use super::buffered::Sources;
use crate::run::Runner;
use crate::text::Text;

pub(super) type Copiers<T, E> = (fn(&T) -> Option<T>, fn(&E) -> Option<E>);

pub(super) struct Run<X: Text + ?Sized, C, T, E> {
    /// First, so that tokens are dropped before the text that they may borrow.
    pub runner: Runner<C, T, E>,
    pub sources: Sources<X>,
    pub copiers: Copiers<T, E>,
    /// Whether `finish` has been called.
    pub is_finishing: bool,
}

impl<X: Text + ?Sized, C: Copy, T, E> Clone for Run<X, C, T, E> {
    fn clone(&self) -> Self {
        let runner = self.runner.duplicate(self.copiers.0, self.copiers.1);
        Self { runner, sources: self.sources.clone(), ..*self }
    }
}

/// The run that `start` began, if there is one. It stays out of the way of the user's derives.
pub struct Parked<X: Text + ?Sized, C, T, E>(pub(super) Option<Box<Run<X, C, T, E>>>);

impl<X: Text + ?Sized, C, T, E> Parked<X, C, T, E> {
    /// No run.
    pub const NONE: Self = Self(None);
}

impl<X: Text + ?Sized, C, T, E> Default for Parked<X, C, T, E> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<X: Text + ?Sized, C: Copy, T, E> Clone for Parked<X, C, T, E> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<X: Text + ?Sized, C, T, E> Debug for Parked<X, C, T, E> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "under way" } else { "none" })
    }
}

impl<X: Text + ?Sized, C, T, E> PartialEq for Parked<X, C, T, E> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<X: Text + ?Sized, C, T, E> Eq for Parked<X, C, T, E> {}

impl<X: Text + ?Sized, C, T, E> PartialOrd for Parked<X, C, T, E> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<X: Text + ?Sized, C, T, E> Ord for Parked<X, C, T, E> {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl<X: Text + ?Sized, C, T, E> Hash for Parked<X, C, T, E> {
    fn hash<S: Hasher>(&self, _: &mut S) {}
}

//! A run between two chunks, in a hidden field of the lexer.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt::{self, Debug, Formatter};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use crate::run::{Copiers, State};
use crate::text::Text;

pub(super) struct Suspended<X: Text + ?Sized, C, T, E> {
    pub state: State<'static, X, C, T, E>,
    pub copiers: Copiers<T, E>,
    /// Whether `finish` has been called.
    pub is_finishing: bool,
}

impl<X: Text + ?Sized, C: Copy, T, E> Clone for Suspended<X, C, T, E> {
    fn clone(&self) -> Self {
        Self { state: self.state.duplicate(self.copiers), ..*self }
    }
}

/// The run that `start` began, if there is one. The user's derives see it as part of the lexer.
///
/// `F` is `for<'s> fn(&'s ()) -> Token<'s>`. `T` alone does not say which of its lifetimes are truly
/// `'static`, so without `F` a run could be moved to a lexer that hands its tokens out for good.
///
/// ```
/// # use lexer_runtime::private::Lends;
/// fn swap<A, B>(a: &mut A, b: &mut B)
/// where
///     A: for<'s> Lends<&'static str, (), Token<'s> = &'s str>,
///     B: for<'s> Lends<&'static str, (), Token<'s> = &'s str>,
///     B: lexer_runtime::private::Rules<Text = A::Text, Condition = A::Condition>,
/// {
///     core::mem::swap(a.parked(), b.parked());
/// }
/// ```
///
/// ```compile_fail
/// # use lexer_runtime::private::Lends;
/// fn swap<A, B>(a: &mut A, b: &mut B)
/// where
///     A: for<'s> Lends<&'static str, (), Token<'s> = &'s str>,
///     B: for<'s> Lends<&'static str, (), Token<'s> = &'static str>,
///     B: lexer_runtime::private::Rules<Text = A::Text, Condition = A::Condition>,
/// {
///     core::mem::swap(a.parked(), b.parked());
/// }
/// ```
pub struct Parked<X: Text + ?Sized, C, T, E, F>(
    pub(super) Option<Box<Suspended<X, C, T, E>>>,
    PhantomData<fn(F) -> F>,
);

impl<X: Text + ?Sized, C, T, E, F> Parked<X, C, T, E, F> {
    /// No run.
    pub const NONE: Self = Self(None, PhantomData);

    /// What two runs have in common if they go on alike.
    fn identity(&self) -> Option<(bool, Vec<usize>, Vec<u8>)> {
        let Suspended { state, is_finishing, .. } = self.0.as_deref()?;
        let (numbers, unread) = state.identity();
        Some((*is_finishing, numbers, unread))
    }
}

impl<X: Text + ?Sized, C, T, E, F> Default for Parked<X, C, T, E, F> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<X: Text + ?Sized, C: Copy, T, E, F> Clone for Parked<X, C, T, E, F> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<X: Text + ?Sized, C, T, E, F> Debug for Parked<X, C, T, E, F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "under way" } else { "none" })
    }
}

impl<X: Text + ?Sized, C, T, E, F> PartialEq for Parked<X, C, T, E, F> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<X: Text + ?Sized, C, T, E, F> Eq for Parked<X, C, T, E, F> {}

impl<X: Text + ?Sized, C, T, E, F> PartialOrd for Parked<X, C, T, E, F> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<X: Text + ?Sized, C, T, E, F> Ord for Parked<X, C, T, E, F> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl<X: Text + ?Sized, C, T, E, F> Hash for Parked<X, C, T, E, F> {
    fn hash<S: Hasher>(&self, hasher: &mut S) {
        self.identity().hash(hasher);
    }
}

//! Lets generated code ask what a type is, and go on where the answer is no.
//!
//! Each question is an inherent method that exists only for the types that it suits. For any other,
//! the call resolves to the method of [`Otherwise`].

use core::marker::PhantomData;

use crate::list::{List, Prefix};

/// A value to ask about, beside a type `W` to compare it with.
pub struct Probe<V, W = ()>(pub V, pub PhantomData<W>);

impl<V> Probe<V> {
    /// A probe of `value`.
    #[inline(always)]
    pub fn of(value: V) -> Self {
        Self(value, PhantomData)
    }
}

impl<V, W> Probe<V, W> {
    /// A probe of `value`, beside the type of `_witness`.
    #[inline(always)]
    pub fn beside(_witness: &W, value: V) -> Self {
        Self(value, PhantomData)
    }

    /// A probe of `value`, beside the type of the field of `_variant`.
    #[inline(always)]
    pub fn for_field<T>(_variant: impl FnOnce(W) -> T, value: V) -> Self {
        Self(value, PhantomData)
    }
}

impl<V, X> Probe<Result<V, X>, V> {
    /// The value. If its `Ok` has no type yet, as after `text.parse()`, this gives it the other type.
    #[inline(always)]
    pub fn settled(self) -> Result<V, X> {
        self.0
    }
}

impl Probe<Option<()>> {
    /// The value. If it is a bare `None`, this gives it a type.
    #[inline(always)]
    pub fn typed(self) -> Option<()> {
        self.0
    }
}

impl<V> Probe<V, V> {
    /// The value, since it has the other type.
    #[inline(always)]
    pub fn same(self) -> Option<V> {
        Some(self.0)
    }
}

impl<T: Clone> Probe<&T> {
    /// A clone.
    #[inline(always)]
    pub fn copy(self) -> Option<T> {
        Some(self.0.clone())
    }
}

impl<T: List> Probe<&T> {
    /// All that the list holds now.
    #[inline(always)]
    pub fn prefix(self) -> Option<Prefix<T>> {
        Some(self.0.prefix())
    }
}

impl<T: Default + PartialEq> Probe<&T> {
    /// Whether it is the default value.
    pub fn is_default(self) -> bool {
        *self.0 == T::default()
    }
}

/// The answers for the types that do not suit.
pub trait Otherwise<V, W>: Sized {
    /// No value, since it has another type.
    #[inline(always)]
    fn same(self) -> Option<W> {
        None
    }

    /// No clone.
    #[inline(always)]
    fn copy(self) -> Option<V::Target>
    where
        V: core::ops::Deref<Target: Sized>,
    {
        None
    }

    /// No prefix, since it is no list.
    #[inline(always)]
    fn prefix(self) -> Option<Prefix<V::Target>>
    where
        V: core::ops::Deref<Target: Sized>,
    {
        None
    }

    /// The value as it is.
    fn settled(self) -> V;

    /// The value as it is.
    #[inline(always)]
    fn typed(self) -> V {
        self.settled()
    }

    /// No default is known.
    #[expect(clippy::wrong_self_convention, reason = "the probe is chosen by its receiver")]
    fn is_default(self) -> bool {
        false
    }
}

impl<V, W> Otherwise<V, W> for Probe<V, W> {
    #[inline(always)]
    fn settled(self) -> V {
        self.0
    }
}

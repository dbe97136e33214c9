//! A box that is dropped by a call.
//!
//! The optimizer would inline an error's many fields into the drop of each `Result` that holds one.
//! That is then too large to inline itself, and costs a call for every token.

use alloc::boxed::Box;
#[cfg(not(feature = "forbid_unsafe"))]
use core::mem::ManuallyDrop;
use core::ops::{Deref, DerefMut};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct ColdDrop<T>(
    #[cfg(not(feature = "forbid_unsafe"))] ManuallyDrop<Box<T>>,
    #[cfg(feature = "forbid_unsafe")] Box<T>,
);

#[cfg(not(feature = "forbid_unsafe"))]
impl<T> ColdDrop<T> {
    #[inline(always)]
    pub fn new(value: Box<T>) -> Self {
        Self(ManuallyDrop::new(value))
    }

    pub fn into_inner(self) -> T {
        // SAFETY: `self` is not dropped, so the box is taken once.
        *unsafe { ManuallyDrop::take(&mut ManuallyDrop::new(self).0) }
    }
}

#[cfg(not(feature = "forbid_unsafe"))]
impl<T> Drop for ColdDrop<T> {
    #[inline(always)]
    fn drop(&mut self) {
        // By value, since a reference would keep the whole `Result` out of registers.
        #[cold]
        #[inline(never)]
        fn drop_apart<T>(_: Box<T>) {}
        // SAFETY: nothing uses the box after this.
        drop_apart(unsafe { ManuallyDrop::take(&mut self.0) });
    }
}

#[cfg(feature = "forbid_unsafe")]
impl<T> ColdDrop<T> {
    pub fn new(value: Box<T>) -> Self {
        Self(value)
    }

    pub fn into_inner(self) -> T {
        *self.0
    }
}

impl<T> Deref for ColdDrop<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for ColdDrop<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

//! The types on which an action that only appends can be undone without a clone.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;

/// A list of the standard library. The macros know which of its methods only append.
pub trait List: Sized {
    /// All that it holds now.
    fn prefix(&self) -> Prefix<Self>;
}

/// The start of a list `L`.
pub struct Prefix<L> {
    len: usize,
    truncate: fn(&mut L, usize),
}

impl<L> Prefix<L> {
    /// Drops what has been appended to `list`.
    pub(crate) fn restore(self, list: &mut L) {
        (self.truncate)(list, self.len);
    }
}

impl<L> Clone for Prefix<L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L> Copy for Prefix<L> {}

impl<T> List for Vec<T> {
    #[inline(always)]
    fn prefix(&self) -> Prefix<Self> {
        Prefix { len: self.len(), truncate: Self::truncate }
    }
}

impl<T> List for VecDeque<T> {
    #[inline(always)]
    fn prefix(&self) -> Prefix<Self> {
        Prefix { len: self.len(), truncate: Self::truncate }
    }
}

impl List for String {
    #[inline(always)]
    fn prefix(&self) -> Prefix<Self> {
        // A parser may have rewritten the text while a rewind was impossible.
        let truncate = |text: &mut Self, len| {
            if text.is_char_boundary(len) {
                text.truncate(len);
            }
        };
        Prefix { len: self.len(), truncate }
    }
}

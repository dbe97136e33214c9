//! A stack whose clone takes constant time, which is what makes a snapshot of a run cheap.
//!
//! The top entries lie in the stack itself. Those below are in nodes that clones share.

use core::hash::{Hash, Hasher};

use crate::shared::Shared;

#[derive(Clone)]
pub(crate) struct Stack<T, const N: usize> {
    top: [T; N],
    /// How many of `top` are entries. It is 0 only in an empty stack.
    filled: u32,
    len: u32,
    below: Option<Shared<Node<T, N>>>,
}

/// A node takes half of a full top, so that a push and a pop at the border do not allocate by turns.
struct Node<T, const N: usize>(Stack<T, N>);

/// Dropping node by node keeps a deep stack off the call stack.
impl<T, const N: usize> Drop for Node<T, N> {
    fn drop(&mut self) {
        let mut below = self.0.below.take();
        while let Some(mut node) = below.and_then(Shared::into_inner) {
            below = node.0.below.take();
        }
    }
}

impl<T: Default, const N: usize> Default for Stack<T, N> {
    #[inline(always)]
    fn default() -> Self {
        Self { top: core::array::from_fn(|_| T::default()), filled: 0, len: 0, below: None }
    }
}

impl<T: Clone, const N: usize> Stack<T, N> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether any entries lie in nodes.
    #[inline(always)]
    pub fn is_deep(&self) -> bool {
        self.below.is_some()
    }

    #[inline(always)]
    pub fn last(&self) -> Option<&T> {
        self.top.get((self.filled as usize).wrapping_sub(1))
    }

    #[inline(always)]
    pub fn push(&mut self, entry: T) {
        *self.push_any() = entry;
    }

    /// Pushes an entry that has any value, for the caller to overwrite.
    #[inline(always)]
    pub fn push_any(&mut self) -> &mut T {
        let at = if (self.filled as usize) < N { self.filled as usize } else { self.spill() };
        (self.filled, self.len) = (at as u32 + 1, self.len + 1);
        &mut self.top[at]
    }

    /// Moves the lower half of the top to a node, and returns how many entries are left.
    #[cold]
    #[inline(never)]
    fn spill(&mut self) -> usize {
        let (moved, left) = (N as u32 / 2, N as u32 - N as u32 / 2);
        let (top, below) = (self.top.clone(), self.below.take());
        self.below =
            Some(Shared::new(Node(Self { top, filled: moved, len: self.len - left, below })));
        self.top.rotate_left(N / 2);
        N - N / 2
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let entry = self.last()?.clone();
        self.drop_last();
        Some(entry)
    }

    #[inline(always)]
    pub fn drop_last(&mut self) {
        let Some(filled) = self.filled.checked_sub(1) else { return };
        (self.filled, self.len) = (filled, self.len - 1);
        if (filled == 0) & (self.len != 0) {
            self.refill();
        }
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self) {
        if let Some(node) = self.below.take() {
            *self = node.0.clone();
        }
    }

    pub fn clear(&mut self) {
        (self.filled, self.len, self.below) = (0, 0, None);
    }

    /// This stack, and then each one that a node below it holds.
    fn parts(&self) -> impl Iterator<Item = &Self> + Clone {
        core::iter::successors(Some(self), |part| part.below.as_deref().map(|node| &node.0))
    }

    /// The entries, from the top down.
    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.parts().flat_map(|part| part.top[..part.filled as usize].iter().rev())
    }

    /// The entries, from the bottom up.
    pub fn bottom_up(&self) -> impl DoubleEndedIterator<Item = &T> {
        let parts: smallvec::SmallVec<[&Self; 4]> = self.parts().collect();
        parts.into_iter().rev().flat_map(|part| &part.top[..part.filled as usize])
    }

    /// How many entries at the bottom it shares with `other`. It takes time for the others only.
    pub fn shared_len(&self, other: &Self) -> usize {
        let (mut ours, mut theirs) = (self.parts().skip(1), other.parts().skip(1));
        let mut pair = (ours.next(), theirs.next());
        while let (Some(one), Some(other)) = pair {
            if core::ptr::eq(one, other) {
                return one.len();
            }
            pair =
                if one.len > other.len { (ours.next(), pair.1) } else { (pair.0, theirs.next()) };
        }
        0
    }
}

impl<T: Clone + PartialEq, const N: usize> PartialEq for Stack<T, N> {
    fn eq(&self, other: &Self) -> bool {
        let own = self.len() - self.shared_len(other);
        self.len == other.len && self.iter().take(own).eq(other.iter().take(own))
    }
}

impl<T: Clone + Eq, const N: usize> Eq for Stack<T, N> {}

impl<T: Clone + Hash, const N: usize> Hash for Stack<T, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.len.hash(hasher);
        self.iter().for_each(|entry| entry.hash(hasher));
    }
}

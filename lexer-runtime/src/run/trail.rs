//! Lets a stack go back to an earlier state without ever being copied.

use alloc::boxed::Box;
use alloc::vec::Vec;

/// The entries that a stack has lost of those that it had at the last [`Trail::guard`]. Cutting
/// the stack to its old length undoes the rest. A run that never peeks has no trail.
#[derive(Clone)]
pub(crate) struct Trail<T>(Option<Box<Lost<T>>>);

#[derive(Clone)]
struct Lost<T> {
    /// How many of the guarded entries the stack still has.
    left: usize,
    entries: Vec<(usize, T)>,
}

impl<T> Trail<T> {
    pub const NONE: Self = Self(None);

    #[inline(always)]
    pub fn owns_memory(&self) -> bool {
        self.0.is_some()
    }

    /// Guards a stack of `len` entries.
    #[inline]
    pub fn guard(&mut self, len: usize) {
        match &mut self.0 {
            Some(lost) => lost.left = len,
            None if len > 0 => self.0 = Some(Box::new(Lost { left: len, entries: Vec::new() })),
            None => {}
        }
    }

    /// The stack has lost its top, which was at `index`.
    #[inline(always)]
    pub fn popped(&mut self, index: usize, entry: impl FnOnce() -> T) {
        if let Some(lost) = &mut self.0
            && index < lost.left
        {
            lost.left = index;
            lost.entries.push((index, entry()));
        }
    }

    /// Hands the lost entries over with their indices, in the order in which they went.
    #[inline]
    pub fn drain(&mut self, mut take: impl FnMut(usize, T)) {
        if let Some(lost) = self.0.as_mut().filter(|lost| !lost.entries.is_empty()) {
            lost.entries.drain(..).for_each(|(index, entry)| take(index, entry));
        }
    }
}

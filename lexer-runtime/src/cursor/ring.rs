//! The items that a cursor has looked at, in slots that are used again and again.

use alloc::vec::Vec;

#[derive(Clone)]
pub(super) struct Slot<I, N> {
    /// `None` stands for the end of input.
    pub item: Option<I>,
    pub note: N,
}

/// The slot of the last item that was taken, and those of the `len` items after it.
#[derive(Clone)]
pub(super) struct Ring<I, N> {
    /// Their number is a power of two.
    slots: Vec<Slot<I, N>>,
    last: usize,
    len: usize,
}

impl<I, N: Default> Ring<I, N> {
    pub fn new(last: N) -> Self {
        let mut ring =
            Self { slots: alloc::vec![Slot { item: None, note: last }], last: 0, len: 0 };
        ring.grow();
        ring
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn index(&self, after_last: usize) -> usize {
        (self.last + after_last) & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn last(&self) -> &N {
        &self.slots[self.last].note
    }

    /// The item that comes after `skipped` others.
    #[inline(always)]
    pub fn ahead(&self, skipped: usize) -> &Slot<I, N> {
        &self.slots[self.index(skipped + 1)]
    }

    /// Adds a slot, which has no item yet.
    #[inline(always)]
    pub fn push(&mut self) -> &mut Slot<I, N> {
        self.len += 1;
        if self.len == self.slots.len() {
            self.grow();
        }
        let index = self.index(self.len);
        &mut self.slots[index]
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.rotate_left(core::mem::take(&mut self.last));
        self.slots.resize_with(2 * self.slots.len(), || Slot { item: None, note: N::default() });
    }

    #[inline(always)]
    pub fn last_mut(&mut self) -> &mut N {
        &mut self.slots[self.last].note
    }

    #[inline(always)]
    pub fn ahead_mut(&mut self, skipped: usize) -> &mut Slot<I, N> {
        let index = self.index(skipped + 1);
        &mut self.slots[index]
    }

    /// Puts `item` before all others, and returns its note.
    pub fn push_front(&mut self, item: I) -> &mut N {
        self.push().item = Some(item);
        for after_last in (1..self.len).rev() {
            let (index, next) = (self.index(after_last), self.index(after_last + 1));
            self.slots.swap(index, next);
        }
        &mut self.ahead_mut(0).note
    }

    /// Where the next item is.
    #[inline(always)]
    pub fn front(&mut self) -> &mut Option<I> {
        let index = self.index(1);
        &mut self.slots[index].item
    }

    /// Makes the next item the last one.
    #[inline(always)]
    pub fn advance(&mut self) {
        (self.last, self.len) = (self.index(1), self.len - 1);
    }

    pub fn truncate(&mut self, len: usize) {
        while self.len > len {
            let index = self.index(self.len);
            (self.slots[index].item, self.len) = (None, self.len - 1);
        }
    }
}

//! Where an action puts its item.

use core::mem::ManuallyDrop;

/// The place of the next item. An action writes its token here, and nothing moves or inspects it
/// before the caller does. Each move of a token with a `String` would wait for the stores before it.
pub struct Slot<I> {
    /// With a destructor, the way out of a panic would keep it out of registers.
    item: ManuallyDrop<Option<I>>,
    /// Testing `item` would split it at its tag, and the optimizer often cannot tell that tag.
    is_filled: bool,
}

impl<I> Slot<I> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { item: ManuallyDrop::new(None), is_filled: false }
    }

    /// Puts `item` in this slot, which is empty.
    #[inline(always)]
    pub fn fill(&mut self, item: I) {
        (self.item, self.is_filled) = (ManuallyDrop::new(Some(item)), true);
    }

    /// Puts `item` in this slot, which is empty, if there is one.
    #[inline(always)]
    pub fn put(&mut self, item: Option<I>) {
        if let Some(item) = item {
            self.fill(item);
        }
    }

    #[inline(always)]
    pub(crate) fn is_filled(&self) -> bool {
        self.is_filled
    }

    #[inline(always)]
    pub(crate) fn take(&mut self) -> Option<I> {
        self.is_filled = false;
        self.item.take()
    }

    #[inline(always)]
    pub(crate) fn into_item(self) -> Option<I> {
        ManuallyDrop::into_inner(self.item)
    }

    /// The item that `act` puts in a slot of its own.
    #[inline(always)]
    pub(crate) fn after(act: impl FnOnce(&mut Self)) -> Option<I> {
        let mut slot = Self::new();
        act(&mut slot);
        slot.into_item()
    }
}

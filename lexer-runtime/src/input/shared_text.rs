//! Owned text that clones share, even while one of them adds to it.
//!
//! A lexer that is cloned before each chunk of a long token would otherwise copy that token each time.

#[cfg(feature = "forbid_unsafe")]
pub(super) use copying::SharedText;
#[cfg(not(feature = "forbid_unsafe"))]
pub(super) use growing::SharedText;

#[cfg(not(feature = "forbid_unsafe"))]
mod growing {
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use crate::shared::Shared;
    use crate::text::Text;

    /// The first `len` bytes of a block. By the *prefix invariant*, they start at `start`, are a valid
    /// `X`, and are not written to while another owner has the block. Only [`SharedText::edit`] and
    /// [`SharedText::append`] write.
    pub(in crate::input) struct SharedText<X: Text + ?Sized> {
        block: Option<Shared<Block<X>>>,
        start: *mut u8,
        len: usize,
    }

    struct Block<X: Text + ?Sized> {
        /// The allocation. Its own length counts only during an edit.
        owned: X::Owned,
        capacity: usize,
        /// The greatest length that an owner has had since the last edit. No owner reads past it.
        claimed: AtomicUsize,
    }

    // SAFETY: `start` points into the block, and owners write only to bytes that no other can see.
    #[cfg(target_has_atomic = "ptr")]
    unsafe impl<X: Text + ?Sized> Send for SharedText<X> {}
    // SAFETY: a shared reference only reads the owner's own bytes, and clones the block's pointer.
    #[cfg(target_has_atomic = "ptr")]
    unsafe impl<X: Text + ?Sized> Sync for SharedText<X> {}

    impl<X: Text + ?Sized> SharedText<X> {
        pub const EMPTY: Self = Self { block: None, start: core::ptr::dangling_mut(), len: 0 };

        #[inline(always)]
        pub fn get(&self) -> &X {
            // SAFETY: the prefix invariant.
            unsafe { X::from_raw(core::slice::from_raw_parts(self.start, self.len)) }
        }

        pub fn is_shared(&self) -> bool {
            self.block.as_ref().is_some_and(|block| Shared::strong_count(block) > 1)
        }

        /// Changes the text, in a copy if it is shared.
        pub fn edit(&mut self, change: impl FnOnce(&mut X::Owned)) {
            // If `change` panics, this text stays empty.
            let old = core::mem::replace(self, Self::EMPTY);
            let len = old.len;
            let mut shared = old.into_unique();
            let block = Shared::get_mut(&mut shared).expect("no clone has this block");
            // SAFETY: the prefix invariant, which a copy keeps.
            unsafe { X::raw_mut(&mut block.owned).set_len(len) };
            change(&mut block.owned);
            // SAFETY: nothing is written through it.
            let bytes = unsafe { X::raw_mut(&mut block.owned) };
            (block.capacity, block.claimed) = (bytes.capacity(), bytes.len().into());
            (self.start, self.len) = (bytes.as_mut_ptr(), bytes.len());
            self.block = Some(shared);
        }

        /// A block that starts with this text, and has no other owner.
        fn into_unique(mut self) -> Shared<Block<X>> {
            self.block.take_if(|block| Shared::strong_count(block) == 1).unwrap_or_else(|| {
                let owned = self.get().to_owned();
                Shared::new(Block { owned, capacity: 0, claimed: 0.into() })
            })
        }

        /// Adds `text`, without a copy unless another owner has added some at this place.
        pub fn append(&mut self, text: &X) {
            let (bytes, len) = (text.raw(), self.len);
            if bytes.is_empty() {
                return;
            }
            let is_claimed = self.block.as_ref().is_some_and(|block| {
                bytes.len() <= block.capacity - len && claim(&block.claimed, len, len + bytes.len())
            });
            if !is_claimed {
                return self.edit(|owned| text.append_to(owned));
            }
            // SAFETY: the bytes lie in the allocation, and no other owner has them or can claim them.
            // One valid `X` after another is valid.
            unsafe { self.start.add(len).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
            self.len += bytes.len();
        }
    }

    /// Moves `claimed` on to `to` if it is at `from`, and says whether it was.
    fn claim(claimed: &AtomicUsize, from: usize, to: usize) -> bool {
        #[cfg(target_has_atomic = "ptr")]
        return claimed.compare_exchange(from, to, Relaxed, Relaxed).is_ok();
        // All owners of a block are on one thread here.
        #[cfg(not(target_has_atomic = "ptr"))]
        (claimed.load(Relaxed) == from).then(|| claimed.store(to, Relaxed)).is_some()
    }

    impl<X: Text + ?Sized> Clone for SharedText<X> {
        fn clone(&self) -> Self {
            Self { block: self.block.clone(), ..*self }
        }
    }
}

/// Safe code cannot write behind text that is shared, so this copies it first.
#[cfg(feature = "forbid_unsafe")]
mod copying {
    use core::borrow::Borrow;

    use crate::shared::Shared;
    use crate::text::Text;

    pub(in crate::input) struct SharedText<X: Text + ?Sized>(Option<Shared<X::Owned>>);

    impl<X: Text + ?Sized> SharedText<X> {
        pub const EMPTY: Self = Self(None);

        #[inline(always)]
        pub fn get(&self) -> &X {
            self.0.as_deref().map_or(X::EMPTY, Borrow::borrow)
        }

        pub fn is_shared(&self) -> bool {
            self.0.as_ref().is_some_and(|text| Shared::strong_count(text) > 1)
        }

        /// Changes the text, in a copy if it is shared.
        pub fn edit(&mut self, change: impl FnOnce(&mut X::Owned)) {
            change(Shared::make_mut(self.0.get_or_insert_default()));
        }

        pub fn append(&mut self, text: &X) {
            self.edit(|owned| text.append_to(owned));
        }
    }

    impl<X: Text + ?Sized> Clone for SharedText<X> {
        fn clone(&self) -> Self {
            Self(self.0.clone())
        }
    }
}

//! Tells the compiler what it cannot see: that an index is in range, or how a branch goes.

/// Wraps an `unsafe` block that calls what [`unsafe_fn`] declares. Under the feature `forbid_unsafe`
/// those are safe functions, and this drops the key word.
macro_rules! unchecked {
    (unsafe $call:block) => {{
        #[cfg(not(feature = "forbid_unsafe"))]
        // SAFETY: the comment at the use of this macro names the invariant.
        let value = unsafe { $call };
        #[cfg(feature = "forbid_unsafe")]
        let value = $call;
        value
    }};
}

/// Declares an `unsafe fn` that is a safe one under the feature `forbid_unsafe`.
macro_rules! unsafe_fn {
    ($(#[$attribute:meta])* $visibility:vis fn $($rest:tt)*) => {
        #[cfg(not(feature = "forbid_unsafe"))]
        $(#[$attribute])*
        $visibility unsafe fn $($rest)*
        #[cfg(feature = "forbid_unsafe")]
        $(#[$attribute])*
        $visibility fn $($rest)*
    };
}

unsafe_fn! {
    /// The element of `table` that lies `offset` bytes after the one at `column`. Only `offset` is
    /// on the critical path. Debug builds check the index.
    ///
    /// # Safety
    /// A whole element of `table` must start there.
    #[inline(always)]
    pub(crate) fn entry<T: Copy>(table: &[T], column: usize, offset: usize) -> T {
        #[cfg(not(any(debug_assertions, feature = "forbid_unsafe")))]
        // SAFETY: the caller's promise.
        return unsafe { *table.as_ptr().add(column).byte_add(offset) };
        #[cfg(any(debug_assertions, feature = "forbid_unsafe"))]
        {
            crate::steps::vouch!(
                offset.is_multiple_of(size_of::<T>()) && column + offset / size_of::<T>() < table.len()
            );
            table[column + (offset >> const { size_of::<T>().ilog2() })]
        }
    }
}

unsafe_fn! {
    /// [`entry`] for a word, where each load waits for the one before. The load takes four cycles
    /// only without a displacement or a widening, and the compiler adds either by chance.
    ///
    /// # Safety
    /// As for [`entry`].
    #[inline(always)]
    pub(crate) fn follow(table: &[u16], column: usize, offset: usize) -> usize {
        #[cfg(all(
            target_arch = "x86_64",
            target_pointer_width = "64",
            not(any(miri, debug_assertions, feature = "forbid_unsafe"))
        ))]
        // SAFETY: the caller's promise. The instruction reads that word and does nothing else.
        unsafe {
            let word: usize;
            core::arch::asm!(
                "movzx {word:e}, word ptr [{column} + {offset}]",
                word = lateout(reg) word,
                column = in(reg_abcd) table.as_ptr().add(column),
                offset = in(reg) offset,
                options(pure, readonly, nostack, preserves_flags),
            );
            word
        }
        #[cfg(not(all(
            target_arch = "x86_64",
            target_pointer_width = "64",
            not(any(miri, debug_assertions, feature = "forbid_unsafe"))
        )))]
        {
            // SAFETY: the caller's promise.
            unchecked!(unsafe { entry(table, column, offset) }) as usize
        }
    }
}

/// Two or four words as one number, the first lowest. The compiler would load each alone.
#[inline(always)]
pub(crate) fn joined<const N: usize>(words: &[u16; N]) -> u64 {
    const { assert!(N == 2 || N == 4) };
    #[cfg(all(target_endian = "little", not(feature = "forbid_unsafe")))]
    // SAFETY: each read has the size of the array, and all bit patterns are valid.
    return unsafe {
        let words = words.as_ptr();
        if N == 2 {
            words.cast::<u32>().read_unaligned().into()
        } else {
            words.cast::<u64>().read_unaligned()
        }
    };
    #[cfg(not(all(target_endian = "little", not(feature = "forbid_unsafe"))))]
    {
        let high = if N == 4 { words[N - 2] as u64 | (words[N - 1] as u64) << 16 } else { 0 };
        words[0] as u64 | (words[1] as u64) << 16 | high << 32
    }
}

pub(crate) use {unchecked, unsafe_fn};

/// Marks a path as rare, so that the others are laid out in a straight line.
#[cold]
#[inline]
pub(crate) fn rarely() {}

/// Gives `value`, which a `match` has chosen, and keeps that `match` a join of its own. The optimizer
/// turns no other into a table, and a jump in its place is mispredicted at most tokens.
#[inline(always)]
pub fn tabled<T>(value: T) -> T {
    #[cfg(all(
        any(target_arch = "x86_64", target_arch = "aarch64"),
        not(any(miri, feature = "forbid_unsafe"))
    ))]
    // SAFETY: it has no instruction.
    unsafe {
        core::arch::asm!("", options(nomem, nostack, preserves_flags));
    }
    #[cfg(not(all(
        any(target_arch = "x86_64", target_arch = "aarch64"),
        not(any(miri, feature = "forbid_unsafe"))
    )))]
    core::hint::black_box(());
    value
}

//! Tells the compiler what it cannot see: that an index is in range, or how a branch goes.

/// `slice[index]` without the bounds check. Each use names the invariant that keeps the index in
/// range. Debug builds check it all the same, and so does the feature `forbid_unsafe`.
#[cfg(not(any(debug_assertions, feature = "forbid_unsafe")))]
macro_rules! trusted {
    ($slice:expr, $index:expr) => {{
        let (slice, index): (&[_], usize) = ($slice, $index);
        // SAFETY: the use of the macro names the invariant.
        unsafe { *slice.get_unchecked(index) }
    }};
}

#[cfg(any(debug_assertions, feature = "forbid_unsafe"))]
macro_rules! trusted {
    ($slice:expr, $index:expr) => {{
        $crate::steps::vouch!($index < $slice.len());
        $slice[$index]
    }};
}

/// The element of `table` that lies `offset` bytes after the one at `column`. It is checked as
/// [`trusted!`] is. Only `offset` is on the critical path.
#[cfg(not(any(debug_assertions, feature = "forbid_unsafe")))]
macro_rules! entry {
    ($element:ty, $table:expr, $column:expr, $offset:expr) => {{
        let (table, column, offset): (&[$element], usize, usize) = ($table, $column, $offset);
        // SAFETY: the use of the macro names the invariant, which puts a whole element there.
        unsafe { *table.as_ptr().add(column).byte_add(offset) }
    }};
}

#[cfg(any(debug_assertions, feature = "forbid_unsafe"))]
macro_rules! entry {
    ($element:ty, $table:expr, $column:expr, $offset:expr) => {{
        $crate::steps::vouch!(
            $offset.is_multiple_of(size_of::<$element>())
                && $column + $offset / size_of::<$element>() < $table.len()
        );
        $table[$column + ($offset >> const { size_of::<$element>().ilog2() })]
    }};
}

/// [`entry!`] for a word, as a `usize`, where each load waits for the one before. The load takes
/// four cycles only without a displacement or a widening, and the compiler adds either by chance.
#[cfg(all(
    target_arch = "x86_64",
    target_pointer_width = "64",
    not(any(miri, debug_assertions, feature = "forbid_unsafe"))
))]
macro_rules! follow {
    ($table:expr, $column:expr, $offset:expr) => {{
        let (table, column, offset): (&[u16], usize, usize) = ($table, $column, $offset);
        let word: usize;
        // SAFETY: as in `entry!`. The instruction reads that word and does nothing else.
        unsafe {
            core::arch::asm!(
                "movzx {word:e}, word ptr [{column} + {offset}]",
                word = lateout(reg) word,
                column = in(reg_abcd) table.as_ptr().add(column),
                offset = in(reg) offset,
                options(pure, readonly, nostack, preserves_flags),
            );
        }
        word
    }};
}

#[cfg(not(all(
    target_arch = "x86_64",
    target_pointer_width = "64",
    not(any(miri, debug_assertions, feature = "forbid_unsafe"))
)))]
macro_rules! follow {
    ($table:expr, $column:expr, $offset:expr) => {
        $crate::trusted::entry!(u16, $table, $column, $offset) as usize
    };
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

/// An `if` whose condition cannot be predicted.
#[cfg(not(debug_assertions))]
macro_rules! choose {
    ($condition:expr, $yes:expr, $no:expr) => {
        core::hint::select_unpredictable($condition, $yes, $no)
    };
}

/// The library's function is slow when unoptimized.
#[cfg(debug_assertions)]
macro_rules! choose {
    ($condition:expr, $yes:expr, $no:expr) => {
        [$no, $yes][$condition as usize]
    };
}

pub(crate) use {choose, entry, follow, trusted};

/// Marks a path as rare, so that the others are laid out in a straight line.
#[cold]
#[inline]
pub(crate) fn rarely() {}

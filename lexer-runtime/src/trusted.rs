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
    // The same for `first + second`, where only `second` is on the critical path.
    ($slice:expr, $first:expr, $second:expr) => {{
        let (slice, first, second): (&[_], usize, usize) = ($slice, $first, $second);
        // SAFETY: as above.
        unsafe { *slice.get_unchecked(first..).get_unchecked(second) }
    }};
}

#[cfg(any(debug_assertions, feature = "forbid_unsafe"))]
macro_rules! trusted {
    ($slice:expr, $index:expr) => {
        $slice[$index]
    };
    ($slice:expr, $first:expr, $second:expr) => {
        $slice[$first + $second]
    };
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
        if $condition { $yes } else { $no }
    };
}

pub(crate) use {choose, trusted};

/// Marks a path as rare, so that the others are laid out in a straight line.
#[cold]
#[inline]
pub(crate) fn rarely() {}

//! Indexing whose bounds are known from an invariant that the compiler cannot see.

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
    ($slice:expr, $index:expr) => {
        $slice[$index]
    };
}

pub(crate) use trusted;

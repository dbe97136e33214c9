//! Counts the bytes that the runtime reads, so that tests can show linear time without a clock,
//! and the blocks that it squeezes, so that they can show that they reach that code.
//! It also tells them a broken invariant from other panics.
//! Without the feature `count_steps`, which only those tests turn on, this makes no code.

#[cfg(feature = "count_steps")]
std::thread_local! {
    pub(crate) static STEPS: core::cell::Cell<usize> = const { core::cell::Cell::new(0) };
    static SQUEEZED: core::cell::Cell<[usize; 2]> = const { core::cell::Cell::new([0; 2]) };
}

/// The steps of this thread so far.
#[cfg(feature = "count_steps")]
pub fn taken() -> usize {
    STEPS.get()
}

/// How many of this thread's blocks were squeezed on a wrong guess, and on a right one.
#[cfg(feature = "count_steps")]
pub fn squeezed() -> [usize; 2] {
    SQUEEZED.get()
}

#[cfg(feature = "count_steps")]
pub(crate) fn count_squeezed(is_right: bool) {
    let mut counts = SQUEEZED.get();
    counts[usize::from(is_right)] += 1;
    SQUEEZED.set(counts);
}

macro_rules! count {
    ($steps:expr) => {
        #[cfg(feature = "count_steps")]
        $crate::steps::STEPS.set($crate::steps::STEPS.get().wrapping_add($steps));
    };
}

/// The message of a panic where a release build would have undefined behaviour.
#[cfg(feature = "count_steps")]
pub const BROKEN: &str = "an invariant is broken";

#[cfg(any(debug_assertions, feature = "forbid_unsafe"))]
macro_rules! vouch {
    ($holds:expr) => {
        #[cfg(feature = "count_steps")]
        assert!($holds, "{}", $crate::steps::BROKEN);
    };
}

pub(crate) use count;
#[cfg(any(debug_assertions, feature = "forbid_unsafe"))]
pub(crate) use vouch;

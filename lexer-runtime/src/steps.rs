//! Counts the bytes that the runtime reads, so that tests can show linear time without a clock.
//! It also tells them a broken invariant from other panics.
//! Without the feature `count_steps`, which only those tests turn on, this makes no code.

#[cfg(feature = "count_steps")]
std::thread_local! {
    pub(crate) static STEPS: core::cell::Cell<usize> = const { core::cell::Cell::new(0) };
}

/// The steps of this thread so far.
#[cfg(feature = "count_steps")]
pub fn taken() -> usize {
    STEPS.get()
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

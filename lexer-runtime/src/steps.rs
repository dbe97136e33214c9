//! Counts the bytes that the runtime reads, so that tests can show linear time without a clock.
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

pub(crate) use count;

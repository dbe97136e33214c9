//! Memory that outlives one owner: what clones share, and what a thread keeps for its next run.

#[cfg(not(target_has_atomic = "ptr"))]
pub(crate) use alloc::rc::Rc as Shared;
#[cfg(target_has_atomic = "ptr")]
pub(crate) use alloc::sync::Arc as Shared;

/// Declares a module that keeps one spare value for each thread, so that a short run need not
/// allocate. Without `std` there is never a spare.
macro_rules! spare {
    (mod $name:ident: $ty:ty) => {
        mod $name {
            use super::*;

            #[cfg(feature = "std")]
            std::thread_local! {
                static SPARE: core::cell::Cell<Option<$ty>> = const { core::cell::Cell::new(None) };
            }

            /// Takes this thread's spare, if it has one.
            #[inline(always)]
            pub(super) fn take() -> Option<$ty> {
                #[cfg(feature = "std")]
                return SPARE.try_with(core::cell::Cell::take).ok().flatten();
                #[cfg(not(feature = "std"))]
                None
            }

            /// Makes `value` this thread's spare, and returns what there is no room for.
            #[inline(always)]
            pub(super) fn keep(value: $ty) -> Option<$ty> {
                #[cfg(feature = "std")]
                return SPARE.try_with(|spare| spare.replace(Some(value))).ok().flatten();
                #[cfg(not(feature = "std"))]
                Some(value)
            }
        }
    };
}

pub(crate) use spare;

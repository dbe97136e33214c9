//! Which instruction set this process uses.

use core::sync::atomic::{AtomicBool, AtomicU8, Ordering};

/// An instruction set that the scanner can run on. All of them give the same tokens.
///
/// The best one that the CPU has is chosen on first use. With the feature `std`, the environment
/// variable `LEXLANE_SIMD` (`avx512`, `avx2`, `neon` or `scalar`) can name another that it has.
/// With debug assertions, the scanner runs on one lane unless one has been named or selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// AVX-512 with VBMI2, on x86-64.
    Avx512 = 1,
    /// AVX2, on x86-64.
    Avx2,
    /// NEON, on aarch64.
    Neon,
    /// No vector instructions of our own.
    Scalar,
}

static CURRENT: AtomicU8 = AtomicU8::new(0);
static IS_SELECTED: AtomicBool = AtomicBool::new(false);

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", feature = "std"))]
macro_rules! has {
    ($($feature:tt)*) => { $(std::is_x86_feature_detected!($feature))&&* };
}
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2", feature = "std")))]
macro_rules! has {
    ($($feature:tt)*) => { cfg!(all(target_arch = "x86_64", $(target_feature = $feature),*)) };
}

impl Simd {
    /// The instruction sets that this CPU and this build can use, best first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Neon, Self::Scalar]
            .into_iter()
            .filter(|s| s.is_available())
    }

    pub(super) fn is_available(self) -> bool {
        match self {
            Self::Scalar => true,
            _ if cfg!(feature = "forbid_unsafe") => false,
            Self::Neon => {
                cfg!(all(
                    target_arch = "aarch64",
                    target_feature = "neon",
                    target_endian = "little"
                ))
            }
            Self::Avx2 => has!("avx2" "bmi1" "bmi2" "popcnt"),
            Self::Avx512 => {
                Self::Avx2.is_available()
                    && has!("avx512f" "avx512bw" "avx512vl" "avx512vbmi" "avx512vbmi2")
            }
        }
    }

    /// The instruction set in use.
    #[inline]
    pub fn current() -> Self {
        match CURRENT.load(Ordering::Relaxed) {
            1 => Self::Avx512,
            2 => Self::Avx2,
            3 => Self::Neon,
            4 => Self::Scalar,
            _ => Self::choose(),
        }
    }

    /// Makes all lexers in the process use this instruction set, if it is available, and says
    /// whether it is. This is for tests and benchmarks.
    pub fn select(self) -> bool {
        let is_available = self.is_available();
        if is_available {
            IS_SELECTED.store(true, Ordering::Relaxed);
            CURRENT.store(self as u8, Ordering::Relaxed);
        }
        is_available
    }

    /// Whether long inputs go to the lanes. Unoptimized, each vector operation is a chain of calls
    /// and one lane is several times as quick, so a debug build uses them only when it is told to.
    #[inline]
    pub(crate) fn uses_lanes() -> bool {
        !cfg!(debug_assertions) || {
            Self::current();
            IS_SELECTED.load(Ordering::Relaxed)
        }
    }

    #[cold]
    fn choose() -> Self {
        let chosen = Self::named().filter(|named| named.select());
        let chosen = chosen.or_else(|| Self::available().next()).unwrap_or(Self::Scalar);
        CURRENT.store(chosen as u8, Ordering::Relaxed);
        chosen
    }

    #[cfg(feature = "std")]
    fn named() -> Option<Self> {
        let name = std::env::var_os("LEXLANE_SIMD")?;
        Self::available().find(|simd| name.eq_ignore_ascii_case(alloc::format!("{simd:?}")))
    }

    #[cfg(not(feature = "std"))]
    fn named() -> Option<Self> {
        None
    }
}

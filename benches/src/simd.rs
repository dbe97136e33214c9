//! The vector paths that each row of speed runs with.

/// The vector code that lexlane runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Simd {
    /// Its own choice.
    Native,
    Avx2,
}

impl Simd {
    /// AVX2 is a path of its own only on a CPU that has a better one.
    pub fn all() -> &'static [Simd] {
        if Simd::Native.name() == "AVX-512" { &[Simd::Native, Simd::Avx2] } else { &[Simd::Native] }
    }

    pub fn name(self) -> &'static str {
        #[cfg(target_arch = "x86_64")]
        if self == Simd::Native && is_x86_feature_detected!("avx512vbmi2") {
            return "AVX-512";
        } else if is_x86_feature_detected!("avx2") {
            return "AVX2";
        }
        if cfg!(target_arch = "aarch64") { "NEON" } else { "scalar code" }
    }
}

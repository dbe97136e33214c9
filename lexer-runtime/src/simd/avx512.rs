//! AVX-512: one instruction for each lookup and each compression.

use core::arch::x86_64::*;

use super::avx2::Avx2;
use super::{ByteSet, GROUP, Isa, Task};

/// Only [`run`] makes one, so it proves the features that `run` enables. Each `unsafe` block below
/// relies on that, and loads or stores exactly the array that it is given.
#[derive(Clone, Copy)]
struct Avx512(Avx2);

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run(Avx512(Avx2::new()))
}

impl Isa for Avx512 {
    #[inline(always)]
    fn look_up(self, table: &[u8; 256], bytes: &[u8; GROUP], out: &mut [u16; GROUP]) -> u32 {
        // SAFETY: see `Avx512`.
        unsafe {
            let [a, b, c, d] = table.as_ptr().cast::<[__m512i; 4]>().read_unaligned();
            // The high byte of each word looks up entry 0, which the masks clear again.
            let words = _mm512_cvtepu8_epi16(_mm256_loadu_si256(bytes.as_ptr().cast()));
            let high = _mm512_movepi8_mask(words);
            let found = _mm512_or_si512(
                _mm512_maskz_permutex2var_epi8(0x5555_5555_5555_5555 ^ high, a, words, b),
                _mm512_maskz_permutex2var_epi8(high, c, words, d),
            );
            _mm512_storeu_si512(out.as_mut_ptr().cast(), found);
            _mm512_cmpeq_epi16_mask(found, _mm512_set1_epi16(255))
        }
    }

    #[inline(always)]
    fn at_least(self, values: &[u16; GROUP], low: u16, bound: u16) -> u32 {
        // SAFETY: see `Avx512`.
        unsafe {
            let values = _mm512_loadu_si512(values.as_ptr().cast());
            let values = _mm512_sub_epi16(values, _mm512_set1_epi16(low as i16));
            _mm512_cmpge_epu16_mask(values, _mm512_set1_epi16(bound as i16))
        }
    }

    #[inline(always)]
    fn compress(self, values: &[u16; GROUP], keep: u32, out: &mut [u16; GROUP]) {
        // SAFETY: see `Avx512`.
        unsafe {
            let values = _mm512_loadu_si512(values.as_ptr().cast());
            // Merging into `values` avoids the zeroing form's false dependency on AMD cores.
            let kept = _mm512_mask_compress_epi16(values, keep, values);
            _mm512_storeu_si512(out.as_mut_ptr().cast(), kept);
        }
    }

    #[inline(always)]
    fn outside(self, set: &ByteSet, bytes: &[u8; GROUP]) -> u32 {
        self.0.outside(set, bytes)
    }
}

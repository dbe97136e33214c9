//! AVX-512: one instruction for each lookup and each compression.

use core::arch::x86_64::*;

use super::avx2::Avx2;
use super::{ByteSet, GROUP, Isa, RUN, Task};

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
    fn look_up(self, table: &[u8; 256], bytes: &[u8; RUN], out: &mut [u16; RUN]) -> u64 {
        // SAFETY: see `Avx512`.
        unsafe {
            let [a, b, c, d] = table.as_ptr().cast::<[__m512i; 4]>().read_unaligned();
            let bytes = _mm512_loadu_si512(bytes.as_ptr().cast());
            let low = _mm512_permutex2var_epi8(a, bytes, b);
            let high = _mm512_permutex2var_epi8(c, bytes, d);
            let found = _mm512_mask_blend_epi8(_mm512_movepi8_mask(bytes), low, high);
            out.as_mut_ptr().cast::<[__m512i; 2]>().write_unaligned([
                _mm512_cvtepu8_epi16(_mm512_castsi512_si256(found)),
                _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64(found, 1)),
            ]);
            _mm512_cmpeq_epi8_mask(found, _mm512_set1_epi8(-1))
        }
    }

    #[inline(always)]
    fn weigh_each(self, values: &mut [u16; GROUP], weight: u16) {
        // SAFETY: see `Avx512`.
        unsafe {
            let products = _mm512_mullo_epi16(
                _mm512_loadu_si512(values.as_ptr().cast()),
                _mm512_set1_epi16(weight as i16),
            );
            _mm512_storeu_si512(values.as_mut_ptr().cast(), products);
        }
    }

    #[inline(always)]
    fn weigh_pairs(self, values: &mut [u16; GROUP], weights: [u16; 2]) {
        // SAFETY: see `Avx512`.
        unsafe {
            let weights = _mm512_set1_epi32(i32::from(weights[0]) | i32::from(weights[1]) << 16);
            let sums = _mm512_madd_epi16(_mm512_loadu_si512(values.as_ptr().cast()), weights);
            _mm512_storeu_si512(values.as_mut_ptr().cast(), sums);
        }
    }

    #[inline(always)]
    fn translate(self, table: &[u16], offsets: &[u16], out: &mut [u16]) {
        let (parts, rest) = table.as_chunks::<64>();
        if parts.len() > 24 || !rest.is_empty() {
            return self.0.translate(table, offsets, out);
        }
        let (offsets, odd) = offsets.as_chunks::<RUN>();
        debug_assert!(odd.is_empty());
        for (offsets, out) in offsets.iter().zip(out.as_chunks_mut::<RUN>().0) {
            // SAFETY: see `Avx512`.
            unsafe {
                let mut indices = offsets.as_ptr().cast::<[__m512i; 2]>().read_unaligned();
                for index in &mut indices {
                    *index = _mm512_srli_epi16(*index, 1);
                }
                let (mut found, mut first) = (indices, _mm512_setzero_si512());
                for part in parts {
                    let [low, high] = part.as_ptr().cast::<[__m512i; 2]>().read_unaligned();
                    for (found, &indices) in found.iter_mut().zip(&indices) {
                        let entries = _mm512_permutex2var_epi16(low, indices, high);
                        *found = _mm512_mask_mov_epi16(
                            *found,
                            _mm512_cmpge_epu16_mask(indices, first),
                            entries,
                        );
                    }
                    first = _mm512_add_epi16(first, _mm512_set1_epi16(64));
                }
                out.as_mut_ptr().cast::<[__m512i; 2]>().write_unaligned(found);
            }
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
    fn select(self, values: &[u16; RUN], keep: u64, base: u16, lists: [&mut [u16; RUN]; 2]) {
        const PLACES: [u8; RUN] = {
            let (mut places, mut i) = ([0; RUN], 0);
            while i < RUN {
                (places[i], i) = (i as u8, i + 1);
            }
            places
        };
        // SAFETY: see `Avx512`.
        unsafe {
            let all = _mm512_loadu_si512(PLACES.as_ptr().cast());
            let (kept, count) =
                (_mm512_mask_compress_epi8(all, keep, all), keep.count_ones() as usize);
            let [low, high] = values.as_ptr().cast::<[__m512i; 2]>().read_unaligned();
            let [places, befores] = lists.map(|list| list.as_mut_ptr().cast::<__m512i>());
            let mut half = _mm512_castsi512_si256(kept);
            for index in 0..2 {
                let indices = _mm512_cvtepu8_epi16(half);
                places
                    .add(index)
                    .write_unaligned(_mm512_add_epi16(indices, _mm512_set1_epi16(base as i16)));
                befores.add(index).write_unaligned(_mm512_permutex2var_epi16(low, indices, high));
                if count <= GROUP {
                    break;
                }
                half = _mm512_extracti64x4_epi64(kept, 1);
            }
        }
    }

    #[inline(always)]
    fn outside(self, set: &ByteSet, bytes: &[u8; GROUP]) -> u32 {
        self.0.outside(set, bytes)
    }
}

//! AVX2: lookups and compression by byte shuffles.

use core::arch::x86_64::*;

use super::{ByteSet, GROUP, Isa, RUN, SHUFFLES, Task, scalar};

/// Only [`Avx2::new`] makes one, so it proves the features that `new` enables. Each `unsafe` block
/// below relies on that, and stays inside the arrays that it is given.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run(Avx2::new())
}

impl Avx2 {
    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub(super) fn new() -> Self {
        Self(())
    }

    /// The two shuffles for the 16 bits of `keep` from `from` on.
    #[inline(always)]
    fn shuffles(self, keep: u64, from: usize) -> __m256i {
        let shuffle = |from: usize| SHUFFLES[usize::from((keep >> from) as u8)].as_ptr().cast();
        // SAFETY: see `Avx2`.
        unsafe { _mm256_loadu2_m128i(shuffle(from + 8), shuffle(from)) }
    }

    /// Stores each half of what those shuffles give, after the values that lower bits have kept.
    #[inline(always)]
    fn store_kept<const N: usize>(
        self,
        values: __m256i,
        keep: u64,
        from: usize,
        out: &mut [u16; N],
    ) {
        assert!(from + 16 <= N);
        let below = |bit: usize| (keep & ((1 << bit) - 1)).count_ones() as usize;
        // SAFETY: see `Avx2`. No more values than bits lie below a bit, so both stores end in `out`.
        unsafe {
            _mm_storeu_si128(
                out.as_mut_ptr().add(below(from)).cast(),
                _mm256_castsi256_si128(values),
            );
            _mm_storeu_si128(
                out.as_mut_ptr().add(below(from + 8)).cast(),
                _mm256_extracti128_si256(values, 1),
            );
        }
    }

    /// Looks up the bytes below 128 in `half`, and gives 0 for the others.
    #[inline(always)]
    fn look_up_half(self, half: &[u8; 128], [mut a, mut b]: [__m256i; 2]) -> [__m256i; 2] {
        // SAFETY: see `Avx2`.
        unsafe {
            // A shuffle gives 0 for a negative index, so row `r` reaches the bytes from `16 * r`
            // on. Each row holds its difference from the one before, and the differences add up.
            let mut found = [_mm256_setzero_si256(); 2];
            for row in 0..8 {
                let row = _mm256_broadcastsi128_si256(_mm_loadu_si128(
                    half.as_ptr().add(16 * row).cast(),
                ));
                for (found, bytes) in found.iter_mut().zip([&mut a, &mut b]) {
                    *found = _mm256_xor_si256(*found, _mm256_shuffle_epi8(row, *bytes));
                    *bytes = _mm256_subs_epi8(*bytes, _mm256_set1_epi8(16));
                }
            }
            found
        }
    }
}

impl Isa for Avx2 {
    #[inline(always)]
    fn prepare(self, table: &mut [u8; 256]) {
        for half in table.as_chunks_mut::<128>().0 {
            let rows = *half;
            for (entry, above) in half[16..].iter_mut().zip(rows) {
                *entry ^= above;
            }
        }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 256], bytes: &[u8; RUN], out: &mut [u16; RUN]) -> u64 {
        let halves = table.as_chunks().0;
        // SAFETY: see `Avx2`.
        unsafe {
            let [a, b] = bytes.as_ptr().cast::<[__m256i; 2]>().read_unaligned();
            let mut found = self.look_up_half(&halves[0], [a, b]);
            if _mm256_movemask_epi8(_mm256_or_si256(a, b)) != 0 {
                let top = _mm256_set1_epi8(-128);
                let [a, b] = self
                    .look_up_half(&halves[1], [_mm256_xor_si256(a, top), _mm256_xor_si256(b, top)]);
                found = [_mm256_or_si256(found[0], a), _mm256_or_si256(found[1], b)];
            }
            let mut undecided = 0;
            for (index, found) in found.into_iter().enumerate() {
                let low = _mm256_cvtepu8_epi16(_mm256_castsi256_si128(found));
                let high = _mm256_cvtepu8_epi16(_mm256_extracti128_si256(found, 1));
                out.as_mut_ptr().cast::<[__m256i; 2]>().add(index).write_unaligned([low, high]);
                let bits = _mm256_movemask_epi8(_mm256_cmpeq_epi8(found, _mm256_set1_epi8(-1)));
                undecided |= u64::from(bits as u32) << (index * GROUP);
            }
            undecided
        }
    }

    #[inline(always)]
    fn weigh_each(self, values: &mut [u16; GROUP], weight: u16) {
        // SAFETY: see `Avx2`.
        unsafe {
            let (halves, weight) =
                (values.as_mut_ptr().cast::<__m256i>(), _mm256_set1_epi16(weight as i16));
            for half in [halves, halves.add(1)] {
                _mm256_storeu_si256(half, _mm256_mullo_epi16(_mm256_loadu_si256(half), weight));
            }
        }
    }

    #[inline(always)]
    fn weigh_pairs(self, values: &mut [u16; GROUP], weights: [u16; 2]) {
        // SAFETY: see `Avx2`.
        unsafe {
            let weights = _mm256_set1_epi32(i32::from(weights[0]) | i32::from(weights[1]) << 16);
            let halves = values.as_mut_ptr().cast::<[__m256i; 2]>();
            let [a, b] = halves.read_unaligned();
            halves.write_unaligned([_mm256_madd_epi16(a, weights), _mm256_madd_epi16(b, weights)]);
        }
    }

    #[inline(always)]
    fn translate(self, table: &[u16], offsets: &[u16], out: &mut [u16]) {
        // A short table of small numbers, which may be negative, fits the shuffles of bytes.
        let is_small = |all, &entry: &u16| all & i8::try_from(entry.cast_signed()).is_ok();
        if table.len() > 256 || !table.iter().fold(true, is_small) {
            return scalar::translate(table, offsets, out);
        }
        let mut narrow = [0; 256];
        narrow.iter_mut().zip(table).for_each(|(narrow, &entry)| *narrow = entry as u8);
        self.prepare(&mut narrow);
        for (out, offsets) in out.as_chunks_mut().0.iter_mut().zip(offsets.as_chunks::<RUN>().0) {
            let (mut rows, mut found) = ([0; RUN], [0; RUN]);
            rows.iter_mut().zip(offsets).for_each(|(row, &offset)| *row = (offset / 2) as u8);
            self.look_up(&narrow, &rows, &mut found);
            found.iter_mut().for_each(|entry| *entry = i16::from(*entry as i8).cast_unsigned());
            *out = found;
        }
    }

    #[inline(always)]
    fn at_least(self, values: &[u16; GROUP], low: u16, bound: u16) -> u32 {
        // SAFETY: see `Avx2`.
        unsafe {
            let [a, b] = values.as_ptr().cast::<[__m256i; 2]>().read_unaligned();
            let (low, bound) = (_mm256_set1_epi16(low as i16), _mm256_set1_epi16(bound as i16));
            let (a, b) = (_mm256_sub_epi16(a, low), _mm256_sub_epi16(b, low));
            let a = _mm256_cmpeq_epi16(_mm256_max_epu16(a, bound), a);
            let b = _mm256_cmpeq_epi16(_mm256_max_epu16(b, bound), b);
            _mm256_movemask_epi8(_mm256_permute4x64_epi64(_mm256_packs_epi16(a, b), 0b1101_1000))
                as u32
        }
    }

    #[inline(always)]
    fn compress(self, values: &[u16; GROUP], keep: u32, out: &mut [u16; GROUP]) {
        for from in [0, 16] {
            // SAFETY: see `Avx2`.
            unsafe {
                let values = _mm256_loadu_si256(values.as_ptr().add(from).cast());
                self.store_kept(
                    _mm256_shuffle_epi8(values, self.shuffles(keep.into(), from)),
                    keep.into(),
                    from,
                    out,
                );
            }
        }
    }

    #[inline(always)]
    fn select(self, values: &[u16; RUN], keep: u64, base: u16, lists: [&mut [u16; RUN]; 2]) {
        let [places, kept] = lists;
        for from in [0, 16, 32, 48] {
            // SAFETY: see `Avx2`.
            unsafe {
                let (values, shuffles) = (
                    _mm256_loadu_si256(values.as_ptr().add(from).cast()),
                    self.shuffles(keep, from),
                );
                let firsts =
                    _mm256_set_m128i(_mm_set1_epi16(from as i16 + 8), _mm_set1_epi16(from as i16));
                let firsts = _mm256_add_epi16(firsts, _mm256_set1_epi16(base as i16));
                // The top bits of each word of a shuffle are the place that it reads.
                self.store_kept(
                    _mm256_add_epi16(_mm256_srli_epi16(shuffles, 9), firsts),
                    keep,
                    from,
                    places,
                );
                self.store_kept(_mm256_shuffle_epi8(values, shuffles), keep, from, kept);
            }
        }
    }

    #[inline(always)]
    fn outside(self, set: &ByteSet, bytes: &[u8; GROUP]) -> u32 {
        // SAFETY: see `Avx2`.
        unsafe {
            let [low, high] = set.as_ptr().cast::<[__m128i; 2]>().read_unaligned();
            let bytes = _mm256_loadu_si256(bytes.as_ptr().cast());
            let flipped = _mm256_xor_si256(bytes, _mm256_set1_epi8(-128));
            let entries = _mm256_or_si256(
                _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(low), bytes),
                _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(high), flipped),
            );
            let nibbles = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(15));
            let bits =
                _mm256_shuffle_epi8(_mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64), nibbles);
            let absent = _mm256_cmpeq_epi8(_mm256_and_si256(entries, bits), _mm256_setzero_si256());
            _mm256_movemask_epi8(absent) as u32
        }
    }
}

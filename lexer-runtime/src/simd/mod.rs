//! The few vector operations that the scanners need, for each instruction set.
//!
//! An algorithm is a [`Task`], written once over [`Isa`]. [`run`] compiles it for each
//! instruction set and calls the best one that the CPU has. An x86-64 target without SSE2, as for a
//! kernel, has no vector registers, and so gets no vector code.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(feature = "forbid_unsafe")))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(feature = "forbid_unsafe")))]
mod avx512;
mod choice;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little",
    not(feature = "forbid_unsafe")
))]
mod neon;
mod scalar;

pub use choice::Simd;

/// How many elements one operation takes.
pub(crate) const GROUP: usize = 32;
/// How many bytes of text the lane scanner's passes take at once.
pub(crate) const RUN: usize = 2 * GROUP;

/// A set of bytes, laid out for byte shuffles: as 32 little-endian bytes, the byte `b` is bit
/// `b >> 4 & 7` of entry `(b >> 7) * 16 + (b & 15)`.
pub(crate) type ByteSet = [u16; 16];

#[inline(always)]
const fn place_in_set(byte: u8) -> (usize, u8) {
    let entry = (byte >> 7) * 16 + (byte & 15);
    (entry as usize / 2, entry % 2 * 8 + (byte >> 4 & 7))
}

#[inline(always)]
fn contains(set: &ByteSet, byte: u8) -> bool {
    let (word, bit) = place_in_set(byte);
    set[word] >> bit & 1 == 1
}

pub(crate) fn remove(set: &mut ByteSet, byte: u8) {
    let (word, bit) = place_in_set(byte);
    set[word] &= !(1 << bit);
}

pub(crate) const fn only(byte: u8) -> ByteSet {
    let (mut set, (word, bit)) = ([0; 16], place_in_set(byte));
    set[word] = 1 << bit;
    set
}

/// The set of the bytes up to `last`, without those that end a line.
pub(crate) const fn line_bytes(last: u8) -> ByteSet {
    let (mut set, mut byte) = ([0; 16], 0);
    while byte <= last as usize {
        let (word, bit) = place_in_set(byte as u8);
        set[word] |= (!matches!(byte as u8, b'\n' | b'\r') as u16) << bit;
        byte += 1;
    }
    set
}

/// The `N` values from `at` on.
#[inline(always)]
pub(crate) fn part<const N: usize>(values: &[u16], at: usize) -> &[u16; N] {
    values[at..at + N].try_into().expect("the length is N")
}

#[inline(always)]
pub(crate) fn part_mut<const N: usize>(values: &mut [u16], at: usize) -> &mut [u16; N] {
    (&mut values[at..at + N]).try_into().expect("the length is N")
}

/// An instruction set. A value of the type proves that the CPU has it.
pub(crate) trait Isa: Copy {
    /// Puts a table in the form that `look_up` takes.
    #[inline(always)]
    fn prepare(self, _table: &mut [u8; 256]) {}

    /// Writes `table[byte]` for each byte. Bit `i` of the result says that entry `i` is 255.
    fn look_up(self, table: &[u8; 256], bytes: &[u8; RUN], out: &mut [u16; RUN]) -> u64;

    /// Multiplies each value by `weight`.
    #[inline(always)]
    fn weigh_each(self, values: &mut [u16; GROUP], weight: u16) {
        for value in values {
            *value *= weight;
        }
    }

    /// Replaces each pair by the 32-bit sum of its products with `weights`, low half first. All
    /// factors are below 2^15.
    #[inline(always)]
    fn weigh_pairs(self, values: &mut [u16; GROUP], weights: [u16; 2]) {
        for pair in values.as_chunks_mut::<2>().0 {
            let sum = u32::from(pair[0]) * u32::from(weights[0])
                + u32::from(pair[1]) * u32::from(weights[1]);
            *pair = [sum as u16, (sum >> 16) as u16];
        }
    }

    /// Writes the entry of `table` at each offset, in bytes. All are even and in the table, and
    /// there are a multiple of [`RUN`].
    #[inline(always)]
    fn translate(self, table: &[u16], offsets: &[u16], out: &mut [u16]) {
        scalar::translate(table, offsets, out);
    }

    /// Bit `i` says that `values[i] - low`, wrapping, is at least `bound`.
    fn at_least(self, values: &[u16; GROUP], low: u16, bound: u16) -> u32;

    /// Writes the values whose bit is set to the front of `out`, and anything to the rest.
    fn compress(self, values: &[u16; GROUP], keep: u32, out: &mut [u16; GROUP]);

    /// For each bit `i` of `keep`, writes `base + i` and `values[i]` to the front of the two lists,
    /// and anything to the rest.
    #[inline(always)]
    fn select(self, values: &[u16; RUN], keep: u64, base: u16, lists: [&mut [u16; RUN]; 2]) {
        let offsets: &[u16; RUN] = &core::array::from_fn(|i| base + i as u16);
        let ([places, kept], mut count) = (lists, 0);
        for from in [0, GROUP] {
            let keep = (keep >> from) as u32;
            self.compress(part(offsets, from), keep, part_mut(places, count));
            self.compress(part(values, from), keep, part_mut(kept, count));
            count += keep.count_ones() as usize;
        }
    }

    /// Bit `i` says that `bytes[i]` is not in `set`.
    fn outside(self, set: &ByteSet, bytes: &[u8; GROUP]) -> u32;

    /// How many leading bytes are in `set`.
    #[inline(always)]
    fn run_len(self, set: &ByteSet, bytes: &[u8]) -> usize {
        let mut at = 0;
        while let Some(group) = bytes[at..].first_chunk() {
            let outside = self.outside(set, group);
            if outside != 0 {
                return at + outside.trailing_zeros() as usize;
            }
            at += GROUP;
        }
        while at < bytes.len() && contains(set, bytes[at]) {
            at += 1;
        }
        at
    }
}

/// An algorithm over any [`Isa`]. `run` must be `#[inline(always)]`, and so must all that it calls
/// with the `Isa`, or the vector code is compiled without its instructions.
pub(crate) trait Task {
    /// Whether it gains enough from AVX-512 to be compiled for that too.
    #[allow(dead_code, reason = "only x86-64 asks")]
    const IS_WIDE: bool;
    type Output;
    fn run(self, isa: impl Isa) -> Self::Output;
}

#[inline]
pub(crate) fn run<T: Task>(task: T) -> T::Output {
    match Simd::current() {
        #[cfg(all(
            target_arch = "x86_64",
            target_feature = "sse2",
            not(feature = "forbid_unsafe")
        ))]
        // SAFETY: `Simd::current` only names what `Simd::is_available` found in the CPU.
        Simd::Avx512 if const { T::IS_WIDE } => unsafe { avx512::run(task) },
        #[cfg(all(
            target_arch = "x86_64",
            target_feature = "sse2",
            not(feature = "forbid_unsafe")
        ))]
        // SAFETY: as above, and the first is only available with the second.
        Simd::Avx512 | Simd::Avx2 => unsafe { avx2::run(task) },
        #[cfg(all(
            target_arch = "aarch64",
            target_feature = "neon",
            target_endian = "little",
            not(feature = "forbid_unsafe")
        ))]
        Simd::Neon => neon::run(task),
        _ => scalar::run(task),
    }
}

/// Calls a function that takes an [`Isa`] before these arguments, as a [`Task`]. With `wide` before
/// it, that [is wide](Task::IS_WIDE).
macro_rules! vectorized {
    (wide $($call:tt)*) => { $crate::simd::vectorized!(@true $($call)*) };
    (@$is_wide:literal $function:path, |$($name:ident: $ty:ty),*| -> $output:ty) => {{
        struct Call<'a>($($ty),*);
        impl<'a> $crate::simd::Task for Call<'a> {
            const IS_WIDE: bool = $is_wide;
            type Output = $output;
            #[inline(always)]
            fn run(self, isa: impl $crate::simd::Isa) -> $output {
                let Self($($name),*) = self;
                $function(isa, $($name),*)
            }
        }
        $crate::simd::run(Call($($name),*))
    }};
    ($($call:tt)*) => { $crate::simd::vectorized!(@false $($call)*) };
}
pub(crate) use vectorized;

/// How many leading bytes are in `set`.
#[inline]
pub(crate) fn run_len(set: &ByteSet, bytes: &[u8]) -> usize {
    vectorized!(Isa::run_len, |set: &'a ByteSet, bytes: &'a [u8]| -> usize)
}

/// Asks for `bytes[at]`, which need not exist, to be in the second-level cache.
#[inline(always)]
pub(crate) fn prefetch(bytes: &[u8], at: usize) {
    #[cfg(all(
        target_arch = "x86_64",
        target_feature = "sse",
        not(any(debug_assertions, feature = "forbid_unsafe"))
    ))]
    // SAFETY: the target has SSE, and a prefetch is a hint that never faults.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch(bytes.as_ptr().wrapping_add(at).cast(), _MM_HINT_T1);
    }
    let _ = (bytes, at);
}

/// For each 8-bit mask, the byte shuffle that moves the kept words to the front.
#[cfg(all(
    any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon")
    ),
    target_endian = "little",
    not(feature = "forbid_unsafe")
))]
static SHUFFLES: [[u16; 8]; 256] = {
    let (mut all, mut mask) = ([[0; 8]; 256], 0_usize);
    while mask < 256 {
        let (mut bits, mut kept) = (mask, 0);
        while bits != 0 {
            all[mask][kept] = bits.trailing_zeros() as u16 * 0x0202 + 0x0100;
            (bits, kept) = (bits & (bits - 1), kept + 1);
        }
        mask += 1;
    }
    all
};

//! The few vector operations that the scanners need, for each instruction set.
//!
//! An algorithm is a [`Task`], written once over [`Isa`]. [`run`] compiles it for each
//! instruction set and calls the best one that the CPU has.

#[cfg(all(target_arch = "x86_64", not(feature = "forbid_unsafe")))]
mod avx2;
#[cfg(all(target_arch = "x86_64", not(feature = "forbid_unsafe")))]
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

/// The set of the bytes up to `last`, without the line feed.
pub(crate) const fn line_bytes(last: u8) -> ByteSet {
    let (mut set, mut byte) = ([0; 16], 0);
    while byte <= last as usize {
        let (word, bit) = place_in_set(byte as u8);
        set[word] |= ((byte as u8 != b'\n') as u16) << bit;
        byte += 1;
    }
    set
}

/// An instruction set. A value of the type proves that the CPU has it.
pub(crate) trait Isa: Copy {
    /// Puts a table in the form that `look_up` takes.
    #[inline(always)]
    fn prepare(self, _table: &mut [u8; 256]) {}

    /// Writes `table[byte]` for each byte. Bit `i` of the result says that entry `i` is 255.
    fn look_up(self, table: &[u8; 256], bytes: &[u8; GROUP], out: &mut [u16; GROUP]) -> u32;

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

    /// Writes `table[index]` for each index. All are in the table, and there are a multiple of
    /// `4 * GROUP`.
    #[inline(always)]
    fn translate(self, table: &[u16], indices: &[u16], out: &mut [u16]) {
        scalar::translate(table, indices, out);
    }

    /// Bit `i` says that `values[i] - low`, wrapping, is at least `bound`.
    fn at_least(self, values: &[u16; GROUP], low: u16, bound: u16) -> u32;

    /// Writes the values whose bit is set to the front of `out`, and anything to the rest.
    fn compress(self, values: &[u16; GROUP], keep: u32, out: &mut [u16; GROUP]);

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
    type Output;
    fn run(self, isa: impl Isa) -> Self::Output;
}

#[inline]
pub(crate) fn run<T: Task>(task: T) -> T::Output {
    match Simd::current() {
        #[cfg(all(target_arch = "x86_64", not(feature = "forbid_unsafe")))]
        // SAFETY: `Simd::current` only names what `Simd::is_available` found in the CPU.
        Simd::Avx512 => unsafe { avx512::run(task) },
        #[cfg(all(target_arch = "x86_64", not(feature = "forbid_unsafe")))]
        // SAFETY: as above.
        Simd::Avx2 => unsafe { avx2::run(task) },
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

/// Calls a function that takes an [`Isa`] before these arguments, as a [`Task`].
macro_rules! vectorized {
    ($function:path, |$($name:ident: $ty:ty),*| -> $output:ty) => {{
        struct Call<'a>($($ty),*);
        impl<'a> $crate::simd::Task for Call<'a> {
            type Output = $output;
            #[inline(always)]
            fn run(self, isa: impl $crate::simd::Isa) -> $output {
                let Self($($name),*) = self;
                $function(isa, $($name),*)
            }
        }
        $crate::simd::run(Call($($name),*))
    }};
}
pub(crate) use vectorized;

/// How many leading bytes are in `set`.
#[inline]
pub(crate) fn run_len(set: &ByteSet, bytes: &[u8]) -> usize {
    vectorized!(Isa::run_len, |set: &'a ByteSet, bytes: &'a [u8]| -> usize)
}

/// Asks for `values[at]`, which need not exist, to be in the cache of this level, 1 or 2.
#[inline(always)]
pub(crate) fn prefetch<const LEVEL: u8, T>(values: &[T], at: usize) {
    #[cfg(all(
        target_arch = "x86_64",
        target_feature = "sse",
        not(any(debug_assertions, feature = "forbid_unsafe"))
    ))]
    // SAFETY: the target has SSE, and a prefetch is a hint that never faults.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        let place = values.as_ptr().wrapping_add(at).cast();
        if LEVEL == 1 { _mm_prefetch(place, _MM_HINT_T0) } else { _mm_prefetch(place, _MM_HINT_T1) }
    }
    let _ = (values, at);
}

/// For each 8-bit mask, the byte shuffle that moves the kept words to the front.
#[cfg(all(
    any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")),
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

//! Drops the bytes of a text that are likely to leave the automaton as it is. Only AVX-512 packs
//! bytes quickly enough for that to pay.

use core::arch::x86_64::*;
use core::mem::replace;

use super::{PACKED, RUN, Role, part_mut, prefetch};

/// The longest escape, `\u0000`, has this many bytes after its backslash.
const ESCAPE: usize = 5;

/// See [`super::pack`].
#[target_feature(
    enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt,pclmulqdq"
)]
pub(super) fn pack(
    roles: &[u8; 128],
    runs: &[[u8; RUN]],
    text: &mut [u8; PACKED + RUN],
    places: &mut [u16; PACKED + RUN],
) -> usize {
    let load = |bytes: &[u8; RUN]| {
        // SAFETY: the load is of exactly that array.
        unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
    };
    let halves = roles.as_chunks().0;
    let (low, high) = (load(&halves[0]), load(&halves[1]));
    let doubled = load(&core::array::from_fn(|at| 2 * at as u8));
    let back = load(&core::array::from_fn(|at| (RUN - 1 + at) as u8));
    let (mut last_roles, mut last_escapes, mut parity) = (_mm512_setzero_si512(), 0, 0);
    // The bytes to keep, and those from an opening quote up to its closing one.
    let mut choose = |run: &[u8; RUN]| {
        let with = |roles, wanted: u8| _mm512_test_epi8_mask(roles, _mm512_set1_epi8(wanted as i8));
        let own =
            _mm512_permutex2var_epi8(low, _mm512_min_epu8(load(run), _mm512_set1_epi8(127)), high);
        let before = _mm512_permutex2var_epi8(replace(&mut last_roles, own), back, own);
        let repeats = with(_mm512_and_si512(own, before), Role::Blank as u8 | Role::Digit as u8);
        // A lone quote may be a token, and so lead to another state than the rest of its string.
        const { assert!(2 * Role::Quote as u8 == Role::Plain as u8) };
        let mut plain =
            with(_mm512_andnot_si512(_mm512_add_epi8(before, before), own), Role::Plain as u8);
        let (mut quotes, escapes) = (with(own, Role::Quote as u8), with(own, Role::Escape as u8));
        let earlier = replace(&mut last_escapes, escapes);
        if escapes | earlier != 0 {
            let escaped = |distance: usize| escapes << distance | earlier >> (RUN - distance);
            quotes &= !escaped(1) | escaped(2) & !escaped(3);
            for distance in 1..ESCAPE + 1 {
                plain &= !escaped(distance);
            }
        }
        // A product without carries counts the quotes up to each byte.
        let odd = _mm_clmulepi64_si128(_mm_cvtsi64_si128(quotes as i64), _mm_set1_epi8(-1), 0);
        let inside = _mm_cvtsi128_si64(odd) as u64 ^ parity;
        parity = (inside as i64 >> 63) as u64;
        (!(inside & plain | !inside & repeats), inside)
    };
    let (mut len, mut base, mut chosen) = (0, _mm512_setzero_si512(), [(0, 0); 32]);
    // One pass over a strip would wait for its long chain of instructions.
    for strip in runs.chunks(chosen.len()) {
        for (chosen, run) in chosen.iter_mut().zip(strip) {
            *chosen = choose(run);
        }
        for (&(keep, inside), run) in chosen.iter().zip(strip) {
            prefetch(run, PACKED);
            let marked = _mm512_mask_add_epi8(doubled, inside, doubled, _mm512_set1_epi8(1));
            let marked = _mm512_mask_compress_epi8(marked, keep, marked);
            let bytes = _mm512_mask_compress_epi8(load(run), keep, load(run));
            let widen = |half| _mm512_add_epi16(_mm512_cvtepu8_epi16(half), base);
            let (at, count) = (len % PACKED, keep.count_ones() as usize);
            let text = text[at..at + RUN].as_mut_ptr().cast::<__m256i>();
            let places = part_mut::<RUN>(places, at).as_mut_ptr().cast::<__m512i>();
            // SAFETY: each store is of one half of those two runs.
            unsafe {
                text.write_unaligned(_mm512_castsi512_si256(bytes));
                places.write_unaligned(widen(_mm512_castsi512_si256(marked)));
                if count > RUN / 2 {
                    text.add(1).write_unaligned(_mm512_extracti64x4_epi64(bytes, 1));
                    places.add(1).write_unaligned(widen(_mm512_extracti64x4_epi64(marked, 1)));
                }
            }
            (len, base) = (len + count, _mm512_add_epi16(base, _mm512_set1_epi16(2 * RUN as i16)));
        }
    }
    len
}

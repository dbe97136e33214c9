//! Counts tripled quotes, which tells the lanes that start inside such a string.

use crate::simd::{Isa, vectorized};

pub(super) type TripleCounter = fn(u8, &[u8], usize) -> u16;

/// Bit `i` says that an odd number of triples of `mark` start before lane `i`.
pub(super) fn count_triples(mark: u8, text: &[u8], lane_len: usize) -> u16 {
    vectorized!(wide count_triples_with, |mark: u8, text: &'a [u8], lane_len: usize| -> u16)
}

#[inline(always)]
fn count_triples_with(_: impl Isa, mark: u8, text: &[u8], lane_len: usize) -> u16 {
    let (mut lanes, mut odd) = (0, 0);
    for lane in 1..u16::BITS as usize {
        let Some(before) = text.get((lane - 1) * lane_len..lane * lane_len + 2) else { break };
        let (first, second, third) =
            (&before[..lane_len], &before[1..][..lane_len], &before[2..][..lane_len]);
        for at in 0..lane_len {
            odd ^= u8::from((first[at] == mark) & (second[at] == mark) & (third[at] == mark));
        }
        lanes |= u16::from(odd) << lane;
    }
    lanes
}

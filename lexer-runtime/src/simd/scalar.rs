//! The operations without vector instructions: the fallback, and the reference for the others.

use super::{ByteSet, GROUP, Isa, RUN, Task, contains, part};
use crate::unchecked::{entry, joined, unchecked};

#[derive(Clone, Copy)]
struct Scalar;

#[inline(never)]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run(Scalar)
}

#[inline(always)]
fn mask(mut bit: impl FnMut(usize) -> bool) -> u32 {
    (0..GROUP).fold(0, |mask, i| mask | u32::from(bit(i)) << i)
}

#[inline(always)]
pub(super) fn translate(table: &[u16], offsets: &[u16], out: &mut [u16]) {
    // With vectors, one check of all offsets costs a tenth of a check for each.
    let (highest, bits) =
        offsets.iter().fold((0, 0), |(max, or), &next| (next.max(max), or | next));
    assert!(usize::from(highest) < 2 * table.len() && bits & 1 == 0);
    for (out, offsets) in out.as_chunks_mut::<8>().0.iter_mut().zip(offsets.as_chunks::<8>().0) {
        for (out, offsets) in out.as_chunks_mut().0.iter_mut().zip(offsets.as_chunks::<2>().0) {
            let both = joined(offsets) as usize;
            // SAFETY: each offset is even and in the table, as was just checked.
            *out = unchecked!(unsafe {
                [entry(table, 0, both & 0xFFFF), entry(table, 0, both >> 16)]
            });
        }
    }
}

impl Isa for Scalar {
    #[inline(never)]
    fn look_up(self, table: &[u8; 256], bytes: &[u8; RUN], out: &mut [u16; RUN]) -> u64 {
        for (out, &byte) in out.iter_mut().zip(bytes) {
            *out = table[usize::from(byte)].into();
        }
        let undecided = |from| u64::from(self.at_least(part(out, from), 0, 255)) << from;
        undecided(0) | undecided(GROUP)
    }

    #[inline(never)]
    fn at_least(self, values: &[u16; GROUP], low: u16, bound: u16) -> u32 {
        mask(|i| values[i].wrapping_sub(low) >= bound)
    }

    #[inline(never)]
    fn compress(self, values: &[u16; GROUP], mut keep: u32, out: &mut [u16; GROUP]) {
        for out in &mut out[..keep.count_ones() as usize] {
            *out = values[keep.trailing_zeros() as usize % GROUP];
            keep &= keep - 1;
        }
    }

    #[inline(never)]
    fn outside(self, set: &ByteSet, bytes: &[u8; GROUP]) -> u32 {
        mask(|i| !contains(set, bytes[i]))
    }
}

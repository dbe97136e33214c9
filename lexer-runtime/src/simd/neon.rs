//! NEON: lookups and compression by table instructions.

use core::arch::aarch64::*;

use super::{ByteSet, GROUP, Isa, RUN, SHUFFLES, Task};

/// This module is only compiled for targets that have NEON. Each `unsafe` block below relies on
/// that, and stays inside the arrays that it is given.
#[derive(Clone, Copy)]
struct Neon;

#[inline(never)]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run(Neon)
}

/// The bit of each byte of a group of eight.
const BITS: u64 = 0x8040_2010_0804_0201;

/// One bit for each byte of two vectors whose bytes are all ones or all zeros.
#[inline(always)]
fn mask([a, b]: [uint8x16_t; 2]) -> u32 {
    // SAFETY: see `Neon`.
    unsafe {
        let bits = vreinterpretq_u8_u64(vdupq_n_u64(BITS));
        let sums = vpaddq_u8(vandq_u8(a, bits), vandq_u8(b, bits));
        let sums = vpaddq_u8(sums, sums);
        vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0)
    }
}

impl Isa for Neon {
    #[inline(always)]
    fn look_up(self, table: &[u8; 256], bytes: &[u8; RUN], out: &mut [u16; RUN]) -> u64 {
        // SAFETY: see `Neon`.
        let [a, b, c, d] = [0, 16, 32, 48].map(|at| unsafe {
            let (mut index, mut found) = (vld1q_u8(bytes.as_ptr().add(at)), vdupq_n_u8(0));
            for quarter in 0..4 {
                found = vqtbx4q_u8(found, vld1q_u8_x4(table.as_ptr().add(64 * quarter)), index);
                index = vsubq_u8(index, vdupq_n_u8(64));
            }
            vst1q_u16(out.as_mut_ptr().add(at), vmovl_u8(vget_low_u8(found)));
            vst1q_u16(out.as_mut_ptr().add(at + 8), vmovl_high_u8(found));
            vceqq_u8(found, vdupq_n_u8(255))
        });
        u64::from(mask([a, b])) | u64::from(mask([c, d])) << GROUP
    }

    #[inline(always)]
    fn at_least(self, values: &[u16; GROUP], low: u16, bound: u16) -> u32 {
        // SAFETY: see `Neon`.
        mask([0, 16].map(|at| unsafe {
            let [a, b] = [at, at + 8].map(|at| {
                let values = vsubq_u16(vld1q_u16(values.as_ptr().add(at)), vdupq_n_u16(low));
                vreinterpretq_u8_u16(vcgeq_u16(values, vdupq_n_u16(bound)))
            });
            vuzp1q_u8(a, b)
        }))
    }

    #[inline(always)]
    fn compress(self, values: &[u16; GROUP], keep: u32, out: &mut [u16; GROUP]) {
        let mut kept = 0;
        for (part, keep) in keep.to_le_bytes().into_iter().enumerate() {
            // SAFETY: see `Neon`. `kept` is at most `8 * part`, so the store ends inside `out`.
            unsafe {
                let values = vld1q_u8(values.as_ptr().add(8 * part).cast());
                let shuffle = vld1q_u8(SHUFFLES[usize::from(keep)].as_ptr().cast());
                vst1q_u8(out.as_mut_ptr().add(kept).cast(), vqtbl1q_u8(values, shuffle));
            }
            kept += keep.count_ones() as usize;
        }
    }

    #[inline(always)]
    fn outside(self, set: &ByteSet, bytes: &[u8; GROUP]) -> u32 {
        // SAFETY: see `Neon`.
        !mask([0, 16].map(|at| unsafe {
            let bytes = vld1q_u8(bytes.as_ptr().add(at));
            let entry = vsliq_n_u8(bytes, vshrq_n_u8(bytes, 7), 4);
            let entries = vqtbl2q_u8(vld1q_u8_x2(set.as_ptr().cast()), entry);
            let bits = vqtbl1q_u8(vreinterpretq_u8_u64(vdupq_n_u64(BITS)), vshrq_n_u8(bytes, 4));
            vtstq_u8(entries, bits)
        }))
    }
}

//! Seeded choices: inputs, and the sizes to cut them into.

use std::io::{self, Read};

#[derive(Clone)]
pub struct Random(pub u64);

impl Random {
    /// A number below `bound`, by SplitMix64.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    /// A size up to `most`, which is often tiny or zero.
    pub fn size(&mut self, most: usize) -> usize {
        if self.one_in(3) { self.below(most.min(4) + 1) } else { self.below(most + 1) }
    }

    /// At least `len` bytes of `words`, some of them repeated many times.
    pub fn text(&mut self, words: &[&[u8]], len: usize) -> Vec<u8> {
        let mut text = Vec::new();
        while text.len() < len {
            let times = if self.one_in(100) { self.below(len.min(300)) } else { 1 };
            text.extend(self.pick(words).repeat(times));
        }
        text
    }
}

/// A reader that gives odd sizes, and now and then is interrupted or would block.
#[derive(Clone)]
pub struct Fitful<'a> {
    pub rest: &'a [u8],
    pub most: usize,
    pub random: Random,
}

impl Read for Fitful<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.random.size(self.most).min(buffer.len()) {
            0 if self.random.one_in(2) => Err(io::ErrorKind::Interrupted.into()),
            0 => Err(io::ErrorKind::WouldBlock.into()),
            len => self.rest.read(&mut buffer[..len]),
        }
    }
}

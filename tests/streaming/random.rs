//! Seeded choices: inputs, and the sizes to cut them into.

#[allow(dead_code, reason = "the oracle uses the rest")]
#[path = "../../oracle/naive/src/random.rs"]
mod numbers;

use std::io::{self, Read};

pub use numbers::Random;

impl Random {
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

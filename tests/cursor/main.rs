//! The token cursor, and conditions that a parser sets.

mod adapters;
mod conditions;
mod enums;
mod parsing;
mod random;
mod readers;
mod rewinds;

use std::io::{self, Read};

/// Gives at most so many bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

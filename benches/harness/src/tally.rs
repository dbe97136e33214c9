//! Consumers of tokens. They use all that a lexer hands out, so none of its work is optimized away.

use std::hash::{Hash, Hasher};
use std::ops::Range;

/// The kind that stands for an error.
pub const ERROR: u16 = u16::MAX;

/// A digest of a sequence of tokens. `templates/tally.h` computes the same in C.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Tally {
    pub digest: u64,
    pub tokens: u64,
}

impl Tally {
    #[inline(always)]
    pub fn token(&mut self, kind: u16, span: Range<usize>) {
        self.value(kind as u64 ^ (span.start as u64) << 12 ^ (span.end as u64) << 38);
        self.tokens += 1;
    }

    #[inline(always)]
    pub fn value(&mut self, value: u64) {
        self.digest = self.digest.rotate_left(7).wrapping_add(value);
    }

    /// Takes the length and both ends of a token's value. A hash of all of it would outweigh the lexer.
    #[inline(always)]
    pub fn text(&mut self, text: impl AsRef<[u8]>) {
        let text = text.as_ref();
        if let (Some(&first), Some(&last)) = (text.first(), text.last()) {
            self.value((text.len() as u64) << 16 | u64::from(first) << 8 | u64::from(last));
        }
    }

    /// A term for [`Tally::add`]. Squaring ties the kind to its span, as the order no longer does.
    #[inline(always)]
    pub fn of_one(kind: u16, span: Range<usize>) -> Self {
        let mut tally = Self::default();
        tally.token(kind, span);
        tally.digest = tally.digest.wrapping_mul(tally.digest | 1);
        tally
    }

    /// Gives the same sum however threads group the terms.
    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.digest = self.digest.wrapping_add(other.digest);
        self.tokens += other.tokens;
    }
}

/// What `as u16` gives, for an enum with fields. It compiles to a load of the tag.
#[inline(always)]
pub fn variant_index<T>(token: &T) -> u16 {
    struct Index(u16);
    impl Hasher for Index {
        #[inline(always)]
        fn write_isize(&mut self, index: isize) {
            self.0 = index as u16;
        }
        fn write(&mut self, _: &[u8]) {
            unreachable!("the discriminant of an enum without `repr` is an `isize`")
        }
        fn finish(&self) -> u64 {
            self.0.into()
        }
    }
    let mut index = Index(0);
    std::mem::discriminant(token).hash(&mut index);
    index.0
}

//! The input of a token enum.

use core::fmt::Debug;
use core::ops::{Deref, Range};

/// What a [`Lexer`](crate::public::Lexer) reads: `str`, `[u8]`, and whatever derefs to them.
#[expect(clippy::len_without_is_empty, reason = "it would hide the method of `str` from users")]
pub trait Source {
    /// A piece of it.
    type Slice<'a>: PartialEq + Eq + Debug
    where
        Self: 'a;

    /// All its bytes.
    #[doc(hidden)]
    fn __bytes(&self) -> &[u8];

    /// The piece at `range`, if that is inside it and between characters.
    fn slice(&self, range: Range<usize>) -> Option<Self::Slice<'_>>;

    /// The piece that a match covers.
    #[doc(hidden)]
    #[inline(always)]
    fn __cut(&self, range: Range<usize>) -> Self::Slice<'_> {
        self.slice(range).expect("spans lie between characters")
    }

    /// Whether a piece can start or end at `index`.
    fn is_boundary(&self, index: usize) -> bool;

    /// Its length in bytes.
    #[inline]
    fn len(&self) -> usize {
        self.__bytes().len()
    }

    /// The bytes at `offset`, if there are enough.
    #[inline]
    fn read<'a, C: Chunk<'a>>(&'a self, offset: usize) -> Option<C> {
        C::from_slice(self.__bytes().get(offset..)?)
    }

    /// The piece at `range`.
    ///
    /// # Safety
    /// [`Source::slice`] must give a piece for `range`.
    #[allow(unsafe_code, reason = "logos declares it so, but it does nothing unsafe")]
    #[inline]
    unsafe fn slice_unchecked(&self, range: Range<usize>) -> Self::Slice<'_> {
        self.slice(range).expect("the caller has checked the range")
    }

    /// The first boundary at or after `index`.
    #[inline]
    fn find_boundary(&self, index: usize) -> usize {
        (index..=self.len()).find(|&at| self.is_boundary(at)).unwrap_or(index)
    }
}

impl Source for str {
    type Slice<'a> = &'a str;

    #[inline(always)]
    fn __bytes(&self) -> &[u8] {
        self.as_bytes()
    }

    #[inline(always)]
    fn slice(&self, range: Range<usize>) -> Option<&str> {
        self.get(range)
    }

    #[inline(always)]
    fn __cut(&self, range: Range<usize>) -> &str {
        crate::text::cut(self, range)
    }

    #[inline(always)]
    fn is_boundary(&self, index: usize) -> bool {
        self.is_char_boundary(index)
    }
}

impl Source for [u8] {
    type Slice<'a> = &'a [u8];

    #[inline(always)]
    fn __cut(&self, range: Range<usize>) -> &[u8] {
        crate::text::cut(self, range)
    }

    #[inline(always)]
    fn __bytes(&self) -> &[u8] {
        self
    }

    #[inline(always)]
    fn slice(&self, range: Range<usize>) -> Option<&[u8]> {
        self.get(range)
    }

    #[inline(always)]
    fn is_boundary(&self, index: usize) -> bool {
        index <= self.len()
    }
}

impl<T: Deref<Target: Source>> Source for T {
    type Slice<'a>
        = <T::Target as Source>::Slice<'a>
    where
        T: 'a;

    #[inline]
    fn __bytes(&self) -> &[u8] {
        (**self).__bytes()
    }

    #[inline(always)]
    fn __cut(&self, range: Range<usize>) -> Self::Slice<'_> {
        (**self).__cut(range)
    }

    #[inline]
    fn slice(&self, range: Range<usize>) -> Option<Self::Slice<'_>> {
        (**self).slice(range)
    }

    #[inline]
    fn is_boundary(&self, index: usize) -> bool {
        (**self).is_boundary(index)
    }
}

/// A fixed number of bytes that [`Source::read`] can give: `u8` or `&[u8; N]`.
pub trait Chunk<'a>: Copy + Eq {
    /// The number of bytes.
    const SIZE: usize;

    /// The start of `bytes`, if they are enough.
    fn from_slice(bytes: &'a [u8]) -> Option<Self>;
}

impl Chunk<'_> for u8 {
    const SIZE: usize = 1;

    #[inline]
    fn from_slice(bytes: &[u8]) -> Option<Self> {
        bytes.first().copied()
    }
}

impl<'a, const N: usize> Chunk<'a> for &'a [u8; N] {
    const SIZE: usize = N;

    #[inline]
    fn from_slice(bytes: &'a [u8]) -> Option<Self> {
        bytes.first_chunk()
    }
}

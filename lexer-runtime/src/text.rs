//! The two kinds of input: text and bytes.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::ops::{Index, Range};

/// What a lexer reads: `str`, or `[u8]` under the option `bytes`.
pub trait Text: Operations + Debug {}

impl Text for str {}
impl Text for [u8] {}

/// What the runtime does with a [`Text`]. Every cut is checked, so no table and no action can
/// make a `str` that ends inside a character.
#[expect(missing_docs, reason = "generated code names it, and no user does")]
pub trait Operations: ToOwned<Owned: Clone + Default + Send + Sync> + Raw + 'static {
    /// What stands in for malformed input.
    const REPLACEMENT: &'static Self;
    const EMPTY: &'static Self;
    /// Whether it is made of characters.
    const IS_TEXT: bool;

    fn raw(&self) -> &[u8];
    fn part(&self, range: Range<usize>) -> &Self;
    fn can_cut_at(&self, at: usize) -> bool;
    /// The longest valid start of `bytes`, and the length of the invalid sequence after it. There
    /// is none if the rest is empty, or is the start of a character.
    fn validate(bytes: &[u8]) -> (&Self, Option<usize>);
    fn spaces(len: usize) -> Self::Owned;
    fn append_to(&self, buffer: &mut Self::Owned);
    fn retain(buffer: &mut Self::Owned, range: Range<usize>);
    fn replace(buffer: &mut Self::Owned, range: Range<usize>, text: &Self);
}

/// The bytes under a [`Text`]. No other crate can name this, so none can implement [`Operations`].
pub trait Raw: ToOwned {
    /// # Safety
    /// `bytes` must be a valid `Self`.
    #[cfg(not(feature = "forbid_unsafe"))]
    unsafe fn from_raw(bytes: &[u8]) -> &Self;

    /// # Safety
    /// The bytes must be a valid `Self` again when the borrow ends.
    #[cfg(not(feature = "forbid_unsafe"))]
    unsafe fn raw_mut(owned: &mut Self::Owned) -> &mut Vec<u8>;
}

impl Raw for str {
    #[cfg(not(feature = "forbid_unsafe"))]
    #[inline(always)]
    unsafe fn from_raw(bytes: &[u8]) -> &Self {
        // SAFETY: the caller's promise.
        unsafe { str::from_utf8_unchecked(bytes) }
    }

    #[cfg(not(feature = "forbid_unsafe"))]
    #[inline(always)]
    unsafe fn raw_mut(owned: &mut String) -> &mut Vec<u8> {
        // SAFETY: the caller's promise.
        unsafe { owned.as_mut_vec() }
    }
}

impl Raw for [u8] {
    #[cfg(not(feature = "forbid_unsafe"))]
    #[inline(always)]
    unsafe fn from_raw(bytes: &[u8]) -> &Self {
        bytes
    }

    #[cfg(not(feature = "forbid_unsafe"))]
    #[inline(always)]
    unsafe fn raw_mut(owned: &mut Vec<u8>) -> &mut Vec<u8> {
        owned
    }
}

impl Operations for str {
    const REPLACEMENT: &'static Self = "\u{FFFD}";
    const EMPTY: &'static Self = "";
    const IS_TEXT: bool = true;

    #[inline(always)]
    fn raw(&self) -> &[u8] {
        self.as_bytes()
    }

    #[inline(always)]
    fn part(&self, range: Range<usize>) -> &Self {
        cut(self, range)
    }

    #[inline]
    fn can_cut_at(&self, at: usize) -> bool {
        self.is_char_boundary(at)
    }

    fn validate(bytes: &[u8]) -> (&Self, Option<usize>) {
        // simdutf8 forms a pointer up to 64 bytes past its input, which must be in the allocation.
        let head = simdutf8::compat::from_utf8(&bytes[..bytes.len().saturating_sub(64)]);
        let checked = head.map_or_else(|error| error.valid_up_to(), str::len);
        let (valid, invalid) = match str::from_utf8(&bytes[checked..]) {
            Ok(_) => (bytes, None),
            Err(error) => (&bytes[..checked + error.valid_up_to()], error.error_len()),
        };
        #[cfg(feature = "forbid_unsafe")]
        let text = str::from_utf8(valid).unwrap_or_default();
        #[cfg(not(feature = "forbid_unsafe"))]
        // SAFETY: it is two valid strings in a row.
        let text = unsafe { str::from_utf8_unchecked(valid) };
        (text, invalid)
    }

    #[inline]
    fn spaces(len: usize) -> String {
        " ".repeat(len)
    }

    #[inline]
    fn append_to(&self, buffer: &mut String) {
        buffer.reserve_exact(growth(buffer.len(), buffer.capacity(), self.len()));
        buffer.push_str(self);
    }

    fn retain(buffer: &mut String, range: Range<usize>) {
        buffer.shrink_to(ample(buffer.len()));
        buffer.truncate(range.end);
        buffer.drain(..range.start);
    }

    fn replace(buffer: &mut String, range: Range<usize>, text: &Self) {
        let more = text.len().saturating_sub(range.len());
        buffer.reserve_exact(growth(buffer.len(), buffer.capacity(), more));
        buffer.replace_range(range, text);
    }
}

impl Operations for [u8] {
    const REPLACEMENT: &'static Self = "\u{FFFD}".as_bytes();
    const EMPTY: &'static Self = &[];
    const IS_TEXT: bool = false;

    #[inline(always)]
    fn raw(&self) -> &[u8] {
        self
    }

    #[inline(always)]
    fn part(&self, range: Range<usize>) -> &Self {
        cut(self, range)
    }

    #[inline]
    fn can_cut_at(&self, at: usize) -> bool {
        at <= self.len()
    }

    #[inline]
    fn validate(bytes: &[u8]) -> (&Self, Option<usize>) {
        (bytes, None)
    }

    #[inline]
    fn spaces(len: usize) -> Vec<u8> {
        b" ".repeat(len)
    }

    #[inline]
    fn append_to(&self, buffer: &mut Vec<u8>) {
        buffer.reserve_exact(growth(buffer.len(), buffer.capacity(), self.len()));
        buffer.extend_from_slice(self);
    }

    fn retain(buffer: &mut Vec<u8>, range: Range<usize>) {
        buffer.shrink_to(ample(buffer.len()));
        buffer.truncate(range.end);
        buffer.drain(..range.start);
    }

    fn replace(buffer: &mut Vec<u8>, range: Range<usize>, text: &Self) {
        let more = text.len().saturating_sub(range.len());
        buffer.reserve_exact(growth(buffer.len(), buffer.capacity(), more));
        buffer.splice(range, text.iter().copied());
    }
}

/// `&text[range]`, in half the instructions unless the range reaches the end.
#[inline(always)]
pub(crate) fn cut<X>(text: &X, range: Range<usize>) -> &X
where
    X: Text + Index<Range<usize>, Output = X> + ?Sized,
{
    #[cfg(feature = "forbid_unsafe")]
    return &text[range];
    #[cfg(not(feature = "forbid_unsafe"))]
    {
        #[cold]
        #[inline(never)]
        fn check<X: Index<Range<usize>> + ?Sized>(text: &X, range: Range<usize>) {
            let _ = &text[range];
        }
        let (Range { start, end }, bytes) = (range, text.raw());
        let are_borders = || (bytes[start] as i8).min(bytes[end] as i8) >= -0x40;
        if !(start <= end && end < bytes.len() && (!X::IS_TEXT || are_borders())) {
            check(text, start..end);
        }
        // SAFETY: both ends are in the text, in order, and in a string at no continuation byte.
        unsafe {
            let (first, len) = (bytes.as_ptr().wrapping_add(start), end.wrapping_sub(start));
            // These show the optimizer that both are defined. It may then give them to the tokens that have
            // no text too, and only so does it choose among those and several with text by a table.
            core::hint::assert_unchecked(len <= bytes.len());
            core::hint::assert_unchecked(first >= bytes.as_ptr());
            X::from_raw(core::slice::from_raw_parts(first, len))
        }
    }
}

/// The room to reserve for `more` bytes. Growing by half, not by doubling, lets an allocator use
/// its freed blocks again, and fresh pages cost ten times as much as the copy into them.
#[inline]
fn growth(len: usize, capacity: usize, more: usize) -> usize {
    if capacity - len < more { more.max(len / 2).max(64) } else { 0 }
}

/// The most room to keep for a buffer that has filled up to `len`, once a long token has passed.
fn ample(len: usize) -> usize {
    len.saturating_mul(4).max(4096)
}

/// The number of characters in `bytes`, which are whole characters if `is_text`.
#[inline(always)]
pub(crate) fn count_chars(bytes: &[u8], is_text: bool) -> usize {
    crate::steps::count!(bytes.len());
    if !is_text {
        return bytes.len();
    }
    count_bytes(bytes, |byte| byte & 0xC0 != 0x80)
}

/// How many of `bytes` pass `test`.
#[inline(always)]
pub(crate) fn count_bytes(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    // Counts that fit a byte fill a vector eight times as well as those of a `usize`.
    let count = |bytes: &[u8]| bytes.iter().map(|&byte| u8::from(test(byte))).sum::<u8>();
    let (blocks, tail) = bytes.as_chunks::<128>();
    blocks.iter().map(|block| usize::from(count(block))).sum::<usize>() + usize::from(count(tail))
}

/// The length of the first `count` characters of `bytes`, and how many there are if fewer.
#[inline]
pub(crate) fn take_chars(bytes: &[u8], count: usize, is_text: bool) -> (usize, usize) {
    if !is_text {
        return (count.min(bytes.len()), count.min(bytes.len()));
    }
    let (mut len, mut taken) = (0, 0);
    while taken < count && len < bytes.len() {
        len += bytes[len].leading_ones().max(1) as usize;
        taken += 1;
    }
    crate::steps::count!(len);
    (len, taken)
}

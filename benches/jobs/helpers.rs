use std::borrow::Cow;

#[derive(Clone, Default)]
struct State {
    last: u16,
    names: u64,
    /// The open brackets, for a lexer that has no conditions.
    open: Vec<u8>,
}

#[inline(never)]
fn number(text: &str) -> u64 {
    text.bytes().fold(0, |sum, digit| sum.wrapping_mul(10).wrapping_add(u64::from(digit & 15)))
}

/// Rewrites only short texts, so that the row measures the lexer and not this search.
#[inline(never)]
fn unquote(text: &str) -> Cow<'_, str> {
    if text.len() < 16 && text.contains('\\') { text.replace('\\', "").into() } else { text.into() }
}

/// A parser asks for tokens from many places, so its lexer is not inlined into a loop.
#[inline(never)]
fn pull<I: Iterator>(tokens: &mut I) -> Option<I::Item> {
    tokens.next()
}

use std::borrow::Cow;

#[derive(Default)]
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

/// Takes each token through a call, with its span and its value.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = tokens!(piece.text);
    while let Some(token) = pull(&mut tokens) {
        let Ok(kind) = token else { panic!("the rules take every character") };
        tally.token(variant_index(&kind), tokens.span());
        tally.value(match &kind {
            @payloads
            _ => 0,
        });
    }
    tally.value(state!(tokens).names << 16 | u64::from(state!(tokens).last));
    tally
}

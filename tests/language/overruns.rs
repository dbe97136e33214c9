//! Scans that read far past their token, one after the other, against a matcher written by hand.

use lexlane::lexer;

use crate::split;

lexer! {
    struct Lexer;
    type Token = u8;

    r"<[^>]*>" => 0,
    r"\[[^\]]*\]" => 1,
    r"\{[^}\n]*\}" => 2,
    r"é[^!]*!" => 3,
    "--" / r"[^\n]*" => 4,
    "#" / !r"[^;]*;" => 5,
    r"a+" => 6,
    "<<" => 7,
    _ => 8,
}

/// The rule that wins at the start of `rest`, and the length of its token.
fn first_token(rest: &str) -> (u8, usize) {
    let closed = |rule, open, close, stop| {
        let end = rest.strip_prefix(open)?.find([close, stop])? + char::len_utf8(open);
        rest[end..].starts_with(close).then_some((rule, end + 1))
    };
    let pairs = [(0, '<', '>', '>'), (1, '[', ']', ']'), (2, '{', '}', '\n'), (3, 'é', '!', '!')];
    let pair =
        pairs.into_iter().find_map(|(rule, open, close, stop)| closed(rule, open, close, stop));
    pair.unwrap_or_else(|| match rest.as_bytes() {
        [b'-', b'-', ..] => (4, 2),
        [b'#', ..] if !rest.contains(';') => (5, 1),
        [b'a', ..] => (6, rest.len() - rest.trim_start_matches('a').len()),
        [b'<', b'<', ..] => (7, 2),
        _ => (8, rest.chars().next().unwrap().len_utf8()),
    })
}

/// Many openers, and few or none of each closer.
fn text(seed: u64) -> String {
    let mut state = seed;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let (spacing, rarity) = (2 << below(8), 20 << below(7));
    let piece = |_| match (below(rarity), below(spacing)) {
        (0, _) => [">", "]", "}", "!", ";", "\n", "\n"][below(7)],
        (_, 0) => ["<", "<<", "[", "{", "é", "--", "#"][below(7)],
        _ => ["a", "aaa", " ", "ü", "語"][below(5)],
    };
    (0..2000).map(piece).collect()
}

#[test]
fn later_scans_end_as_they_would_alone() {
    for seed in 0..120 {
        let text = text(seed);
        let (mut whole, mut tokens) = (Vec::new(), Lexer::new().tokens(&text));
        while let Some(token) = tokens.next() {
            whole.push((token.unwrap(), tokens.span()));
        }
        assert!(whole == split(&text, first_token), "seed {seed}");

        let (mut lexer, mut pieces) = (Lexer::new(), Vec::new());
        drop(lexer.start(""));
        for chunk in text.as_bytes().chunks(700) {
            pieces.extend(lexer.continue_(chunk).map(Result::unwrap));
        }
        pieces.extend(lexer.finish().map(Result::unwrap));
        assert!(pieces.iter().eq(whole.iter().map(|(rule, _)| rule)), "seed {seed}, in chunks");
    }
}

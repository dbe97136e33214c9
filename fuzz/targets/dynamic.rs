//! Any rules: the builder gives a clean error or a grammar, and with that chunks give what one pass
//! gives.
//!
//! The data is a byte of options, a line for each rule, an empty line, and the input. A rule is a
//! word of letters that stand for calls, a pattern and perhaps a context, with spaces between them.

#![no_main]

use lexlane::dynamic::{Builder, Grammar, eof, literal, other, regex};
use lexlane::{Simd, Text};

/// Rules that reject give a number of tokens in the square of the input's length.
const MOST_ITEMS: usize = 10_000;

fn add<X: Text + ?Sized>(rules: &mut Builder<usize, X>, kind: usize, line: &str) {
    let mut words = line.splitn(3, ' ');
    let [calls, head, tail] = [(); 3].map(|()| words.next().unwrap_or_default());
    let pattern = match calls {
        _ if calls.contains('l') => literal(head),
        _ if calls.contains('_') => other(),
        _ if calls.contains('$') => eof(),
        _ => regex(head),
    };
    let rule = if calls.contains('s') { rules.skip(pattern) } else { rules.token(pattern, kind) };
    for call in calls.chars().take(8) {
        match call {
            '<' => rule.before(regex(tail)),
            '!' => rule.not_before(regex(tail)),
            'a' => rule.within(["A"]),
            'w' => rule.within(tail.split(',')),
            '*' => rule.everywhere(),
            'B' => rule.begin("A"),
            'S' => rule.switch("B"),
            'N' => rule.nest(),
            'E' => rule.end(),
            'R' => rule.reset(),
            'm' => rule.more(),
            'e' => rule.emit(kind),
            'u' => rule.unput(1),
            'r' => rule.reject(),
            '.' => rule.stop(),
            '0'..='3' => rule.less(call as usize - '0' as usize),
            _ => rule,
        };
    }
}

fn build<X: Text + ?Sized>(options: u8, lines: &str) -> Option<Grammar<usize, X>> {
    let mut rules = Builder::default();
    rules.exclusive("A").inclusive("B").max_states(2000).max_stalls(50);
    let setters = [Builder::first_match, Builder::ignore_case, Builder::ignore_ascii_case];
    for (_, set) in (1..).zip(setters).filter(|(bit, _)| options >> bit & 1 == 1) {
        set(&mut rules);
    }
    lines.lines().enumerate().for_each(|(kind, line)| add(&mut rules, kind, line));
    let is_clean = |text: String| !text.contains(|c: char| c.is_control() && c != '\n');
    rules.build().map_err(|error| assert!(is_clean(error.to_string()), "{error:?}")).ok()
}

fn check<X: Text + AsRef<X> + AsRef<[u8]> + ?Sized>(options: u8, lines: &str, input: &X) {
    let Some(grammar) = build::<X>(options, lines) else { return };
    Simd::available().last().map(Simd::select);
    let whole: Vec<_> = grammar.tokens(input).spanned().take(MOST_ITEMS).collect();
    let has_failed = |(item, _): &(Result<_, lexlane::Error>, _)| {
        item.as_ref().is_err_and(|error| matches!(error.kind(), lexlane::ErrorKind::Limit(..)))
    };
    if whole.len() == MOST_ITEMS || whole.iter().any(has_failed) {
        return;
    }
    Simd::Scalar.select();
    let (mut lexer, bytes): (_, &[u8]) = (grammar.lexer(), input.as_ref());
    let mut items: Vec<_> = lexer.start("").spanned().collect();
    for chunk in bytes.chunks(1 + usize::from(options >> 5)) {
        items.extend(lexer.continue_(chunk).spanned());
    }
    items.extend(lexer.finish().spanned());
    assert_eq!(items, whole);
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&options, rest)) = data.split_first() else { return };
    let rest = String::from_utf8_lossy(rest);
    let (lines, input) = rest.split_once("\n\n").unwrap_or((&rest, ""));
    // Only a long input reaches the lanes.
    let input = input.repeat(if options & 16 == 0 { 1 } else { 600 / (input.len() + 1) + 1 });
    match options & 1 {
        0 => check(options, lines, input.as_str()),
        _ => check(options, lines, input.as_bytes()),
    }
});

//! Each limit, at its default: what passes it ends the run with one error, at a bounded cost.

use std::io::{Read, repeat};

use lexlane::{Error, ErrorKind, Limit, lexer};

use crate::cost::measure;

const MB: usize = 1 << 20;

lexer! {
    struct Hostile { block: String = " ".repeat(MB) }
    type Token = ();

    "(" => lex.begin(Initial),
    "i" => lex.include("itself", "i"),
    "p" => lex.push_text("p"),
    "P" => { lex.push_text(&self.block); lex.push_text("P") }
    "q" => lex.push_text("q x"),
    "0" => lex.less(0),
    r"'[^']*'" | r"[ \t\n]+" | "x" => (),
    indent => (),
}

#[track_caller]
fn assert_refused(input: impl Read, limit: Limit, value: usize, steps: usize, peak: usize) {
    let errors =
        || Vec::from_iter(Hostile::new().read(input).filter_map(Result::err).map(Error::into_kind));
    let (errors, cost) = measure(errors);
    assert_eq!(errors, [ErrorKind::Limit(limit, value)]);
    assert!(cost.steps <= steps && cost.peak <= peak, "{cost:?}");
}

#[test]
fn condition_depth() {
    assert_refused(repeat(b'('), Limit::MaxConditionDepth, 65_536, 4 * MB, 16 * MB);
    assert!(Hostile::new().eval(&"(".repeat(65_535)).is_ok());
}

#[test]
fn indent_depth() {
    let line = |width: usize| format!("{}{}x\n", "\t".repeat(width / 8), " ".repeat(width % 8));
    let input: String = (1..=4097).map(line).collect();
    assert_refused(input.as_bytes(), Limit::MaxIndentDepth, 4096, 16 * MB, 4 * MB);
}

#[test]
fn include_depth() {
    assert_refused(&b"i"[..], Limit::MaxIncludeDepth, 1024, MB, 8 * MB);
}

#[test]
fn pushed_text() {
    // Linear time needs a quarter of the text as room before it, and a buffer that grows by half.
    // While that room is made, it exists twice.
    let peak = 64 * MB * 5 / 4 * 3 / 2 + 64 * MB / 4;
    assert_refused(&b"P"[..], Limit::MaxPushedLen, 64 * MB, 4 * MB, peak);
}

#[test]
fn stalls() {
    assert_refused(&b"0"[..], Limit::MaxStalls, 100_000, 16 * MB, 4 * MB);
    assert_refused(&b"p"[..], Limit::MaxStalls, 100_000, 16 * MB, 4 * MB);
}

#[test]
fn pushes_that_pile_up() {
    assert_refused(&b"q"[..], Limit::MaxStalls, 100_000, 256 * MB, 16 * MB);
}

#[test]
fn token_length() {
    lexer! {
        #[lexlane(max_token_len = 1 << 20)]
        struct Short;
        r"a+" => (),
    }
    let (result, cost) = measure(|| Short::new().read(repeat(b'a')));
    assert_eq!(result.unwrap_err().into_kind(), ErrorKind::Limit(Limit::MaxTokenLen, MB));
    assert!(cost.steps <= 4 * MB && cost.peak <= 8 * MB, "{cost:?}");
}

//! Ten times the input takes about ten times the steps, on grammars and inputs chosen to hurt.

use lexlane::{Lex, Simd, lexer};

use crate::cost::measure;

/// `lex` gets `unit` repeated and then `end`, and returns how many items it made of that.
#[track_caller]
pub fn assert_linear(how: &str, unit: &[u8], end: &str, lex: impl Fn(&[u8]) -> usize) {
    assert_linear_from(1500, how, unit, end, lex);
}

/// As [`assert_linear`], with `size` bytes in the smaller input, for squares with a small factor.
#[track_caller]
pub fn assert_linear_from(
    size: usize,
    how: &str,
    unit: &[u8],
    end: &str,
    lex: impl Fn(&[u8]) -> usize,
) {
    // An unoptimized build uses the lanes only when it is told to.
    Simd::current().select();
    let [small, large] = [size, 10 * size].map(|len| {
        let input = [&unit.repeat(len / unit.len()), end.as_bytes()].concat();
        let (items, cost) = measure(|| lex(&input));
        assert!(items > 0 && cost.steps > 0, "{how}: nothing was lexed");
        cost
    });
    // The buffers of the lanes, and their table of pairs, come once.
    let fixed = 1 << 20;
    // Long input may also be read a few more times in all, where a square would be a hundredfold.
    assert!(large.steps <= 12 * small.steps + 4 * 10 * size, "{how}: {small:?} grows to {large:?}");
    assert!(large.allocated <= 20 * small.allocated + fixed, "{how}: {small:?} grows to {large:?}");
    assert!(large.peak <= 256 * 10 * size + fixed, "{how}: {large:?}");
}

macro_rules! linear {
    ($($(#[$option:meta])* $name:ident: $unit:literal $end:literal { $($rules:tt)* })*) => {$(
        #[test]
        fn $name() {
            lexer! { $(#[$option])* struct Lexer; type Token = usize; $($rules)* "\0" => 0_usize }
            let (unit, end): (&[u8], _) = ($unit.as_ref(), concat!($end, "\0"));
            if str::from_utf8(unit).is_ok() {
                let whole = |input: &[u8]| Lexer::new().tokens(str::from_utf8(input).unwrap()).count();
                assert_linear("in one pass", unit, end, whole);
            }
            assert_linear("from a reader", unit, end, |input| Lexer::new().read(input).count());
            assert_linear("in chunks", unit, end, |input| {
                let mut lexer = Lexer::new();
                let first = lexer.start("").count();
                let more: usize = input.chunks(7).map(|chunk| lexer.continue_(chunk).count()).sum();
                first + more + lexer.finish().count()
            });
        }
    )*};
}

linear! {
    unclosed_comments: "/* " "" { r"/\*([^*]|\*+[^*/])*\*+/" => 1, r"[/* ]" => 2, }
    unclosed_lazy_comments: "/* " "" { r"(?s)/\*.*?\*/" => 1, r"[/* ]" => 2, }
    long_failing_rule: "a" "" { r"a+b" => 1, "a" => 2, }
    long_failing_rule_and_no_other: "é" "" { r"é+b" => 1, }
    long_failing_rule_in_phases: "a" "" { r"(aaa)+b" | r"(aaaaa)+c" => 1, "a" => (), }
    #[lexlane(first_match)]
    long_failing_earlier_rule: "a" "" { r"a+b" => 1, "a" => 2, }
    #[lexlane(first_match)]
    long_failing_earlier_context: "a" "" { "a" / r"a*b" => 1, r"aa?" => 2, }
    long_context: "a" "b" { "a" / r"a*b" => 1, }
    long_context_of_any_split: "a" "b" { r"aa?" / r"a*b" => 1, }
    context_with_a_long_failing_text: "a" "b" { r"a+c|a" / r"a*b" => 1, }
    long_negative_context: "a" "" { "a" / !r"a*b" => 1, }
    negative_context_at_each_length: "a" "b" { r"a+" / !r"a*b" => 1, _ => 2, }
    lazy_rule_with_context: "a" "b" { r"a+?" / r"a*b" => 1, }
    lazy_rule_with_negative_context: "a" "b" { r"a+?b" / !"\0" => 1, _ => 2, }
    lazy_rule_with_a_long_failing_branch: "a" "b" { r"(a+c|a)x??" / r"a*b" => 1, }
    groups_in_a_long_token: "a" "b" { r"(?<x>a*)(?<y>(a|aa)*)(a*c|b)" => x.len() + y.len(), }
    groups_before_a_long_context: "a" "b" { r"(?<x>a+c|a)(?<y>x*)z?" / r"a*b" => x.len() + y.len(), }
    columns_on_one_line: "é " "" { "é" => lex.column() + lex.line(), " " => (), }
    columns_of_a_growing_token: "é" "" { "é" => { lex.more(); lex.column() } }
    an_error_on_every_character: "é?" "" { "a" => 1, }
    skips: " \n" "" { " " | "\n" => (), }
    invalid_utf8: b"\xFF" "" { r"[^\x00]" => 1, }
    invalid_utf8_in_one_token: b"a\xFF" "" { r"[^\x00]+" => lex.column(), }
    pushes: "a " "" { "a" => lex.push_text("bb"), "b" => lex.column(), " " => (), }
    pushes_on_a_long_line: "a " "" { "a" => lex.push_text("b"), "b" => 1, " " => (), indent => 2, }
    includes: "a" "" { "a" => lex.include("file", "b"), "b" => lex.column(), }
    deep_conditions: "(" "" { exclusive Inner; <*> "(" => lex.begin(Inner), }
    input_on_every_token: "abc" "" { r"[a-c]" => lex.input(1).len(), }
    less_on_every_token: "ab" "" { r"[ab]{2}" => { lex.less(1); 1 } }
    wrong_predictions: "ab" "" {
        exclusive Other;
        r"a" => if lex.text() == "a" { lex.switch(Other) },
        <Other> r"b" => if lex.text() == "b" { lex.reset() },
    }
    a_false_guard_on_the_place: "a{b:#fff}" "" { r"#.*" if lex.column() == 1 => (), _ => 2, }
    pushes_between_failing_scans: "a < b & " "" {
        r"<[^>]*>" => 1,
        "&" => lex.push_text("+"),
        _ => 2,
    }
    includes_between_failing_scans: "a < b & " "" {
        r"<[^>]*>" => 1,
        "&" => lex.include("file", "+"),
        _ => 2,
    }
    peeks_at_all_the_rest: "é " "" { "é" => lex.peek(usize::MAX).len(), " " => (), }
    remainders: "é " "" { "é" => lex.remainder().len(), " " => (), }
    a_group_in_a_long_context: "a" "b" { "a" / r"a*(?<last>b)" => last.len(), }
    a_group_that_is_a_long_context: "a" "b" { "a" / r"(?<rest>a*)b" => rest.len(), }
    held_text_between_errors: "a?" "" { "a" => lex.more(), }
    renumbered_lines: "a\n" "" { "a" => { lex.set_line(7); lex.line() } "\n" => (), }
    one_long_margin: " " "a" { " " => 1, indent | dedent => 2, }
}

#[test]
fn the_derive() {
    #[derive(Lex)]
    enum Token {
        #[regex(r"/\*([^*]|\*+[^*/])*\*+/")]
        Comment,
        #[regex(r"[/* ]")]
        Mark,
        #[token("<", |lex| lex.bump(1))]
        Bumped,
    }
    for unit in ["/* ", "<<<", "?"] {
        let lex = |input: &[u8]| Token::lexer(str::from_utf8(input).unwrap()).count();
        assert_linear(unit, unit.as_bytes(), "", lex);
    }
}

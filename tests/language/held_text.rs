//! What `more` holds is never lost.

use lexlane::{ErrorKind, lexer};

lexer! {
    struct Prefixes;
    type Token<'s> = &'s str;
    exclusive Quoted, Open;

    '-' => lex.more(),
    r"[a-z]+" => lex.text(),
    '!' => Err(lex.error("bad")),
    '%' => reject!(),
    '.' => lex.stop(),
    ':' => { lex.more(); lex.stop() }
    ' ' => (),
    '\'' => { lex.more(); lex.begin(Quoted) }
    '(' => { lex.more(); lex.begin(Open) }
    <Quoted, Open> r"[a-z]+" => lex.more(),
    <Quoted> '\'' => { lex.end(); lex.text() }
    <Open> ')' => { lex.end(); lex.text() }
    <Quoted> eof => lex.text(),
}

#[test]
fn it_reaches_an_eof_rule() {
    assert_eq!(kinds!(Prefixes::new(), "x 'abc"), "x 'abc");
    assert_eq!(kinds!(Prefixes::new(), "--'"), "--'");
    let mut run = Prefixes::new().tokens("x 'abc");
    assert_eq!((run.nth(1), run.span(), run.column()), (Some(Ok("'abc")), 2..6, 3));
}

#[test]
fn only_the_first_eof_rule_takes_it() {
    lexer! {
        struct Twice;
        type Token = (u8, std::ops::Range<usize>);
        exclusive Inner;
        '<' => { lex.more(); lex.begin(Inner) }
        <Inner> eof => { lex.end(); (1, lex.span()) }
        eof => (2, lex.span()),
    }
    assert_eq!(kinds!(Twice::new(), "<"), "(1, 0..1) (2, 1..1)");
}

#[test]
fn it_survives_characters_that_no_rule_takes() {
    assert_eq!(kinds!(Prefixes::new(), "'ab?cd'"), "<Unmatched('?') 3..4> 'ab?cd'");
    assert_eq!(kinds!(Prefixes::new(), "-é%a"), "<Unmatched('é') 1..3> <Unmatched('%') 3..4> -é%a");
    assert_eq!(kinds!(Prefixes::new(), "'a?"), "<Unmatched('?') 2..3> 'a?");
}

#[test]
fn it_survives_a_return_that_is_passed_over() {
    assert_eq!(kinds!(Prefixes::new(), "-\r\na"), r"<Unmatched('\n') 2..3> -\r\na");
}

#[cfg(feature = "std")]
#[test]
fn it_survives_malformed_input() {
    lexer! {
        struct Owned;
        type Token = String;
        '-' => lex.more(),
        r"[^-]" => lex.text().to_owned(),
    }
    let mut run = Owned::new().read(&b"--\xFFa"[..]);
    assert!(matches!(run.next().unwrap().unwrap_err().kind(), ErrorKind::Malformed(_)));
    assert_eq!((run.next(), run.span()), (Some(Ok("--\u{FFFD}a".to_owned())), 0..4));
    assert_eq!(run.next(), None);
}

#[test]
fn it_survives_indentation_rules_and_errors() {
    lexer! {
        struct Blocks;
        type Token<'s> = (&'s str, usize);
        indent | dedent | nodent => (lex.text(), lex.span().start),
        r"\s+" => lex.more(),
        r"\w" => (lex.text(), lex.span().start),
    }
    assert_eq!(
        kinds!(Blocks::new(), "a\n  b\n c\nd"),
        r"(, 0) (a, 0) (, 4) (\n  b, 1) <Indentation 7..7> (\n c, 5) (, 9) (\nd, 8)"
    );
    assert_eq!(kinds!(Blocks::new(), " a\n"), "(, 1) ( a, 0) (, 3) <Unfinished 2..3>");
}

#[test]
fn an_action_that_fails_or_gives_nothing_takes_it() {
    assert_eq!(kinds!(Prefixes::new(), "--!a"), r#"<Message("bad") 0..3> a"#);
    assert_eq!(kinds!(Prefixes::new(), "-- a"), "a");
}

#[test]
fn it_is_an_error_if_nothing_takes_it() {
    assert_eq!(kinds!(Prefixes::new(), "a--"), "a <Unfinished 1..3>");
    assert_eq!(kinds!(Prefixes::new(), "-?"), "<Unmatched('?') 1..2> <Unfinished 0..2>");
    let error = Prefixes::new().eval("ab -").unwrap_err();
    assert_eq!((error.kind(), error.line(), error.column()), (&ErrorKind::Unfinished, 1, 4));
}

#[test]
fn an_unclosed_condition_is_the_only_error() {
    assert_eq!(kinds!(Prefixes::new(), "a (bc"), r#"a <Unclosed("Open") 2..3>"#);
}

#[test]
fn stop_ends_the_run_without_an_error() {
    assert_eq!(Prefixes::new().eval("a-."), Ok(vec!["a"]));
    assert_eq!(Prefixes::new().eval("a-:b"), Ok(vec!["a"]));
}

#[test]
fn it_is_an_error_at_the_end_of_an_included_source() {
    lexer! {
        struct Includer;
        type Token<'s> = &'s str;
        '@' => lex.include("part", "a--"),
        '-' => lex.more(),
        r"[a-z]" => lex.text(),
    }
    assert_eq!(kinds!(Includer::new(), "@b"), "a <Unfinished 1..3> b");
    assert_eq!(Includer::new().eval("@b").unwrap_err().source_name(), Some("part"));
}

//! Reading ahead, giving back, and the positions that result.

use lexlane::lexer;

#[test]
fn peek_and_input_count_characters() {
    lexer! {
        struct Ahead;
        type Token<'s> = (&'s str, &'s str);
        '?' => (lex.peek(2), lex.text()),
        '!' => (lex.input(2), lex.text()),
        '*' => { while !matches!(lex.input(1), "*" | "") {} ("", lex.text()) }
        _ => (),
    }
    assert_eq!(items!(Ahead::new(), "?é!€😀?"), "(é!, ?) (€😀, !€😀) (, ?)");
    assert_eq!(items!(Ahead::new(), "*a?*b*c"), "(, *a?*) (, *c)");
}

#[test]
fn needs_lets_an_action_run_before_the_input_ends() {
    lexer! {
        struct Counted;
        type Token = String;
        r"(?<size>[0-9]):" needs size.parse()? => lex.input(size.parse()?).to_owned(),
    }
    assert_eq!(items!(Counted::new(), "2:é:0:3:a"), "é:  a");
    let mut lexer = Counted::new();
    assert_eq!(lexer.start("3:ab").count(), 0);
    assert_eq!(lexer.continue_("c").collect::<Vec<_>>(), [Ok("abc".into())]);
}

#[test]
fn positions_are_those_of_the_tokens_start() {
    lexer! {
        struct Places;
        type Token = (usize, usize, lexlane::Span);
        r"\s" => (),
        '+' => lex.more(),
        "-\n-" => { lex.unput(2); (lex.line(), lex.column(), lex.span()) }
        r"\w+|-" => (lex.line(), lex.column(), lex.span()),
    }
    assert_eq!(items!(Places::new(), "é\tb\r\n ++c"), "(1, 1, 0..2) (1, 3, 3..4) (2, 2, 7..10)");
    assert_eq!(items!(Places::new(), " -\n-"), "(1, 2, 1..2) (2, 1, 3..4)");
}

#[test]
fn pushed_text_has_no_span_and_no_lines() {
    lexer! {
        struct Macros;
        type Token = String;
        r"\s" => (),
        '@' => lex.push_text("x\n\ny"),
        r"\w+" => format!("{}:{}:{:?}", lex.text(), lex.line(), lex.span()),
    }
    assert_eq!(items!(Macros::new(), "@ a\n@b"), "x:1:1..1 y:1:1..1 a:1:2..3 x:2:5..5 yb:2:5..6");
}

#[test]
fn eof_rules_follow_the_condition_once_each() {
    lexer! {
        struct Ends;
        type Token = &'static str;
        exclusive A, B;
        eof => { lex.switch(A); "initial" }
        <A> eof => { lex.switch(B); "a" }
        <B> eof => { lex.switch(A); "b" }
        '.' => { lex.stop(); "stop" }
        _ => (),
    }
    assert_eq!(items!(Ends::new(), "x"), "initial a b");
    assert_eq!(items!(Ends::new(), "x.."), "stop");
}

//! Indentation sees every line of code.

lexlane::lexer! {
    struct Blocks;
    type Token<'s> = &'s str;
    exclusive Note;

    indent => "{",
    dedent => "}",
    nodent => ";",
    #[blank] <Initial, Note> "/*" => lex.begin(Note),
    <Note> "*/" => lex.end(),
    <Note> _ => (),
    #[blank] r"\{[^}]*\}" => (),
    r"\w+" | r"'[^']*'" => lex.text(),
    r"[ \t]*@\w+" => lex.text().trim_start(),
    r"[ \t]+|\s" => (),
}

#[track_caller]
fn assert_blocks(input: &str, expected: &str) {
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(kinds!(Blocks::new(), &input.replace('\n', end)), expected, "{end:?}");
    }
}

#[test]
fn every_line_end_starts_a_margin() {
    assert_blocks("a\n  b\n\n  c\nd", "; a { b ; c } d");
}

#[test]
fn a_token_may_include_its_margin() {
    assert_blocks("a\n  @b\n  @c d\n\t@e\n@f", "; a { @b ; @c d { @e } } @f");
    assert_blocks(" @a", "{ @a }");
}

#[test]
fn the_margin_of_a_comment_alone_does_not_count() {
    assert_blocks("p\n        /* a */\n    s\nq", "; p { s } q");
    assert_blocks("p\n    s\n/* a\n  /* b */\n c */\n    t\n", "; p { s ; t }");
    assert_blocks("p\n  s /* a\nb */\n  t\n      /* z */", "; p { s ; t }");
    assert_blocks("p\n  s\n{a} {b}\n  t", "; p { s ; t }");
}

#[test]
fn code_after_a_comment_counts_with_the_margin_of_its_line() {
    assert_blocks("p\n    s\n/* a */ q\n", "; p { s } q");
    assert_blocks("p\n  {a} /* b */ s t\n  {c}u", "; p { s t ; u }");
}

#[test]
fn a_line_on_which_an_earlier_token_ends_does_not_count() {
    assert_blocks("p\n  s /* a\nb */ u\n  t", "; p { s u ; t }");
    assert_blocks("p\n  s {a\n} u\n  t", "; p { s u ; t }");
    assert_eq!(kinds!(Blocks::new(), "p\n  'a\n' u\n  t"), r"; p { 'a\n' u ; t }");
}

#[test]
fn other_white_space_in_a_margin_is_an_error() {
    assert_eq!(kinds!(Blocks::new(), "a\n \u{A0}b\nc"), r"; a <Margin('\u{a0}') 3..5> b ; c");
    assert_eq!(kinds!(Blocks::new(), "\x0B\u{3000}a b"), r"<Margin('\u{b}') 0..1> a b");
    let error = Blocks::new().eval("a\n \u{A0}b").unwrap_err().to_string().to_uppercase();
    assert!(error.starts_with("2:2: ") && error.contains("A0"), "{error}");
}

#[test]
fn but_not_on_a_line_that_does_not_count() {
    assert_blocks("a\n/*\n\u{A0}c */\nd\u{A0}e", "; a ; d e");
}

#[test]
fn a_rule_without_text_comes_after_the_events_of_its_line() {
    lexlane::lexer! {
        struct Early;
        type Token = char;
        exclusive Rest;
        nodent => ';',
        "" / "a" => { lex.switch(Rest); '<' }
        <Rest> "a\n" => { lex.switch(Initial); 'a' }
    }
    assert_eq!(items!(Early::new(), "a\na\n"), "';' '<' 'a' ';' '<' 'a'");
}

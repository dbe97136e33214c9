//! `nodent`, blank lines, pauses and bad margins.

lexlane::lexer! {
    #[lexlane(max_indent_depth = 3)]
    struct Blocks;
    type Token<'s> = &'s str;
    indent => "{",
    dedent => "}",
    nodent => ";",
    #[blank] r"#.*" => "#",
    '(' => lex.pause_indent(),
    ')' => lex.resume_indent(),
    r"\w+" => lex.text(),
    r"\s+" => (),
}

#[test]
fn nodent_runs_where_the_margin_stays() {
    for input in ["a b\nc\n d\n e\nf\n", "a b\r\nc\r\n d\r\n e\r\nf", "\u{FEFF}a b\nc\n d\n e\nf"] {
        assert_eq!(items!(Blocks::new(), input), "; a b ; c { d ; e } f", "{input:?}");
    }
}

#[test]
fn blank_lines_and_comments_do_not_count() {
    assert_eq!(
        items!(Blocks::new(), "a\n  b\n\n \r\n\x0C\n# c\n     # d\n  e"),
        "; a { b # # ; e }"
    );
}

#[test]
fn pauses_nest() {
    assert_eq!(items!(Blocks::new(), "a\n  b((\nc)\n    d\n) e\n  f"), "; a { b c d e ; f }");
}

#[test]
fn a_margin_between_levels_is_an_error_that_keeps_the_balance() {
    assert_eq!(
        items!(Blocks::new(), "a\n    b\n  c\n  d\ne"),
        "; a { b <3:3: this line's indentation matches no open level> c ; d } e"
    );
}

#[test]
fn levels_have_a_limit() {
    assert_eq!(
        items!(Blocks::new(), " a\n  b\n   c\n    d\ne"),
        "{ a { b { c <4:5: indentation nests more than 3 deep (`max_indent_depth`)>"
    );
}

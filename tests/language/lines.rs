//! `\n`, `\r\n` and a lone `\r` each end one line.

use lexlane::{Error, Locator, lexer};

lexer! {
    struct Places;
    type Token = (usize, usize);
    r"\w+|\n" => (lex.line(), lex.column()),
    r"[\r ]" => (),
}

#[test]
fn each_line_end_counts_once() {
    assert_eq!(items!(Places::new(), "a\rb\r\r é"), "(1, 1) (2, 1) (4, 2)");
    assert_eq!(items!(Places::new(), "\n\ra"), "(1, 1) (3, 1)");
    assert_eq!(items!(Places::new(), "\r?"), "<2:1: unexpected character '?'>");
}

#[test]
fn the_feed_after_a_return_is_on_the_line_that_they_end() {
    assert_eq!(items!(Places::new(), "ab\r\nc\r\r\nd"), "(1, 1) (1, 4) (2, 1) (3, 2) (4, 1)");
}

#[test]
fn long_input_has_the_same_lines() {
    // The lines have every length, so that a `\r\n` lies across the edge of each vector.
    for end in ["\n", "\r\n", "\r"] {
        let input = (0..150).map(|len| " ".repeat(len) + end).collect::<String>() + " a";
        assert_eq!(Places::new().tokens(&input).last(), Some(Ok((151, 2))), "{end:?}");
        let error = Error::<String>::at(input.as_str(), input.len() - 1..input.len(), "here");
        assert_eq!((error.line(), error.column()), (151, 2), "{end:?}");
    }
}

#[test]
fn bytes_have_the_same_lines() {
    lexer! {
        #[lexlane(bytes)]
        struct Bytes;
        type Token = usize;
        'a' => lex.line(),
        r"[\r\n]" => (),
    }
    assert_eq!(items!(Bytes::new(), b"a\ra\r\na\na"), "1 2 3 4");
}

#[test]
fn a_byte_order_mark_is_no_column() {
    lexer! {
        struct Marks;
        type Token = usize;
        '\u{FEFF}' | 'a' => lex.column(),
    }
    assert_eq!(items!(Places::new(), "\u{FEFF}a b"), "(1, 1) (1, 3)");
    assert_eq!(items!(Marks::new(), "\u{FEFF}aa"), "1 1 2");
}

#[test]
fn a_return_before_a_feed_that_no_rule_takes_is_passed_over() {
    lexer! {
        struct Settings;
        type Token<'s> = (&'s str, usize);
        r"#.*" | r"\[\w+\]" => (lex.text(), lex.line()),
        r"\w+=(?<value>.*)" => (value, lex.line()),
        r";.*\n" | '\n' => (),
    }
    for end in ["\n", "\r\n"] {
        let file = ["# note", "[main]", "", ";old", "key=a b", "last=", ""].join(end);
        assert_eq!(kinds!(Settings::new(), &file), "(# note, 1) ([main], 2) (a b, 5) (, 6)");
    }
    assert_eq!(
        kinds!(Settings::new(), "\r\r\n\r"),
        r"<Unmatched('\r') 0..1> <Unmatched('\r') 3..4>"
    );
}

#[test]
fn so_is_one_that_all_rules_refuse() {
    lexer! {
        struct Picky;
        type Token<'s> = &'s str;
        '\r' if lex.column() == 1 => lex.text(),
        "\r\n" if lex.line() > 9 => lex.text(),
        r"\r\na" => reject!(),
        r"[a\n]" => lex.text(),
    }
    assert_eq!(kinds!(Picky::new(), "a\r\na\n\r\n"), r"a \n a \n \r \n");
}

#[test]
fn a_lexer_of_bytes_passes_over_no_return() {
    lexer! {
        #[lexlane(bytes)]
        struct Bytes;
        type Token = u8;
        '\n' => 1,
    }
    assert_eq!(kinds!(Bytes::new(), b"\r\n"), "<UnmatchedByte(13) 0..1> 1");
}

#[test]
fn set_line_after_a_return_numbers_the_next_line() {
    lexer! {
        struct Directives;
        type Token = usize;
        r"#[\r\n]" => lex.set_line(70),
        'a' => lex.line(),
        r"[\r\n]" => (),
    }
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(items!(Directives::new(), &["#", "a", "a"].join(end)), "70 71");
    }
}

#[test]
fn a_line_can_have_the_number_0() {
    lexer! {
        struct Generated;
        type Token = u8;
        exclusive Quoted;
        '#' => { lex.set_line(0); lex.set_source_name("built-in") }
        '"' => lex.begin(Quoted),
        <Quoted> 'a' => (),
        <Quoted> '"' => lex.end(),
    }
    let error = "<built-in:0:2: the input ends inside `Quoted`, which begins here>";
    assert_eq!(items!(Generated::new(), "#\"aa"), error);
}

#[test]
fn a_locator_takes_offsets_in_any_order() {
    // Seven bytes, so that each of them lies at the edge of a block of any even size.
    let input = "aé b\r\n".repeat(5000);
    let mut locator = Locator::new(input.as_str());
    for line in (0..5000).map(|step| step * 1237 % 5000) {
        for (offset, column) in [(6, 6), (0, 1), (3, 3)] {
            let at = 7 * line + offset;
            let error = locator.error::<String>(at..at, "here");
            assert_eq!((error.line(), error.column()), (line + 1, column));
        }
    }
}

#[test]
fn text_that_is_pushed_into_a_crlf_is_on_the_line_before() {
    lexer! {
        struct Pushing;
        type Token = (usize, usize);
        '\r' => lex.push_text("p"),
        'p' => (lex.line(), lex.column()),
        'a' | '\n' => (),
    }
    assert_eq!(kinds!(Pushing::new(), "a\r\na\ra"), "(1, 3) (3, 1)");
}

//! Actions that choose where a token ends, where an item lies, and which line comes next.

use lexlane::{ErrorKind, Misuse, lexer};

#[test]
fn bump_takes_what_remainder_shows() {
    lexer! {
        struct Dollars;
        type Token<'s> = &'s str;
        "$$" => { let len = lex.remainder().find("$$").ok_or("open")?; lex.bump(len + 2); lex.text() }
        '?' needs 2 => lex.remainder(),
        '+' needs 3 => { lex.bump(1); lex.remainder() }
        _ => (),
    }
    assert_eq!(kinds!(Dollars::new(), "a $$é?$$ $$"), r#"$$é?$$ <Action("open") 10..12>"#);
    assert_eq!(kinds!(Dollars::new(), "?éab +cdéf ?g"), "éa dé g");
}

#[test]
fn a_bump_that_cannot_work_is_a_misuse() {
    lexer! {
        struct Bumps;
        type Token<'s> = &'s str;
        r"[0-9]" needs 2 => { lex.bump(lex.text().parse()?); lex.text() }
    }
    assert_eq!(Bumps::new().eval("03éa2ab"), Ok(vec!["0", "3éa", "2ab"]));
    // Inside a character, past the end, and past `needs`.
    for input in ["1é", "2a", "3abc"] {
        let error = Bumps::new().eval(input).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Misuse(_)) && error.span() == (0..1), "{error}");
    }
}

lexer! {
    struct Strings { from: usize = 0 }
    type Token = usize;
    exclusive Quoted;
    '"' => { self.from = lex.span().start; lex.begin(Quoted) }
    <Quoted> r#"[^"\\!]+"# => (),
    <Quoted> r"\\." => Err(lex.error_at(lex.span().start + 1..lex.span().end, "escape")),
    <Quoted> '!' => Err(lex.error_at(self.from..self.from + 1, "opener")),
    <Quoted> '"' => { lex.end(); lex.emit_at(self.from..lex.span().end, self.from) }
    r"\s+" => (),
}

#[test]
fn an_item_has_the_place_of_the_span_that_it_is_given() {
    assert_eq!(items!(Strings::new(), "\n \"a\né\\q!\""), "<3:3: escape> <2:2: opener> 2");
    let mut run = Strings::new().tokens("\n \"a\nb\" \"\"");
    assert_eq!((run.next(), run.span(), run.slice()), (Some(Ok(2)), 2..7, "\"a\nb\""));
    assert_eq!((run.line(), run.column()), (2, 2));
    assert_eq!((run.next(), run.line(), run.column()), (Some(Ok(8)), 3, 4));
}

#[test]
fn set_line_numbers_the_line_of_the_cursor() {
    lexer! {
        struct Lines;
        type Token = (usize, usize);
        r"#(?<line>[0-9]+)\n?" => { lex.set_line(line.parse()?); (lex.line(), lex.column()) }
        r"[a-z]" => (lex.line(), lex.column()),
        r"\s" => (),
    }
    assert_eq!(
        items!(Lines::new(), "a\n#100\nb\nc #7 d\r\n?"),
        "(1, 1) (2, 1) (100, 1) (101, 1) (101, 3) (7, 6) <8:1: unexpected character '?'>"
    );
}

#[test]
fn a_rule_without_text_competes_with_the_length_of_its_context() {
    lexer! {
        struct Starts;
        type Token<'s> = (&'s str, usize);
        exclusive LineStart;
        r"\w+" => (lex.text(), lex.column()),
        '\n' => lex.switch(LineStart),
        <LineStart> r"[ a]" => (),
        <LineStart> "" / r"\w\w" => { lex.switch(Initial); (lex.text(), lex.column()) }
    }
    assert_eq!(kinds!(Starts::new(), "x\n a ab\n a"), "(x, 1) (, 4) (ab, 4)");
}

#[test]
fn set_source_name_names_what_follows_the_cursor() {
    lexer! {
        struct Files;
        type Token = String;
        r"#(?<line>[0-9]+) (?<file>\S+)\n" => {
            lex.set_line(line.parse()?);
            lex.set_source_name(file);
            lex.source_name().unwrap_or("own").to_owned()
        }
        r"@(?<file>\S+)" => lex.set_source_name(file),
        r"[a-z]" => format!("{}:{}", lex.source_name().unwrap_or("own"), lex.line()),
        r"\s" => (),
    }
    let input = "a\n#10 x.c\nb\n?\n@y.c c\n#1 z.c\n?";
    assert_eq!(
        items!(Files::new(), input),
        "own:1 own x.c:10 <x.c:11:1: unexpected character '?'> y.c:12 y.c \
         <z.c:1:1: unexpected character '?'>"
    );
    let mut run = Files::new().tokens(input);
    assert_eq!((run.nth(1).is_some(), run.source_name()), (true, None));
    assert_eq!((run.next().is_some(), run.line(), run.source_name()), (true, 10, Some("x.c")));
}

#[test]
fn a_stream_keeps_4_kib_before_the_token_for_the_spans_that_actions_give() {
    lexer! {
        struct Back { distance: usize }
        type Token = ();
        '!' => Err(lex.error_at(lex.span().start - self.distance..lex.span().end, "here")),
        r"a*\n" => (),
    }
    let error = |distance| {
        let (mut lexer, line) = (Back::new(distance), "a".repeat(1023) + "\n");
        lexer.start("");
        (0..300).for_each(|_| assert_eq!(lexer.continue_(&line).count(), 0));
        lexer.continue_("!").next().unwrap().unwrap_err()
    };
    assert_eq!(error(4096).to_string(), "297:1: here");
    assert_eq!(error(300 * 1024).kind(), &ErrorKind::Misuse(Misuse::Span));
}

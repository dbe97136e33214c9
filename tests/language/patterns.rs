//! Guards, groups, context, assertions and bytes.

use lexlane::lexer;

#[test]
fn a_false_guard_passes_to_the_next_candidate() {
    lexer! {
        struct Guarded { is_on: bool = false }
        type Token = String;
        ' ' => (),
        '!' => self.is_on ^= true,
        "async" if self.is_on => "keyword".to_owned(),
        r"[0-9]+" if let Ok(byte) = lex.text().parse::<u8>() => format!("#{byte}"),
        r"[a-z]+" if lex.peek(1) == "(" => "call".to_owned(),
        r"[a-z]+|\(" => lex.text().to_owned(),
        eof if self.is_on => "on".to_owned(),
        eof => "off".to_owned(),
    }
    assert_eq!(items!(Guarded::new(), "async!async"), "async keyword on");
    assert_eq!(
        items!(Guarded::new(), "255 300 f( g"),
        "#255 <1:5: unexpected character '3'> #0 call ( g off"
    );
}

#[test]
fn a_guard_runs_once_even_if_its_action_waits() {
    lexer! {
        struct Once { asked: u8 = 0 }
        type Token = (u8, String);
        'a' if { self.asked += 1; true } => (self.asked, lex.input(3).to_owned()),
    }
    assert_eq!(items!(Once::new(), "axyzaé"), "(1, xyz) (2, é)");
}

#[test]
fn groups_are_variables() {
    lexer! {
        struct Groups;
        type Token = String;
        ' ' => (),
        let number = r"(?<whole>[0-9]+)(\.(?<part>[0-9]+))?";
        number => format!("{whole}/{}", part.unwrap_or("-")),
        r"«(?<inner>\w*)»" => inner.to_uppercase(),
        r"<(?<open>\w+)>(?<close>\w+)" if open == close => "same".to_owned(),
        r"\+(?<name>\w)" | r"(?<name>\w)\+(?<unused>!)?" => name.to_owned(),
        r"=(?<left>l)" | r"=(?<right>r)" => format!("{left:?},{right:?}"),
        r"@(?<type>\w)" / r":(?<after>\w+)" => format!("{}{after}", r#type),
        _ => (),
    }
    assert_eq!(items!(Groups::new(), "1.25 3 «é» «»"), "1/25 3/- É ");
    assert_eq!(items!(Groups::new(), "<ab>ab <a>b +x y+"), "same x y");
    assert_eq!(items!(Groups::new(), "=l=r@a:bc"), r"Some(\l\),None None,Some(\r\) abc");
}

#[test]
fn groups_borrow_like_the_text_and_ignore_more() {
    lexer! {
        struct Pairs;
        type Token<'s> = [&'s str; 3];
        '-' => lex.more(),
        r"(?<key>\w+)=(?<value>\w)" => [key, value, lex.text()],
    }
    assert_eq!(items!(Pairs::new(), "--ab=c"), "[ab, c, --ab=c]");
}

#[test]
fn negative_context_looks_any_distance_ahead() {
    lexer! {
        struct Calls;
        type Token<'s> = (&'static str, &'s str);
        r"[a-z]+" / !r"[a-z]| *\(" => ("name", lex.text()),
        r"[a-z]+" => ("call", lex.text()),
        r"[0-9]+" | '#' / !('%' | "px") => ("bare", lex.text()),
        _ => (),
    }
    assert_eq!(items!(Calls::new(), "ab   (cd  e"), "(call, ab) (name, cd) (name, e)");
    assert_eq!(items!(Calls::new(), "12% #% #"), "(bare, 1) (bare, #)");
}

#[test]
fn anchors_know_every_line_ending() {
    lexer! {
        struct Anchors;
        type Token = &'static str;
        r"\Aa" => "first",
        r"a\z" => "last",
        r"^a$" => "alone",
        r"a$" => "end",
        r"^a" => "start",
        'a' => "inner",
        r"\s" => (),
    }
    for input in ["aaa\na\naa", "aaa\r\na\r\naa", "\u{FEFF}aaa\na\naa"] {
        assert_eq!(items!(Anchors::new(), input), "first inner end alone start last", "{input:?}");
    }
}

#[test]
fn a_byte_order_mark_is_passed_over_unless_a_rule_wants_it() {
    lexer! {
        struct Blind;
        type Token = (lexlane::Span, usize);
        _ => (lex.span(), lex.column()),
    }
    lexer! {
        struct Aware;
        type Token = &'static str;
        '\u{FEFF}' => "mark",
        _ => "other",
    }
    assert_eq!(items!(Blind::new(), "\u{FEFF}a\u{FEFF}"), "(3..4, 1) (4..7, 2)");
    assert_eq!(items!(Aware::new(), "\u{FEFF}a"), "mark other");
}

#[test]
fn the_default_rule_comes_last_wherever_it_stands() {
    lexer! {
        #[lexlane(first_match, ignore_case)]
        struct Last;
        type Token = u8;
        _ => 0,
        "a.b" => 1,
        r"(?-i)x" => 2,
    }
    assert_eq!(items!(Last::new(), "A.BxX\n"), "1 2 0 0");
}

#[test]
fn a_bytes_lexer_takes_any_bytes() {
    lexer! {
        #[lexlane(bytes)]
        struct Frames;
        type Token<'s> = &'s [u8];
        b"\xFF\xD8" | b'\0' | "é" => lex.text(),
        r"\x01(?<size>(?s:.))" needs usize::from(size[0]) => lex.input(size[0].into()),
        br"[\x80-\x8F]+" => { lex.less(1); lex.text() }
    }
    assert_eq!(
        items!(Frames::new(), b"\xFF\xD8\0\x01\x02\xC3\xA9\x80\x81\xC3\xA9\xFE"),
        r"[255, 216] [0] [195, 169] [128] [129] [195, 169] <1:12: unexpected byte b'\xfe'>"
    );
}

#[test]
fn a_negated_class_leaves_out_both_neighbours_of_the_surrogates() {
    lexer! {
        struct Xml;
        type Token = u8;
        r"[^\t\n\r\x20-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}]" => 1,
        r"-[a[^\p{Cn}\p{Co}]]" => 2,
        _ => 0,
    }
    assert_eq!(items!(Xml::new(), "\u{D7FF}\u{E000}\u{1}\u{FFFE}-\u{E000}-é"), "0 0 1 1 0 0 2");
}

#[test]
fn a_comment_neither_uses_a_definition_nor_hides_one() {
    lexer! {
        struct Verbose;
        type Token = u8;
        let digit = r"[0-9]";
        r"(?x) [a-z]+  # as in {value}" => 0,
        r"(?x) \[  # an opening [
            {digit}+" => 1,
        r"(?x: = [ + # or ] {minus}
            - ] )#{digit}" => 2,
        r"(?x) ! (?-x)#{digit} | (?x)\#{digit}" => 3,
    }
    assert_eq!(items!(Verbose::new(), "a[12=-#3!#4  #5"), "0 1 2 3 3");
}

#[test]
fn ascii_case_leaves_other_scripts_alone() {
    lexer! {
        #[lexlane(ignore_ascii_case)]
        struct Words;
        type Token = u8;
        let from = "from";
        "select" | "é" | r"{from}_[j-l]" => 1,
        r"x(?-i)y|z" | r"(?i:ks)" => 2,
        r"0[^x]" => 3,
        r"\w+" => 0,
        ' ' => (),
    }
    assert_eq!(items!(Words::new(), "SeLect é FROM_K Xy z \u{212A}ſ 0y"), "1 1 1 2 2 2 3");
    assert_eq!(items!(Words::new(), "ſelect É from_\u{212A} XY Z 0X"), "0 0 0 0 0 0");
}

#[test]
fn a_rule_can_take_no_text() {
    lexer! {
        struct Margins;
        type Token = String;
        exclusive Margin;
        r"\w+" => lex.text().to_owned(),
        ' ' | <Margin> r"[ \n]" | eof => (),
        '\n' => lex.begin(Margin),
        <Margin> "" / r"(?<label>\w+):" => { lex.end(); format!("[{label}{:?}]", lex.span()) }
        <Margin> "#!" => "long".to_owned(),
        <Margin> "" / r"[^ \n]" => { lex.end(); format!("[{}{}]", lex.text(), lex.column()) }
        ':' => (),
    }
    assert_eq!(items!(Margins::new(), "a\n\n  é c\nd\n"), "a [3] é c [1] d");
    assert_eq!(items!(Margins::new(), "\n ab:\n#!c"), "[ab2..2] ab long [3] c");
}

#[test]
fn a_rule_that_takes_no_text_and_changes_nothing_stalls() {
    lexer! {
        #[lexlane(max_stalls = 5)]
        struct Stuck;
        type Token = u8;
        "" / 'a' => (),
        "" / r"^b" => 1,
    }
    for input in ["a", "b"] {
        let error = Stuck::new().tokens(input).take(10).last().unwrap().unwrap_err();
        assert_eq!(error.kind(), &lexlane::ErrorKind::Limit(lexlane::Limit::MaxStalls, 5));
    }
}

#[test]
fn an_alternative_can_have_conditions_of_its_own() {
    lexer! {
        struct Either;
        type Token = u8;
        exclusive A, B;
        let before = 'x';
        <*> '0' => lex.switch(Initial),
        <*> '1' => lex.switch(A),
        <*> '2' => lex.switch(B),
        'a' | <A> 'b' | 'c' | <B> 'd' => 1,
        <A> { | <Initial> before | <B> 'y' => 2 }
        <*> _ => 0,
    }
    assert_eq!(items!(Either::new(), "abcdxy"), "1 0 0 0 2 0");
    assert_eq!(items!(Either::new(), "1abcdxy"), "0 1 1 0 2 2");
    assert_eq!(items!(Either::new(), "2abcdxy"), "0 0 0 1 0 2");
}

#[test]
fn a_group_before_a_last_assertion_waits_for_the_next_character() {
    lexer! {
        struct Ends;
        type Token = bool;
        r"(?<last>a\b)|a" => last.is_some(),
        r"[b ]" => (),
    }
    assert_eq!(items!(Ends::new(), "ab a a"), "false true true");
}

#[test]
fn an_assertion_holds_beside_a_scan_that_runs_far_and_fails() {
    lexer! {
        struct Ends;
        type Token = usize;
        r"[^!]*!!!" => (),
        r"ab$" => lex.span().start,
        _ => (),
    }
    let text = "xab c ".repeat(60) + "ab";
    assert_eq!(Ends::new().eval(&text), Ok(vec![360]));
}

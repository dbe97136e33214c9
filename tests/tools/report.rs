use lexlane::{Error, lexer};

lexer! {
    struct Script;
    type Token = ();
    r"\$[^ ]*" => Err(lex.error("bad")),
    "?" => Err(lex.error("\x1B[31m")),
    r"[^$?#]" => (),
    eof => Err(lex.error("end")),
}

fn error_in(input: &str) -> Error {
    Script::new().eval(input).unwrap_err()
}

fn report(input: &str) -> Vec<String> {
    error_in(input).report(input).to_string().lines().map(String::from).collect()
}

#[test]
fn marks_the_span_in_its_line() {
    let expected = ["2:3: bad", "  |", "2 | a $bc d", "  |   ^^^"];
    for input in ["x\na $bc d\ny", "x\r\na $bc d\r\ny", "\u{FEFF}x\na $bc d"] {
        assert_eq!(report(input), expected, "{input:?}");
    }
    assert_eq!(report("\u{FEFF}#")[2..], ["1 | #", "  | ^"]);
    assert_eq!(report(&("\n".repeat(99) + "#"))[1..], ["    |", "100 | #", "    | ^"]);
}

#[test]
fn marks_the_end_and_the_first_line_of_a_span() {
    assert_eq!(report("ab")[2..], ["1 | ab", "  |   ^"]);
    assert_eq!(report("ab\n")[2..], ["2 | ", "  | ^"]);
    assert_eq!(report("a$b\r\nc")[2..], ["1 | a$b", "  |  ^^"]);
}

#[test]
fn shows_one_line_whatever_ends_it() {
    let shown = |input: &str, span| {
        let report = Error::<String>::at(input, span, "bad").report(input).to_string();
        Vec::from_iter(report.lines().skip(2).map(|line| line[4..].to_owned()))
    };
    for end in ["\n", "\r\n", "\r"] {
        let (input, start) = (["one", "t wo", "three"].join(end), 3 + end.len());
        assert_eq!(shown(&input, start + 2..input.len()), ["t wo", "  ^^"], "{end:?}");
        // The last byte of the line's end.
        assert_eq!(shown(&input, start - 1..start), ["one", "   ^"], "{end:?}");
    }
}

#[test]
fn counts_columns_as_a_terminal_does() {
    assert_eq!(report("\ta\t#")[2..], ["1 |     a    #", "  |          ^"]);
    assert_eq!(report("名前 $語")[2..], ["1 | 名前 $語", "  |      ^^^"]);
    assert_eq!(report("e\u{301}🦀#")[3], "  |    ^");
}

#[test]
fn escapes_what_would_steer_a_terminal() {
    assert_eq!(
        report("\x1B\x08\u{202E}?")[..3],
        [r"1:4: \u{1b}[31m", "  |", r"1 | \u{1b}\u{8}\u{202e}?"]
    );
    assert_eq!(report("\x1B\x08\u{202E}?")[3], format!("  | {}^", " ".repeat(19)));
}

#[test]
fn cuts_a_long_line() {
    let (a, b) = (|count| "a".repeat(count), |count| "語".repeat(count));
    let lines = report(&format!("{}#{}", a(5000), b(5000)));
    assert_eq!(lines[2..], [format!("1 | ...{}#{}...", a(40), b(10)), format!("  | {:43}^", "")]);
    let lines = report(&format!("{}${}", b(5000), a(5000)));
    assert_eq!(lines[2], format!("1 | ...{}${}...", b(20), a(39)));
    assert_eq!(lines[3], format!("  | {:43}{}", "", "^".repeat(40)));
}

#[test]
fn shows_bytes_that_are_not_text() {
    lexer! {
        #[lexlane(bytes)]
        struct Bytes;
        r"[a-z\xFE]" => (),
    }
    let input = b"a\xFE\xFFb";
    let report = Bytes::new().eval(input).unwrap_err().report(input).to_string();
    assert_eq!(report.lines().skip(2).collect::<Vec<_>>(), [r"1 | a\xfe\xffb", "  |      ^^^^"]);
}

#[test]
fn takes_any_input_without_a_panic() {
    let error = error_in("ab$cd");
    assert_eq!(error.report("").to_string(), "1:3: bad");
    assert_eq!(error.report("語").to_string().lines().nth(2), Some(r"1 | \xe8\xaa\x9e"));
}

#[cfg(feature = "miette")]
#[test]
fn is_a_diagnostic() {
    let input = "x\na $bc d";
    let report = miette::Report::new(error_in(input)).with_source_code(input);
    let mut text = String::new();
    miette::NarratableReportHandler::new().render_report(&mut text, report.as_ref()).unwrap();
    assert!(text.contains("label at line 2, columns 3 to 5: here"), "{text}");
}

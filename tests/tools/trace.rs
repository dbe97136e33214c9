use lexlane::{Chunked, Lex, capture_trace, lexer};

const FIRST: u32 = line!();
lexer! {
    #[lexlane(trace)]
    struct Script;
    type Token = u8;
    exclusive Comment;
    inclusive Raw;

    "let" if lex.column() == 1 => 0,
    r"\p{L}+" => 1,
    " " | "\n" => (),
    "/*" => lex.begin(Comment),
    <Comment> "*/" => lex.end(),
    <Comment> r"[^*]+" => (),
    "!" => { lex.switch(Raw); lex.input(1); }
    "?" => Err(lex.error("why")),
    "@" => lex.include("in\x1Bner", "x"),
    "%" => panic!("a test of the trace"),
    eof => 2,
}

/// The lines with single spaces, and with line numbers that count from `first`.
fn tidy(trace: &str, first: u32) -> Vec<String> {
    let word = |word: &str| match word.strip_prefix(concat!(file!(), ":")) {
        Some(line) => format!("+{}", line.parse::<u32>().unwrap() - first),
        None => word.into(),
    };
    let line = |line: &str| line.split_whitespace().map(word).collect::<Vec<_>>().join(" ");
    trace.lines().map(line).collect()
}

fn trace_of(input: &str) -> Vec<String> {
    tidy(&capture_trace(|| Script::new().tokens(input).for_each(drop)), FIRST)
}

const INPUT: &str = "let let/*é*/\n$?!ab";

#[test]
fn shows_each_match_reject_and_change() {
    let expected = [
        r#"1:1 Initial "let" "let" +8 token"#,
        r#"1:4 Initial " " " " +10 no token"#,
        r#"1:5 Initial "let" "let" +8 reject"#,
        r#"1:5 Initial "let" r"\p{L}+" +9 token"#,
        r#"1:8 Initial "/*" "/*" +11 no token, begin Comment"#,
        r#"1:10 Comment "é" r"[^*]+" +13 no token"#,
        r#"1:11 Comment "*/" "*/" +12 no token, back to Initial"#,
        r#"1:13 Initial "\n" "\n" +10 no token"#,
        r#"2:1 error: unexpected character '$'"#,
        r#"2:2 Initial "?" "?" +15 error"#,
        r#"2:3 Initial "!" "!" +14 no token, switch to Raw, cursor +1"#,
        r#"2:5 Raw "b" r"\p{L}+" +9 token"#,
        r#"2:6 Raw "" eof +18 token"#,
    ];
    assert_eq!(trace_of(INPUT), expected);
}

#[test]
fn is_the_same_in_chunks() {
    let in_chunks = capture_trace(|| {
        let mut lexer = Script::new();
        lexer.start("").for_each(drop);
        INPUT.as_bytes().chunks(1).for_each(|byte| lexer.continue_(byte).for_each(drop));
        lexer.finish().for_each(drop);
    });
    assert_eq!(tidy(&in_chunks, FIRST), trace_of(INPUT));
}

#[test]
fn cuts_long_text_and_escapes_controls() {
    let trace = trace_of(&format!("@/*\x1B{}", "é".repeat(500)));
    assert_eq!(trace[1], r#"in\u{1b}ner:1:1 Initial "x" r"\p{L}+" +9 token"#);
    let text = format!(r#""\u{{1b}}{}".. (1001 bytes)"#, "é".repeat(19));
    assert_eq!(trace[3], format!(r#"1:4 Comment {text} r"[^*]+" +13 no token"#));
    assert_eq!(trace[4], "1:2 error: the input ends inside `Comment`, which begins here");
}

#[test]
fn ends_with_an_action_that_panics() {
    let trace =
        capture_trace(|| assert!(std::panic::catch_unwind(|| Script::new().eval("%")).is_err()));
    assert_eq!(tidy(&trace, FIRST), [r#"1:1 Initial "%" "%" +17 panic"#]);
}

#[test]
fn other_lexers_write_nothing() {
    lexer! {
        #[lexlane(profile)]
        struct Quiet;
        "a" => (),
    }
    assert_eq!(capture_trace(|| assert!(Quiet::new().eval("ab").is_err())), "");
}

#[test]
fn follows_a_token_enum() {
    let first = line!();
    #[derive(Lex)]
    #[lexlane(trace, skip " ", exclusive(Text))]
    enum Token {
        #[regex("[a-z]+")]
        Name,
        #[token("'", then = begin(Text))]
        #[token("'", in(Text), then = end)]
        Quote,
    }
    let expected = [
        r#"1:1 Initial "ab" Name "[a-z]+" +4 token"#,
        r#"1:3 Initial " " skip " " +2 no token"#,
        r#"1:4 Initial "'" Quote "'" +6 token, begin Text"#,
        r#"1:5 error: unexpected character 'x'"#,
        r#"1:6 Text "'" Quote "'" +7 token, back to Initial"#,
    ];
    let whole = capture_trace(|| Token::lexer("ab 'x'").for_each(drop));
    let read = capture_trace(|| Chunked::<Token>::new().read(&b"ab 'x'"[..]).for_each(drop));
    assert_eq!(tidy(&whole, first), expected);
    assert_eq!(tidy(&read, first), expected);
}

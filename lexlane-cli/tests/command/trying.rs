//! `lexlane try`.

use crate::{CONFIG, Outcome, lexlane};

fn try_on(source: &str, input: &[u8]) -> Outcome {
    lexlane(&["try", "scan.l"], source, input)
}

/// The position, the condition and the text of each match.
fn matches(outcome: &Outcome) -> Vec<String> {
    let columns = |line: &str| line.split_whitespace().take(3).collect::<Vec<_>>().join(" ");
    outcome.output.lines().map(columns).collect()
}

#[test]
fn shows_each_match_with_its_rule() {
    let outcome = try_on(CONFIG, "a=0d7\né/*".as_bytes());
    let expected = r#"1:1     INITIAL "a"                  line 20: name => Token::Name
1:2     INITIAL "="                  line 21: "=" => lex.switch(Value); Token::Byte(b'=')
1:3     VALUE   "0d7"                line 41: r"0d{digit}+" => C code; Token::Decimal
1:6     VALUE   "\n"                 line 24: "\n" => lex.switch(Initial)
2:1     INITIAL b"\xc3"              default: _ => self.echo(lex.text())?
2:2     INITIAL b"\xa9"              default: _ => self.echo(lex.text())?
2:3     INITIAL "/*"                 line 27: "/*" => lex.begin(Comment)
2:5     COMMENT ""                   line 32: eof => Token::Unclosed
"#;
    assert_eq!((outcome.code, outcome.output.as_str(), outcome.errors.as_str()), (0, expected, ""));
}

#[test]
fn follows_flexs_calls() {
    let source = "%x B\n%%\nabc REJECT;\nab yyless(1); f(); yymore();\nb if (x) BEGIN(B);\nc BEGIN(B);\n<B>d yyterminate();\n";
    let expected = [
        r#"1:1 INITIAL "abc""#,
        r#"1:1 INITIAL "ab""#,
        r#"1:1 INITIAL "ab""#,
        r#"1:3 INITIAL "c""#,
        r#"1:4 B "d""#,
    ];
    assert_eq!(matches(&try_on(source, b"abcdd")), expected);
}

#[test]
fn reads_a_file_from_a_condition_on() {
    let outcome = lexlane(
        &["try", "scan.l", "scan.l", "--condition", "B"],
        "%x B\n%%\n<B>% yyterminate();\n",
        b"",
    );
    assert_eq!(matches(&outcome), [r#"1:1 B "%""#]);
    let outcome = lexlane(&["try", "scan.l", "-c", "value"], CONFIG, b"");
    assert_eq!(outcome.errors, "error: there is no condition `value`; did you mean `VALUE`?\n");
}

#[test]
fn warns_of_the_grammar() {
    let outcome = try_on("%x A\n%%\n[a-z]+ ;\nif ;\n", b"");
    let warnings: Vec<_> =
        outcome.errors.lines().filter(|line| line.starts_with("scan.l")).collect();
    let expected = [
        "scan.l:1: warning: the condition `A` is never entered",
        r#"scan.l:4: warning: this rule can never win: `r"[a-z]+"` on line 3 also matches b"if", and comes first"#,
    ];
    assert_eq!((outcome.code, warnings), (0, expected.to_vec()));
}

#[test]
fn fails_where_the_scanner_would() {
    for (source, expected) in [
        ("%option nodefault\n%%\na ;\n", "no rule matches at 1:2 of the input"),
        ("%%\nb yyless(0);\n", "at 1:2 of the input, the rules make no progress here"),
        (
            "%%\nb yyless(2);\n",
            "at 1:2 of the input, `yyless` goes outside the text, which has 1 bytes",
        ),
        (
            "%%\nb yy_pop_state();\n",
            "at 1:2 of the input, `yy_pop_state` finds no condition to return to",
        ),
    ] {
        let outcome = try_on(source, b"ab");
        assert_eq!((outcome.code, outcome.errors), (1, format!("error: {expected}\n")));
    }
}

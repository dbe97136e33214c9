//! The examples that each show one feature.

use crate::program::{as_saved, on_file, on_sample};

#[test]
fn conditions_differ_in_the_rules_without_a_prefix() {
    let start = "  a: the rule that begins AfterA\n  b: the rule of AfterA\n";
    let rest = |rule| format!("  c: {rule}\n  d: {rule}\n");
    let (inclusive, exclusive) = (rest("a rule without a prefix"), rest("the default rule"));
    assert_eq!(
        on_sample("conditions"),
        format!("inclusive\n{start}{inclusive}exclusive\n{start}{exclusive}")
    );
}

#[test]
fn count_takes_a_line_break_as_a_character_too() {
    assert_eq!(on_sample("count"), "3 lines, 14 characters\n");
    let counts = as_saved("é\n\nb\n").map(|text| on_file("count", "a", text).unwrap());
    assert_eq!(counts, [5, 5, 5, 4].map(|count| format!("3 lines, {count} characters\n")));
    assert_eq!(on_file("count", "a", "").unwrap(), "0 lines, 0 characters\n");
}

#[test]
fn comment_density_sees_through_strings() {
    assert_eq!(on_sample("comment_density"), "38% comments (23 of 60 characters)\n");
    for text in as_saved("'\"' // a\\\nb\n\"//\"\n") {
        let density = on_file("comment_density", "a.c", text).unwrap();
        assert_eq!(density, "42% comments (5 of 12 characters)\n");
    }
    let error = on_file("comment_density", "a.c", "a /* b").unwrap_err();
    assert_eq!(error, "a.c:1:3: this comment is never closed");
}

#[test]
fn calc_gives_values_and_lines() {
    assert!(on_sample("calc").starts_with("2: Open\n2: Symbol(\"*\")\n2: Symbol(\"pi\")\n3: Open"));
    for text in as_saved("(- -1 ; a\n2e1)\n") {
        let tokens = on_file("calc", "a", text).unwrap();
        assert_eq!(tokens, "1: Open\n1: Symbol(\"-\")\n1: Integer(-1)\n2: Float(20.0)\n2: Close\n");
    }
    let error = on_file("calc", "a", "(99999999999999999999)").unwrap_err();
    assert_eq!(error, "a:1:2: number too large to fit in target type");
}

#[test]
fn braces_follow_the_margins_outside_brackets() {
    assert_eq!(
        on_sample("braces"),
        "while busy {\n    if ready {\n        send(first, second);\n    }\n    wait;\n}\ndone;\n"
    );
    for text in as_saved("a\n\tb \"(\"\n\t\tc\n") {
        let braced = on_file("braces", "a", text).unwrap();
        assert_eq!(braced, "a {\n    b \"(\" {\n        c;\n    }\n}\n");
    }
    assert_eq!(on_file("braces", "a", "a)").unwrap_err(), "a:1:2: this bracket closes nothing");
    assert_eq!(on_file("braces", "a", "(a").unwrap_err(), "a:1:3: a bracket is still open");
}

#[test]
fn sql_dialects_read_the_same_text_in_their_own_ways() {
    let rest = r#"KeyWord("WHERE") Name("c") Name("ILIKE") Text("d") Sign("*") Sign("/")"#;
    let expected = [
        r#"PostgreSQL: KeyWord("SELECT") Name("a") Sign(",") Name("b$1") KeyWord("WHERE") Name("c") KeyWord("ILIKE") Text("d")"#.into(),
        format!(r#"MySQL: KeyWord("SELECT") Text("a") Sign(",") Name("b") <1:14: unexpected character '$'> Number("1") Sign("-") Sign("-") Number("1") {rest}"#),
        format!(r#"SQLite: KeyWord("SELECT") Name("a") Sign(",") Name("b") Parameter("$1") {rest}"#),
    ];
    assert_eq!(Vec::from_iter(on_sample("sql_dialects").lines()), expected);
    for text in as_saved("ſelect -- a\n'b' /* c\n") {
        let output = on_file("sql_dialects", "a.sql", text).unwrap();
        assert_eq!(output.matches(r#": Name("ſelect") Text("b")"#).count(), 3);
        assert!(output.lines().map(|line| line.contains("ends inside")).eq([true, true, false]));
    }
}

//! A bad file gets one error with its line, and no output.

use crate::{from_flex, lexlane};

fn error(source: &str) -> String {
    let outcome = from_flex(source);
    assert_eq!((outcome.code, outcome.output.as_str()), (1, ""), "{source}");
    outcome.errors.strip_prefix("scan.l:").unwrap().trim_end().replacen(" error:", "", 1)
}

#[test]
fn in_the_first_section() {
    for (source, expected) in [
        ("", "1: the file has no `%%` line, and so no rules"),
        ("A a\nB b\n", "2: the file has no `%%` line, and so no rules"),
        ("\nA\n%%\n", "2: the definition `A` has no pattern"),
        ("A a\nA b\n%%\n", "2: `A` is defined twice"),
        ("%x A\n%s A\n%%\n", "2: the condition `A` is declared twice"),
        ("%x A, B\n%%\n", "1: expected the name of a condition, found `,`"),
        ("%option noyywarp\n%%\n", "1: there is no option `yywarp`; did you mean `yywrap`?"),
        ("%option prefix=yy\n%%\n", "1: this option takes a string, as in `prefix=\"..\"`"),
        ("%token A\n%%\n", "1: flex has no directive `%token`"),
        ("#include <a.h>\n%%\n", "1: C code must be indented here, or be inside `%{` and `%}`"),
        ("\n%{\nint a;\n%%\n", "2: this `%{` is never closed"),
        ("%top{\n{\n}\n%%\n", "1: this `%top{` is never closed"),
        ("/* a\n%%\n", "1: this comment is never closed"),
        (
            "\x1B[2J\n%%\n",
            "1: expected a definition, a directive, `/*` or indented C code, found `\\u{1b}`",
        ),
    ] {
        assert_eq!(error(source), expected);
    }
}

#[test]
fn in_a_rule() {
    for (rule, expected) in [
        ("(a ;", "expected `)`, found white space"),
        ("a) ;", "this `)` closes no group"),
        ("a| ;", "expected a pattern, found white space"),
        ("*a ;", "expected a pattern, found `*`"),
        ("\"a ;", "expected a closing `\"`, found the end of the line"),
        ("[a ;", "expected a closing `]`, found the end of the line"),
        ("[z-a] ;", "the range `z-a` ends before it starts"),
        ("[a-c-e] ;", "this `-` is in no range; write `\\-` for the character"),
        ("[[:word:]] ;", "there is no class `[:word:]`"),
        ("a{0} ;", "flex has no count `{0}`, `{0,0}` or `{0,}`"),
        ("a{3,2} ;", "this count ends before it starts"),
        ("a/b$ ;", "a rule can have only one context, and `$` is one"),
        ("(a/b) ;", "expected `)`, found `/`"),
        ("(?=a) ;", "expected `i`, `s`, `x` or `:`, found `=`"),
        ("a<<EOF>> ;", "`<<EOF>>` cannot be part of a pattern"),
        ("{digits} ;", "there is no definition `digits`; did you mean `digit`?"),
        ("{spaced} ;", "expected `)`, found white space in the definition `spaced` on line 2"),
        ("{cycle} ;", "`cycle` is defined by itself"),
        ("<STR>a ;", "there is no condition `STR`; declare it with `%x STR` or `%s STR`"),
        ("<INITIAL>{\na ;", "this scope is never closed"),
        ("}", "this `}` closes no scope"),
        ("/* a */", "a comment among the rules must be indented"),
        ("a { f(\"}\");\nb ;", "this action has a `{` or a `/*` that is never closed"),
    ] {
        let source = format!("digit [0-9]\nspaced a /* b */\ncycle a{{cycle}}\n%%\n{rule}\n");
        assert_eq!(error(&source), format!("5: {expected}"));
    }
}

#[test]
fn past_a_limit() {
    let nested = "2: groups, repeats and definitions nest more than 100 deep here";
    assert_eq!(error(&format!("%%\n{}", "(".repeat(100_000))), nested);
    assert_eq!(error(&format!("%%\na{} ;", "?".repeat(100_000))), nested);
    let doubling: String = (1..60).map(|n| format!("d{n} {{d{0}}}{{d{0}}}\n", n - 1)).collect();
    let too_long = error(&format!("d0 a\n{doubling}%%\n{{d59}} ;"));
    assert_eq!(too_long, "62: definitions add more than 131072 bytes to this pattern");
    assert!(error("%%\nb ;\na{99999999999} ;").starts_with("3: the automaton is too large"));
}

#[test]
fn a_missing_file() {
    let outcome = lexlane(&["from-flex", "lost.l"], "", b"");
    assert_eq!((outcome.code, outcome.output.as_str()), (1, ""));
    assert!(outcome.errors.starts_with("error: cannot read lost.l: "), "{}", outcome.errors);
}

//! What `from-flex` prints for a sound file.

use crate::config::{Scanner, Token};
use crate::{CONFIG, from_flex, lexlane};

const MODULE: &str = include_str!("config.rs");

/// The lines of the `lexer!` after its struct, for a file with these two sections.
fn body(declarations: &str, rules: &str) -> String {
    let outcome = from_flex(format!("%option nodefault\n{declarations}\n%%\n{rules}\n"));
    assert_eq!(outcome.code, 0, "{}", outcome.errors);
    let lines = outcome.output.lines().skip_while(|line| !line.contains("struct Scanner")).skip(1);
    let lines = lines.take_while(|&line| line != "}").map(str::trim);
    let lines: Vec<_> =
        lines.filter(|line| !line.is_empty() && !line.starts_with("type ")).collect();
    lines.join("\n")
}

#[test]
fn prints_the_module_and_counts_what_is_left() {
    let outcome = from_flex(CONFIG);
    assert_eq!((outcome.code, outcome.output.as_str()), (0, MODULE));
    assert_eq!(outcome.errors, "scan.l: 1 action is left as `todo!()`, from line 41\n");
}

#[test]
fn the_module_lexes() {
    use Token::*;
    let input = b"[a] # x\nINCLUDE b = 1..2. /* /* */ */ < \"\xFF\n\"\n.\nnot read";
    let tokens =
        Scanner::new().tokens(input).spanned().map(|(token, span)| (token.unwrap(), &input[span]));
    let expected: [(_, &[u8]); 9] = [
        (Section, b"[a]"),
        (Include, b"INCLUDE"),
        (Name, b"b"),
        (Byte(b'='), b"="),
        (Number, b"1"),
        (Byte(b'.'), b".."),
        (Number, b"2."),
        (Byte(b'<'), b"<"),
        (String, b"\"\xFF\n\""),
    ];
    assert_eq!(tokens.collect::<Vec<_>>(), expected);
    assert_eq!(Scanner::new().eval(b"a /* b").unwrap(), [Name, Unclosed]);
    assert!(!Scanner::new().eval(b"a = \"b").unwrap().contains(&Decimal));
}

#[test]
fn crlf_a_mark_and_no_last_newline_change_nothing() {
    assert_eq!(
        from_flex(format!("\u{FEFF}{}", CONFIG.trim_end().replace('\n', "\r\n"))).output,
        MODULE
    );
    assert_eq!(from_flex("%%\na return A;").output, from_flex("%%\na return A;\n").output);
}

#[test]
fn patterns_keep_flexs_meaning() {
    for (flex, rust) in [
        (r"\<\b\d", r#""<\u{8}d""#),
        (r#""a+"+"#, r#"r"(a\+)+""#),
        ("^a|b", r#"r"(?-R)^(a|b)""#),
        ("a|b$", r#"r"a|b" / "\n""#),
        ("a$b^", r#""a$b^""#),
        (r"\101\x42\400\377", r#"b"AB\x00\xff""#),
        ("a+?", r#"r"(a+)?""#),
        ("a*/b", r#"r"a*" | "" / "b""#),
        (r"[\200-\377[:digit:]]", r#"r"[0-9\x80-\xFF]""#),
        ("[a-f]{-}[b-e]{+}[&~]", r#"r"[af&~]""#),
        ("[^a]{+}[b]", r#"r"[ab]""#),
        ("[a]{-}[a]", r#"r"[^\x00-\xFF]""#),
        ("(?ix: a /* b */ [c] )(?s:.)(?#d)", r#"r"(?i:a)[Cc](?s:.)""#),
        ("é+", r#"r"\xC3\xA9+""#),
        ("\\\"##a?", r###"r##""#\#a?"##"###),
    ] {
        assert_eq!(body("", &format!("{flex} ;")), format!("{rust} => (),"));
    }
    assert_eq!(body("%option caseless", "a(?-i:b)[0-Z] ;"), r#"r"a(?-i:b)(?-i:[0-Z])" => (),"#);
    assert_eq!(body("%option posix-compat", "ab{2} ;"), r#"r"(ab){2}" => (),"#);
}

#[test]
fn a_definition_keeps_its_name_where_it_means_the_same() {
    let rules = body("A-B x|y", "{A-B}+ ;\n(?i:{A-B}) ;\nz/{A-B} ;\nz/z{A-B} ;");
    let expected = [
        r#"let a_b = r"x|y";"#,
        r#"r"{a_b}+" => (),"#,
        r#"r"(?i:x)|(?i:y)" => (),"#,
        r#""z" / a_b => (),"#,
        // flex leaves out the parentheses at the end of a context.
        r#""z" / r"zx|y" => (),"#,
    ];
    assert_eq!(rules, expected.join("\n"));
}

#[test]
fn names_stay_apart_and_valid() {
    let rules = body(
        "%x a_b A_B Some _1 initial\neof e\nfn f",
        "a return SELF;\nb return yy::token::A_B;\nc return a_b;",
    );
    let expected = [
        "exclusive AB, AB2, Some_, N1, Initial2;",
        r#"let eof_ = "e";"#,
        r#"let fn_ = "f";"#,
        r#""a" => Token::Self_,"#,
        r#""b" => Token::AB,"#,
        r#""c" => Token::AB2,"#,
    ];
    assert_eq!(rules, expected.join("\n"));
}

#[test]
fn only_flexs_calls_are_translated() {
    for (c, rust) in [
        (
            "{ yy_push_state(YY_START, scanner); yy_pop_state(scanner); }",
            "{ lex.begin(lex.condition()); lex.end() }",
        ),
        ("BEGIN 0; break;", "lex.switch(Initial),"),
        ("{ ECHO; REJECT }", "{ self.echo(lex.text())?; reject!() }"),
        ("%{ yyless(0x1); %}", "lex.less(1),"),
        ("return 0;", "lex.stop(),"),
        ("return -1;", "Token::Code(-1),"),
        (r"return '\'';", r"Token::Byte(b'\''),"),
    ] {
        let expected = format!("\"a\" => {rust}");
        assert_eq!(body("", &format!("a {c}")).lines().next(), Some(expected.as_str()));
    }
    let declarations = "%{\nint last = 0;\n#define yyterminate() return END\n%}";
    for c in [
        "if (x) return A;",
        "BEGIN(saved);",
        "yyless(n);",
        "return last;",
        "return f(A);",
        "yyterminate();",
        "BEGIN(0); REJECT;",
        "yyless(0); return *yytext;",
    ] {
        assert_eq!(
            body(declarations, &format!("a {c}")),
            format!("\"a\" => {{\n// {c}\ntodo!()\n}}")
        );
    }
}

#[test]
fn notes_say_where_flex_differs() {
    let source = "%{\n#define YY_USER_ACTION n++;\n%}\n%%\n  int depth;\n^a yyless(0); f();\nb+/b*c ;\n<<EOF>> g();\n<INITIAL><<EOF>> ;\n";
    let expected = [
        "scan.l:2: note: `YY_USER_ACTION` is not translated; it belongs in `before { .. }`",
        "scan.l:5: note: this C code belongs to no rule, and is not translated",
        "scan.l:6: note: after this `yyless`, `^` looks at the byte before the cursor, and flex's at the match's last",
        "scan.l:7: note: flex may take some of this context into the token, and lexlane never does",
        "scan.l:9: note: `INITIAL` keeps its earlier `<<EOF>>` rule, as in flex",
        "scan.l: 2 actions are left as `todo!()`, from lines 6, 8",
    ];
    assert_eq!(from_flex(source).errors.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn text_from_the_file_stays_text() {
    let hostile = b"/! \r fn evil() {} \x1B[2J \xE2\x80\xAE \xFF";
    let source = [
        b"/*",
        &hostile[..],
        b"*/\n%%\na f(); /*",
        hostile,
        b"*/\n\"",
        hostile,
        b"\" ;\n%%\n",
        hostile,
    ]
    .concat();
    let output = from_flex(source).output;
    assert!(output.bytes().all(|byte| byte == b'\n' || matches!(byte, b' '..=b'~')), "{output}");
    let lines: Vec<_> =
        output.lines().filter(|line| line.contains("evil")).map(str::trim).collect();
    assert_eq!(
        lines.iter().map(|line| &line[..3]).collect::<Vec<_>>(),
        ["// ", "// ", "b\"/", "// "]
    );
}

#[test]
fn the_manual_shows_what_the_command_prints() {
    let page = include_str!("../../../docs/from-flex.md");
    let block = |start: &str| page.split_once(start).unwrap().1.split_once("```").unwrap().0;
    let source = block("```text\n");
    let outcome = from_flex(source);
    assert_eq!(outcome.output, block("```rust\n").split_once("# assert").unwrap().0);
    assert!(page.contains(outcome.errors.trim_end()), "{}", outcome.errors);
    assert_eq!(
        lexlane(&["try", "scan.l"], source, b"f(/*x*/ 12").output,
        block("| lexlane try scan.l\n")
    );
}

//! Sound grammars that come close to a warning, and each opt-out. A warning here fails the build.

#![deny(deprecated, unknown_lints)]

use lexlane::{Context, Lex, lexer};

#[test]
fn a_rule_that_wins_anywhere_is_reachable() {
    lexer! {
        struct Near { is_strict: bool = false }
        type Token = u8;
        inclusive Loose;
        let sign = "+" | "-";

        <Loose> r"[A-Z]+" => 0,
        "END" => 1,
        r"[a-z]+" if self.is_strict => 2,
        r"[a-z]+" / !"(" => 3,
        "call" => 4,
        r"^#" => 5,
        "#" => 6,
        r"[0-9]+\b" => 7,
        "0" => 8,
        "+" => 9,
        sign => 10,
        r"[()]" | "(" => 11,
        "~" => lex.switch(Loose),
        r"(?s:.)" => 12,
        _ => 13,
    }
    let tokens = Near::new().eval("#END#call(0a-~END");
    assert_eq!(tokens, Ok(vec![5, 1, 6, 4, 11, 8, 3, 10, 0]));
}

#[test]
fn operators_and_escapes_are_not_regexes() {
    lexer! {
        struct Operators;
        type Token = ();
        ".*" | "->*" | ".+" | "[]" | "[*]" | "[+]" | "||" | "|>" | "*.*" | "(*)" | "..*" => (),
        "\\d" | "\\section*" | "[[:alpha:]]" | "[^" | "(?i)" | "[no-cache]" | "[a-b-test]" => (),
        "<![CDATA[" | "]]>" | "{}" | "a|b" => (),
    }
    assert_eq!(Operators::new().eval(".*\\section*[no-cache]"), Ok(vec![]));
}

#[test]
fn a_dot_that_stops_is_not_greedy() {
    lexer! {
        struct Dots;
        type Token = u8;
        r"//.*" => 0,
        r"#.*\r?\n" | r";.*\r\n" | r"%.*\\\n" => 1,
        r"/\*(?s:.*?)\*/" => 2,
        r#""([^"\\]|\\.)*""# => 3,
        r"^\[.*\]$" => 4,
        r"=.* " => 5,
    }
    assert_eq!(Dots::new().eval("/*a*//*b*/\"\"\"\""), Ok(vec![2, 2, 3, 3]));
}

#[test]
fn space_may_run_up_to_a_line_start() {
    lexer! {
        struct Flush;
        type Token = u8;
        r"^#[a-z]+" => 0,
        r"\s+" => (),
    }
    lexer! {
        struct Indented;
        type Token = u8;
        r"^\s*#[a-z]+" => 0,
        r"[ \t\r]+" | r"\n+" => (),
    }
    lexer! {
        struct Margins;
        type Token = usize;
        r"^ +" => lex.text().len(),
        r"\n *" => lex.text().len() - 1,
        " " | "a" => (),
    }
    assert_eq!(Flush::new().eval("#a \n\n#b"), Ok(vec![0, 0]));
    assert_eq!(Indented::new().eval("#a \n\n  #b"), Ok(vec![0, 0]));
    assert_eq!(Margins::new().eval(" a\n  a"), Ok(vec![1, 2]));
}

#[test]
fn changes_that_the_macro_cannot_see_count() {
    lexer! {
        struct Helped;
        type Token = u8;
        exclusive Text, Raw;
        "'" => lex.begin(Text),
        <Text, Raw> _ => self.leave(lex),
    }
    impl Helped {
        fn leave(&mut self, lex: &mut Context<Self>) {
            lex.end();
        }
    }
    lexer! {
        struct Stored { next: StoredCondition }
        type Token = u8;
        exclusive Body;
        ":" => lex.switch(self.next),
        <Body> _ => 1,
    }
    lexer! {
        struct Once;
        type Token = u8;
        exclusive Body;
        pre { lex.begin(Body) }
        <Body> _ => 1,
        <Body> eof => 2,
    }
    assert_eq!(Helped::new().eval("'a"), Ok(vec![]));
    assert_eq!(Stored::new(StoredCondition::Body).eval(":a"), Ok(vec![1]));
    assert_eq!(Once::new().eval("a"), Ok(vec![1, 2]));
}

#[test]
fn each_warning_can_be_allowed_where_it_points() {
    lexer! {
        struct Quiet;
        type Token = u8;
        inclusive Nested;
        #[allow(unreachable_condition)]
        exclusive Never;
        #[allow(unused_definition)]
        let spare = "spare";
        let _other = "other";

        r"[a-z]+" => 0,
        #[allow(unreachable_rule, reason = "it shows the opt-out")]
        "while" => 1,
        #[allow(begin_without_end, unused_variables)]
        "(" => { let unused = 0; lex.begin(Nested) }
        #[allow(regex_in_literal, greedy_dot)]
        <*> {
            "[0-9]+" => 2,
            r"<.*>" => 3,
        }
        r"^ +#" => 4,
        #[allow(swallowed_line_start)]
        r"\s+" => (),
    }
    lexer! {
        #[allow(unreachable_rule)]
        struct Whole;
        type Token = u8;
        "a" => 0,
        "a" => 1,
    }
    assert_eq!(Quiet::new().eval("while ([0-9]+<a> <b>"), Ok(vec![0, 2, 3]));
    assert_eq!(Whole::new().eval("a"), Ok(vec![0]));
}

#[test]
fn a_token_enum_has_opt_outs_too() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(allow(unused_definition, unreachable_condition))]
    #[lexlane(subpattern spare = "x", exclusive(Never))]
    enum Token {
        #[regex("[a-z]+", priority = 20)]
        #[token("same")]
        Name,
        #[token("while", allow(unreachable_rule))]
        While,
        #[regex("<.*>", allow_greedy = true)]
        Tag,
    }
    let tokens: Vec<_> = Token::lexer("while<a><b>").collect();
    assert_eq!(tokens, [Ok(Token::Name), Ok(Token::Tag)]);
}

#[test]
fn a_likely_regex_is_not_taken_for_flex() {
    lexer! {
        #[allow(unreachable_rule, greedy_dot)]
        struct Likely;
        type Token = ();
        r#""[^"]*""# | r#"".*?""# | r#"".""# | r#""""("?"?[^"])*""""# | r#""\w+":"\w+""# | r#""name"\s*:"# => (),
        r"//.*" | r"/\*" | r"</\w+>" | r"[0-9]+/[0-9]+" | r"[a-z]+/[^ ]+" | r"text/html" | r"\w+\s*/\s*\w+" => (),
        r"\<if\>" | r"\<[a-z]+\>" | r"[\xC0-\xFF]" | r"[\x80-\x{10FFFF}]" => (),
        #[allow(flex_syntax)]
        r#""--""# => (),
    }
    lexer! {
        #[lexlane(bytes)]
        struct Bytes;
        r"[\x80-\xFF]" => (),
    }
    assert_eq!(Likely::new().eval("1/2"), Ok(vec![]));
    assert_eq!(Bytes::new().eval(b"\xFF"), Ok(()));
}

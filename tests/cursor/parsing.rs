//! Taking tokens, and the errors when they are not there.

use std::fmt::{self, Display, Formatter};

use lexlane::{Cursor, ErrorKind, TokenSource, lexer};

use crate::Trickle;

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Sign(char),
    Int(u8),
    Name,
    Text,
}

impl Display for Token {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sign(sign) => write!(f, "{sign}"),
            other => write!(f, "{other:?}"),
        }
    }
}

impl PartialEq<char> for Token {
    fn eq(&self, sign: &char) -> bool {
        *self == Self::Sign(*sign)
    }
}

lexer! {
    #[derive(Clone)]
    struct Calls {}
    type Token = Token;

    r"[(),;]" => Token::Sign(lex.text().parse()?),
    r"[0-9]+" => Token::Int(lex.text().parse()?),
    r"\pL+" => Token::Name,
    r#""[^"]*""# => Token::Text,
    r"\s+" => (),
    "@" => lex.include("extra", "\n  f(1"),
}

type Error = lexlane::Error;

/// Parses calls such as `f(1, 2);`.
fn calls(
    run: impl TokenSource<Token = Token, Text = str, Error = String>,
) -> Result<String, Error> {
    let (mut cursor, mut calls) = (Cursor::new(run), String::new());
    while !cursor.at_end() {
        cursor.expect_if("a name", |token| *token == Token::Name)?;
        calls += cursor.slice();
        cursor.expect_text("(")?;
        while !cursor.at(')') {
            let number = cursor.expect_value("a number", |token| match token {
                Token::Int(number) => Ok(number),
                other => Err(other),
            })?;
            if number == 0 {
                return Err(cursor.error("zero is not allowed"));
            }
            calls += &format!("<{number}>");
            if !cursor.eat(',') {
                break;
            }
        }
        cursor.expect(Token::Sign(')'))?;
        cursor.expect(';')?;
    }
    Ok(calls)
}

fn parse(input: &str) -> String {
    let in_memory = calls(Calls::new().tokens(input));
    assert_eq!(calls(Calls::new().read(Trickle(input.as_bytes(), 1))), in_memory);
    in_memory.unwrap_or_else(|error| error.to_string())
}

#[test]
fn takes_tokens_and_values() {
    assert_eq!(parse("f(1, 2);\ngé();"), "f<1><2>gé");
    assert_eq!(parse("\u{FEFF}f(1,\r\n\t2);\r\n"), "f<1><2>");
    assert_eq!(parse(" "), "");
}

#[test]
fn errors_say_what_was_expected_and_where() {
    assert_eq!(parse("f();\n\nélan(1;"), "3:7: expected `)`, found `;`");
    assert_eq!(parse("\u{FEFF}f;"), "1:2: expected `(`, found `;`");
    assert_eq!(parse("f(x)"), "1:3: expected a number, found `x`");
    assert_eq!(parse("f(1) \r\n"), "2:1: expected `;`, found the end of the input");
    assert_eq!(parse("f(1,\n 0\n)"), "2:2: zero is not allowed");
    assert_eq!(parse("g(); @;"), "1:7: expected `)`, found `;`");
    assert_eq!(parse("g(@"), "extra:2:3: expected a number, found `f`");
}

#[test]
fn the_lexers_errors_are_passed_on() {
    assert_eq!(parse("f(1 ?)"), "1:5: unexpected character '?'");
    assert_eq!(parse("\nf(300)"), "2:3: number too large to fit in target type");
    assert_eq!(parse("f(); ?"), "1:6: unexpected character '?'");
}

#[test]
fn found_text_is_escaped_and_shortened() {
    let found = |text: &str| parse(&format!("\"{text}\"")).replace("1:1: expected a name, ", "");
    assert_eq!(found("a\n\u{1B}[2J\u{202E}"), r#"found `"a\n\u{1b}[2J\u{202e}"`"#);
    assert_eq!(found("नमस्ते 'e\u{301}\\"), "found `\"नमस्ते 'e\u{301}\\\"`");
    assert_eq!(found(&"😀".repeat(38)), format!("found `\"{}\"`", "😀".repeat(38)));
    assert_eq!(found(&"😀".repeat(999)), format!("found `\"{}...`", "😀".repeat(39)));
}

#[test]
fn bytes_are_shown_as_escapes() {
    lexer! {
        #[lexlane(bytes)]
        struct Fields {}
        type Token = ();
        r"[^,]+" => Some(()),
    }
    let mut cursor = Cursor::new(Fields::new().tokens(b"a\xFF\0"));
    let error = cursor.expect_text(b"b").unwrap_err();
    assert_eq!(error.to_string(), r"1:1: expected `b`, found `a\xff\0`");
    assert!(cursor.eat_text(b"a\xFF\0"));
}

#[test]
fn a_wrong_token_stays_and_a_lexers_error_is_taken() {
    let mut cursor = Cursor::new(Calls::new().tokens("x ? 1"));
    let error = cursor.expect_end().unwrap_err();
    let (expected, found) = ("the end of the input".into(), "`x`".into());
    assert_eq!((error.kind(), error.span()), (&ErrorKind::Expected { expected, found }, 0..1));
    assert_eq!(cursor.eat_value(Err::<(), _>), None);
    assert_eq!(cursor.next(), Some(Ok(Token::Name)));

    assert!(!cursor.at_end() && !cursor.eat_text("?"));
    assert_eq!(cursor.expect(';').unwrap_err().kind(), &ErrorKind::Unmatched('?'));
    assert_eq!(cursor.peek_slice(), "1");
    assert_eq!((cursor.peek_span(), cursor.span()), (4..5, 2..3));
}

#[test]
fn looks_any_distance_ahead() {
    let input = (0..200).map(|number| format!("{number}\n")).collect::<String>();
    let mut cursor = Cursor::new(Calls::new().tokens(&input));
    for number in 0..100 {
        assert_eq!(cursor.peek_nth(number.into()), Some(&Ok(Token::Int(2 * number))));
        assert_eq!(cursor.next(), Some(Ok(Token::Int(number))));
        assert_eq!(cursor.line(), usize::from(number) + 1);
    }
    assert_eq!(cursor.peek_nth(usize::MAX), None);
    assert_eq!((cursor.clone().count(), cursor.count()), (100, 100));
}

#[test]
fn goes_on_where_the_run_was() {
    let mut run = Calls::new().tokens("f (1");
    run.next();
    run.peek();
    let cursor = Cursor::new(run);
    assert_eq!((cursor.slice(), cursor.span()), ("f", 0..1));
    assert_eq!(cursor.collect::<Vec<_>>(), [Ok(Token::Sign('(')), Ok(Token::Int(1))]);
}

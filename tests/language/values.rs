//! What an action can give, and the ways out of it.

use std::num::ParseIntError;

use lexlane::{ErrorKind, lexer};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    A,
    B,
    Int(u8),
    Pair { line: usize, column: usize },
}

#[test]
fn a_value_is_nothing_a_token_an_option_or_a_result() {
    const NOTHING: Option<Token> = None;
    fn checked<T>(value: T, is_ok: bool) -> Result<T, &'static str> {
        if is_ok { Ok(value) } else { Err("bad") }
    }
    lexer! {
        struct Values;
        type Token = Token;
        ' ' => {}
        'a' => Token::A,
        'b' => Some(Token::B),
        'c' => None,
        'd' => NOTHING,
        'e' => Ok(Token::A),
        'f' => Ok(()),
        'g' => Ok(None),
        'h' => Ok(Some(Token::B)),
        'i' => Err("plain"),
        'j' => Token::Pair { line: lex.line(), column: lex.column() },
        r"[kK]" => checked(Token::A, lex.text() == "k"),
        r"[lL]" => checked((), lex.text() == "l"),
        r"[mM]" => checked(Some(Token::B), lex.text() == "m"),
        r"[0-9]+" => lex.text().parse().map(Token::Int),
        r"#[0-9]+" => lex.text()[1..].parse().ok().map(Token::Int),
        '!' => unreachable!(),
    }
    assert_eq!(items!(Values::new(), "abcdefghi"), "A B A B <1:9: plain>");
    assert_eq!(items!(Values::new(), " j"), "Pair { line: 1, column: 2 }");
    assert_eq!(items!(Values::new(), "klmKLM"), "A B <1:4: bad> <1:5: bad> <1:6: bad>");
    assert_eq!(
        items!(Values::new(), "7 #8 #256 256"),
        "Int(7) Int(8) <1:11: number too large to fit in target type>"
    );
}

#[test]
fn each_branch_converts_on_its_own() {
    lexer! {
        struct Branches;
        type Token = Token;
        ' ' => (),
        r"a+" => if lex.text().len() == 1 { Token::A } else if lex.text() == "aa" {} else { Err("long") },
        r"b+" => match lex.text().len() {
            1 => Token::B,
            2 => None,
            3 => { let size = 3; if size > 2 { Some(Token::Int(size)) } else { Err(size) } }
            _ => Err(lex.error("longer")),
        },
        r"c+" => if lex.text() == "c" { Token::A },
        r"d+" => if let Some(rest) = lex.text().strip_prefix("dd") { Err(rest.len()) },
    }
    assert_eq!(items!(Branches::new(), "a aa aaa"), "A <1:6: long>");
    assert_eq!(items!(Branches::new(), "b bb bbb bbbb"), "B Int(3) <1:10: longer>");
    assert_eq!(items!(Branches::new(), "c cc d ddd"), "A <1:8: 1>");
}

#[test]
fn return_and_question_mark_leave_the_action() {
    lexer! {
        struct Exits;
        type Token = Token;
        ' ' => return,
        r"[a-z]+" => {
            for letter in lex.text().chars() {
                match letter {
                    'a' => return Token::A,
                    'e' => return Err("an e"),
                    'n' => return None,
                    _ => {}
                }
            }
            Token::B
        }
        r"[0-9]+" => {
            // Those of a closure or a function leave only that.
            fn half(number: u8) -> Option<u8> { if number == 0 { return None; } Some(number / 2) }
            let quarter = |number| half(half(number)?);
            Token::Int(quarter(lex.text().parse()?).ok_or_else(|| lex.error("too small"))?)
        }
    }
    assert_eq!(items!(Exits::new(), "xa xe xn x"), "A <1:4: an e> B");
    assert_eq!(items!(Exits::new(), "8 1"), "Int(2) <1:3: too small>");
}

#[test]
fn the_token_type_guides_inference() {
    lexer! {
        struct Numbers;
        type Token = u64;
        ' ' => (),
        'k' => 1000,
        'z' => Default::default(),
        't' => true.into(),
        r"[0-9]+" => lex.text().parse()?,
        r"#[0-9]+" => lex.text()[1..].parse(),
        'e' => { lex.emit("5".parse()?); 6 }
    }
    assert_eq!(items!(Numbers::new(), "k z t 12 #3 e"), "1000 0 1 12 3 5 6");
}

#[test]
fn a_token_may_itself_be_an_option() {
    lexer! {
        struct Options;
        type Token = Option<u8>;
        's' => Some(1),
        'n' => None,
        ' ' => (),
    }
    assert_eq!(items!(Options::new(), "s n"), "Some(1) None");
}

#[test]
fn errors_convert_to_the_lexers_own_type() {
    #[derive(Clone, Debug, PartialEq)]
    enum Mistake {
        Number(ParseIntError),
        Word(&'static str),
    }
    impl From<ParseIntError> for Mistake {
        fn from(error: ParseIntError) -> Self {
            Self::Number(error)
        }
    }
    impl From<&'static str> for Mistake {
        fn from(word: &'static str) -> Self {
            Self::Word(word)
        }
    }
    lexer! {
        struct Strict;
        type Token = Token;
        type Error = Mistake;
        r"[0-9]+" => Token::Int(lex.text().parse()?),
        'a' => Err(Mistake::Word("a")),
        'b' => Err("b"),
        'c' => Err("c".into()),
        'd' => Err(lex.error("d")),
        'e' => lex.text().parse().map(Token::Int).map_err(|_| lex.error("e"))?,
        'f' => { Err("f")?; Token::A }
    }
    let kinds: Vec<_> =
        Strict::new().tokens("256abcdef?").map(|item| item.unwrap_err().into_kind()).collect();
    let word = |word| ErrorKind::Action(Mistake::Word(word));
    let message = |text: &str| ErrorKind::Message(text.into());
    let number = ErrorKind::Action(Mistake::Number("256".parse::<u8>().unwrap_err()));
    let unmatched = ErrorKind::Unmatched('?');
    assert_eq!(
        kinds,
        [number, word("a"), word("b"), word("c"), message("d"), message("e"), word("f"), unmatched]
    );
}

#[test]
fn errors_may_borrow_from_the_input() {
    #[derive(Debug, PartialEq)]
    struct Unknown<'s>(&'s str);
    lexer! {
        struct Known;
        type Token<'s> = Token;
        type Error = Unknown<'s>;
        'a' => Token::A,
        r"\w+" => Err(Unknown(lex.text())),
    }
    let input = String::from("ab");
    assert_eq!(Known::new().eval(&input).unwrap_err().kind(), &ErrorKind::Action(Unknown("ab")));
    assert_eq!(Known::new().tokens("a").collect::<Vec<_>>(), [Ok(Token::A)]);
}

#[test]
fn errors_may_be_boxed() {
    lexer! {
        struct Boxed;
        type Token = Token;
        type Error = Box<dyn std::error::Error>;
        r"[0-9]+" => Token::Int(lex.text().parse()?),
        'a' => Err("a"),
        'b' => Err(lex.error("b")),
    }
    assert_eq!(items!(Boxed::new(), "1ab"), "Int(1) <1:2: a> <1:3: b>");
}

#[test]
fn emitted_tokens_come_before_the_actions_own_value() {
    lexer! {
        struct Split;
        type Token<'s> = &'s str;
        r"[a-z,]+" => lex.text().split(',').for_each(|part| lex.emit(part)),
        ">>" => { lex.emit(">"); ">" }
        '!' => { lex.emit("before"); Err("after") }
        '?' => { lex.emit("kept"); reject!() }
        _ => lex.text(),
    }
    assert_eq!(items!(Split::new(), "a,bc>>!?"), "a bc > > before <1:7: after> kept ?");
    let spans: Vec<_> = Split::new().tokens("a,b>>").spanned().map(|(_, span)| span).collect();
    assert_eq!(spans, [0..3, 0..3, 3..5, 3..5]);
}

#[test]
fn cfg_chooses_the_value_of_an_action() {
    lexlane::lexer! {
        struct Chosen;
        type Token = u8;
        'a' => { #[cfg(test)] { 1 } #[cfg(not(test))] { 2 } }
        'b' => { #[cfg(not(test))] { 3 } #[cfg(test)] { 4 } }
        'c' => { #[cfg(not(test))] return 5; #[cfg(test)] 6 }
        'd' => if lex.column() > 1 { #[cfg(test)] { 7 } #[cfg(not(test))] { 8 } },
    }
    assert_eq!(items!(Chosen::new(), "dabcd"), "1 4 6 7");
}

//! The methods of `Lexer` that the test against logos does not reach.

use std::rc::Rc;

use lexlane::{Lex, Lexer, Source};

use crate::against_logos::{inputs, pieces};

#[derive(Lex, Debug, PartialEq)]
#[lexlane(extras = usize, skip r"\s+")]
enum Token<'s> {
    #[regex(r"\pL+")]
    Word(&'s str),
    #[regex("[0-9]+", |lex| { lex.extras += 1; Rc::from(lex.slice()) })]
    Number(Rc<str>),
}

fn texts() -> impl Iterator<Item = String> {
    let all: Vec<_> = inputs(&pieces("a|é|語|1| |\t|\n|\r\n|?".as_bytes())).collect();
    all.into_iter().map(|input| String::from_utf8(input).unwrap())
}

#[test]
fn peek_shows_the_next_item_and_changes_nothing() {
    for input in texts() {
        let (mut lexer, mut plain) = (Token::lexer(&input), Token::lexer(&input).spanned());
        loop {
            let (item, ahead) = (lexer.peek(), lexer.peek_spanned());
            assert_eq!((lexer.span(), lexer.extras), (plain.span(), plain.extras));
            assert_eq!(ahead, plain.next());
            assert_eq!(item, lexer.next());
            if item.is_none() {
                break;
            }
        }
    }
}

#[test]
fn lines_and_columns_count_characters_from_one() {
    for input in texts().flat_map(|text| [format!("\u{FEFF}{text}"), text]) {
        let mut lexer = Token::lexer(&input);
        let (mut at, mut place) = (if input.starts_with('\u{FEFF}') { 3 } else { 0 }, (1, 1));
        while lexer.next().is_some() {
            for c in input[at..lexer.span().start].chars() {
                place = if c == '\n' { (place.0 + 1, 1) } else { (place.0, place.1 + 1) };
            }
            at = lexer.span().start;
            assert_eq!((lexer.line(), lexer.column()), place);
        }
    }
}

#[test]
fn bump_refuses_to_leave_the_input_or_split_a_character() {
    for len in [1, 3, usize::MAX] {
        let mut lexer = Token::lexer("1é");
        lexer.next();
        let bump = std::panic::AssertUnwindSafe(|| lexer.bump(len));
        assert!(std::panic::catch_unwind(bump).is_err());
        assert_eq!(lexer.next(), Some(Ok(Token::Word("é"))));
    }
}

#[test]
fn a_lexer_is_send_and_sync_whatever_its_tokens_are() {
    let mut lexer = Token::lexer("1 2");
    std::thread::scope(|scope| {
        let shared = &lexer;
        assert_eq!(scope.spawn(move || shared.clone().count()).join().unwrap(), 2);
    });
    lexer.next();
    assert_eq!(std::thread::spawn(move || lexer.count()).join().unwrap(), 1);
}

#[test]
fn morphs_choose_the_extras() {
    let mut lexer = Token::lexer("1 2");
    lexer.next();
    let fresh: Lexer<Token> = lexer.clone().morph_default_extras();
    let given: Lexer<Token> = lexer.morph_with_extras(7);
    assert_eq!((fresh.extras, fresh.slice(), given.extras, given.remainder()), (0, "1", 7, " 2"));
}

#[test]
fn a_source_is_read_in_pieces() {
    let source = String::from("aé!");
    assert_eq!((source.read::<u8>(3), source.read::<u8>(4)), (Some(b'!'), None));
    assert_eq!(source.read::<&[u8; 2]>(1), Some(b"\xC3\xA9"));
    assert_eq!((source.slice(1..3), source.slice(1..2)), (Some("é"), None));
    assert_eq!((source.find_boundary(2), source.is_boundary(2)), (3, false));
}

#[test]
fn text_that_a_bump_passed_is_not_lexed_again_after_a_morph() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(skip " +")]
    enum Outer {
        #[token("<", |lex| lex.bump(2))]
        Open,
        #[token("x")]
        X,
    }
    #[derive(Lex, Debug, PartialEq)]
    enum Inner {
        #[regex("[ x]+")]
        Text,
    }
    let mut outer = Outer::lexer("x<  x");
    assert_eq!([outer.next(), outer.next()], [Some(Ok(Outer::X)), Some(Ok(Outer::Open))]);
    let mut inner = outer.morph::<Inner>();
    assert_eq!((inner.next(), inner.span()), (Some(Ok(Inner::Text)), 4..5));
}

#[derive(Lex, Debug, PartialEq)]
#[lexlane(skip r"/\*([^*]|\*+[^*/])*\*+/")]
enum Code {
    #[regex("[/* ]")]
    Sign,
}

#[test]
fn a_lexer_can_morph_at_any_token() {
    for input in texts() {
        let expected: Vec<_> = Token::lexer(&input).spanned().collect();
        for period in [1, 3, 40] {
            let mut lexer: Lexer<Token> = Code::lexer(&input).morph_default_extras();
            let mut seen = Vec::new();
            while let Some(item) = lexer.next() {
                seen.push((item, lexer.span()));
                if seen.len() % period == 0 {
                    let mut code: Lexer<Code> = lexer.morph_default_extras();
                    code.peek();
                    lexer = code.morph_default_extras();
                }
            }
            assert_eq!(seen, expected);
        }
    }
}

/// If a morph made the lexer forget its failed scans, this would take minutes.
#[test]
fn unclosed_comments_between_morphs_end() {
    let input = "/* a".repeat(30_000);
    let (mut code, mut words) = (Code::lexer(&input), 0);
    while code.nth(2).is_some() {
        let mut inner: Lexer<Token> = code.morph_default_extras();
        words += usize::from(inner.next() == Some(Ok(Token::Word("a"))));
        code = inner.morph_default_extras();
    }
    assert_eq!(words, 30_000);
}

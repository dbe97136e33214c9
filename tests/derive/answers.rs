//! Callbacks that can both skip and fail, and errors that are only `Debug`.

use std::num::ParseIntError;

use lexlane::{Chunked, ErrorKind, Filter, Lex, Lexer, Skip, TokenSource};

use crate::{items, spanned};

#[test]
fn an_option_of_skip_skips_or_refuses() {
    fn comment(lex: &mut Lexer<Token>) -> Option<Skip> {
        lex.bump(lex.remainder().find('>')? + 1);
        Some(Skip)
    }
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(skip("<<", comment))]
    enum Token {
        #[token("<", comment)]
        Comment,
        #[regex("[a-z]")]
        Letter,
    }
    let letter = |at: usize| (Ok(Token::Letter), at..at + 1);
    assert_eq!(spanned("<a>b<<c>d<"), [letter(3), letter(8), (Err(()), 9..10)]);
    assert_eq!(spanned("<<a"), [(Err(()), 0..2), letter(2)]);
}

#[test]
fn a_result_of_a_filter_emits_skips_or_fails() {
    fn nonzero(lex: &mut Lexer<Token>) -> Result<Filter<u8>, ParseIntError> {
        let number = lex.slice().trim_start_matches('#').parse()?;
        Ok(if number == 0 { Filter::Skip } else { Filter::Emit(number) })
    }
    fn mark(lex: &mut Lexer<Token>) -> Result<Filter<()>, ParseIntError> {
        Ok(if nonzero(lex)? == Filter::Skip { Filter::Skip } else { Filter::Emit(()) })
    }
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(skip " ", error = Option<ParseIntError>)]
    enum Token {
        #[regex("[0-9]+", nonzero)]
        Number(u8),
        #[regex("#[0-9]+", mark)]
        Mark,
    }
    let overflow = || Err("256".parse::<u8>().err());
    assert_eq!(items("1 0 256"), [Ok(Token::Number(1)), overflow()]);
    assert_eq!(items("#1 #0 #256"), [Ok(Token::Mark), overflow()]);
}

/// Neither `Default`, `Clone` nor `PartialEq`.
#[derive(Debug)]
struct Stray(usize);

#[derive(Lex, Debug)]
#[lexlane(error(Stray, |lex| Stray(lex.span().start)))]
enum Letter {
    #[regex("[a-z]")]
    Lower,
}

#[test]
fn an_error_with_a_callback_needs_only_debug() {
    assert!(matches!(items("a?")[..], [Ok(Letter::Lower), Err(Stray(1))]));
    assert!(matches!(Letter::lexer("?").peek(), Some(Err(Stray(0)))));
    let error = Letter::lexer("a?").cursor().nth(1).unwrap().unwrap_err();
    assert_eq!(error.to_string(), "1:2: invalid token `?`: Stray(1)");
    let error = Chunked::<Letter>::new().start("ab?a").nth(2).unwrap().unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Action(Stray(2))));
}

#[test]
fn one_without_needs_only_default_too() {
    #[derive(Debug, Default)]
    struct Unknown;

    #[derive(Lex, Debug)]
    #[lexlane(error = Unknown)]
    enum Token {
        #[regex("[a-z]")]
        Lower,
    }
    assert!(matches!(items("?a")[..], [Err(Unknown), Ok(Token::Lower)]));
}

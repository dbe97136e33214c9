//! The start and the end of input, the ends of lines, and a run after a panic.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lexlane::{Chunked, Lex, Lexer};

use crate::{items, spanned};

#[derive(Lex, Clone, Debug, PartialEq)]
enum Any {
    #[regex("(?s).", |lex| (lex.line(), lex.column()))]
    At((usize, usize)),
}

#[derive(Lex, Clone, Debug, PartialEq)]
enum Letter {
    #[regex("[a-z]", |lex| lex.column())]
    At(usize),
    #[token("\u{FEFF}!")]
    Marked,
    #[lexlane(eof)]
    End,
}

/// Asserts the places that [`Any`] gives, in one pass and a byte at a time.
#[track_caller]
fn assert_places(input: &str, places: &[(usize, usize)]) {
    let expected = Vec::from_iter(places.iter().copied().map(Any::At));
    assert_eq!(Result::from_iter(Any::lexer(input)), Ok(expected.clone()));
    let (mut lexer, mut tokens) = (Chunked::<Any>::new(), Vec::new());
    lexer.start("");
    input.bytes().for_each(|byte| tokens.extend(lexer.continue_(&[byte])));
    tokens.extend(lexer.finish());
    assert_eq!(Result::from_iter(tokens), Ok(expected));
}

#[test]
fn each_line_end_counts_once() {
    assert_places(
        "\ra\r\n\n\r\rb",
        &[(1, 1), (2, 1), (2, 2), (2, 3), (3, 1), (4, 1), (5, 1), (6, 1)],
    );
}

#[test]
fn a_rule_that_matches_a_byte_order_mark_gets_it() {
    assert_places("\u{FEFF}ab", &[(1, 1), (1, 1), (1, 2)]);
    assert_eq!(Lexer::<Any>::new_partial("\u{FEFF}b").count(), 2);
    assert_eq!(items::<Letter>("\u{FEFF}!"), [Ok(Letter::Marked), Ok(Letter::End)]);
}

#[test]
fn a_mark_that_no_rule_matches_is_passed_over_only_at_the_start() {
    assert_eq!(spanned::<Letter>("\u{FEFF}a")[0], (Ok(Letter::At(1)), 3..4));
    assert_eq!(spanned::<Letter>("a\u{FEFF}")[1], (Err(()), 1..4));
}

#[test]
fn eof_comes_once_across_morphs() {
    let (mut lexer, mut tokens) = (Letter::lexer("a"), Vec::new());
    for _ in 0..5 {
        tokens.extend(lexer.next());
        lexer = lexer.morph::<Any>().morph();
    }
    assert_eq!(tokens, [Ok(Letter::At(1)), Ok(Letter::End)]);
}

#[test]
fn eof_still_comes_after_an_enum_without_one_has_ended() {
    let mut lexer = Any::lexer("");
    assert_eq!(lexer.next(), None);
    assert!(lexer.morph::<Letter>().eq([Ok(Letter::End)]));
}

#[test]
fn so_it_does_after_one_that_has_ended_in_a_switched_condition() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(exclusive(Text))]
    enum Quoted {
        #[token("'", in(Initial, Text), then = switch(Text))]
        Quote,
    }
    let mut lexer = Quoted::lexer("'");
    assert!(lexer.by_ref().eq([Ok(Quoted::Quote)]));
    assert!(lexer.morph::<Letter>().eq([Ok(Letter::End)]));
}

#[test]
fn morph_map_extras_takes_the_type_arguments_of_logos() {
    let lexer = Any::lexer("").morph_map_extras::<Letter, _>(|extras| extras);
    assert!(lexer.eq([Ok(Letter::End)]));
}

#[test]
fn a_stream_outlives_a_panic_in_a_callback() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(extras = usize, skip " ")]
    enum Number {
        #[regex("[0-9]+", |lex| { lex.extras += 1; lex.slice().parse::<u8>().unwrap() })]
        Byte(u8),
    }
    let mut lexer = Chunked::<Number>::new();
    assert!(catch_unwind(AssertUnwindSafe(|| lexer.start("7 999 ").count())).is_err());
    assert_eq!(*lexer.extras(), 2);
    assert!(lexer.start("1 2").eq([Ok(Number::Byte(1))]));
    assert!(lexer.finish().eq([Ok(Number::Byte(2))]));
    assert_eq!(*lexer.extras(), 4);
}

//! Which failures end a run, and what a run that has ended does with more input.

use std::io::ErrorKind::{BrokenPipe, TimedOut};

use lexlane::{Chunked, ErrorKind, Lex, lexer};

use crate::chunks::{Sum, Words, shown};
use crate::readers::Script;

#[test]
fn a_run_goes_on_after_a_timeout() {
    let reader = || Script([Ok("1 2"), Err(TimedOut), Ok("0 3")].into());
    assert_eq!(shown(Words::new().read(reader())), "1 ! 20 3");

    let (mut lexer, mut reader) = (Sum::new(), reader());
    lexer.start("").unwrap();
    let error = lexer.continue_reading(&mut reader).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Io(TimedOut, _)));
    lexer.continue_reading(&mut reader).unwrap();
    assert_eq!(lexer.finish().unwrap(), "total 24");
}

#[test]
fn a_run_whose_reader_has_failed_refuses_input_until_the_next_start() {
    let mut lexer = Sum::new();
    lexer.start("").unwrap();
    assert!(lexer.continue_reading(Script([Ok("1 2"), Err(BrokenPipe)].into())).is_err());
    assert!(lexer.continue_reading(&b"0 3"[..]).is_err());
    assert!(lexer.continue_(" 4").is_err());
    lexer.start("5").unwrap();
    assert_eq!(lexer.finish().unwrap(), "total 5");
}

#[test]
fn so_does_one_that_has_passed_a_limit() {
    lexer! {
        #[lexlane(max_token_len = 4, max_condition_depth = 2)]
        struct Short;
        type Token = String;
        r"\w+" => lex.text().to_owned(),
        '(' => lex.begin(Initial),
        ')' => lex.end(),
        ' ' => (),
    }
    for input in ["a bcdefgh", "a (("] {
        let mut lexer = Short::new();
        assert_eq!(shown(lexer.start(input)), "a !");
        assert_eq!([shown(lexer.continue_(" b ")), shown(lexer.continue_("c "))], ["!", "!"]);
        assert_eq!(shown(lexer.start("d ")), "d");
    }
}

#[test]
fn so_does_the_stream_of_an_enum() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(max_token_len = 4, skip " ")]
    enum Short {
        #[regex("[a-z]+")]
        Word,
    }
    let mut lexer = Chunked::<Short>::new();
    assert!(lexer.start("a bcdefgh").map(Result::ok).eq([Some(Short::Word), None]));
    assert!(lexer.continue_(" b ").map(Result::ok).eq([None]));
}

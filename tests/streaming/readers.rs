//! `read` and `continue_reading`, on readers that stall or fail.

use std::collections::VecDeque;
use std::io::ErrorKind::{BrokenPipe, Interrupted, WouldBlock};
use std::io::{self, Read};

use lexlane::ErrorKind;

use crate::chunks::{Sum, Words, shown};

/// Gives these results in turn, and then its end.
pub struct Script(pub VecDeque<Result<&'static str, io::ErrorKind>>);

impl Read for Script {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.pop_front().unwrap_or(Ok(""))?.as_bytes().read(buffer)
    }
}

#[test]
fn an_interrupted_read_is_tried_again() {
    let reader = Script([Ok("a b"), Err(Interrupted), Err(Interrupted), Ok("c")].into());
    assert_eq!(shown(Words::new().read(reader)), "a bc");
}

#[test]
fn a_run_goes_on_after_would_block() {
    let reader = Script([Ok("a b"), Err(WouldBlock), Err(WouldBlock), Ok("c")].into());
    assert_eq!(shown(Words::new().read(reader)), "a ! ! bc");
}

#[test]
fn another_error_comes_after_the_tokens_before_it_and_makes_none_of_the_rest() {
    let mut run = Words::new().read(Script([Ok("a\nb"), Err(BrokenPipe)].into()));
    assert_eq!(shown(run.by_ref().take(2)), "a \n");
    let error = run.next().unwrap().unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Io(BrokenPipe, _)));
    assert_eq!(error.to_string(), "2:1: cannot read the input: broken pipe");
    assert_eq!(run.next(), None);
}

#[test]
fn a_reader_that_always_fails_ends_the_loop() {
    let reader = Script(vec![Err(BrokenPipe); 100].into());
    assert_eq!(shown(Words::new().read(reader)), "!");
}

#[test]
fn a_certain_token_does_not_wait_for_the_reader() {
    let mut reader = Script([Ok("a\n"), Ok("unread")].into());
    assert_eq!(shown(Words::new().read(&mut reader).take(2)), "a \n");
    assert_eq!(reader.0, [Ok("unread")]);
}

#[test]
fn a_result_lexer_reads_to_the_end() {
    assert_eq!(Sum::new().read(Script([Ok("1 2"), Ok("0")].into())).unwrap(), "total 21");
    assert_eq!(
        Sum::new().read(Script([Ok("1 2"), Err(BrokenPipe)].into())).unwrap_err().column(),
        3
    );
}

#[test]
fn a_result_lexer_goes_on_after_would_block_and_after_bad_input() {
    let mut reader = Script([Ok("1 2"), Err(WouldBlock), Ok("0 ? 3")].into());
    let mut lexer = Sum::new();
    lexer.start("").unwrap();
    let error = lexer.continue_reading(&mut reader).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Io(WouldBlock, _)));
    assert_eq!(lexer.continue_reading(&mut reader).unwrap_err().span(), 5..6);
    assert_eq!(lexer.continue_reading(&mut reader), Ok(21));
    assert_eq!(lexer.finish().unwrap(), "total 24");
}

#[test]
fn readers_and_chunks_join_in_one_run() {
    let mut lexer = Words::new();
    assert_eq!(shown(lexer.start(b"a \xC3")), "a");
    assert_eq!(shown(lexer.continue_reading(&b"\xA9 b"[..])), "é");
    assert_eq!(shown(lexer.continue_("c ")), "bc");
}

#[test]
fn an_endless_token_is_refused_at_the_limit() {
    assert_eq!(shown(Words::new().read(io::repeat(b'a'))), "!");
}

#[test]
fn an_endless_token_of_malformed_bytes_is_refused_before_their_records_fill_the_memory() {
    lexlane::lexer! {
        #[lexlane(max_token_len = 16 << 20)]
        struct Lines {}
        r".*\n" => (),
    }
    let error = Lines::new().read(io::repeat(0xFF).take(1 << 20)).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Limit(lexlane::Limit::MaxTokenLen, _)));
}

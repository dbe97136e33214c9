//! What only a reader can do to a cursor: fail, and go on for ever.

use std::io::{self, Read};

use lexlane::{Cursor, ErrorKind, Limit, lexer};

use crate::conditions::{Shell, ShellCondition};

/// Fails once, and then has nothing more.
struct Broken(bool);

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.0) { Err(io::Error::other("cut off")) } else { Ok(0) }
    }
}

#[test]
fn a_failure_in_the_look_ahead_is_not_lost() {
    let mut cursor = Cursor::new(Shell::new().read(b"a b\nc".chain(Broken(true))));
    cursor.next();
    cursor.peek_nth(9);
    cursor.switch(ShellCondition::Line);
    let rest: Vec<_> = cursor.map(|item| item.unwrap_or_else(|error| error.to_string())).collect();
    assert_eq!(rest, ["[ b\n]", "2:1: cannot read the input: cut off"]);
}

lexer! {
    #[lexlane(max_token_len = 1000)]
    struct Small {}
    type Token = usize;
    // Text is kept only where a parser can change the condition.
    #[allow(unreachable_condition)]
    inclusive Other;
    r"[a-z]" => lex.span().start,
    " " => (),
    "<" => lex.include("file", "i"),
    "@" => lex.push_text("p"),
}

#[test]
fn the_text_of_taken_tokens_is_let_go() {
    let input = "a <b @".repeat(20_000);
    let mut cursor = Cursor::new(Small::new().read(crate::Trickle(input.as_bytes(), 100)));
    let mut count = 0;
    while cursor.peek_nth(3).is_some() {
        cursor.next().unwrap().unwrap();
        count += 1;
    }
    assert_eq!(count, 4 * 20_000 - 3);
}

#[test]
fn the_text_that_is_kept_has_a_limit() {
    let mut cursor = Cursor::new(Small::new().read(io::repeat(b' ')));
    let error = cursor.expected("a letter");
    assert_eq!(error.kind(), &ErrorKind::Limit(Limit::MaxTokenLen, 1000));
    assert!(cursor.at_end());
}

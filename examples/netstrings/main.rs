//! Prints the payloads of netstrings, such as `5:hello,`, each as soon as its last byte arrives.
//! It holds one payload at a time, and a payload has less than a megabyte.
//!
//! `cargo run --example netstrings [FILE...]`

#[path = "../common/mod.rs"]
mod common;

use std::io::Write;
use std::process::ExitCode;

lexlane::lexer! {
    #[lexlane(bytes)]
    struct Netstrings {}
    type Token = Vec<u8>;
    exclusive AfterPayload;

    // Without `needs`, an action that reads an unknown length would wait for the end of input.
    r"(?<digits>0|[1-9][0-9]{0,5}):" needs number(digits) => {
        lex.switch(AfterPayload);
        let payload = lex.input(number(digits));
        if payload.len() == number(digits) {
            payload.to_vec()
        } else {
            Err(lex.error("the input ends inside this payload"))
        }
    }
    r"[1-9][0-9]{6}" => Err(lex.error("this payload is too long: the limit is 999999 bytes")),
    // Not part of the format, but terminals and editors add it.
    r"\r?\n" => (),
    _ => Err(lex.error("expected a length and a colon")),

    <AfterPayload> {
        "," => lex.switch(Initial),
        _ => Err(lex.error("expected a comma: the payload is longer than its length says")),
        eof => Err(lex.error("the last comma is missing")),
    }
}

fn number(digits: &[u8]) -> usize {
    digits.iter().fold(0, |number, digit| 10 * number + usize::from(digit - b'0'))
}

fn main() -> ExitCode {
    common::stream(&[("sample", b"5:hello,0:,8:2:\xFF\n,,:3,")], |_, input, out| {
        for payload in Netstrings::new().read(input) {
            writeln!(out, "\"{}\"", payload?.escape_ascii())?;
            out.flush()?;
        }
        Ok(())
    })
}

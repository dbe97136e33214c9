//! The tokens of a calculator's S-expressions, with their values and line numbers.
//!
//! `cargo run --example calc [FILE...]`

#[path = "../common/mod.rs"]
mod common;

use std::io::Write;
use std::process::ExitCode;

const SAMPLE: &str = "; The area of a ring.
(* pi
   (- (^ 2.5 2) 1e-2))
";

#[derive(Debug)]
#[expect(dead_code, reason = "the values are only printed")]
enum Token<'s> {
    Open,
    Close,
    Integer(i64),
    Float(f64),
    Symbol(&'s str),
}

lexlane::lexer! {
    struct Calc;
    type Token<'s> = (usize, Token<'s>);

    let integer = r"[+-]?[0-9]+";

    r"\s+" | r";.*" => (),
    '(' => (lex.line(), Token::Open),
    ')' => (lex.line(), Token::Close),
    integer => (lex.line(), Token::Integer(lex.text().parse()?)),
    r"{integer}(\.[0-9]+)?([eE]{integer})?" => (lex.line(), Token::Float(lex.text().parse()?)),
    r"[\w+*/%^<=>!?-]+" => (lex.line(), Token::Symbol(lex.text())),
}

fn main() -> ExitCode {
    common::run(&[("sample", SAMPLE)], |_, text, out| {
        for item in Calc::new().tokens(text) {
            let (line, token) = item?;
            writeln!(out, "{line}: {token:?}")?;
        }
        Ok(())
    })
}

//! The same rules under an inclusive and an exclusive condition. Once `a` has begun it, only the
//! inclusive one still sees the rules that have no prefix.
//!
//! `cargo run --example conditions [FILE...]`

#[path = "../common/mod.rs"]
mod common;

use std::io::Write;
use std::process::ExitCode;

use common::Escaped;

macro_rules! traced_lexer {
    ($name:ident, $kind:ident) => {
        lexlane::lexer! {
            struct $name;
            type Token = &'static str;
            $kind AfterA;

            <AfterA> 'b' => "the rule of AfterA",
            <Initial> 'a' => { lex.begin(AfterA); "the rule that begins AfterA" }
            r"\S" => "a rule without a prefix",
            <*> r"\s+" | eof => (),
            <*> _ => "the default rule",
        }
    };
}

traced_lexer!(Inclusive, inclusive);
traced_lexer!(Exclusive, exclusive);

fn main() -> ExitCode {
    common::run(&[("sample", "abcd")], |_, text, out| {
        let inclusive: Vec<_> = Inclusive::new().tokens(text).spanned().collect();
        let exclusive: Vec<_> = Exclusive::new().tokens(text).spanned().collect();
        for (kind, trace) in [("inclusive", inclusive), ("exclusive", exclusive)] {
            writeln!(out, "{kind}")?;
            for (rule, span) in trace {
                writeln!(out, "  {}: {}", Escaped(&text[span]), rule?)?;
            }
        }
        Ok(())
    })
}

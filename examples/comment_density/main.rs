//! Measures how much of a C file is comments, in characters other than white space.
//!
//! `cargo run --example comment_density [FILE...]`

#[path = "../common/mod.rs"]
mod common;

use std::io::Write;
use std::process::ExitCode;

const SAMPLE: &str = r#"/* Greets. */
int main(void) {
    puts("/* no comment */"); // Nor is that.
}
"#;

lexlane::lexer! {
    struct Density { comment: usize = 0, code: usize = 0 }

    post -> (usize, usize) { (self.comment, self.comment + self.code) }

    r"/\*(?s:.)*?\*/" | r"//(\\\r?\n|.)*" => self.comment += visible(lex.text()),
    "/*" => Err("this comment is never closed"),
    // Strings and characters are matched whole, since they may hold what looks like a comment.
    r#""([^"\\\n]|\\\r?(?s:.))*""# | r"'([^'\\\n]|\\.)+'" | r"[0-9]('?[0-9A-Za-z])*"
    | r#"[^/"'0-9]+"# | _ => self.code += visible(lex.text()),
}

fn visible(text: &str) -> usize {
    text.chars().filter(|c| !c.is_whitespace()).count()
}

fn main() -> ExitCode {
    common::run(&[("sample.c", SAMPLE)], |_, text, out| {
        let (comment, all) = Density::new().eval(text)?;
        let percent = (100 * comment + all / 2) / all.max(1);
        Ok(writeln!(out, "{percent}% comments ({comment} of {all} characters)")?)
    })
}

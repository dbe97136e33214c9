//! Turns indentation into braces and semicolons, except inside brackets.
//!
//! `cargo run --example braces [FILE...]`

#[path = "../common/mod.rs"]
mod common;

use std::io::Write;
use std::process::ExitCode;

use common::Escaped;

const SAMPLE: &str = "while busy
    # A comment's margin means nothing.
    if ready
        send(first,
  second)
    wait
done
";

#[derive(Clone, Copy)]
enum Token<'s> {
    Open,
    Close,
    /// A statement starts at the margin of the one before it.
    Next,
    Word(&'s str),
    End,
}

lexlane::lexer! {
    struct Braces { brackets: usize = 0 }
    type Token<'s> = Token<'s>;

    indent => Token::Open,
    dedent => Token::Close,
    nodent => Token::Next,
    eof if self.brackets > 0 => Err("a bracket is still open"),
    eof => Token::End,
    #[blank] r"#.*" => (),
    r"\s+" => (),

    r"[(\[{]" => { self.brackets += 1; lex.pause_indent(); Token::Word(lex.text()) }
    r"[)\]}]" => {
        self.brackets = self.brackets.checked_sub(1).ok_or("this bracket closes nothing")?;
        lex.resume_indent();
        Token::Word(lex.text())
    }
    r#""([^"\\\n]|\\.)*"|'([^'\\\n]|\\.)*'"# | r#"[^\s#"'()\[\]{}]+"# | _
        => Token::Word(lex.text()),
}

fn main() -> ExitCode {
    common::run(&[("sample", SAMPLE)], |_, text, out| {
        let (mut depth, mut statement, mut last_end) = (0, String::new(), 0);
        for (token, span) in Braces::new().tokens(text).spanned() {
            let (token, margin) = (token?, "    ".repeat(depth));
            match token {
                Token::Word(word) => {
                    if !statement.is_empty() && span.start > last_end {
                        statement.push(' ');
                    }
                    statement.push_str(word);
                    last_end = span.end;
                    continue;
                }
                Token::Open => {
                    writeln!(out, "{margin}{}", Escaped(format!("{statement} {{").trim_start()))?;
                    depth += 1;
                }
                _ if statement.is_empty() => {}
                _ => writeln!(out, "{margin}{};", Escaped(&statement))?,
            }
            statement.clear();
            if let Token::Close = token {
                depth -= 1;
                writeln!(out, "{}}}", "    ".repeat(depth))?;
            }
        }
        Ok(())
    })
}

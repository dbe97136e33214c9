// The lexer of lexer.rs, as a user of logos writes it: a callback searches for a long bracket's end.

use logos::{Lexer, Logos, Skip};

/// Takes the text up to the closer of the long bracket that was matched, and gives its level.
fn long_bracket<'s>(lex: &mut Lexer<'s, Kind<'s>>) -> Option<usize> {
    let level = lex.slice().matches('=').count();
    let closer = format!("]{}]", "=".repeat(level));
    lex.bump(lex.remainder().find(&closer)? + closer.len());
    Some(level)
}

#[derive(Logos)]
#[logos(skip r"[ \t\r\n\x0B\x0C]+")]
#[logos(skip(r"#!.*|--(\[=*)?([^\[=\n].*)?|--=.*", allow_greedy = true))]
#[logos(skip(r"--\[=*\[", |lex| long_bracket(lex).map(|_| Skip).ok_or(())))]
enum Kind<'s> {
    @variants
    #[regex(r"[a-zA-Z_][a-zA-Z_0-9]*", priority = 0)]
    Name(&'s str),
    #[regex(r"[0-9]+", |lex| decimal(lex.slice()))]
    #[regex(r"0[xX][0-9a-fA-F]+", |lex| hexadecimal(lex.slice()))]
    Integer(i64),
    #[regex(r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", |lex| lex.slice().parse().ok())]
    #[regex(r"[0-9]+[eE][-+]?[0-9]+", |lex| lex.slice().parse().ok())]
    Float(f64),
    #[regex(r#""([^"\\\n]|\\z\s*|\\(?s:.))*""#, |lex| unescape(lex.slice()))]
    #[regex(r"'([^'\\\n]|\\z\s*|\\(?s:.))*'", |lex| unescape(lex.slice()))]
    #[regex(r"\[=*\[", |lex| long_bracket(lex).map(|level| long_text(lex.slice(), level)))]
    Text(Cow<'s, [u8]>),
}

macro_rules! tokens { ($text:expr) => { Kind::lexer($text) }; }

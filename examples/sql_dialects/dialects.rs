//! Each dialect says only how it departs from the standard.

use crate::standard::{Token, inside, sql};

lexlane::lexer! {
    #[lexlane(ignore_ascii_case)]
    pub struct Postgres;
    type Token<'s> = Token<'s>;
    let name = r"[\p{L}_][\p{L}0-9_$]*";

    "ilike" | "returning" => Token::KeyWord(lex.text()),
    r"\$[0-9]+" => Token::Parameter(lex.text()),
    "::" => Token::Sign(lex.text()),
    // Comments nest.
    <Comment> "/*" => lex.begin(Comment),
    use sql;
}

lexlane::lexer! {
    #[lexlane(ignore_ascii_case)]
    pub struct MySql;
    type Token<'s> = Token<'s>;
    let text = r"'([^'\\]|''|\\(?s:.))*'";
    let comment = r"(#|--[ \t]).*" | r"--$";

    "regexp" => Token::KeyWord(lex.text()),
    r#""([^"\\]|""|\\(?s:.))*""# => Token::Text(inside(lex.text())),
    r"`([^`]|``)+`" => Token::Name(inside(lex.text())),
    '?' => Token::Parameter(lex.text()),
    use sql;
}

lexlane::lexer! {
    #[lexlane(ignore_ascii_case)]
    pub struct Sqlite;
    type Token<'s> = Token<'s>;

    "glob" | "regexp" | "returning" => Token::KeyWord(lex.text()),
    r"\[[^\]]+\]" | r"`([^`]|``)+`" => Token::Name(inside(lex.text())),
    r"\?[0-9]*|[:@$][\p{L}0-9_]+" => Token::Parameter(lex.text()),
    // The end of input closes a comment.
    <Comment> eof => (),
    use sql;
}

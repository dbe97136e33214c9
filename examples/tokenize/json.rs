//! JSON, as RFC 8259 defines it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    OpenBrace,
    CloseBrace,
    OpenBracket,
    CloseBracket,
    Colon,
    Comma,
    True,
    False,
    Null,
    Number,
    String,
}

lexlane::lexer! {
    pub struct Lexer;
    type Token = Token;

    r"[ \t\r\n]+" => (),
    '{' => Token::OpenBrace,
    '}' => Token::CloseBrace,
    '[' => Token::OpenBracket,
    ']' => Token::CloseBracket,
    ':' => Token::Colon,
    ',' => Token::Comma,
    "true" => Token::True,
    "false" => Token::False,
    "null" => Token::Null,
    r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?" => Token::Number,
    r#""([^"\\\x00-\x1F]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*""# => Token::String,

    // One error for the whole string, so that its last quote does not open another.
    r#""([^"\\\n]|\\.)*""# => Err("this string has a control character or an unknown escape"),
    r#""([^"\\\n]|\\.)*"# => Err("this string is never closed"),
}

//! The tokens of an event script. They own their text, since they come from a reader.

#[derive(Debug, PartialEq)]
pub enum Token {
    /// Key words too, so that a variable may be called `say`.
    Name(String),
    Number(i64),
    Sign,
    /// What a character says, which only the parser knows to expect.
    Speech(String),
}

lexlane::lexer! {
    pub struct Lexer;
    type Token = Token;
    // Only the parser enters it.
    #[allow(unreachable_condition)]
    exclusive Speech;

    r"[_\p{XID_Start}]\p{XID_Continue}*" => Token::Name(lex.text().to_owned()),
    r"-?[0-9]+" => Token::Number(lex.text().parse()?),
    r"[{};:<>]|[-+<>=]?=" => Token::Sign,
    r"\s+" | r"#.*" => (),

    <Speech> {
        r"[ \t]+" => (),
        r"[^ \t\r\n].*" => Token::Speech(lex.text().trim_end().to_owned()),
        r"[\r\n]" => Err("expected the words to say, found the end of the line"),
    }
}

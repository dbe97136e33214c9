//! What the dialects have in common.

#[derive(Debug)]
#[allow(dead_code, reason = "the example only prints the values")]
pub enum Token<'s> {
    KeyWord(&'s str),
    Name(&'s str),
    Number(&'s str),
    Text(&'s str),
    Parameter(&'s str),
    Sign(&'s str),
}

/// The text between the first and the last byte of `quoted`.
pub fn inside(quoted: &str) -> &str {
    &quoted[1..quoted.len() - 1]
}

lexlane::rules! {
    /// A dialect's own rules go before these, so that they win ties.
    pub(crate) sql {
        let name = r"[\p{L}_][\p{L}0-9_]*";
        let text = r"'([^']|'')*'";
        let comment = r"--.*";

        "select" | "from" | "where" | "and" | "or" | "not" | "as" | "like" => Token::KeyWord(lex.text()),
        name => Token::Name(lex.text()),
        r#""([^"]|"")+""# => Token::Name(crate::standard::inside(lex.text())),
        text => Token::Text(crate::standard::inside(lex.text())),
        r"[0-9]+(\.[0-9]*)?" => Token::Number(lex.text()),
        r"[-+*/%=<>(),.;]" | "<=" | ">=" | "<>" | "||" => Token::Sign(lex.text()),

        exclusive Comment;
        "/*" => lex.begin(Comment),
        <Comment> "*/" => lex.end(),
        r"\s+" | comment | <Comment> r"[^*/]+" | _ => (),
    }
}

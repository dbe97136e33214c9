#[path = r"$PROJECT/examples/tokenize/rust.rs"]
mod example;

use example::{Lexer as Scanner, Token};

/// In rustc's terms: a key word is a name, and punctuation comes character by character.
pub fn list(text: &str) -> Vec<String> {
    let mut listed = Vec::new();
    for (token, span) in Scanner::new().tokens(text).spanned() {
        match token.unwrap() {
            Token::Punctuation => listed.extend(span.map(|at| format!("Other {:?}", at..at + 1))),
            Token::Keyword => listed.push(format!("Name {span:?}")),
            Token::Integer | Token::Float | Token::Char | Token::String => {
                listed.push(format!("Literal {span:?}"))
            }
            token => listed.push(format!("{token:?} {span:?}")),
        }
    }
    listed
}

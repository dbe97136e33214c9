use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, lexer::lex};

fn kinds(text: &str) -> impl Iterator<Item = TokenKind> {
    let mut lexer = lex(text, Mode::Module);
    std::iter::repeat_with(move || lexer.next_token()).take_while(|kind| !kind.is_eof())
}

pub fn run(piece: &mut Piece) -> Tally {
    Tally { digest: 0, tokens: kinds(piece.text).map(std::hint::black_box).count() as u64 }
}

/// In the terms of Python 3.11, to which an f-string is one token.
pub fn list(text: &str) -> Vec<String> {
    let (mut listed, mut open_strings) = (Vec::new(), 0);
    for kind in kinds(text) {
        open_strings += i32::from(kind == TokenKind::FStringStart);
        open_strings -= i32::from(kind == TokenKind::FStringEnd);
        listed.push(match kind {
            _ if open_strings > 0 || kind.is_trivia() => continue,
            TokenKind::String | TokenKind::FStringEnd => "String".into(),
            TokenKind::Int | TokenKind::Float | TokenKind::Complex => "Number".into(),
            _ if kind.is_keyword() => "Name".into(),
            TokenKind::Name | TokenKind::Newline | TokenKind::Indent | TokenKind::Dedent => {
                format!("{kind:?}")
            }
            TokenKind::Unknown => "Unknown".into(),
            _ => "Op".into(),
        });
    }
    listed
}

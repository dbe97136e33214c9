use std::borrow::Cow;

use toml_parser::lexer::TokenKind::*;
use toml_parser::{ParseError, Source};

/// Numbers the kinds as `lexer.rs` does, and decodes each string.
pub fn run(piece: &mut Piece) -> Tally {
    let (mut tally, source) = (Tally::default(), Source::new(piece.text));
    for token in source.lex() {
        let kind = match token.kind() {
            Whitespace | Comment | Eof => continue,
            Dot => 0,
            Equals => 1,
            Comma => 2,
            LeftSquareBracket => 3,
            RightSquareBracket => 4,
            LeftCurlyBracket => 5,
            RightCurlyBracket => 6,
            Newline => 7,
            Atom => 8,
            LiteralString | BasicString | MlLiteralString | MlBasicString => 9,
        };
        let span = token.span().start()..token.span().end();
        tally.token(kind, span.clone());
        if token.kind() == Atom {
            tally.text(&piece.text[span]);
        } else if token.kind().encoding().is_some() {
            let (mut value, mut error) = (Cow::Borrowed(""), None::<ParseError>);
            let raw = source.get(token).expect("the token is from this source");
            let _ = raw.decode_scalar(&mut value, &mut error);
            assert!(error.is_none(), "the input is valid");
            tally.text(&*value);
        }
    }
    tally
}

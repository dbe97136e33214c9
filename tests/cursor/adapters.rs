//! What parser libraries get. `integrations/` tests it with those libraries.

use lexlane::{Error, Lex, TokenSource};

use crate::conditions::Shell;
use crate::enums::Token;

#[test]
fn triples_go_on_after_an_error() {
    let show = |item: Result<_, Error>| item.map_err(|error| error.to_string());
    let want = [
        Ok((0, "ab".into(), 2)),
        Err("2:1: unexpected character '?'".into()),
        Ok((4, "c".into(), 5)),
    ];
    assert_eq!(Shell::new().tokens("ab\n?c").triples().map(show).collect::<Vec<_>>(), want);
    assert_eq!(Shell::new().read(&b"ab\n?c"[..]).triples().map(show).collect::<Vec<_>>(), want);
}

#[test]
fn spanned_tokens_stop_at_an_error() {
    let want = [(Token::Word, 0..2), (Token::Int(7), 3..4), (Token::End, 4..4)];
    assert_eq!(Token::lexer("é 7").spanned_tokens().unwrap(), want);
    let error = Token::lexer("é $ %").spanned_tokens().unwrap_err();
    assert_eq!(error.to_string(), "1:3: invalid token `$`");
}

#[test]
fn an_offset_becomes_a_line_and_a_column() {
    let at = |input: &str, offset| <Error>::at(input, offset..offset, "no").to_string();
    assert_eq!(at("\u{FEFF}é x", 6), "1:3: no");
    assert_eq!(at("\u{FEFF}", 0), "1:1: no");
    assert_eq!(at("a\r\n\tb", 4), "2:2: no");
    assert_eq!(at("a\n", 99), "2:1: no");
    assert_eq!(<Error>::at("é x".as_bytes(), 3..4, "no").column(), 4);
}

#[test]
fn a_locator_places_offsets_in_any_order() {
    let input = "\u{FEFF}aé\r\nb\rc\n\nd";
    let mut locator = lexlane::Locator::new(input);
    let places = [
        (3, 1, 1),
        (6, 1, 3),
        (10, 3, 1),
        (8, 2, 1),
        (4, 1, 2),
        (13, 5, 1),
        (14, 5, 2),
        (99, 5, 2),
    ];
    for (offset, line, column) in places {
        let error = locator.error::<String>(offset..offset, "here");
        assert_eq!(error.to_string(), format!("{line}:{column}: here"), "at {offset}");
        assert_eq!(error.span(), offset..offset);
    }
}

//! Contexts and backing up of one character, against matchers written by hand.

use lexlane::lexer;

use crate::split;

lexer! {
    #[lexlane(first_match)]
    struct Pieces;
    type Token = u8;

    r" ?\p{L}+" => 0,
    r"\s+" / !r"\S" => 1,
    r"\s+" => 2,
}

fn first_piece(rest: &str) -> (u8, usize) {
    let word = rest.strip_prefix(' ').unwrap_or(rest);
    let after_word = word.trim_start_matches(char::is_alphabetic);
    let spaces = &rest[..rest.len() - rest.trim_start().len()];
    match spaces.char_indices().last() {
        _ if after_word.len() < word.len() => (0, rest.len() - after_word.len()),
        _ if spaces == rest => (1, rest.len()),
        Some((0, _)) | None => (2, spaces.len()),
        Some((last, _)) => (1, last),
    }
}

lexer! {
    struct Code;
    type Token = u8;

    r"a+" / "(" => 0,
    r"a+" => 1,
    "..." => 2,
    "é" / !"." => 3,
    _ => 4,
}

fn first_code(rest: &str) -> (u8, usize) {
    let after_name = rest.trim_start_matches('a');
    match rest.chars().next().unwrap() {
        'a' => (u8::from(!after_name.starts_with('(')), rest.len() - after_name.len()),
        '.' if rest.starts_with("...") => (2, 3),
        'é' if !rest.starts_with("é.") => (3, 2),
        other => (4, other.len_utf8()),
    }
}

/// Every text of five of these characters, and then all of those in a row.
fn texts(alphabet: [char; 4]) -> Vec<String> {
    let text = |number: usize| (0..5).map(|at| alphabet[number >> (2 * at) & 3]).collect();
    let mut all: Vec<String> = (0..1024).map(text).collect();
    all.push(all.concat());
    all
}

macro_rules! check {
    ($lexer:ty, $first:ident, $alphabet:expr) => {
        for text in texts($alphabet) {
            let run = <$lexer>::new().tokens(&text).spanned();
            let tokens: Vec<_> = run.map(|(token, span)| (token.unwrap(), span)).collect();
            assert_eq!(tokens, split(&text, $first), "in {text:?}");
            if text.len() < 20 {
                items!(<$lexer>::new(), text.as_str());
            }
        }
    };
}

#[test]
fn white_space_leaves_its_last_character_to_a_word() {
    check!(Pieces, first_piece, [' ', '\u{2003}', 'a', 'é']);
}

#[test]
fn the_character_after_a_token_decides_its_rule() {
    check!(Code, first_code, ['a', '(', '.', 'é']);
}

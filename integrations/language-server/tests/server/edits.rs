//! After random edits, deltas, ranges and diagnostics are those of a fresh run on a plain string.

#[path = "../../../../examples/tokenize/rust.rs"]
mod rust;

use serde_json::{Value, from_value, json};

use crate::client::{Client, range};
use rust::{Lexer, Token};

const PIECES: [&str; 20] = [
    "let ", "x", "é", "1.5", "'a", "+", " ", "\n", "\r\n", "\r", "\n\n", "\"", "\"🦀\"", "/*",
    "*/", "//", "r#\"", "\"#", "§", "\u{FEFF}",
];

/// The line and the column of each byte of `text` and of its end.
fn places(text: &str, width: fn(char) -> usize) -> Vec<[usize; 2]> {
    let (mut places, [mut line, mut column]) = (Vec::new(), [0, 0]);
    for (at, c) in text.char_indices() {
        places.extend(std::iter::repeat_n([line, column], c.len_utf8()));
        match c {
            '\r' if text[at..].starts_with("\r\n") => {}
            '\r' | '\n' => (line, column) = (line + 1, 0),
            _ => column += width(c),
        }
    }
    places.push([line, column]);
    places
}

/// The line, the column, the length and the type of each highlight, and the diagnostics.
fn expected(text: &str, width: fn(char) -> usize) -> (Vec<[usize; 4]>, Vec<(Value, String)>) {
    let (places, mut highlights, mut diagnostics) = (places(text, width), Vec::new(), Vec::new());
    for (item, span) in Lexer::new().tokens(text).spanned() {
        let kind = match item {
            Ok(Token::Comment | Token::Shebang) => 0,
            Ok(Token::Keyword) => 1,
            Ok(Token::Name) => 2,
            Ok(Token::Lifetime) => 3,
            Ok(Token::Integer | Token::Float) => 4,
            Ok(Token::Char | Token::String) => 5,
            Ok(Token::Punctuation) => 6,
            Err(error) => {
                let range = range(places[error.span().start], places[error.span().end]);
                diagnostics.push((range, error.kind().to_string()));
                continue;
            }
        };
        let mut at = span.start;
        for part in text[span].split(['\r', '\n']) {
            let [line, column] = places[at];
            highlights.extend(
                (!part.is_empty()).then(|| [line, column, part.chars().map(width).sum(), kind]),
            );
            at += part.len() + 1;
        }
    }
    diagnostics.truncate(100);
    (highlights, diagnostics)
}

fn decode(data: &[usize]) -> Vec<[usize; 4]> {
    let (mut line, mut column) = (0, 0);
    let decode = |token: &[usize]| {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        [line, column, token[2], token[3]]
    };
    data.chunks(5).map(decode).collect()
}

fn check(seed: u64, encoding: &str, width: fn(char) -> usize) {
    let mut random = fastrand::Rng::with_seed(seed);
    let pieces = |random: &mut fastrand::Rng, count| -> String {
        (0..count).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
    };
    // Long enough for the document to keep several checkpoints.
    let plain = |random: &mut fastrand::Rng| {
        pieces(random, 1) + &"let x = y + 1;\n".repeat(random.usize(..40))
    };
    let mut text: String = (0..seed % 4 * 10).map(|_| plain(&mut random)).collect();
    let mut client = Client::open(&[encoding], &text);
    let mut result = client.tokens("full", json!({}));
    let mut data: Vec<usize> = from_value(result["data"].take()).unwrap();
    for step in 0..40 {
        let mut changes = Vec::new();
        for _ in 0..random.usize(1..4) {
            let is_place = |&at: &usize| {
                text.is_char_boundary(at)
                    && !(text[..at].ends_with('\r') && text[at..].starts_with('\n'))
            };
            let ends: Vec<_> = (0..=text.len()).filter(is_place).collect();
            let first = random.usize(..ends.len());
            let last = first + random.choice([0, 0, 1, 2, 40]).unwrap();
            let (old, count) = (ends[first]..ends[last.min(ends.len() - 1)], random.usize(..4));
            let (new, places) = (pieces(&mut random, count), places(&text, width));
            text.replace_range(old.clone(), &new);
            changes.push(match random.usize(..30) {
                0 => json!({ "text": text }),
                _ => json!({ "range": range(places[old.start], places[old.end]), "text": new }),
            });
        }
        client.change(changes.into());
        let (highlights, diagnostics) = expected(&text, width);
        assert_eq!(client.diagnostics(), diagnostics, "seed {seed}, step {step}");

        let top = random.usize(..=highlights.last().map_or(0, |last| last[0]));
        let visible =
            client.tokens("range", json!({ "range": range([top, 0], [top + 3, 1]) }))["data"]
                .take();
        let wanted = highlights.iter().copied().filter(|token| (top..=top + 3).contains(&token[0]));
        assert_eq!(
            decode(&from_value::<Vec<_>>(visible).unwrap()),
            Vec::from_iter(wanted),
            "seed {seed}, step {step}"
        );

        // A client that is busy lets several changes add up.
        if random.bool() {
            result = client.tokens("full/delta", json!({ "previousResultId": result["resultId"] }));
            for edit in result["edits"].as_array().unwrap() {
                let [start, count] =
                    ["start", "deleteCount"].map(|key| edit[key].as_u64().unwrap() as usize);
                data.splice(
                    start..start + count,
                    from_value::<Vec<_>>(edit["data"].clone()).unwrap(),
                );
            }
            assert_eq!(decode(&data), highlights, "seed {seed}, step {step}");
        }
    }
    client.shut_down();
}

#[test]
fn in_utf_16() {
    (0..4).for_each(|seed| check(seed, "utf-16", char::len_utf16));
}

#[test]
fn in_utf_8() {
    (4..8).for_each(|seed| check(seed, "utf-8", char::len_utf8));
}

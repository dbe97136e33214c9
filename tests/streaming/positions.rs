//! Lines and columns in each unit, in documents and in runs.

use lexlane::{Document, Position, Unit, lexer};

use crate::documents::{draw, edit};
use crate::random::Random;

lexer! {
    #[derive(Clone, PartialEq)]
    struct Chars;
    type Token = usize;
    r"[^?]" => lex.column_utf16(),
}
const WORDS: &str = "a|a|bc|é|名|🦀|\u{FEFF}|?|\n|\r|\r\n";

/// The position of each offset between characters, counted one character at a time.
fn positions(text: &str, unit: Unit) -> Vec<(usize, Position)> {
    let mut all = vec![(0, Position::default())];
    for (at, c) in text.char_indices() {
        let Position { line, column } = all[all.len() - 1].1;
        let width = match unit {
            Unit::Utf8 => c.len_utf8(),
            Unit::Utf16 => c.len_utf16(),
            Unit::Utf32 => 1,
        };
        let ends_line = c == '\n' || c == '\r' && !text[at..].starts_with("\r\n");
        let next = if ends_line { (line + 1, 0) } else { (line, column + width) };
        all.push((at + c.len_utf8(), Position { line: next.0, column: next.1 }));
    }
    all
}

#[test]
fn positions_follow_edits() {
    for (seed, (spacing, len)) in (0..).zip([(1, 0), (1, 200), (3, 40), (100, 300)]) {
        let random = &mut Random(seed);
        let mut text = draw(WORDS, len, random);
        let mut document = Document::with_spacing(Chars::new(), &text, spacing);
        for unit in [Unit::Utf8, Unit::Utf16, Unit::Utf32].repeat(12) {
            let (old, new_len) = edit(&mut text, WORDS, random);
            document.edit(&text, old, new_len);
            let all = positions(&text, unit);
            assert_eq!(document.line_count(), all[all.len() - 1].1.line + 1);
            for (offset, position) in all {
                assert_eq!(document.position(&text, offset, unit), position, "{text:?} {offset}");
                let is_in_pair = text[..offset].ends_with('\r') && text[offset..].starts_with('\n');
                assert_eq!(
                    document.offset(&text, position, unit),
                    offset - usize::from(is_in_pair)
                );
            }
        }
    }
}

#[test]
fn places_that_do_not_exist_go_to_the_nearest() {
    let text = "a🦀\r\nb";
    let document = Document::new(Chars::new(), text);
    let offset = |line, column| document.offset(text, Position { line, column }, Unit::Utf16);
    assert_eq!(
        [offset(0, 2), offset(0, 4), offset(1, usize::MAX), offset(usize::MAX, 0)],
        [1, 5, 8, 8]
    );
    assert_eq!(document.position(text, 3, Unit::Utf8), Position { line: 0, column: 1 });
    assert_eq!(document.position(text, usize::MAX, Unit::Utf8), Position { line: 1, column: 1 });
}

#[test]
fn runs_and_errors_count_utf16() {
    let text = format!("a{}{}", draw(WORDS, 300, &mut Random(0)), "🦀?".repeat(500));
    let expected =
        Vec::from_iter(positions(&text, Unit::Utf16).iter().map(|(_, at)| at.column + 1));
    macro_rules! columns {
        ($run:ident) => {
            std::iter::from_fn(|| {
                let column = $run.next()?.unwrap_or_else(|error| error.column_utf16());
                assert_eq!($run.column_utf16(), column);
                Some(column)
            })
        };
    }
    let mut run = Chars::new().tokens(&text);
    assert_eq!(Vec::from_iter(columns!(run)), expected[..expected.len() - 1]);

    let (mut lexer, mut columns) = (Chars::new(), Vec::new());
    lexer.start("");
    for chunk in text.as_bytes().chunks(7) {
        let mut run = lexer.continue_(chunk);
        columns.extend(columns!(run));
    }
    let mut run = lexer.finish();
    columns.extend(columns!(run));
    assert_eq!(columns, expected[..expected.len() - 1]);
}

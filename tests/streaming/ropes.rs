//! The ropes of ropey and crop give what one string gives.

use lexlane::{Chunked, Document, Lex, Rope, Stream, Unit};

use crate::documents::{Token, draw, edit, plain};
use crate::random::Random;

lexlane::lexer! {
    #[derive(Clone, PartialEq)]
    struct Words;
    type Token<'s> = &'s str;
    r"\w+" | r"^#.*" | r"'[^']*'" => lex.text(),
    r"\s+" => (),
}
const WORDS: &str = "word|é|名前|名前|🦀| | |\n|\r\n|#|'a'";

/// `replace` makes an edit to the rope that `build` has made.
fn check<R: Rope<Text = str>>(build: fn(&str) -> R, replace: fn(&mut R, [usize; 2], &str)) {
    let random = &mut Random(1);
    let mut text = draw(WORDS, 3000, random);
    let mut rope = build(&text);
    let mut document = Document::new(Words::new(), &rope);
    for _ in 0..40 {
        let (old, new_len) = edit(&mut text, WORDS, random);
        replace(&mut rope, [old.start, old.end], &text[old.start..][..new_len]);
        document.edit(&rope, old, new_len);
        let start = random.below(text.len());
        let expected = Words::new().tokens(&text).spanned().filter(|item| item.1.end > start);
        assert!(document.tokens(&rope, start..text.len()).eq(expected));
        let position = document.position(&rope, start, Unit::Utf16);
        assert_eq!(
            position,
            Document::new(Words::new(), &text).position(&text, start, Unit::Utf16)
        );
    }

    // This is longer than a stream's buffer, and so is one of its tokens.
    let text = format!("{0}'{1}'{0}", draw("word|é|🦀| |\n", 20_000, random), "名".repeat(30_000));
    let rope = build(&text);
    let (mut stream, mut run) = (Stream::over(Words::new(), &rope), Words::new().tokens(&text));
    while let Some(item) = run.next() {
        assert_eq!(stream.next(), Some(item));
        assert_eq!(stream.span(), run.span());
    }
    assert_eq!(stream.next(), None);

    let mut text = draw("12|é| |\n|`x`|@|<", 2000, random);
    let mut rope = build(&text);
    let mut document = Document::new(Chunked::<Token<'_>>::new(), &rope);
    text.insert(0, '`');
    replace(&mut rope, [0, 0], "`");
    document.edit(&rope, 0..0, 1);
    let items = document.tokens(&rope, 0..text.len()).map(|(item, span)| (plain(item), span));
    assert!(items.eq(Token::lexer(&text).spanned()));
    assert_eq!(Stream::over(Words::new(), &build("")).next(), None);
}

#[test]
fn of_ropey() {
    check(ropey::Rope::from_str, |rope, range, new| {
        let [start, end] = range.map(|offset| rope.byte_to_char(offset));
        rope.remove(start..end);
        rope.insert(start, new);
    });
    let rope = ropey::Rope::from_str("one two three");
    let slice = rope.byte_slice(4..);
    assert_eq!(
        Document::new(Words::new(), &slice).tokens(&slice, 4..5).next(),
        Some((Ok("three"), 4..9))
    );
}

#[test]
fn of_crop() {
    check(|text| crop::Rope::from(text), |rope, [start, end], new| rope.replace(start..end, new));
    let rope = crop::Rope::from("one two three");
    let slice = rope.byte_slice(4..);
    assert_eq!(
        Document::new(Words::new(), &slice).tokens(&slice, 4..5).next(),
        Some((Ok("three"), 4..9))
    );
}

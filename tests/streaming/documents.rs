//! After any edit, a document gives what a fresh run gives. The oracle checks far more grammars.

use std::ops::Range;

use lexlane::{Chunked, Document, EditError, ErrorKind, Lex, Lexer, lexer};

use crate::random::Random;

/// Makes a random edit of whole characters, and returns the old range and the new length.
pub fn edit(text: &mut String, words: &str, random: &mut Random) -> (Range<usize>, usize) {
    let floor = |at: usize| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap();
    let start = floor(random.between(0, text.len()));
    let old = start..floor(start + random.size(12));
    let new = if random.one_in(4) { "" } else { random.pick(&Vec::from_iter(words.split('|'))) };
    text.replace_range(old.clone(), new);
    (old, new.len())
}

pub fn draw(words: &str, len: usize, random: &mut Random) -> String {
    let words = Vec::from_iter(words.split('|'));
    String::from_iter((0..len).map(|_| random.pick(&words)))
}

/// Checks a document of `$lexer` against `$fresh`, the items of `$text`, after each of many edits.
macro_rules! agrees {
    ($lexer:expr, $words:expr, |$text:ident| $fresh:expr, $item:expr) => {
        for seed in 0..12 {
            let random = &mut Random(seed);
            let mut $text = draw($words, 80, random);
            let mut document = Document::with_spacing($lexer, &$text, random.pick(&[2, 16]));
            for _ in 0..30 {
                let (old, new_len) = edit(&mut $text, $words, random);
                document.edit(&$text, old, new_len);
                // The text's tail is asked for first, so that it starts from a late checkpoint.
                for start in [random.between(0, $text.len()), 0].into_iter().take(random.below(3)) {
                    let is_in = |span: &Range<usize>| span.end > start || span.start >= start;
                    let expected = Vec::from_iter($fresh.filter(|(_, span)| is_in(span)));
                    let got = document
                        .tokens(&$text, start..$text.len())
                        .map(|(item, span)| ($item(item), span));
                    assert_eq!(
                        Vec::from_iter(got),
                        expected,
                        "seed {seed}, from {start}: {:?}",
                        $text
                    );
                }
            }
        }
    };
}

lexer! {
    /// Indentation, tokens that borrow, and actions that read ahead and look back.
    #[derive(Clone, PartialEq)]
    pub struct Script { after_dot: bool = false }
    type Token<'s> = (char, &'s str);
    exclusive Quoted, Comment;

    indent => ('>', ""),
    dedent => ('<', ""),
    r"\w+" => (if std::mem::take(&mut self.after_dot) { 'f' } else { 'w' }, lex.text()),
    '.' => { self.after_dot = true; ('.', "") }
    r"#(?<count>[0-9])" => ('#', lex.input(count.parse().unwrap())),
    "$" => ('$', &lex.remainder()[..lex.remainder().find('\n').unwrap_or(0)]),
    '"' => lex.begin(Quoted),
    <Quoted> '"' => { lex.close(); ('s', "") }
    <Initial, Comment> "(" => lex.begin(Comment),
    <Comment> ")" => lex.end(),
    <Quoted, Comment> _ => (),
    r"\s+" => (),
}
pub const SCRIPT: &str = "a|é|🦀|.| | |\n|\n  |\r\n |#3|$|\"|\"x\"|(|)|)|(c)";

#[test]
fn a_lexer_with_state() {
    agrees!(
        Script::new(),
        SCRIPT,
        |text| Script::new().tokens(&text).spanned(),
        std::convert::identity
    );
}

fn raw_string<'s>(lex: &mut Lexer<'s, Token<'s>>) -> Option<&'s str> {
    let len = lex.remainder().find('`')?;
    lex.bump(len + 1);
    Some(lex.slice())
}

fn number<'s>(lex: &mut Lexer<'s, Token<'s>>) -> usize {
    lex.slice().len()
}

fn previous<'s>(lex: &mut Lexer<'s, Token<'s>>) -> Option<char> {
    lex.source()[..lex.span().start].chars().rev().nth(20)
}

fn next_span<'s>(lex: &mut Lexer<'s, Token<'s>>) -> Option<usize> {
    lex.peek_spanned().map(|(_, span)| span.len())
}

#[derive(Lex, Debug, PartialEq)]
#[lexlane(extras = bool, skip r"\s+")]
pub enum Token<'s> {
    #[regex(r"\p{L}+")]
    Name(&'s str),
    #[regex("[0-9]+", number)]
    Number(usize),
    #[token("`", raw_string)]
    Raw(&'s str),
    #[token("<", previous)]
    Previous(char),
    #[regex(">+", next_span)]
    Next(usize),
    #[token("@", |lex| (lex.line(), lex.column_utf16()))]
    Here((usize, usize)),
    #[token("!", |lex| { lex.extras ^= true; lex.extras })]
    Flip(bool),
    #[regex(r"/\*[^/]*\*/")]
    Comment,
}
pub const TOKENS: &str = "a|é|🦀|12| | |\n|\r\n|`|`x`|<|>|@|!|/*|*/";

/// An item of a stream as a [`Lexer`] gives it.
pub fn plain<T>(item: Result<T, lexlane::Error<()>>) -> Result<T, ()> {
    item.map_err(|error| assert_eq!(error.kind(), &ErrorKind::Action(())))
}

#[test]
fn an_enum_whose_callbacks_look_around() {
    agrees!(Chunked::<Token<'_>>::new(), TOKENS, |text| Token::lexer(&text).spanned(), plain);
}

#[test]
fn a_callback_depends_only_on_what_it_has_asked_for() {
    let mut text = "12 ab\n".repeat(10_000) + "@";
    let mut document = Document::new(Chunked::<Token<'_>>::new(), &text);
    text.insert(30_000, '1');
    assert!(document.edit(&text, 30_000..30_000, 1).len() < 4096);
    text.insert(30_000, '\n');
    assert_eq!(document.edit(&text, 30_000..30_000, 1).end, text.len());
    let last = document.tokens(&text, text.len() - 1..text.len()).next().unwrap();
    assert_eq!(last.0, Ok(Token::Here((10_002, 1))));
}

#[test]
fn included_tokens_lie_at_their_directive() {
    lexer! {
        #[derive(Clone, PartialEq)]
        struct Including;
        type Token = String;
        '@' => lex.include("inner", "long words inside"),
        r"\w+" => lex.text().to_owned(),
        ' ' => (),
    }
    let text = "a @ b";
    let mut document = Document::new(Including::new(), text);
    let mut words =
        |range| Vec::from_iter(document.tokens(text, range).map(|item| item.0.unwrap()));
    assert_eq!(
        [words(0..3), words(3..4), words(4..5)],
        [&["a"][..], &["long", "words", "inside"], &["b"]]
    );
}

#[test]
fn an_unfinished_comment_is_reported_where_it_begins() {
    let text = format!("a\n é({}", "b\n".repeat(5000));
    let mut document = Document::new(Script::new(), &text);
    let mut end = document.tokens(&text, text.len()..text.len());
    let error = end.find_map(|(item, _)| item.err()).unwrap();
    assert_eq!((error.kind(), error.span()), (&ErrorKind::Unclosed("Comment"), 5..6));
    assert_eq!((error.line(), error.column()), (2, 3));
}

#[test]
fn a_bad_edit_leaves_the_document_whole() {
    let mut document = Document::new(Script::new(), "aé b");
    let backward = Range { start: 2, end: 1 };
    let refused = [
        ("aé b", 4..6, 2, "the edit's range 4..6 ends past the text, which had 5 bytes"),
        ("aé b", backward, 0, "the edit's range 2..1 ends before it starts"),
        ("aé bc", 0..0, 2, "the text has 6 bytes, but the edit leaves it with 7"),
        ("aé b", 0..0, usize::MAX, "the text has 5 bytes"),
        ("aè b", 2..3, 1, "the edit starts or ends inside a character, at byte 2"),
        ("bé b", 0..2, 2, "the edit starts or ends inside a character, at byte 2"),
    ];
    for (text, old, new_len, message) in refused {
        let error: EditError = document.try_edit(text, old, new_len).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
    let items = Vec::from_iter(document.tokens("aé b", 0..99));
    assert_eq!(items, [(Ok(('w', "aé")), 0..3), (Ok(('w', "b")), 4..5)]);
}

#[test]
#[should_panic = "ends past the text"]
fn edit_panics_with_the_error() {
    Document::new(Script::new(), "a").edit("a", 1..2, 1);
}

#[test]
#[should_panic = "tell it of each edit"]
fn another_text_is_refused() {
    Document::new(Script::new(), "a").tokens("ab", 0..1);
}

#[test]
fn a_document_can_go_to_another_thread() {
    let mut document = Document::new(Script::new(), "a b");
    let count = std::thread::spawn(move || document.tokens("a b", 0..3).count());
    assert_eq!(count.join().unwrap(), 2);
}

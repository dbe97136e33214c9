//! A run that is resumed from a checkpoint goes on as the run that was left.

use std::collections::HashSet;

use lexlane::{ErrorKind, Lex, lexer};

use crate::lexers::*;
use crate::random::Random;

macro_rules! resumes_alike {
    ($($test:ident: $lexer:ident, $words:ident;)*) => {$(
        #[test]
        fn $test() {
            let (words, mut resumed) = (Vec::from_iter($words.split('|').map(str::as_bytes)), 0);
            for seed in 0..100 {
                let text = String::from_utf8(Random(seed).text(&words, 40)).unwrap();
                let text = text.as_str().as_ref();
                let mut fresh = $lexer::new().tokens(text).spanned();
                let items = Vec::from_iter(&mut fresh);
                let mut run = $lexer::new().tokens(text);
                for taken in 0..=items.len() {
                    if let Some(checkpoint) = run.checkpoint() {
                        let mut rest = checkpoint.resume(text, run.span().end).spanned();
                        assert_eq!(Vec::from_iter(&mut rest), items[taken..], "{text:?} after {taken}");
                        assert_eq!(rest.lexer().log, fresh.lexer().log, "{text:?} after {taken}");
                        resumed += 1;
                    }
                    run.next();
                }
            }
            assert!(resumed > 300, "{resumed}");
        }
    )*};
}

resumes_alike! {
    plain_rules: Plain, PLAIN;
    assertions_and_context: Looks, LOOKS;
    conditions_and_moves: Moves, MOVES;
    added_text: Splices, SPLICES;
}

#[cfg(not(feature = "forbid_unsafe"))]
resumes_alike! {
    indentation: Layout, LAYOUT;
}

lexer! {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Script;
    type Token = &'static str;
    exclusive Comment;

    r"\A#" => "first",
    r"^#" => "line",
    r"\b#" => "word",
    '#' | r"\w" | '\n' => "other",
    '+' => { lex.more(); "more" }
    '2' / '!' => { lex.emit("one"); "two" }
    '@' => lex.include("inner", "ab"),
    '!' => (),
    '(' => { lex.begin(Comment); "open" }
    <Comment> r"\w" => "inside",
    <Comment> ')' => { lex.end(); "close" }
}

#[test]
fn assertions_see_the_true_neighbours() {
    let start = Script::new().tokens("").checkpoint().unwrap();
    let first = |text, offset| start.resume(text, offset).next().unwrap().unwrap();
    assert_eq!([first("#", 0), first("\u{FEFF}#", 0), first("\u{FEFF}#", 3)], ["first"; 3]);
    assert_eq!([first("\n#", 1), first("é#", 2), first("##", 1)], ["line", "word", "other"]);
    let error = start.resume("a\n🦀\u{FEFF}", 6).next().unwrap().unwrap_err();
    assert_eq!(error.kind(), &ErrorKind::Unmatched('\u{FEFF}'));
    assert_eq!((error.line(), error.column(), error.column_utf16()), (2, 2, 3));
}

#[test]
fn a_run_cannot_be_left_with_unfinished_work() {
    let mut run = Script::new().tokens("+a2!@b");
    let after_each =
        std::iter::from_fn(|| Some((run.next()?.unwrap(), run.checkpoint().is_some())));
    let (more, emitted) = ([("more", false), ("other", true)], [("one", false), ("two", true)]);
    let (included, last) = ([("other", false); 2], [("other", true)]);
    assert_eq!(Vec::from_iter(after_each), [&more[..], &emitted, &included, &last].concat());

    let mut run = Script::new().tokens("ab");
    run.peek();
    assert_eq!(run.checkpoint(), None);
}

#[test]
#[should_panic = "inside a character"]
fn an_offset_inside_a_character_is_refused() {
    Script::new().tokens("").checkpoint().unwrap().resume("é", 1);
}

lexer! {
    #[derive(Clone, Debug, PartialEq)]
    struct Strings;
    type Token = char;
    exclusive Quoted;

    '"' => lex.begin(Quoted),
    <Quoted> '"' => { lex.close(); 's' }
    <*> r"\w" => 'w',
}

#[test]
fn an_opener_moves_with_the_text() {
    let mut run = Strings::new().tokens("\"ab\"");
    let [first, second] = [(); 2].map(|()| run.next().and_then(|_| run.checkpoint()).unwrap());
    assert_ne!(first, second);
    assert_eq!(second.resume("xx\"ab\"", 5).spanned().last(), Some((Ok('s'), 2..6)));
    // In a text that it does not fit, the opener is at the cursor.
    assert_eq!(second.resume("éab\"", 4).spanned().last(), Some((Ok('s'), 4..5)));
}

#[derive(Lex, Debug, PartialEq)]
#[lexlane(extras = usize, exclusive(Quoted), skip " ")]
enum Word<'s> {
    #[regex(r"\w+")]
    Name(&'s str),
    #[token("!", |lex| { lex.extras += 1; lex.extras })]
    Bang(usize),
    #[token("'", then = begin(Quoted))]
    Open,
    #[regex("[^']", in(Quoted))]
    Inside,
    #[token("'", in(Quoted), then = end)]
    Close,
}

#[test]
fn an_enum_resumes_on_another_text() {
    let checkpoints: Vec<lexlane::LexerCheckpoint<Word<'static>, usize>> = {
        let text = String::from("a b ! 'x' c");
        let mut lexer = Word::lexer(&text);
        Vec::from_iter(std::iter::from_fn(|| lexer.next().and_then(|_| lexer.checkpoint())))
    };
    assert_eq!(HashSet::<_>::from_iter(&checkpoints).len(), 3);
    let text = String::from("ab' ! z");
    let rest = Vec::from_iter(checkpoints[4].resume(&text, 1).spanned());
    let expected =
        [(Word::Inside, 1..2), (Word::Close, 2..3), (Word::Bang(2), 4..5), (Word::Name("z"), 6..7)];
    assert_eq!(rest, expected.map(|(token, span)| (Ok(token), span)));
}

#[test]
fn equal_states_hash_alike() {
    let mut run = Script::new().tokens("a(bc)(d)e");
    let all = std::iter::from_fn(|| run.next().and_then(|_| run.checkpoint()));
    let conditions = Vec::from_iter(HashSet::<_>::from_iter(all).iter().map(|one| one.condition()));
    assert!(conditions.len() == 2 && conditions.contains(&ScriptCondition::Comment));
}

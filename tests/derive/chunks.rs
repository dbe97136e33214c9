//! Token enums on chunks and readers give what they give in one pass.

use lexlane::{Chunked, ErrorKind, Lex, Lexer};

use crate::against_logos::{inputs, pieces};

/// Adds a description of each item of `$run` to `$seen`.
macro_rules! note {
    ($seen:expr, $run:expr) => {{
        let mut run = $run;
        while let Some(item) = run.next() {
            let item = item.map_err(|error| match error.into_kind() {
                ErrorKind::Action(error) => error,
                other => panic!("{other:?}"),
            });
            let item = format!("{item:?}");
            $seen.push(format!("{item} {:?} {}:{}", run.span(), run.line(), run.column()));
        }
    }};
}

/// Compares one pass with chunks of several sizes and with a reader, on random inputs.
macro_rules! assert_cuts_do_not_matter {
    ($token:ident, $pieces:expr) => {
        for input in inputs(&pieces($pieces.as_bytes())) {
            let text = str::from_utf8(&input).unwrap();
            let (mut lexer, mut expected) = ($token::lexer(text), Vec::new());
            while let Some(item) = lexer.next() {
                expected.push(format!(
                    "{item:?} {:?} {}:{}",
                    lexer.span(),
                    lexer.line(),
                    lexer.column()
                ));
            }
            for size in [1, 3, 64, 9000] {
                let (mut chunked, mut seen) = (Chunked::<$token>::new(), Vec::new());
                note!(seen, chunked.start(""));
                for chunk in input.chunks(size) {
                    note!(seen, chunked.continue_(chunk));
                }
                note!(seen, chunked.finish());
                assert!(
                    seen == expected,
                    "{text:?} in chunks of {size}: {seen:?}, not {expected:?}"
                );
                assert_eq!(*chunked.extras(), lexer.extras);
            }
            let mut seen = Vec::new();
            note!(seen, Chunked::<$token>::new().read(input.as_slice()));
            assert_eq!(seen, expected);
        }
    };
}

#[derive(Lex, Debug, PartialEq)]
#[lexlane(extras = usize, exclusive(Text), skip r"\s+")]
#[lexlane(error(usize, |lex| lex.span().start + 1000 * lex.line() + lex.column()))]
enum Bounded {
    #[token("abc")]
    #[regex(r"\bé\b")]
    Word,
    #[regex("[0-9]+", |lex| { lex.extras += 1; lex.slice().parse().ok() })]
    Number(u8),
    #[token("\"", then = begin(Text))]
    #[token("\"", in(Text), then = end)]
    Quote,
    #[regex("[^\"]+", in(Text), |lex| lex.slice().to_owned())]
    #[regex("#[0-9]", needs = |lex| lex.slice()[1..].parse().unwrap(), counted)]
    Text(String),
    #[lexlane(eof)]
    End,
}

fn counted(lex: &mut Lexer<Bounded>) -> String {
    let text: String = lex.remainder().chars().take(lex.slice()[1..].parse().unwrap()).collect();
    lex.bump(text.len());
    text
}

#[test]
fn tokens_that_own() {
    assert_cuts_do_not_matter!(Bounded, "a|b|c|abc|é|1|3|#|\"| |\n|\u{FEFF}");
}

#[test]
fn tokens_come_out_as_soon_as_they_are_certain() {
    let mut lexer = Chunked::<Bounded>::new();
    let all = |run: lexlane::Chunks<_, _, _>| run.map(Result::unwrap).collect::<Vec<_>>();
    assert_eq!(all(lexer.start("abc 1")), [Bounded::Word]);
    assert_eq!(all(lexer.continue_("2#2x")), [Bounded::Number(12)]);
    assert_eq!(all(lexer.continue_("é\"")), [Bounded::Text("xé".into()), Bounded::Quote]);
    assert_eq!(all(lexer.start("abc")), [Bounded::Word]);
    assert_eq!(all(lexer.finish()), [Bounded::End]);
}

#[test]
fn malformed_input_is_an_error_of_its_own() {
    let mut run = Chunked::<Bounded>::new().read(&b"\xFF\xFF1"[..]).spanned();
    for span in [0..1, 1..2] {
        let (item, seen) = run.next().unwrap();
        assert!(matches!(item.unwrap_err().kind(), ErrorKind::Malformed(_)) && seen == span);
    }
    assert_eq!(run.next(), Some((Ok(Bounded::Number(1)), 2..3)));
}

#[test]
fn tokens_that_borrow_and_callbacks_that_read_anywhere() {
    #[derive(Debug)]
    struct Before<'a>(#[expect(dead_code, reason = "it is read through `Debug`")] &'a str);

    #[derive(Lex, Debug)]
    #[expect(dead_code, reason = "fields are read through `Debug`")]
    #[lexlane(lend, extras = u8, skip " +")]
    enum Token<'a> {
        #[regex(r"\w+")]
        Word(&'a str),
        #[token("<", |lex| lex.remainder().find('>').map(|at| lex.bump(at + 1)))]
        Tag,
        #[token("^", |lex| Before(lex.source()[..lex.span().start].rsplit(' ').next().unwrap()))]
        Back(Before<'a>),
        #[token("\\", |lex| lex.next().is_some())]
        Quoted,
        #[lexlane(unmatched)]
        Junk(&'a str),
    }
    assert_cuts_do_not_matter!(Token, "a|é| | |<|>|^|\\|?|\n");
}

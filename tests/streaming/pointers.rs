//! Reaches each part of the runtime that holds a pointer or skips a check, with so little input
//! that `scripts/miri` can run it.

use std::io::Read;

use lexlane::{Batch, Chunked, Lex, Simd, TokenSource, lexer};

lexer! {
    #[derive(Clone)]
    struct Script;
    type Token<'s> = &'s str;
    inclusive Nested;

    r"[a-zé]+" | r"'[^']*'" | r"\.|\.\.\." => lex.text(),
    '(' => { lex.begin(Nested); lex.text() }
    <Nested> ')' => { lex.end(); lex.text() }
    '#' => { lex.input(1); lex.text() }
    ' ' => (),
}

#[derive(Lex, Clone, Debug, PartialEq)]
#[lexlane(inclusive(Nested), skip " ")]
enum Piece<'s> {
    #[regex(r"[a-zé]+|'[^']*'|\.|\.\.\.")]
    #[token("(", then = begin(Nested))]
    #[token(")", in(Nested), then = end)]
    #[token("#", |lex| { lex.bump(1); lex.slice() }, needs = 1)]
    Text(&'s str),
}

impl<'s> Piece<'s> {
    fn text(self) -> &'s str {
        let Self::Text(text) = self;
        text
    }
}

/// Calls `check` with inputs and their tokens: one input for the inline cache, and one for the
/// lanes on each instruction set.
fn on_inputs(check: impl Fn(&str, &[&str])) {
    let tokens = ["café", "(", "'a (b'", ".", ".", "#(", ")", "...", "x"];
    let text = "café('a (b'..#() ...x ";
    check(text, &tokens);
    for simd in Simd::available() {
        assert!(simd.select());
        check(&text.repeat(60), &tokens.repeat(60));
    }
}

#[test]
fn a_run_moves_with_its_cache() {
    on_inputs(|input, expected| {
        let (mut run, mut lexer) = (Script::new().tokens(input), Piece::lexer(input));
        assert_eq!((run.next(), lexer.next()), (Some(Ok("café")), Some(Ok(Piece::Text("café")))));
        let (run, lexer) = (Box::new(run), Box::new(lexer.morph::<Piece>()));
        assert!(run.map(Result::unwrap).eq(expected[1..].iter().copied()));
        assert!(lexer.map(|piece| piece.unwrap().text()).eq(expected[1..].iter().copied()));
    });
}

#[test]
fn a_clone_outlives_its_original() {
    on_inputs(|input, expected| {
        let (mut run, mut lexer) = (Script::new().tokens(input), Piece::lexer(input));
        for (index, &token) in expected.iter().enumerate() {
            if index % 50 == 2 {
                assert_eq!(run.peek(), Some(&Ok(token)));
                assert_eq!(lexer.peek(), Some(Ok(Piece::Text(token))));
                (run, lexer) = (run.clone(), lexer.clone());
            }
            assert_eq!((run.next(), lexer.next()), (Some(Ok(token)), Some(Ok(Piece::Text(token)))));
        }
    });
}

#[test]
fn a_clone_goes_on_in_another_thread() {
    on_inputs(|input, expected| {
        let mut lexer = Piece::lexer(input);
        lexer.next();
        let clone = lexer.clone();
        let counts = std::thread::scope(|scope| {
            let other = scope.spawn(|| clone.count());
            [lexer.count(), other.join().unwrap()]
        });
        assert_eq!(counts, [expected.len() - 1; 2]);
    });
}

#[test]
fn batches_are_filled_again() {
    on_inputs(|input, expected| {
        let (mut run, mut lexer) = (Script::new().tokens(input), Piece::lexer(input));
        let (mut texts, mut pieces) = (Batch::new(), Batch::new());
        for part in expected.chunks(70) {
            assert_eq!([run.fill(&mut texts, 70), lexer.fill(&mut pieces, 70)], [part.len(); 2]);
            assert_eq!((texts.tokens(), texts.spans()), (part, pieces.spans()));
            assert!(
                pieces.drain().map(|(piece, _)| piece.unwrap().text()).eq(part.iter().copied())
            );
        }
    });
}

#[test]
fn a_cursor_rewinds() {
    on_inputs(|input, expected| {
        let mut cursor = Script::new().tokens(input).cursor();
        for (index, &token) in expected.iter().enumerate() {
            if index % 90 == 0 {
                cursor.peek_nth(8);
                cursor.begin(ScriptCondition::Nested).unwrap();
            }
            assert_eq!(cursor.next(), Some(Ok(token)));
        }
    });
}

#[test]
fn tokens_are_lent_from_chunks_that_are_then_freed() {
    macro_rules! lent {
        ($lexer:expr, $input:ident, $size:ident, $text:expr) => {{
            let (mut lexer, mut texts) = ($lexer, Vec::new());
            lexer.start("");
            for chunk in $input.as_bytes().chunks($size).map(<[u8]>::to_vec) {
                // The rest of a run that is dropped early is kept for the next call.
                let mut run = lexer.continue_(&chunk);
                for _ in 0..$size / 4 {
                    texts.extend(run.next().map(|token| $text(token.unwrap()).to_owned()));
                }
            }
            let mut run = lexer.finish();
            while let Some(token) = run.next() {
                texts.push($text(token.unwrap()).to_owned());
            }
            texts
        }};
    }
    on_inputs(|input, expected| {
        for size in [input.len() / 5, 700] {
            assert_eq!(lent!(Script::new(), input, size, std::convert::identity), expected);
            assert_eq!(lent!(Chunked::<Piece>::new(), input, size, Piece::text), expected);
        }
    });
}

#[test]
fn a_peeked_token_is_lent_from_a_reader_that_moves() {
    on_inputs(|input, expected| {
        let (first, second) = input.as_bytes().split_at(4);
        let mut run = Box::new(Script::new().read(first.chain(second)));
        for &token in expected {
            assert_eq!(run.peek(), Some(&Ok(token)));
            let moved = Box::new(*run);
            run = moved;
            assert_eq!(run.next(), Some(Ok(token)));
        }
        assert_eq!(run.next(), None);
    });
}

#[test]
#[cfg(feature = "dynamic")]
fn owned_tables_outlast_moves_of_their_grammar() {
    let mut grammars = Vec::new();
    for word in ["a", "b"] {
        let mut rules = lexlane::dynamic::Builder::new();
        rules.token(lexlane::dynamic::literal(word), word);
        grammars.push(rules.build().unwrap());
    }
    for (grammar, word) in grammars.into_iter().zip(["a", "b"]) {
        assert_eq!(grammar.eval(&word.repeat(20)).unwrap(), [word; 20]);
        drop(grammar);
    }
}

#[test]
fn clones_add_different_text_to_one_unfinished_token() {
    let ending = |mut lexer: Script, chunks: [&str; 2]| {
        assert!(lexer.continue_(chunks[0]).next().is_none());
        lexer.continue_(chunks[1]).next().unwrap().unwrap().to_owned()
    };
    let mut lexer = Script::new();
    assert!(lexer.start("'a").next().is_none());
    let (early, other) = (lexer.clone(), lexer.clone());
    assert!(lexer.continue_("b").next().is_none());
    let saved = lexer.clone();
    let texts = std::thread::scope(|scope| {
        let other = scope.spawn(|| ending(other, ["é", "'"]));
        [ending(lexer, ["c", "d'"]), ending(saved, ["x", "'"]), other.join().unwrap()]
    });
    assert_eq!(texts, ["'abcd'", "'abx'", "'aé'"]);
    assert_eq!(ending(early, ["", "z'"]), "'az'");
}

#[test]
fn a_small_automaton_goes_on_to_take_two_bytes_a_step() {
    lexer! {
        struct Lines;
        type Token = (usize, usize);

        r"a+" => (lex.line(), lex.text().len()),
        '\n' => (),
    }
    let lengths = || (0..60).map(|line| if line % 20 == 0 { 700 } else { 1 + 2 * line });
    let input: String = lengths().map(|len| "a".repeat(len) + "\n").collect();
    // The first round scans enough for the table of pairs to be built.
    for simd in Simd::available().chain(Simd::available()) {
        assert!(simd.select());
        assert!(Lines::new().tokens(&input).map(Result::unwrap).eq((1..).zip(lengths())));
    }
}

#[test]
fn pushed_text_moves_under_a_clone_and_a_peeked_token() {
    lexer! {
        #[derive(Clone)]
        struct Expanding;
        type Token = String;

        '$' => lex.push_text("é"),
        '@' => lex.include("file", String::from("$b")),
        _ => lex.text().to_owned(),
    }
    let mut run = Expanding::new().tokens("a$@$c");
    let clones = Vec::from_iter(std::iter::from_fn(|| {
        run.peek()?;
        Some(run.clone()).filter(|_| run.next().is_some())
    }));
    let rests = clones.into_iter().map(|clone| clone.map(Result::unwrap).collect::<String>());
    assert!(rests.eq(["aéébéc", "éébéc", "ébéc", "béc", "éc", "c"]));
}

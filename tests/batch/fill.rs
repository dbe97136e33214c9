//! `fill` against `next`.

use lexlane::{Batch, Lex};

use crate::lexers::{Kind, Stateful, Stateless, items, text};
use crate::random::Random;

/// Takes all of `$run` by a random mix of `fill`, `next` and `peek`.
macro_rules! mixed {
    ($run:expr, $random:expr) => {{
        let (mut run, mut batch, mut all) = ($run, Batch::new(), Vec::new());
        loop {
            if $random.one_in(4) {
                run.peek();
            }
            if $random.one_in(4) {
                all.extend(Iterator::next(&mut run).map(|item| (item, run.span())));
            }
            let count = $random.size(300);
            let len = run.fill(&mut batch, count);
            assert!(len == batch.len() && len <= count);
            all.extend(items(&mut batch));
            if len < count {
                break all;
            }
            if len > 0 {
                assert_eq!(run.span(), all.last().unwrap().1);
            }
        }
    }};
}

fn for_texts(mut check: impl FnMut(&str, &mut Random)) {
    for seed in 0..150 {
        let mut random = Random(seed);
        let len = random.size(8000);
        check(&text(&mut random, len), &mut random);
    }
}

#[test]
fn tokens_in_memory() {
    for_texts(|text, random| {
        let expected: Vec<_> = Stateless::new().tokens(text).spanned().collect();
        assert_eq!(mixed!(Stateless::new().tokens(text), random), expected, "{text:?}");
    });
}

#[test]
fn a_token_enum() {
    for_texts(|text, random| {
        let expected: Vec<_> = Kind::lexer(text).spanned().collect();
        assert_eq!(mixed!(Kind::lexer(text), random), expected, "{text:?}");
    });
}

#[test]
fn chunks_with_conditions_indentation_and_pushed_text() {
    for_texts(|text, random| {
        let expected: Vec<_> = Stateful::new().tokens(text).spanned().collect();
        assert_eq!(mixed!(Stateful::new().tokens(text), random), expected, "{text:?}");

        let mut lexer = Stateful::new();
        let mut all = mixed!(lexer.start(""), random);
        for chunk in text.as_bytes().chunks(1 + random.size(2000)) {
            all.extend(mixed!(lexer.continue_(chunk), random));
        }
        all.extend(mixed!(lexer.finish(), random));
        assert_eq!(all, expected, "{text:?}");
    });
}

#[test]
fn a_count_beyond_the_input_takes_all() {
    let (mut lexer, mut batch) = (Kind::lexer("a ? b"), Batch::new());
    assert_eq!(lexer.fill(&mut batch, usize::MAX), 4);
    assert_eq!(batch.tokens(), [Kind::Word("a"), Kind::Word("b"), Kind::End]);
    assert_eq!(batch.spans(), [0..1, 4..5, 5..5]);
    assert_eq!(batch.errors(), [lexlane::BatchError { index: 1, error: (1, 3), span: 2..3 }]);
    assert_eq!((lexer.fill(&mut batch, 1), batch.is_empty()), (0, true));
}

#[cfg(feature = "std")]
#[test]
fn a_reader_that_would_block_ends_the_batch() {
    use std::io::{self, Read};

    struct Blocked;
    impl Read for Blocked {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    let (mut run, mut batch) = (Stateful::new().read(b"a b c".chain(Blocked)), Batch::new());
    assert_eq!(run.fill(&mut batch, 100), 3);
    assert_eq!(batch.tokens(), [('w', 1); 2]);
    let kind = batch.errors()[0].error.kind();
    assert!(matches!(kind, lexlane::ErrorKind::Io(io::ErrorKind::WouldBlock, _)));
}

//! `Parallel` against `next`.

use std::fmt::Debug;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use lexlane::{Lex, Lexer, Parallel, Split};
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::lexers::{Items, Kind, Stateless, items, text};
use crate::random::Random;

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

static POOL: LazyLock<ThreadPool> = LazyLock::new(|| pool(4));

fn split<R, T, E>(run: R, piece_len: usize) -> Items<T, E>
where
    R: Split<Token = T, Error = E> + Send,
    T: Clone + Debug + PartialEq + Send,
    E: Clone + Debug + PartialEq + Send,
{
    // A thread that took all pieces itself would never have to guess.
    let consume = |batch: &mut _| {
        std::thread::sleep(Duration::from_micros(1));
        items(batch)
    };
    POOL.install(|| Parallel::new(run).piece_len(piece_len).map(consume)).concat()
}

fn for_texts(mut check: impl FnMut(&str, usize, &mut Random)) {
    for seed in 0..300 {
        let mut random = Random(seed);
        let piece_len = random.pick(&[1, 2, 5, 16, 50, 300, 2000]);
        let len = random.below((60 * piece_len).min(12_000));
        check(&text(&mut random, len), piece_len, &mut random);
    }
}

#[test]
fn actions_without_state() {
    for_texts(|text, piece_len, _| {
        let expected: Vec<_> = Stateless::new().tokens(text).spanned().collect();
        assert_eq!(split(Stateless::new().tokens(text), piece_len), expected, "{text:?}");
    });
}

#[test]
fn a_token_enum_whole_and_partial() {
    for_texts(|text, piece_len, random| {
        let lexer = if random.one_in(10) { Lexer::new_partial(text) } else { Kind::lexer(text) };
        let expected: Vec<_> = lexer.clone().spanned().collect();
        assert_eq!(split(lexer, piece_len), expected, "{text:?}");
    });
}

#[test]
fn a_run_that_has_begun_goes_on() {
    for_texts(|text, piece_len, random| {
        let expected = Stateless::new().tokens(text).spanned();
        let (mut run, taken) = (Stateless::new().tokens(text), random.below(20));
        run.by_ref().take(taken).for_each(drop);
        run.peek();
        assert_eq!(split(run, piece_len), Vec::from_iter(expected.skip(taken)), "{text:?}");
    });
}

#[test]
fn collect_with_any_number_of_threads() {
    let text = text(&mut Random(1), 400_000);
    let expected: Vec<_> = Kind::lexer(&text).spanned().collect();
    for threads in [1, 2, 3] {
        let mut batches = pool(threads).install(|| Parallel::new(Kind::lexer(&text)).collect());
        assert!(batches.iter_mut().flat_map(|batch| batch.drain()).eq(expected.iter().cloned()));
    }
}

/// How often `counted` has run.
static CALLS: AtomicUsize = AtomicUsize::new(0);

fn counted<T>(token: T) -> T {
    CALLS.fetch_add(1, Relaxed);
    token
}

#[test]
fn guesses_are_used_on_minified_json_and_long_tokens_are_not_read_for_each_piece() {
    lexlane::lexer! {
        struct Json;
        type Token = char;
        r#""[^"]*""# => counted('s'),
        r"[0-9]+" => counted('n'),
        r"[,:{}]" => counted('p'),
        _ => counted('?'),
    }
    let calls = |text: &str, piece_len| {
        let expected: Vec<_> = Json::new().tokens(text).spanned().collect();
        CALLS.store(0, Relaxed);
        assert_eq!(split(Json::new().tokens(text), piece_len), expected);
        (CALLS.load(Relaxed), expected.len())
    };
    let (made, needed) = calls(&r#"{"name":"some text","key":"value"},"#.repeat(5000), 5003);
    assert!(made < needed + needed / 4, "{made} actions for {needed} tokens");
    let (made, _) = calls(&"7".repeat(100_000), 100);
    assert!(made <= 5, "{made} actions for one token and four threads");
}

#[test]
fn guesses_inside_a_long_string_are_few_and_short() {
    static ERRORS: AtomicUsize = AtomicUsize::new(0);

    #[derive(Lex, Clone, Debug, PartialEq)]
    #[lexlane(error(usize, |_| ERRORS.fetch_add(1, Relaxed)))]
    enum Quoted {
        #[regex(r#""[^"]*""#)]
        Text,
    }
    let text = format!("\"{}\"", "a".repeat(500_000));
    assert_eq!(split(Quoted::lexer(&text), 5000), [(Ok(Quoted::Text), 0..text.len())]);
    assert!(ERRORS.load(Relaxed) < 5000);
}

#[test]
fn a_panic_that_only_a_guess_meets_is_not_the_runs() {
    static PANICS: AtomicUsize = AtomicUsize::new(0);
    lexlane::lexer! {
        struct Quoted;
        type Token = usize;
        r#""[^"]*""# => lex.text().len(),
        '!' if PANICS.fetch_add(1, Relaxed) < usize::MAX => panic!("outside a string"),
    }
    let text = "\"!!!!!!!\n!!!!!!!!\"".repeat(500);
    let expected: Vec<_> = Quoted::new().tokens(&text).spanned().collect();
    assert_eq!(split(Quoted::new().tokens(&text), 100), expected);
    assert!((1..=4).contains(&PANICS.load(Relaxed)));

    let text = text.clone() + "!" + &text;
    let panic = std::panic::catch_unwind(|| split(Quoted::new().tokens(&text), 100)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"outside a string"));
}

#[test]
fn a_limit_ends_the_run() {
    lexlane::lexer! {
        #[lexlane(bytes, max_stalls = 10)]
        struct Stuck;
        type Token = u8;
        'a' => 1,
        '!' => lex.less(0),
    }
    let text = ["a".repeat(500), "a".repeat(500)].join("!");
    let expected: Vec<_> = Stuck::new().tokens(&text).spanned().collect();
    assert_eq!(expected.len(), 501);
    assert_eq!(split(Stuck::new().tokens(&text), 30), expected);
}

#[test]
fn state_that_a_callback_hides_in_the_lexer_is_kept() {
    #[derive(Lex, Clone, Debug, PartialEq)]
    #[lexlane(inclusive(Odd), allow(unreachable_condition))]
    enum Memory {
        #[token("-")]
        Unused,
    }

    fn toggle(lex: &mut Lexer<Outer>) -> bool {
        let mut memory = lex.clone().morph::<Memory>();
        let was_odd = memory.end();
        if !was_odd {
            memory.begin(MemoryCondition::Odd);
        }
        *lex = memory.morph();
        was_odd
    }

    #[derive(Lex, Clone, Debug, PartialEq)]
    enum Outer {
        #[token("a")]
        Letter,
        #[token("!", toggle)]
        Toggle(bool),
        #[token("?", |lex| *lex = Outer::lexer("aa!a!"))]
        Elsewhere,
    }

    for seed in 0..40 {
        let mut text = String::from_utf8(Random(seed).text(&[b"aaaa", b"a", b"!"], 600)).unwrap();
        text.insert(300 + seed as usize * 7, '?');
        let expected: Vec<_> = Outer::lexer(&text).spanned().collect();
        assert_eq!(split(Outer::lexer(&text), 20), expected, "{text}");
    }
}

#[test]
fn state_is_a_compile_error() {
    trybuild::TestCases::new().compile_fail("tests/batch/ui/*.rs");
}

//! A short input needs no memory, and a run gives back all that it took.

use lexlane::dynamic::{Builder, regex};
use lexlane::{Lex, lexer};

use crate::cost::measure;

lexer! {
    struct Mixed;
    type Token = u8;
    inclusive Inner;

    indent => 1,
    dedent => 2,
    '(' => { lex.begin(Inner); 3 }
    ')' => { lex.end(); 4 }
    '!' => reject!(),
    r"/\*[^*]*\*/" | r"\s" => (),
    _ => 5,
}

lexer! {
    struct Including;
    type Token = u8;

    '@' => lex.include("more", "ab"),
    _ => 1,
}

#[derive(Lex)]
#[lexlane(skip r"/\*[^*]*\*/")]
enum Piece {
    #[regex(r"(?s:.)", priority = 0)]
    Other,
}

#[test]
fn a_short_input_allocates_nothing() {
    for input in ["", "a (b) c", &"a,".repeat(128), &format!("/*{}", "é".repeat(127))] {
        let count = || (Mixed::new().tokens(input).count(), Piece::lexer(input).count());
        let expected = count();
        let (counts, cost) = measure(count);
        assert_eq!((counts, cost.allocated), (expected, 0), "{input}");
    }
}

#[test]
fn a_run_that_is_dropped_early_frees_its_memory() {
    let stairs: String = (0..12).map(|depth| format!("{}a\n", " ".repeat(depth))).collect();
    let unclosed = format!("/*{}", "a".repeat(400));
    for (input, items) in
        [(&*"(".repeat(40), 39), ("!a", 1), (&stairs, 21), (&unclosed, 1), ("ab", 0)]
    {
        let run = || {
            let mut tokens = Mixed::new().tokens(input);
            assert_eq!(tokens.by_ref().take(items).count(), items);
            if items == 0 {
                tokens.peek();
            }
        };
        // The thread keeps one spare cache, and one box for rare state.
        run();
        let cost = measure(run).1;
        assert!(cost.allocated > 0 && cost.held == 0, "{input}: {cost:?}");
    }
}

#[test]
fn so_does_one_inside_an_included_source() {
    let run = || Including::new().tokens("@").next();
    assert_eq!(run(), Some(Ok(1)));
    let (first, cost) = measure(run);
    assert_eq!((first, cost.held), (Some(Ok(1)), 0));
}

#[test]
fn groups_take_less_memory_than_a_few_copies_of_their_token() {
    lexer! {
        struct Settings;
        type Token = usize;

        r#"(?<key>\w+) *= *"(?<value>([^"\\]|\\.)*)" *"# => key.len() + value.len(),
        r"<(?<first>(a|ab)*)(?<second>b*)>" => first.len() + second.len(),
    }
    let inside = "ab".repeat(100_000);
    for (input, len) in [(format!("k = \"{inside}\""), 200_001), (format!("<{inside}>"), 200_000)] {
        let (tokens, cost) = measure(|| Settings::new().eval(&input));
        assert_eq!(tokens, Ok(vec![len]));
        assert!(cost.peak <= 8 * input.len() + (1 << 20), "{cost:?}");
    }
}

#[test]
fn a_grammar_that_was_built_at_run_time_frees_its_memory() {
    // So much input makes the scanner add its table of pairs.
    let input = "ab cd ".repeat(10_000);
    let run = || {
        let mut rules = Builder::new();
        rules.exclusive("Other").token(regex("[a-z]+"), ());
        rules.skip(regex(" ")).reset();
        assert_eq!(rules.build().unwrap().tokens(&input).count(), 20_000);
    };
    // The thread keeps one batch.
    run();
    let cost = measure(run).1;
    assert!(cost.held == 0 && cost.peak > 0, "{cost:?}");
}

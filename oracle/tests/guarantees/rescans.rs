//! Forks, peeks and errors cost no more for being far into the input, or deep in conditions.

use lexlane::{Lex, Locator, TokenSource, lexer};

use crate::cost::measure;
use crate::linear::{assert_linear, assert_linear_from};

lexer! {
    #[derive(Clone)]
    struct Script;
    type Token = u8;
    inclusive Inner;

    r"\w+" | r"'[^']*'" | r"/\*([^*]|\*+[^*/])*\*+/" => 1,
    '(' => { lex.begin(Inner); 2 }
    <Inner> ')' => { lex.end(); 3 }
    r"[=;/*]" => 4,
    r"\s+" => (),
}

#[derive(Lex, Clone)]
#[lexlane(inclusive(Inner), skip r"\s+")]
enum Token {
    #[regex(r"\w+|'[^']*'|/\*([^*]|\*+[^*/])*\*+/")]
    Word,
    #[token("(", then = begin(Inner))]
    #[token(")", in(Inner), then = end)]
    Bracket,
    #[regex(r"[=;/*]", |lex| lex.slice().len() == 1)]
    Sign,
    #[regex(r"<[^>]*>", |lex| lex.slice().len() > 2)]
    Tag,
}

/// Plain code, one long line, a comment that is never closed, and ever deeper conditions.
const UNITS: [&str; 4] = ["x = f(1);\n", "é = 1; ", "/* ", "("];

#[track_caller]
fn assert_linear_on(units: &[&str], lex: impl Fn(&str) -> usize) {
    for unit in units {
        assert_linear(unit, unit.as_bytes(), "", |input| lex(str::from_utf8(input).unwrap()));
    }
}

/// Every so many items, a fork of the cursor fails to find another.
macro_rules! failed_forks {
    ($run:expr) => {{
        let (mut cursor, mut failures) = ($run.cursor(), 0);
        while !cursor.at_end() {
            failures += usize::from(cursor.clone().expect_text("let").is_err());
            cursor.nth(1000);
        }
        failures
    }};
}

#[test]
fn failed_forks_of_a_cursor() {
    // Columns on one long line take a second pass.
    for (unit, passes) in [(UNITS[0], 1), (UNITS[1], 2)] {
        let input = unit.repeat(600_000 / unit.len());
        let (forks, cost) = measure(|| {
            failed_forks!(Script::new().tokens(&input)) + failed_forks!(Token::lexer(&input))
        });
        // A fork cannot hand its count back, so the original counts up to the start of each block of
        // cached tokens. That leaves a fork half of those 32 KiB on average, at any size of input.
        let most = passes * (4 * input.len() + forks * (16 << 10));
        assert!(forks > 400 && cost.steps <= most, "{forks}: {cost:?}");
    }
}

#[test]
fn forks_that_lex_on() {
    assert_linear_on(&UNITS, |input| {
        let (mut run, mut lexer) = (Script::new().tokens(input), Token::lexer(input));
        let fork =
            || run.clone().nth(1).and(lexer.clone().nth(1)).and(run.next()).and(lexer.next());
        std::iter::from_fn(fork).count()
    });
}

#[test]
fn errors_at_rising_offsets() {
    assert_linear_on(&UNITS, |input| {
        let mut locator = Locator::new(input);
        let place = |(at, _)| locator.error::<String>(at..at, "here").column();
        input.char_indices().map(place).filter(|&column| column > 0).count()
    });
}

#[test]
fn errors_at_offsets_in_any_order() {
    for unit in ["é = 1; ", "x = f(1);\r\n"] {
        assert_linear_from(50_000, unit, unit.as_bytes(), "", |input| {
            let mut locator = Locator::new(input);
            let offsets = (0..input.len()).step_by(1000).flat_map(|at| [at, input.len() - at]);
            offsets.filter(|&at| locator.error::<String>(at..at, "here").column() > 0).count()
        });
    }
}

#[test]
fn a_peek_before_each_item_of_an_enum() {
    assert_linear_on(&UNITS, |input| {
        let mut lexer = Token::lexer(input);
        std::iter::from_fn(|| lexer.peek().and(lexer.next())).count()
    });
}

#[test]
fn peeks_of_an_enum_after_one_unclosed_comment() {
    let unit = format!("<{0}> = '{0}';\n", "a".repeat(1200));
    assert_linear_from(100_000, "long tokens", unit.as_bytes(), "", |input| {
        let input = format!("/*{}", str::from_utf8(input).unwrap());
        let mut lexer = Token::lexer(&input);
        std::iter::from_fn(|| lexer.peek().and(lexer.next())).count()
    });
}

#[test]
fn a_saved_clone_before_each_chunk_of_a_long_token() {
    assert_linear_from(50_000, "a string", b"a", "'", |input| {
        let (mut lexer, mut count) = (Script::new(), 0);
        lexer.start("'");
        for chunk in input.chunks(100) {
            let _saved = lexer.clone();
            count += lexer.continue_(chunk).count();
        }
        count + lexer.finish().count()
    });
}

#[test]
fn a_cursor_over_actions_that_append_to_lists() {
    lexer! {
        struct Listing { names: Vec<usize> = Vec::new(), text: String = String::new() }
        type Token = usize;
        inclusive Inner;

        r"\w+" => { self.names.push(lex.span().start); self.names.len() }
        '(' => { lex.begin(Inner); 0 }
        <Inner> ')' => { lex.end(); 0 }
        _ => self.text.push_str(lex.text()),
    }
    #[derive(Lex)]
    #[lexlane(extras = Vec<usize>, inclusive(Inner), skip r"[\s=;]")]
    enum Listed {
        #[regex(r"\w+", |lex| lex.extras.push(lex.span().start))]
        Name,
        #[token("(", then = begin(Inner))]
        #[token(")", in(Inner), then = end)]
        Bracket,
    }
    assert_linear_from(10_000, "lists", UNITS[0].as_bytes(), "", |input| {
        let input = str::from_utf8(input).unwrap();
        Listing::new().tokens(input).cursor().count() + Listed::lexer(input).cursor().count()
    });
}

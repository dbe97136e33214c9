//! However the input is cut, the result is the one-pass result.
//!
//! `ROUNDS=5000 cargo test --release --test streaming cuts` searches for longer.

use std::io;

use lexlane::ErrorKind;

use crate::lexers::*;
use crate::random::{Fitful, Random};

const INVALID: [&[u8]; 5] = [b"\xFF", b"\xFE", b"\xC3", b"\xF0\x9F\xA6", b"\xED\xA0\x80"];

/// An input, and the largest piece to cut it into.
fn input(random: &mut Random, words: &str, round: u64) -> (Vec<u8>, usize) {
    let mut words: Vec<_> = words.split('|').map(str::as_bytes).collect();
    // Without some of the words, the others get their turn in long runs.
    let keeps = 2 + random.below(8);
    words.retain(|word| *word == b" " || !random.one_in(keeps));
    let (len, most) = match round % 50 {
        _ if round % 1000 == 999 => (700_000, 600_000),
        0 => (30_000, 24_000),
        1..6 => (2000, 700),
        _ => (random.below(60), random.pick(&[1, 3, 20])),
    };
    let mut text = random.text(&words, len);
    if random.one_in(3) {
        for _ in 0..=random.below(4) {
            let at = random.below(text.len() + 1);
            text.splice(at..at, random.pick(&INVALID).iter().copied());
        }
    }
    if random.one_in(6) {
        text.splice(0..0, "\u{FEFF}".bytes());
    }
    (text, most)
}

/// Adds up to `$count` items of `$run` to `$items`, with all that the run says of each.
macro_rules! take {
    ($run:expr, $items:ident, $random:ident, $count:expr) => {{
        let run = &mut $run;
        let mut is_over = false;
        for _ in 0..$count {
            let item = match run.next() {
                Some(Err(error))
                    if matches!(error.kind(), ErrorKind::Io(io::ErrorKind::WouldBlock, _)) =>
                {
                    continue;
                }
                Some(item) => format!("{item:?}"),
                None => {
                    is_over = true;
                    break;
                }
            };
            // A peek must leave the last item on show, whatever it does to the buffer.
            if $random.one_in(4) {
                is_over = run.peek().is_none();
            }
            let (line, column) = (run.line(), run.column());
            let (span, slice, source) = (run.span(), run.slice(), run.source_name());
            $items.push(format!("{item} {span:?} {slice:?} {line}:{column} {source:?}"));
        }
        is_over
    }};
}

fn assert_same(got: &[String], wanted: &[String], case: &str, input: &[u8]) {
    if let Some(at) = (0..got.len().max(wanted.len())).find(|&at| got.get(at) != wanted.get(at)) {
        let (got, wanted) = (got.get(at), wanted.get(at));
        let start = input[..input.len().min(200)].escape_ascii();
        panic!("{case}, entry {at}\n   got {got:?}\nwanted {wanted:?}\n input {start}");
    }
}

macro_rules! property {
    ($test:ident, $lexer:ident, $words:ident) => {
        #[test]
        fn $test() {
            let rounds = std::env::var("ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
            for round in 0..rounds {
                let mut random = Random(round);
                let (input, most) = input(&mut random, $words, round);
                let mut wanted = Vec::new();
                // `tokens` takes only valid text, so a reader that has it all stands in.
                if let Ok(text) = str::from_utf8(&input) {
                    let mut run = $lexer::new().tokens(text);
                    take!(run, wanted, random, usize::MAX);
                    wanted.extend_from_slice(&run.lexer().log);
                } else {
                    let mut run = $lexer::new().read(&input[..]);
                    take!(run, wanted, random, usize::MAX);
                    wanted.extend_from_slice(&run.lexer().log);
                }

                let (mut lexer, mut got) = ($lexer::new(), Vec::new());
                let (mut rest, mut is_first) = (&input[..], true);
                while is_first || !rest.is_empty() {
                    // The chunk is a copy that dies at once, as a socket's buffer would.
                    let len = random.size(most).min(rest.len());
                    let chunk = rest.split_off(..len).unwrap().to_vec();
                    let count = if random.one_in(5) { random.size(most) } else { usize::MAX };
                    let mut run =
                        if is_first { lexer.start(&chunk) } else { lexer.continue_(&chunk) };
                    take!(run, got, random, count);
                    drop(run);
                    if random.one_in(8) {
                        lexer = lexer.clone();
                    }
                    is_first = false;
                }
                while !take!(lexer.finish(), got, random, 1 + random.size(most)) {}
                got.append(&mut lexer.log);
                assert_same(&got, &wanted, &format!("chunks, round {round}"), &input);

                let reader = Fitful { rest: &input, most, random: random.clone() };
                let (mut run, mut got) = ($lexer::new().read(reader), Vec::new());
                while !take!(run, got, random, 1 + random.size(most)) {
                    // The original goes on and changes its buffer, which the clone must not see.
                    let (saved, mut ignored) = (run.clone(), Vec::new());
                    take!(run, ignored, random, 3);
                    run = saved;
                }
                got.extend_from_slice(&run.lexer().log);
                assert_same(&got, &wanted, &format!("reader, round {round}"), &input);
            }
        }
    };
}

property!(plain_rules, Plain, PLAIN);
property!(context_and_assertions, Looks, LOOKS);
property!(conditions_and_cursor_moves, Moves, MOVES);
property!(pushed_and_included_text, Splices, SPLICES);
property!(indentation_and_borrowed_tokens, Layout, LAYOUT);
property!(bytes_and_first_match, Bytes, BYTES);

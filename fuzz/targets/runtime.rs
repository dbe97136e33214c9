//! Any input, cut anywhere, with any calls in the actions: chunks give what one pass gives.
//!
//! The data is the number of calls, the calls, four lengths of chunks, a number of repeats, and
//! the text.

#![no_main]

use std::fmt::Write;

use lexlane::{Context, ErrorKind, Simd, lexer};

/// Actions that give all their text back can loop until a limit stops them.
const MOST_CALLS: usize = 300;

macro_rules! fuzzed {
    ($name:ident, $condition:ident, [$($token:tt)*], |$lex:ident| $text:expr, $push:expr) => {
        lexer! {
            #[lexlane(max_condition_depth = 40, max_indent_depth = 10, max_include_depth = 5)]
            #[allow(greedy_dot, swallowed_line_start, unreachable_rule)]
            struct $name { calls: Vec<u8>, turn: usize = 0, log: String = String::new() }
            $($token)*
            inclusive Lines;
            exclusive Quoted;

            r"\w+" / r"\s*\(" needs 9 => if self.act($lex) { $text } else { reject!() },
            r"(?<head>\d+?)(?<tail>\d*)\b" needs 9 => {
                self.log.extend([head, "|", tail]);
                if self.act($lex) { $text } else { reject!() }
            }
            r"[a-z]+" / !r"\.+!" => $text,
            r"(?s)/\*.*?\*/" | r"^#[^\n]*$" | r" +" => (),
            r"'[^']*'" | r"\p{L}+" => $text,
            '"' => $lex.begin(Quoted),
            ':' => $lex.switch(Lines),
            <Quoted> '"' => $lex.end(),
            <*> r"[!-/\n]+" needs 9 => if self.act($lex) { $text } else { reject!() },
            <Quoted> r#"[^"\\]+"# => $text,
            <Lines> indent | dedent needs 9 => { self.act($lex); }
            <Initial, Lines> eof needs 9 => { self.act($lex); }
        }

        impl $name {
            /// Makes the next two calls, and says whether to take the token.
            fn act(&mut self, $lex: &mut Context<Self>) -> bool {
                let (text, place) = ($lex.text(), ($lex.line(), $lex.column()));
                write!(self.log, "{:?} {} {place:?};", $lex.span(), text.len()).unwrap();
                (0..2).all(|_| {
                    self.turn += 1;
                    let call = self.calls.get(self.turn % self.calls.len().max(1)).unwrap_or(&255);
                    let count = usize::from(call % 4);
                    match call / 4 {
                        _ if self.turn > MOST_CALLS => $lex.stop(),
                        0 => self.log.push_str($lex.input(count)),
                        1 => self.log.push_str($lex.peek(count)),
                        2 => $lex.unput(count),
                        3 => $lex.less(count),
                        4 => $lex.more(),
                        5 => $lex.begin([$condition::Initial, $condition::Lines, $condition::Quoted][count % 3]),
                        6 => $lex.end(),
                        7 => $lex.reset(),
                        8 => $lex.emit($text),
                        9 => $lex.include("file", ["", "é(", "\u{FEFF}a\n  b", "\"1 /*"][count]),
                        10 => ($push)(&mut *$lex, ["", "é", "\n ", "12*/"][count]),
                        11 => $lex.pause_indent(),
                        12 => $lex.resume_indent(),
                        13 => return false,
                        _ => {}
                    }
                    true
                })
            }

            /// All that a run shows. It peeks at every third item.
            fn record(calls: &[u8], chunks: &[&[u8]]) -> [String; 2] {
                let (mut lexer, mut items) = (Self::new(calls.to_vec()), String::new());
                for index in 0..=chunks.len() {
                    // A copy that is freed at once shows a token that outlives its chunk.
                    let chunk = chunks.get(index).map(|chunk| chunk.to_vec());
                    let mut run = match &chunk {
                        Some(chunk) if index == 0 => lexer.start(chunk),
                        Some(chunk) => lexer.continue_(chunk),
                        None => lexer.finish(),
                    };
                    while let Some(item) = run.next() {
                        let is_limit = item.as_ref().is_err_and(|e| matches!(e.kind(), ErrorKind::Limit(..)));
                        write!(items, "{item:?}").unwrap();
                        if is_limit {
                            return [items, String::new()];
                        }
                        if items.len() % 3 == 0 {
                            run.peek();
                        }
                        writeln!(items, "{:?} {:?}", run.span(), run.slice().to_owned()).unwrap();
                    }
                }
                [items, lexer.log]
            }
        }
    };
}

fuzzed!(Borrower, BorrowerCondition, [type Token<'s> = &'s str;], |lex| lex.text(), |_: &mut Context<Self>, _| ());
fuzzed!(Owner, OwnerCondition, [type Token = String;], |lex| lex.text().to_owned(), |lex: &mut Context<Self>, text: &str| lex.push_text(text));

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&count, rest)) = data.split_first() else { return };
    let Some((calls, rest)) = rest.split_at_checked(usize::from(count % 16)) else { return };
    let Some((&[a, b, c, d, repeats], text)) = rest.split_first_chunk() else { return };
    let text = text.repeat(if repeats < 240 { 1 } else { usize::from(repeats - 239) * 2 });
    let (mut rest, mut chunks) = (&text[..], vec![&[][..]]);
    let mut lengths = [a, b, c, d.max(1)].into_iter().cycle().map(usize::from);
    while let Some(len) = lengths.next().filter(|_| !rest.is_empty()) {
        chunks.extend(rest.split_off(..len.min(rest.len())));
    }
    let record = if count & 16 == 0 { Borrower::record } else { Owner::record };
    let paths: Vec<_> = Simd::available().collect();
    paths[usize::from(count / 32) % paths.len()].select();
    let whole = record(calls, &[&text]);
    Simd::Scalar.select();
    assert_eq!(record(calls, &chunks), whole);
});

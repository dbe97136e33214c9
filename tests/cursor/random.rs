//! Peeking changes nothing: a parser that peeks at random gets the items of one that never peeks.

use std::fmt::Debug;

use lexlane::{Chunked, Condition, Cursor, Lex, TokenSource, lexer};

use crate::{Trickle, enums};

#[derive(Clone, Debug, PartialEq)]
enum Token<T> {
    Word(T),
    Quoted(T),
    Number,
    Mark(u8),
    Stack(String),
    Place(usize, usize),
    Indent,
    Dedent,
    Eof(u8),
}

const INNER: &str = "in (\n  x 1\n   y ? ) 'z'  ";
const OUTER: &str = "\u{FEFF}out <i w\n ? ";

/// A lexer with every feature that has state, and with no state of its own.
macro_rules! everything {
    ($name:ident { $($head:tt)* } { $($rules:tt)* }) => {
        lexer! {
            struct $name {}
            $($head)*
            inclusive Nested, Loose;
            #[allow(unreachable_condition)]
            exclusive Raw, Quote;
            pre { lex.emit(Token::Mark(0)) }

            $($rules)*
            r"[a-zé]+" => Token::Word(lex.text().into()),
            r"[0-9]+" => Token::Number,
            r"\s+" | r"#.*" => (),
            "(" => { lex.begin(Nested); lex.pause_indent(); Token::Mark(1) }
            ")" => { lex.end(); lex.resume_indent(); Token::Mark(2) }
            "[" => lex.begin(Loose),
            "]" => lex.end(),
            "~" => lex.reset(),
            <*> "?" => Token::Stack(format!("{:?}", lex.conditions())),
            "^" => Token::Place(lex.line(), lex.column()),
            "*" => { lex.emit(Token::Mark(3)); lex.emit(Token::Mark(4)); lex.switch(Loose); Token::Mark(5) }
            "+" => { lex.more(); Token::Mark(6) }
            r"-+" => { lex.emit(Token::Mark(7)); reject!() }
            "-" => Token::Mark(8),
            r"=[a-z]+" => { lex.less(1); Token::Mark(9) }
            "%" needs 2 => Token::Quoted(lex.input(2).into()),
            "!!" => { lex.stop(); Token::Mark(10) }
            "'" => { lex.begin(Quote); lex.more() }
            <Initial, Nested> {
                indent => Token::Indent,
                dedent => Token::Dedent,
            }
            <Loose> eof => { lex.switch(Nested); Token::Eof(0) }
            <Initial, Nested> eof => Token::Eof(1),
            <Quote> {
                r"[^'?]+" => lex.more(),
                "'" => { lex.end(); Token::Quoted(lex.text().into()) }
            }
            <Raw> r"[^;?]{1,5}" => Token::Quoted(lex.text().into()),
            <Raw> ";" => lex.end(),
        }
    };
}

everything!(Borrowing { type Token<'s> = Token<&'s str>; } {
    "<i" => lex.include("inner", INNER),
    "<o" => { lex.include("outer", OUTER); lex.include("empty", ""); Token::Mark(11) }
});

everything!(Splicing { type Token = Token<String>; } {
    "<i" => lex.include("inner", INNER),
    "<o" => { lex.include("outer", OUTER); lex.include("pushy", "a @ $b"); Token::Mark(11) }
    "@" => lex.push_text("p $ (q"),
    "$" => { lex.push_text("7 r"); lex.push_text("s\n"); Token::Mark(12) }
    r"&[a-z]" => { lex.less(1); lex.push_text("t ".repeat(70)); lex.more() }
});

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}

fn input(seed: u64, malformed: bool) -> Vec<u8> {
    const COMMON: &[&str] = &["ab", "é", "12", " ", " ", "3 4 5 6 7 8 9", "\n", "\n ", "\n  "];
    const RARE: &[&str] = &[
        "(", ")", "[", "]", "~", "?", "^", "*", "+", "---", "=x", "%", "'", ";", "!", "<i", "<o",
        "@", "$", "&k", "# c\n", "\r\n\t",
    ];
    let mut random = Random(seed);
    let mut bytes = Vec::from(["", "\u{FEFF}"][random.below(2)]);
    for _ in 0..random.below(if seed.is_multiple_of(16) { 900 } else { 60 }) {
        let pieces = [COMMON, RARE][random.below(2)];
        bytes.extend(pieces[random.below(pieces.len())].bytes());
        bytes.extend((malformed && random.below(30) == 0).then_some(0xFF));
    }
    bytes
}

/// Changes the condition of a run or a cursor now and then, and notes what comes of it.
macro_rules! steer {
    ($run:expr, $random:expr, $log:expr) => {
        let condition = Condition::ALL[[0, 0, 1, 2, 3, 4][$random.below(6)]];
        match $random.below(16) {
            0 => $log.push(format!("{:?}", $run.begin(condition))),
            1 | 2 => $log.push(format!("{:?}", $run.end())),
            3 | 4 => $run.switch(condition),
            _ => {}
        }
        $log.push(format!("{:?}", $run.condition()));
    };
}

/// All that a parser sees of a run or a cursor, if it calls `$peek` before each step.
macro_rules! drive {
    ($run:ident, $seed:expr, $peek:expr) => {{
        let (mut random, mut log) = (Random($seed), Vec::new());
        loop {
            $peek;
            steer!($run, random, log);
            $peek;
            let Some(item) = $run.next() else { break log };
            let item = format!("{item:?}");
            $peek;
            let place = ($run.line(), $run.column());
            log.push(format!("{item} {:?} {:?} {place:?}", $run.slice(), $run.span()));
        }
    }};
}

fn with_cursor<S>(run: S, seed: u64) -> Vec<String>
where
    S: TokenSource<Token: Debug, Error: Debug, Condition: Condition>,
{
    let (mut cursor, mut peeks) = (Cursor::new(run), Random(!seed));
    drive!(cursor, seed, {
        if let Some(skipped) =
            [1_usize, 1, 1, 3, 8, 40][seed as usize % 6].checked_sub(peeks.below(4))
        {
            cursor.peek_nth(peeks.below(skipped + 1));
        }
    })
}

#[track_caller]
fn assert_same(got: &[String], want: &[String], seed: u64) {
    let at = want.iter().zip(got).take_while(|(want, got)| want == got).count();
    assert_eq!(got.get(at), want.get(at), "seed {seed}, step {at}");
}

macro_rules! check {
    ($seed:expr, $run:expr $(, $cursor:expr)*) => {
        let (mut run, mut peeking, mut peeks) = ($run, $run, Random(!$seed));
        let want = drive!(run, $seed, {});
        let peeked = drive!(peeking, $seed, {
            if peeks.below(2) == 0 {
                peeking.peek();
            }
        });
        for got in [peeked $(, with_cursor($cursor, $seed))*] {
            assert_same(&got, &want, $seed);
        }
    };
}

const SEEDS: u64 = 600;

#[test]
fn in_memory() {
    for seed in 0..SEEDS {
        let bytes = input(seed, false);
        let text = str::from_utf8(&bytes).unwrap();
        check!(seed, Borrowing::new().tokens(text), Borrowing::new().tokens(text));
        check!(seed, Splicing::new().tokens(text), Splicing::new().tokens(text));
    }
}

#[test]
fn from_readers() {
    for seed in 0..SEEDS {
        let bytes = input(seed, true);
        let (whole, pieces) = (|| &bytes[..], || Trickle(&bytes, 1 + seed as usize % 7));
        let read = |reader| Splicing::new().read(reader);
        check!(seed, read(pieces()), read(pieces()), Splicing::new().read(whole()));
        check!(seed, Borrowing::new().read(pieces()));
    }
}

#[test]
fn token_enums() {
    for seed in 0..SEEDS {
        let bytes = input(seed, false);
        // Before its first token, only a lexer in memory knows that a byte-order mark comes.
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        let lexer = || enums::Token::lexer(str::from_utf8(bytes).unwrap());
        let mut unpeeked = lexer().cursor();
        let want = drive!(unpeeked, seed, {});
        let reader = Chunked::<enums::Token>::new().read(Trickle(bytes, 1 + seed as usize % 99));
        assert_same(&with_cursor(lexer(), seed), &want, seed);
        assert_same(&with_cursor(reader, seed), &want, seed);
    }
}

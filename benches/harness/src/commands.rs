//! The command line of a benchmark program: `CONTENDER INPUT COMMAND`.
//!
//! | Command | Prints |
//! |---|---|
//! | `list` | What the contender finds in the input, for comparison with other contenders |
//! | `turns` | For each line on standard input, the seconds of the best of a few passes |
//! | `spin` | The speed, after passes for some seconds, which gives a profiler its samples |

use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use crate::{Contender, Piece, TERMINATOR, Tally};

const TURN: Duration = Duration::from_millis(20);
const SPIN: Duration = Duration::from_secs(3);
/// Unoptimized, logos takes a stack frame for each byte of a token.
const STACK_BYTES: usize = 1 << 30;

pub fn main(contenders: &'static [Contender]) -> io::Result<()> {
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| run(contenders))?;
    thread.join().unwrap_or_else(|_| Err(io::Error::other("the contender panicked")))
}

fn run(contenders: &[Contender]) -> io::Result<()> {
    let usage = || io::Error::other("usage: CONTENDER INPUT list|turns|spin");
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [name, path, command] = &arguments[..] else { return Err(usage()) };
    let contender = contenders.iter().find(|known| known.name == name).ok_or_else(usage)?;
    let input = fs::read(path)?;
    let mut copy = input.clone();
    let pieces = &mut pieces(&input, &mut copy);
    match command.as_str() {
        "list" => list(contender, pieces),
        "turns" => {
            let first = pass(contender, pieces);
            let mut turn = || best_seconds(contender, pieces, first, TURN);
            io::stdin().lines().try_for_each(|_| writeln!(io::stdout(), "{}", turn()))
        }
        "spin" => {
            let bytes: usize = pieces.iter().map(|piece| piece.bytes.len()).sum();
            let first = pass(contender, pieces);
            let speed = bytes as f64 / best_seconds(contender, pieces, first, SPIN) / 1e6;
            writeln!(io::stdout(), "{name}: {speed:.0} MB/s")
        }
        _ => Err(usage()),
    }
}

fn pieces<'a>(mut input: &'a [u8], mut copy: &'a mut [u8]) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    while let Some(len) = input.windows(TERMINATOR.len()).position(|end| end == TERMINATOR) {
        let (bytes, end) = (&input[..len], len + TERMINATOR.len());
        let terminated = copy.split_off_mut(..end).expect("the copy is as long as the input");
        pieces.push(Piece { bytes, text: str::from_utf8(bytes).unwrap_or_default(), terminated });
        input = &input[end..];
    }
    pieces
}

/// Each line starts with the number of its piece.
fn list(contender: &Contender, pieces: &mut [Piece<'_>]) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for (index, piece) in pieces.iter_mut().enumerate() {
        // Also where its tally is not compared, so that a check without timing runs the timed code.
        let tally = (contender.run)(piece);
        match contender.list {
            Some(list) => list(piece.text).iter().try_for_each(|t| writeln!(out, "{index} {t:?}")),
            None => writeln!(out, "{index} {tally:?}"),
        }?;
    }
    out.flush()
}

fn pass(contender: &Contender, pieces: &mut [Piece<'_>]) -> Tally {
    let mut tally = Tally::default();
    for piece in pieces {
        let part = black_box(contender.run)(piece);
        tally.value(part.digest);
        tally.tokens += part.tokens;
    }
    tally
}

fn best_seconds(contender: &Contender, pieces: &mut [Piece], first: Tally, time: Duration) -> f64 {
    let (started, mut best) = (Instant::now(), f64::INFINITY);
    loop {
        let clock = Instant::now();
        let tally = pass(contender, pieces);
        best = best.min(clock.elapsed().as_secs_f64());
        assert_eq!(tally, first, "two passes over one input differ");
        if started.elapsed() >= time {
            return best;
        }
    }
}

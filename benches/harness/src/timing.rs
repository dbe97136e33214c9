//! The command line of a benchmark program: `race|spin INPUT CHUNK_BYTES CONTENDER...`.
//!
//! `race` prints a line for each contender: its name, best seconds, tokens and allocations.
//! `spin` runs one contender for a profiler.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use crate::{Contender, Piece, TERMINATOR, Tally, allocations};

const MIN_ROUNDS: u32 = 3;
const MAX_ROUNDS: u32 = 30;
const RACE_TIME: Duration = Duration::from_millis(1500);
const SPIN_TIME: Duration = Duration::from_secs(3);
/// Unoptimized, logos takes a stack frame for each byte of a token.
const STACK_BYTES: usize = 1 << 30;

pub fn main(contenders: Vec<Contender>) -> ExitCode {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    match thread.spawn(move || run(&contenders)).expect("a thread can start").join() {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(message)) => eprintln!("{message}"),
        Err(_already_printed) => {}
    }
    ExitCode::FAILURE
}

fn run(all: &[Contender]) -> Result<(), String> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let usage = "usage: race|spin INPUT CHUNK_BYTES CONTENDER...";
    let [mode, path, chunk, names @ ..] = &arguments[..] else { return Err(usage.into()) };
    let chunk = chunk.parse().map_err(|_| usage)?;
    let input = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let find = |name: &String| {
        all.iter().find(|known| known.0 == name).copied().ok_or(format!("no contender `{name}`"))
    };
    let chosen = names.iter().map(find).collect::<Result<Vec<_>, _>>()?;

    let mut copy = input.clone().into_bytes();
    let mut pieces = pieces(&input, &mut copy, chunk);
    match (mode.as_str(), &chosen[..]) {
        ("race", [_, ..]) => race(&chosen, &mut pieces),
        ("spin", &[contender]) => {
            spin(contender, &mut pieces);
            Ok(())
        }
        _ => Err(usage.into()),
    }
}

fn pieces<'a>(input: &'a str, mut copy: &'a mut [u8], chunk: usize) -> Vec<Piece<'a>> {
    let piece = |text: &'a str| {
        let terminated = copy.split_off_mut(..text.len() + TERMINATOR.len());
        Piece { text, chunk, terminated: terminated.expect("every piece has a terminator") }
    };
    input.split_terminator(TERMINATOR).map(piece).collect()
}

struct Lap {
    tally: Tally,
    seconds: f64,
    allocations: u64,
}

fn lap((_, lex): Contender, pieces: &mut [Piece<'_>]) -> Lap {
    let (allocated, started) = (allocations::so_far(), Instant::now());
    let mut tally = Tally::default();
    for piece in pieces {
        let part = black_box(lex)(piece);
        tally.value(part.digest);
        tally.tokens += part.tokens;
    }
    let seconds = started.elapsed().as_secs_f64();
    Lap { tally, seconds, allocations: allocations::so_far() - allocated }
}

/// The contenders take turns, so that a slow spell of the machine hits them all.
fn race(contenders: &[Contender], pieces: &mut [Piece<'_>]) -> Result<(), String> {
    let started = Instant::now();
    let mut best: Vec<Lap> = contenders.iter().map(|&each| lap(each, pieces)).collect();
    let agreed = best[0].tally;
    for round in 1..MAX_ROUNDS {
        if round >= MIN_ROUNDS && started.elapsed() > RACE_TIME {
            break;
        }
        for (&contender, best) in contenders.iter().zip(&mut best) {
            let lap = lap(contender, pieces);
            if lap.tally != agreed {
                return Err(disagreement([contenders[0], contender], pieces));
            }
            best.seconds = best.seconds.min(lap.seconds);
        }
    }
    for ((name, _), best) in contenders.iter().zip(best) {
        println!("{name} {} {} {}", best.seconds, best.tally.tokens, best.allocations);
    }
    Ok(())
}

fn spin(contender: Contender, pieces: &mut [Piece<'_>]) {
    let started = Instant::now();
    let mut best = f64::INFINITY;
    while started.elapsed() < SPIN_TIME {
        best = best.min(lap(contender, pieces).seconds);
    }
    let bytes: usize = pieces.iter().map(|piece| piece.text.len()).sum();
    println!("{}: {:.0} MB/s", contender.0, bytes as f64 / best / 1e6);
}

/// Finds a line up to which two contenders agree, and after which they do not.
fn disagreement([one, other]: [Contender; 2], all: &[Piece<'_>]) -> String {
    let differ = |text: &str, chunk| {
        let mut terminated = [text, TERMINATOR].concat().into_bytes();
        let mut piece = Piece { text, chunk, terminated: &mut terminated };
        one.1(&mut piece) != other.1(&mut piece)
    };
    let verdict = format!("{} and {} give different tokens", one.0, other.0);
    let Some(&Piece { text, chunk, .. }) = all.iter().find(|piece| differ(piece.text, piece.chunk))
    else {
        return format!("{verdict}, though not on every run");
    };
    let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
    let line = ends.partition_point(|&end| !differ(&text[..end], chunk));
    let shown: String = text.lines().nth(line).unwrap_or_default().chars().take(200).collect();
    format!("{verdict} at line {}: {shown:?}", line + 1)
}

//! `lexlane-oracle FIRST END` checks the random grammars with the seeds `FIRST..END`, thoroughly.
//! With `edits` before those, it checks 500 edits to documents of each. With `speeds`, it prints each
//! seed and its MB/s, and with `cases` the grammars and inputs that those are of.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use lexlane_oracle::check::{Effort, Tally};
use lexlane_oracle::edits;
use lexlane_oracle::naive::draw;
use lexlane_oracle::timing::Case;

const SHORT: Effort = Effort { transitions: 2000, lengths: &[30, 100, 250, 600, 600, 2000] };
const LONG: Effort = Effort { transitions: 2000, lengths: &[250, 70_000, 2000] };

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1).peekable();
    let mode = arguments.next_if(|word| ["edits", "speeds", "cases"].contains(&word.as_str()));
    let seeds: Result<Vec<u64>, _> = arguments.map(|text| text.parse()).collect();
    let Ok(&[first, end]) = seeds.as_deref() else {
        eprintln!("usage: lexlane-oracle [edits|speeds|cases] FIRST END");
        return ExitCode::FAILURE;
    };
    let cases = (first..end).filter_map(|seed| Some((seed, Case::draw(seed)?)));
    let mut failures = 0;
    match mode.as_deref() {
        None => failures = check_runs(first, end),
        Some("edits") => failures = check_edits(first, end),
        Some("cases") => cases.for_each(|(seed, case)| println!("Seed {seed}\n{case}\n")),
        Some(_) => cases
            .filter_map(|(seed, case)| Some((seed, case.speed()?)))
            .for_each(|(seed, speed)| println!("{seed} {speed:.3}")),
    }
    if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn check_edits(first: u64, end: u64) -> usize {
    let mut tally = edits::Tally::default();
    let fails = |&seed: &u64| {
        catch_unwind(AssertUnwindSafe(|| tally.check(&draw::spec(seed), seed, 20))).is_err()
    };
    let failures = (first..end).filter(fails).count();
    println!("edits {first}..{end}: {failures} failures in {tally:?}");
    failures
}

fn check_runs(first: u64, end: u64) -> usize {
    let (mut tally, mut failures) = (Tally::default(), 0);
    for seed in first..end {
        let (spec, effort) = match seed % 1000 {
            998.. => (draw::wide_spec(seed, 300, 600), Effort { transitions: 0, ..SHORT }),
            rest => (draw::spec(seed), if rest % 16 == 7 { LONG } else { SHORT }),
        };
        let result = catch_unwind(AssertUnwindSafe(|| {
            tally.check(&spec, seed, effort);
            if seed % 8 == 3 {
                tally.check_quoted(seed / 8, &[20_000; 12]);
            }
        }));
        failures += usize::from(result.is_err());
    }
    let paths = Vec::from_iter(lexlane::Simd::available());
    println!("{first}..{end} on {paths:?}: {failures} failures in {tally:?}");
    failures
}

//! `lexlane-oracle FIRST END` checks the random grammars with the seeds `FIRST..END`, thoroughly.
//! With `edits` before those, it checks 500 edits to documents of each.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use lexlane_oracle::check::{Effort, Tally};
use lexlane_oracle::edits;
use lexlane_oracle::naive::draw;

const SHORT: Effort = Effort { transitions: 2000, lengths: &[30, 100, 250, 600, 600, 2000] };
const LONG: Effort = Effort { transitions: 2000, lengths: &[250, 70_000, 2000] };

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1).peekable();
    let checks_edits = arguments.next_if_eq("edits").is_some();
    let seeds: Result<Vec<u64>, _> = arguments.map(|text| text.parse()).collect();
    let Ok(&[first, end]) = seeds.as_deref() else {
        eprintln!("usage: lexlane-oracle [edits] FIRST END");
        return ExitCode::FAILURE;
    };
    let failures = if checks_edits { check_edits(first, end) } else { check_runs(first, end) };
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

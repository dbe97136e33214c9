//! `lexlane-oracle FIRST END` checks the random grammars with the seeds `FIRST..END`, thoroughly.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use lexlane_oracle::check::{Effort, Tally};
use lexlane_oracle::naive::draw;

const SHORT: Effort = Effort { transitions: 2000, lengths: &[30, 100, 250, 600, 600, 2000] };
const LONG: Effort = Effort { transitions: 2000, lengths: &[250, 70_000, 2000] };

fn main() -> ExitCode {
    let seeds: Result<Vec<u64>, _> = std::env::args().skip(1).map(|text| text.parse()).collect();
    let Ok(&[first, end]) = seeds.as_deref() else {
        eprintln!("usage: lexlane-oracle FIRST END");
        return ExitCode::FAILURE;
    };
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
    if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

//! Compares flex files, or random ones, with flex. `scripts/compare-flex` runs this.

use std::path::Path;
use std::process::ExitCode;

use lexlane_oracle::flex::{Failure, compare, draw};

const INPUTS_A_FILE: usize = 100_000;
const INPUTS_A_RANDOM_FILE: usize = 3000;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let failures = match &arguments[..] {
        [folder, flag, count] if flag == "--random" && count.parse::<u64>().is_ok() => {
            random_files(count.parse().unwrap_or_default(), Path::new(folder))
        }
        [folder, files @ ..] if files.first().is_some_and(|first| !first.starts_with('-')) => {
            files.iter().filter(|file| !agrees(file, Path::new(folder))).count()
        }
        _ => {
            eprintln!("usage: scripts/compare-flex FILE.l... | --random COUNT");
            return ExitCode::from(2);
        }
    };
    println!("{failures} files differ");
    ExitCode::from(u8::from(failures > 0))
}

fn agrees(file: &str, folder: &Path) -> bool {
    let source = std::fs::read(file).map_err(|error| error.to_string().into());
    let result = source.and_then(|source| compare(&source, INPUTS_A_FILE, folder));
    match &result {
        Ok(agreement) => println!("{file}: {agreement}"),
        Err(difference) => println!("{file}: FAILED: {difference}"),
    }
    result.is_ok()
}

/// Returns the number of failures.
fn random_files(count: u64, folder: &Path) -> usize {
    let (mut failures, mut matches, mut dangerous) = (0, 0, 0);
    for seed in 0..count {
        let file = draw::file(seed);
        match compare(file.as_bytes(), INPUTS_A_RANDOM_FILE, folder) {
            Ok(agreement) => {
                matches += agreement.matches;
                dangerous += agreement.dangerous;
            }
            Err(Failure::TooLarge(_)) => println!("seed {seed}: left out, as too large"),
            Err(Failure::Other(difference)) => {
                println!("{file}seed {seed}: FAILED: {difference}\n");
                failures += 1;
            }
        }
    }
    println!("{matches} matches agree; {dangerous} inputs differ at a dangerous context, as noted");
    failures
}

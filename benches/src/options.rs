//! The runner's command line.

use crate::checkout::Checkout;
use crate::system::Result;

const USAGE: &str = "\
usage: cargo run --release -p lexlane-bench -- [OPTION...] [FILTER...]

Runs the rows whose name has a FILTER as whole parts, such as `actions`, `actions/state` or `sql`.
A FILTER that starts with `!` leaves its rows out.

  --list            print the rows and their targets
  --check           build the rows of speed and compare their tokens, and time nothing
  --spin CONTENDER  print a command that runs one contender of one row in a loop, for a profiler
  --against PATH    run each row of speed with the lexlane in PATH as well
  --rounds N        give each contender up to N turns (default 7)
  --write           put the results into docs/performance.md and its chart

LEXLANE_BENCH_DIR names the folder for downloads and builds (default target/bench).";

#[derive(PartialEq)]
pub enum Mode {
    Measure,
    List,
    Check,
    Spin(String),
}

pub struct Options {
    pub mode: Mode,
    pub filters: Vec<String>,
    /// The benchmark's own, and then any that it is set against.
    pub checkouts: Vec<Checkout>,
    pub rounds: u32,
    pub writes_docs: bool,
}

impl Options {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let mut options = Self {
            mode: Mode::Measure,
            filters: Vec::new(),
            checkouts: vec![Checkout::own()],
            rounds: 7,
            writes_docs: false,
        };
        while let Some(argument) = arguments.next() {
            let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
            match argument.as_str() {
                "--list" => options.mode = Mode::List,
                "--check" => options.mode = Mode::Check,
                "--spin" => options.mode = Mode::Spin(value()?),
                "--against" => {
                    options.checkouts = vec![Checkout::own(), Checkout::at(value()?.as_ref())?]
                }
                "--rounds" => {
                    let rounds = value()?.parse().ok().filter(|&rounds| rounds > 0);
                    options.rounds = rounds.ok_or("--rounds needs a count above 0")?;
                }
                "--write" => options.writes_docs = true,
                option if option.starts_with('-') => return Err(USAGE.into()),
                _ => options.filters.push(argument),
            }
        }
        Ok(options)
    }
}

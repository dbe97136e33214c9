//! Runs lexlane beside its peers. This runner holds no lexer: it writes programs into its cache, and
//! builds and runs only what the chosen rows need.

mod actions;
mod byte_pattern;
mod c_peers;
mod catalog;
mod chart;
mod checkout;
mod contender;
mod cost;
mod generated;
mod input;
mod manifest;
mod options;
mod package;
mod page;
mod probe;
mod program;
mod published;
mod race;
mod report;
mod row;
mod simd;
mod source;
mod standing;
mod system;
mod table;
mod typing;

use std::process::ExitCode;

use c_peers::CPeers;
use options::{Mode, Options};
use program::Programs;
use race::Race;
use row::{Outcome, Row, Work};
use system::Result;

fn main() -> ExitCode {
    match Options::parse(std::env::args().skip(1)).and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: Options) -> Result<()> {
    let rows = catalog::select(&options.filters)?;
    if options.mode == Mode::List {
        rows.iter().for_each(|row| println!("{:<30} {}x", row.name, row.target));
        return Ok(());
    }
    // All programs are built before the first is timed, so that no compiler runs beside it.
    let c_peers = CPeers::find();
    let programs = Programs::build(&rows, &options.checkouts, &c_peers)?;
    let race =
        |input, contenders| Race::new(input, contenders, &programs, &options.checkouts, &c_peers);

    if let Mode::Spin(label) = &options.mode {
        let [Row { work: Work::Race { input, contenders }, .. }] = &rows[..] else {
            return Err("--spin needs a filter that leaves one row of speed".into());
        };
        println!("{}", race(*input, contenders)?.spin_command(label)?);
        return Ok(());
    }
    if options.mode == Mode::Check {
        return each_row(&rows, |row| {
            if let Work::Race { input, contenders } = &row.work {
                race(*input, contenders)?.compare()?;
                println!("{:<30} agrees", row.name);
            }
            Ok(())
        });
    }

    println!("{}", system::processor());
    let mut outcomes = Vec::new();
    // A row that misses its target is a result. Only one that could not be measured is an error.
    let all_measured = each_row(&rows, |row| {
        let standings = match &row.work {
            Work::Race { input, contenders } => {
                let mut race = race(*input, contenders)?;
                race.compare()?;
                race.time(options.rounds)?
            }
            Work::Cost(cost) => vec![cost::measure(*cost)?],
        };
        let outcome = Outcome { row, standings };
        print!("{}", report::lines(&outcome));
        outcomes.push(outcome);
        Ok(())
    });
    print!("{}", report::summary(&outcomes, options.checkouts.len() > 1));
    page::publish(&rows, &outcomes, &c_peers, options.writes_docs)?;
    all_measured
}

/// Goes on after a row that fails, and names all such rows at the end.
fn each_row<'r>(rows: &'r [Row], mut work: impl FnMut(&'r Row) -> Result<()>) -> Result<()> {
    let mut failed = Vec::new();
    for row in rows {
        if let Err(message) = work(row) {
            eprintln!("{}: {message}", row.name);
            failed.push(row.name.as_str());
        }
    }
    if failed.is_empty() { Ok(()) } else { Err(format!("Failed: {}", failed.join(", "))) }
}

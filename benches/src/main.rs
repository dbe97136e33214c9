//! Runs lexlane beside logos, re2c and flex. This driver holds no lexer: it writes a small program
//! for each suite under `target/bench`, and builds and runs only those that are asked for.

mod byte_pattern;
mod c_peers;
mod catalog;
mod chart;
mod cost;
mod input;
mod package;
mod program;
mod race;
mod report;
mod row;
mod source;
mod system;
mod table;

use std::process::{Command, ExitCode};

use c_peers::CPeers;
use row::{Outcome, Profile, Row, Work};
use system::Result;

const USAGE: &str = "\
usage: cargo run --release -p lexlane-bench -- [OPTION] [FILTER...]

Runs the rows whose name has a FILTER as whole parts, such as `code`, `code/c` or `sqlite`.

  --list            print the rows and their targets
  --build           download and build what the rows need, and time nothing
  --spin CONTENDER  print a command that runs one contender of one row in a loop, for a profiler";

enum Mode {
    Run,
    List,
    Build,
    Spin(String),
}

fn main() -> ExitCode {
    match run_command_line() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn run_command_line() -> Result<()> {
    let (mut mode, mut filters) = (Mode::Run, Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--list" => mode = Mode::List,
            "--build" => mode = Mode::Build,
            "--spin" => mode = Mode::Spin(arguments.next().ok_or(USAGE)?),
            option if option.starts_with('-') => return Err(USAGE.into()),
            _ => filters.push(argument),
        }
    }
    let rows = select(&filters)?;
    match mode {
        Mode::Run => return measure(rows),
        Mode::List => rows.iter().for_each(|row| println!("{:<30} {}x", row.name, row.target)),
        Mode::Build => {
            build(&rows)?;
            races(&rows).try_for_each(|race| race::command(race, "race").map(drop))?;
        }
        Mode::Spin(contender) => {
            let [Row { work: Work::Race(race), .. }] = &rows[..] else {
                return Err("--spin needs a filter that leaves one row of speed".into());
            };
            build(&rows)?;
            println!("{}", race::spin_command(race, &contender)?);
        }
    }
    Ok(())
}

fn select(filters: &[String]) -> Result<Vec<Row>> {
    let matches = |row: &Row, filter: &str| {
        format!("/{}/", row.name).contains(&format!("/{}/", filter.trim_matches('/')))
    };
    let mut rows = catalog::rows();
    if let Some(idle) = filters.iter().find(|filter| !rows.iter().any(|row| matches(row, filter))) {
        return Err(format!("no row matches {idle:?}; --list shows them all"));
    }
    rows.retain(|row| filters.is_empty() || filters.iter().any(|filter| matches(row, filter)));
    Ok(rows)
}

fn races(rows: &[Row]) -> impl Iterator<Item = &row::Race> {
    rows.iter()
        .filter_map(|row| if let Work::Race(race) = &row.work { Some(&**race) } else { None })
}

/// All programs are built before the first is timed, so that no compiler runs beside it.
fn build(rows: &[Row]) -> Result<CPeers> {
    let c_peers = CPeers::find();
    for profile in [Profile::Release, Profile::Dev] {
        let mut suites = Vec::new();
        for race in races(rows).filter(|race| race.profile == profile) {
            if !suites.contains(&race.suite) {
                suites.push(race.suite);
            }
        }
        if !suites.is_empty() {
            let names: Vec<_> = suites.iter().map(|suite| suite.name).collect();
            eprintln!("Building {}", names.join(", "));
            program::build(&suites, profile, &c_peers)?;
        }
    }
    Ok(c_peers)
}

/// A row that misses its target is a result. Only one that could not be measured is an error.
fn measure(rows: Vec<Row>) -> Result<()> {
    let c_peers = build(&rows)?;
    let (mut outcomes, mut failed) = (Vec::new(), Vec::new());
    for row in rows {
        let scores = match &row.work {
            Work::Race(race) => race::run(race, &c_peers),
            Work::Cost(cost) => cost::run(*cost),
        };
        match scores {
            Ok(scores) => {
                let outcome = Outcome { row, scores };
                println!("{}", report::line(&outcome));
                outcomes.push(outcome);
            }
            Err(message) => {
                eprintln!("{}: {message}", row.name);
                failed.push(row.name);
            }
        }
    }
    publish(&outcomes, &c_peers)?;
    if failed.is_empty() { Ok(()) } else { Err(format!("Not measured: {}", failed.join(", "))) }
}

fn publish(outcomes: &[Outcome], c_peers: &CPeers) -> Result<()> {
    let rustc = system::output(Command::new("rustc").arg("--version"))?;
    let logos = format!("logos {}", program::LOGOS_VERSION);
    let versions: Vec<_> = [rustc.trim(), &logos].into_iter().chain(c_peers.versions()).collect();
    let processor = system::processor();
    let [page, chart] = ["results.md", "results.svg"].map(|name| system::cache().join(name));
    system::write(&page, &report::markdown(outcomes, &processor, &versions.join(", "))?)?;
    system::write(&chart, &chart::svg(outcomes, &processor))?;
    let met = outcomes.iter().filter(|outcome| outcome.meets_target()).count();
    println!("{met} of {} rows meet their target on {processor}.", outcomes.len());
    println!("Wrote {} and {}", page.display(), chart.display());
    Ok(())
}

//! What a lexer costs to build, in a crate that depends on one generator and nothing else.

use std::path::PathBuf;
use std::process::Command;

use crate::program;
use crate::row::{Cost, Profile, Scores, Side, Tool, Unit};
use crate::source::source;
use crate::system::{self, Result, Usage, output};

const TOOLS: &[Tool] = &[Tool::Lexer, Tool::Derive, Tool::Logos];

/// The program of `jobs/print.rs` without a lexer.
const NO_LEXER: &str =
    "fn main() { println!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().len()) }";

struct Probe {
    folder: PathBuf,
    profile: Profile,
}

impl Probe {
    fn new(tool: Tool, profile: Profile) -> Result<Self> {
        let folder =
            system::cache().join(if tool.is_peer() { "cost/logos" } else { "cost/lexlane" });
        let manifest =
            program::manifest("probe", &program::dependency(tool, &[])) + "\n[workspace]\n";
        system::write(&folder.join("Cargo.toml"), &manifest)?;
        system::write(&folder.join("src/main.rs"), NO_LEXER)?;
        system::seed_lock_file(&folder)?;
        output(system::cargo(&folder).arg("fetch"))?;
        Ok(Self { folder, profile })
    }

    fn products(&self) -> PathBuf {
        self.folder.join("target").join(self.profile.folder())
    }

    /// Not incrementally, since a change to the rules leaves nothing to reuse.
    fn build(&self, main: &str) -> Result<Usage> {
        system::write(&self.folder.join("src/main.rs"), main)?;
        let mut cargo = system::cargo(&self.folder);
        cargo.args(["build", "--profile", self.profile.name()]).env("CARGO_INCREMENTAL", "0");
        system::usage(cargo.env("RUSTC_WRAPPER", ""))
    }

    fn stripped_kilobytes(&self, main: &str) -> Result<f64> {
        self.build(main)?;
        let stripped = self.folder.join("stripped");
        output(Command::new("strip").arg("-o").arg(&stripped).arg(self.products().join("probe")))?;
        Ok(system::about(&stripped, stripped.metadata())?.len() as f64 / 1e3)
    }
}

fn main_with_lexer(table: &'static str, tool: Tool) -> Result<String> {
    source(&Side { tools: TOOLS, table, template: "plain", job: "print" }, tool)
}

fn each<T>(tools: &[Tool], measure: impl Fn(Tool) -> Result<T>) -> Result<Vec<(Tool, T)>> {
    tools.iter().map(|&tool| Ok((tool, measure(tool)?))).collect()
}

fn cpu_time(usages: &[(Tool, Usage)], max_megabytes: Option<f64>) -> Scores {
    let peak = |of_peers| {
        let side = usages.iter().filter(|(tool, _)| tool.is_peer() == of_peers);
        side.map(|(_, usage)| usage.peak_megabytes).fold(0.0, f64::max)
    };
    let limit = max_megabytes.map_or(String::new(), |limit| format!(", limit {limit}"));
    Scores {
        unit: Unit::CpuSeconds,
        values: usages.iter().map(|&(tool, usage)| (tool, usage.cpu_seconds)).collect(),
        note: format!("peak {:.0} MB (logos {:.0}{limit})", peak(false), peak(true)),
        within_limits: max_megabytes.is_none_or(|limit| peak(false) <= limit),
    }
}

pub fn run(cost: Cost) -> Result<Scores> {
    match cost {
        Cost::FirstBuild(profile) => {
            let first_build = |tool| {
                let probe = Probe::new(tool, profile)?;
                system::remove(&probe.products())?;
                probe.build(NO_LEXER)
            };
            Ok(cpu_time(&each(&[Tool::Lexer, Tool::Logos], first_build)?, None))
        }
        Cost::Rebuild { table, profile, max_megabytes } => {
            let rebuild = |tool| {
                let probe = Probe::new(tool, profile)?;
                probe.build(NO_LEXER)?;
                probe.build(&main_with_lexer(table, tool)?)
            };
            Ok(cpu_time(&each(TOOLS, rebuild)?, max_megabytes))
        }
        Cost::Size { table } => {
            let growth = |tool| {
                let probe = Probe::new(tool, Profile::Release)?;
                let without = probe.stripped_kilobytes(NO_LEXER)?;
                Ok(probe.stripped_kilobytes(&main_with_lexer(table, tool)?)? - without)
            };
            let values = each(TOOLS, growth)?;
            Ok(Scores { unit: Unit::Kilobytes, values, note: String::new(), within_limits: true })
        }
    }
}

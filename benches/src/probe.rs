//! A crate of one program that depends on one tool, for the rows that measure more than a speed.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use crate::checkout::Checkout;
use crate::contender::{Contender, Profile, Tool};
use crate::manifest::{DYNAMIC, logos_dependency, manifest};
use crate::system::{self, Result, Usage, output};

/// The program of `jobs/print.rs` without a lexer.
pub const NO_LEXER: &str =
    "fn main() { println!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().len()) }";

pub struct Probe {
    folder: PathBuf,
    profile: Profile,
}

impl Probe {
    /// `keys` go into the dependency on lexlane.
    pub fn new(contender: &Contender, keys: &[&str], profile: Profile) -> Result<Self> {
        let dependency = match contender.tool {
            Tool::Dynamic => Checkout::own().dependency(&[DYNAMIC]),
            Tool::Crates(lines) => format!("{lines}\n"),
            tool if tool.uses_lexlane() => Checkout::own().dependency(keys),
            _ => logos_dependency(),
        };
        Self::with_dependencies(&dependency, profile)
    }

    /// With these lines of a manifest.
    pub fn with_dependencies(lines: &str, profile: Profile) -> Result<Self> {
        let name = format!("probe-{}", system::fingerprint(lines));
        let probe = Self { folder: Checkout::own().folder().join(name), profile };
        system::write(&probe.folder.join("Cargo.toml"), manifest("probe", lines))?;
        system::write(&probe.folder.join("src/main.rs"), NO_LEXER)?;
        system::seed_lock_file(&probe.folder)?;
        output(probe.cargo().arg("fetch"))?;
        Ok(probe)
    }

    fn cargo(&self) -> Command {
        system::cargo(&self.folder, &self.folder.join("target"))
    }

    pub fn products(&self) -> PathBuf {
        self.folder.join("target").join(self.profile.folder())
    }

    /// Not incrementally, since a change to the rules leaves nothing to reuse.
    pub fn build(&self, main: &str) -> Result<Usage> {
        system::write(&self.folder.join("src/main.rs"), main)?;
        let mut cargo = self.cargo();
        cargo.args(["build", "--profile", self.profile.name()]).env("CARGO_INCREMENTAL", "0");
        system::usage(cargo.env("RUSTC_WRAPPER", ""))
    }

    pub fn rebuild(&self, main: &str) -> Result<Usage> {
        self.build(NO_LEXER)?;
        self.build(main)
    }

    /// The numbers that `main` prints, one on each line. There is at least one.
    pub fn numbers(&self, main: &str, arguments: &[OsString]) -> Result<Vec<f64>> {
        self.build(&format!("#![allow(unused)]\n{main}"))?;
        let printed = output(Command::new(self.products().join("probe")).args(arguments))?;
        let number = |line: &str| line.parse().map_err(|_| format!("the probe printed {line:?}"));
        printed.trim().split('\n').map(number).collect()
    }

    pub fn stripped_kilobytes(&self, main: &str) -> Result<f64> {
        self.build(main)?;
        let stripped = self.folder.join("stripped");
        output(Command::new("strip").arg("-o").arg(&stripped).arg(self.products().join("probe")))?;
        Ok(system::about(&stripped, stripped.metadata())?.len() as f64 / 1e3)
    }
}

//! Finds re2c and flex, and compiles their scanners into static libraries.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crate::contender::Tool;
use crate::system::{self, Result, output};

/// An installed program, and the first line of its `--version`.
#[derive(Clone)]
struct Installed {
    path: OsString,
    version: String,
}

impl Installed {
    fn find(variable: &str, name: &str) -> Option<Self> {
        let path = std::env::var_os(variable).unwrap_or(name.into());
        let version = output(Command::new(&path).arg("--version")).ok()?.lines().next()?.into();
        Some(Self { path, version })
    }
}

#[derive(Default)]
pub struct CPeers {
    compiler: Option<Installed>,
    re2c: Option<Installed>,
    flex: Option<Installed>,
}

impl CPeers {
    /// Says how to install what is missing.
    pub fn find() -> Self {
        let Some(compiler) = Installed::find("CC", "cc") else {
            eprintln!(
                "Going on without re2c and flex, which need a C compiler: `apt install gcc`."
            );
            return Self::default();
        };
        let re2c =
            Installed::find("RE2C", "re2c").filter(|re2c| re2c.version.starts_with("re2c 4."));
        if re2c.is_none() {
            eprintln!(
                "Going on without re2c 4.x. Install it (`conda install -c conda-forge re2c` or \
                 `brew install re2c`), and put it on PATH or name it in RE2C."
            );
        }
        let flex = Installed::find("FLEX", "flex");
        if flex.is_none() {
            eprintln!(
                "Going on without flex. Install it: `apt install flex` or `brew install flex`."
            );
        }
        Self { compiler: Some(compiler), re2c, flex }
    }

    pub fn versions(&self) -> impl Iterator<Item = &str> {
        [&self.re2c, &self.flex, &self.compiler].into_iter().flatten().map(|found| &*found.version)
    }

    pub fn lacks(&self, tool: Tool) -> bool {
        match tool {
            Tool::Re2c(_) => self.re2c.is_none(),
            Tool::Flex(_) => self.flex.is_none(),
            _ => false,
        }
    }

    /// `None` unless the tool writes C and is installed.
    pub fn scanner(&self, tool: Tool, rules: &str) -> Option<Scanner> {
        let (generator, options) = match tool {
            Tool::Re2c(option) => (self.re2c.clone()?, vec![option, "--conditions"]),
            Tool::Flex(option) => (self.flex.clone()?, vec![option]),
            _ => return None,
        };
        Some(Scanner { generator, options, compiler: self.compiler.clone()?, rules: rules.into() })
    }
}

const HEADER: &str = include_str!("../templates/tally.h");

/// All that goes into the library of one scanner.
#[derive(Clone)]
pub struct Scanner {
    generator: Installed,
    options: Vec<&'static str>,
    compiler: Installed,
    rules: String,
}

impl Scanner {
    fn name(&self) -> String {
        let Self { generator, options, compiler, rules } = self;
        let made_of = (&generator.version, options, &compiler.version, rules, HEADER);
        format!("scanner_{}", system::fingerprint(made_of))
    }

    /// The Rust module that links the library and calls it.
    pub fn caller(&self) -> String {
        include_str!("../templates/caller.rs.in").replace("$NAME", &self.name())
    }

    /// Makes the library in `folder`, unless it is there.
    pub fn compile(&self, folder: &Path) -> Result<()> {
        let name = self.name();
        let [rules, c, object] = ["in", "c", "o"].map(|ending| format!("{name}.{ending}"));
        let library = format!("lib{name}.a");
        if folder.join(&library).exists() {
            return Ok(());
        }
        system::write(&folder.join(&rules), &self.rules)?;
        system::write(&folder.join("tally.h"), HEADER)?;
        let run = |program: &OsString, arguments: &[&str]| {
            output(Command::new(program).args(arguments).current_dir(folder))
        };
        run(&self.generator.path, &[&self.options[..], &["-o", &c, &rules]].concat())?;
        run(&self.compiler.path, &["-O3", "-fPIE", &format!("-DENTRY={name}"), "-c", &c])?;
        run(&"ar".into(), &["rcs", &library, &object]).map(drop)
    }
}

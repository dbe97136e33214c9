//! Finds re2c and flex, and compiles their scanners into a static library.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crate::row::{Side, Tool};
use crate::source::source;
use crate::system::{self, Result, output};

/// An installed program, and the first line of its `--version`.
struct Program {
    path: OsString,
    version: String,
}

impl Program {
    fn find(variable: &str, name: &str) -> Option<Self> {
        let path = std::env::var_os(variable).unwrap_or(name.into());
        let version = output(Command::new(&path).arg("--version")).ok()?.lines().next()?.into();
        Some(Self { path, version })
    }
}

#[derive(Default)]
pub struct CPeers {
    compiler: Option<Program>,
    re2c: Option<Program>,
    flex: Option<Program>,
}

impl CPeers {
    /// Says how to install what is missing.
    pub fn find() -> Self {
        let Some(compiler) = Program::find("CC", "cc") else {
            eprintln!(
                "Going on without re2c and flex, which need a C compiler: `apt install gcc`."
            );
            return Self::default();
        };
        let re2c = Program::find("RE2C", "re2c").filter(|re2c| re2c.version.starts_with("re2c 4."));
        if re2c.is_none() {
            eprintln!(
                "Going on without re2c 4.x. Install it (`conda install -c conda-forge re2c` or \
                 `brew install re2c`), and put it on PATH or name it in RE2C."
            );
        }
        let flex = Program::find("FLEX", "flex");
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

    /// The generator with its options, if this is a tool for C and it is installed.
    fn generator(&self, tool: Tool) -> Option<(&Program, &'static [&'static str])> {
        match tool {
            Tool::Re2cGotos => Some((self.re2c.as_ref()?, &["--computed-gotos", "--conditions"])),
            Tool::Re2cBitmaps => Some((self.re2c.as_ref()?, &["--bit-vectors", "--conditions"])),
            Tool::Flex => Some((self.flex.as_ref()?, &["-Cfa"])),
            Tool::FlexCompressed => Some((self.flex.as_ref()?, &["-Ca"])),
            Tool::Lexer | Tool::Derive | Tool::OnePass | Tool::Logos => None,
        }
    }

    pub fn has(&self, tool: Tool) -> bool {
        self.generator(tool).is_some()
    }

    /// Makes `folder/lib{tool}.a`, whose one function has the tool's name.
    pub fn compile(&self, side: &Side, tool: Tool, folder: &Path) -> Result<()> {
        let ((generator, options), compiler) =
            self.generator(tool).zip(self.compiler.as_ref()).ok_or("the tool is not installed")?;
        let name = tool.name();
        let [rules, c, object, stamp] = ["in", "c", "o", "done"].map(|end| format!("{name}.{end}"));
        let (text, header) = (source(side, tool)?, system::sources().join("templates/tally.h"));
        let header = system::read(&header)?;
        let made_of =
            format!("{} {options:?} {}\n{header}{text}", generator.version, compiler.version);
        if system::read(&folder.join(&stamp)).is_ok_and(|old| old == made_of) {
            return Ok(());
        }
        system::write(&folder.join(&rules), &text)?;
        system::write(&folder.join("tally.h"), &header)?;
        let command = |program: &OsString| {
            let mut command = Command::new(program);
            command.current_dir(folder);
            command
        };
        output(command(&generator.path).args(options).args(["-o", &c, &rules]))?;
        let entry = format!("-DENTRY={name}");
        output(command(&compiler.path).args(["-O3", "-fPIC", &entry, "-c", &c]))?;
        output(command(&"ar".into()).args(["rcs", &format!("lib{name}.a"), &object]))?;
        system::write(&folder.join(stamp), &made_of)
    }
}

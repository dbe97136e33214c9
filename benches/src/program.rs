//! Writes and builds the programs that hold the contenders.
//!
//! lexlane's contenders share one program for each section of the benchmark. Each peer has a program
//! of its own, named by all that goes into it, so it is built once whatever happens to lexlane.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::c_peers::{CPeers, Scanner};
use crate::checkout::Checkout;
use crate::contender::{Contender, Profile, Tool};
use crate::manifest::{DYNAMIC, logos_dependency, manifest};
use crate::published;
use crate::row::Row;
use crate::source::source;
use crate::system::{self, Result, fingerprint, write};

/// Tells apart the contenders that need a build of their own.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    module: String,
    tool: Tool,
    profile: Profile,
    /// `None` for a contender that does not use lexlane.
    checkout: Option<Checkout>,
}

impl Key {
    fn new(contender: &Contender, checkout: &Checkout) -> Self {
        let &Contender { tool, profile, .. } = contender;
        let checkout = tool.uses_lexlane().then(|| checkout.clone());
        Self { module: contender.module(), tool, profile, checkout }
    }
}

#[derive(Clone)]
struct Module {
    key: Key,
    text: String,
    scanner: Option<Scanner>,
}

/// A generated package, whose programs have the same dependencies.
#[derive(Clone, PartialEq)]
struct Crate {
    checkout: Option<Checkout>,
    dependencies: String,
    profile: Profile,
}

struct Program {
    package: Crate,
    title: String,
    modules: Vec<Module>,
}

/// The programs that were built.
pub struct Programs(HashMap<Key, PathBuf>);

impl Programs {
    /// Builds what it can. A contender that fails says why, and has no path afterwards.
    pub fn build(rows: &[Row], checkouts: &[Checkout], c_peers: &CPeers) -> Result<Self> {
        let builder = Builder { common: common_inputs()? };
        let mut built = HashMap::new();
        let failed = builder.build(plan(rows, checkouts, c_peers)?, &mut built)?;
        // One lexer that does not compile, as with a checkout that lacks its API, costs only its rows.
        let shared = failed.into_iter().filter(|program| program.modules.len() > 1);
        builder.build(shared.flat_map(Program::split).collect(), &mut built)?;
        Ok(Self(built))
    }

    pub fn path(&self, contender: &Contender, checkout: &Checkout) -> Option<&PathBuf> {
        self.0.get(&Key::new(contender, checkout))
    }
}

fn plan(rows: &[Row], checkouts: &[Checkout], c_peers: &CPeers) -> Result<Vec<Program>> {
    let mut programs: Vec<Program> = Vec::new();
    let contenders = rows.iter().flat_map(|row| row.contenders().iter().map(move |one| (row, one)));
    for (row, contender) in contenders.filter(|(_, contender)| !c_peers.lacks(contender.tool)) {
        for key in checkouts.iter().map(|checkout| Key::new(contender, checkout)) {
            if programs.iter().flat_map(|program| &program.modules).any(|known| known.key == key) {
                continue;
            }
            let (package, text) = (Crate::of(&key)?, source(contender)?);
            let scanner = c_peers.scanner(key.tool, &text);
            let is_shared = key.checkout.is_some();
            let title = if is_shared { row.section().into() } else { key.module.clone() };
            let module =
                Module { key, text: scanner.as_ref().map_or(text, Scanner::caller), scanner };
            let fits =
                |program: &&mut Program| program.package == package && program.title == title;
            match programs.iter_mut().find(fits).filter(|_| is_shared) {
                Some(program) => program.modules.push(module),
                None => programs.push(Program { package, title, modules: vec![module] }),
            }
        }
    }
    Ok(programs)
}

/// The folder for all that is built with a checkout, or without any.
fn home(checkout: Option<&Checkout>) -> PathBuf {
    checkout.map_or(system::cache().join("peers"), Checkout::folder)
}

impl Crate {
    fn of(key: &Key) -> Result<Self> {
        let (checkout, home) = (key.checkout.clone(), home(key.checkout.as_ref()));
        let generator = |keys| checkout.as_ref().map_or(logos_dependency(), |c| c.dependency(keys));
        let dependencies = match key.tool {
            Tool::Lexlane | Tool::Logos => generator(&["features = [\"rayon\"]"]),
            Tool::Dynamic => generator(&[DYNAMIC]),
            Tool::Re2c(_) | Tool::Flex(_) => String::new(),
            Tool::Crates(lines) => format!("{lines}\n"),
            Tool::PublishedOnLogos(package) | Tool::PublishedOnLexlane(package) => {
                published::dependency(package, &generator(&[]), &home)?
            }
        };
        Ok(Self { checkout, dependencies, profile: key.profile })
    }

    fn name(&self) -> String {
        format!("programs-{}", fingerprint(&self.dependencies))
    }

    fn folder(&self) -> PathBuf {
        home(self.checkout.as_ref()).join(self.name())
    }

    fn target(&self) -> PathBuf {
        home(self.checkout.as_ref()).join("target")
    }

    fn write(&self) -> Result<()> {
        let (name, folder) = (self.name(), self.folder());
        let harness = system::sources().join("harness");
        let dependencies = format!("lexlane-harness = {{ path = {harness:?} }}\n");
        let mut manifest = manifest(&name, &(dependencies + &self.dependencies));
        if self.checkout.is_some() {
            // For profilers. It changes no code, and would only slow the peers' builds down.
            manifest +=
                &format!("\n[profile.release.package.{name}]\ndebug = \"line-tables-only\"\n");
        }
        write(&folder.join("Cargo.toml"), manifest)?;
        write(&folder.join("build.rs"), include_str!("../templates/build.rs.in"))?;
        system::seed_lock_file(&folder)
    }
}

impl Program {
    fn split(self) -> Vec<Self> {
        let alone = |module: Module| {
            let title = module.key.module.clone();
            Program { package: self.package.clone(), title, modules: vec![module] }
        };
        self.modules.iter().cloned().map(alone).collect()
    }

    fn write(&self, name: &str) -> Result<()> {
        let folder = self.package.folder().join("src/bin").join(name);
        let (mut declarations, mut contenders) = (String::new(), String::new());
        for Module { key: Key { module, .. }, text, scanner } in &self.modules {
            scanner.iter().try_for_each(|scanner| scanner.compile(&self.package.folder()))?;
            write(
                &folder.join(format!("{module}.rs")),
                format!("use lexlane_harness::*;\n{text}"),
            )?;
            let has_list = text.contains("pub fn list(");
            let list = if has_list { format!("Some({module}::list)") } else { "None".into() };
            declarations += &format!("mod {module};\n");
            contenders +=
                &format!("Contender {{ name: {module:?}, run: {module}::run, list: {list} }},\n");
        }
        let main = include_str!("../templates/main.rs.in");
        let main = main.replace("$MODULES", &declarations).replace("$CONTENDERS", &contenders);
        write(&folder.join("main.rs"), main)
    }
}

/// Stands for what goes into every program: the compiler, its flags and the harness.
fn common_inputs() -> Result<String> {
    let harness = crate::package::files_under(&system::sources().join("harness/src"), ".rs")?;
    let harness = harness.iter().map(|path| system::read(path)).collect::<Result<Vec<_>>>()?;
    Ok(fingerprint((system::rustc_version()?, std::env::var_os("RUSTFLAGS"), harness)))
}

struct Builder {
    common: String,
}

impl Builder {
    fn name(&self, program: &Program) -> String {
        let texts: Vec<_> = program.modules.iter().map(|each| &each.text).collect();
        let made_of = (&self.common, &program.package.dependencies, texts);
        format!("{}-{}", program.title, fingerprint(made_of))
    }

    fn path(&self, program: &Program) -> PathBuf {
        program.package.target().join(program.package.profile.folder()).join(self.name(program))
    }

    /// Gives back the programs that failed.
    fn build(
        &self,
        mut programs: Vec<Program>,
        built: &mut HashMap<Key, PathBuf>,
    ) -> Result<Vec<Program>> {
        let mut failed = Vec::new();
        while let Some(package) = programs.first().map(|program| program.package.clone()) {
            let batch: Vec<_> = programs.extract_if(.., |each| each.package == package).collect();
            self.run_cargo(&package, &batch)?;
            for program in batch {
                match self.path(&program) {
                    path if path.exists() => {
                        built.extend(program.modules.into_iter().map(|one| (one.key, path.clone())))
                    }
                    _ => failed.push(program),
                }
            }
        }
        Ok(failed)
    }

    fn run_cargo(&self, package: &Crate, programs: &[Program]) -> Result<()> {
        // Only cargo knows whether lexlane has changed.
        let may_be_stale = |one: &&Program| package.checkout.is_some() || !self.path(one).exists();
        let mut targets = Vec::new();
        for program in programs.iter().filter(may_be_stale) {
            let name = self.name(program);
            eprintln!("Building {}", self.path(program).display());
            system::remove(&self.path(program))?;
            match program.write(&name) {
                Ok(()) => targets.push(format!("--bin={name}")),
                Err(message) => eprintln!("{name}: {message}"),
            }
        }
        if !targets.is_empty() {
            package.write()?;
            let mut cargo = system::cargo(&package.folder(), &package.target());
            cargo.args(["build", "--keep-going", "--profile", package.profile.name()]);
            system::about(&package.folder(), cargo.args(targets).status())?;
        }
        Ok(())
    }
}

//! Writes the random grammars that go through rustc, and lists the modules of `lexer-macros`: a
//! crate of macros exports nothing else, so they are compiled again as part of this one.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../lexer-macros/src");
    let root = source.join("lib.rs");
    println!("cargo::rerun-if-changed={}", root.display());
    let declare = |line: &str| {
        let name = line.strip_prefix("mod ")?.strip_suffix(';')?;
        let paths = [format!("{name}.rs"), format!("{name}/mod.rs")].map(|file| source.join(file));
        let path = paths.into_iter().find(|path| path.exists())?;
        Some(format!(
            "#[allow(unused, unexpected_cfgs, clippy::all)] #[path = {path:?}] mod {name};\n"
        ))
    };
    let modules: String = fs::read_to_string(root)?.lines().filter_map(declare).collect();
    fs::write(Path::new(&env::var("OUT_DIR")?).join("expanded.rs"), lexlane_naive::source::all())?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("macros.rs"), modules)?)
}

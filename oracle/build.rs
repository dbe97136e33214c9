//! Writes the random grammars that go through rustc.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("expanded.rs"),
        lexlane_naive::source::all(),
    )?)
}

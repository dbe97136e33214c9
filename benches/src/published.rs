//! Copies a published crate that uses logos, and moves the copy to lexlane or to today's logos.

use std::fs;
use std::path::Path;

use crate::package::{Package, files_under};
use crate::system::{self, Result};

/// Gives the line of a manifest that brings the copy in as `published`. `generator` is the line
/// that takes the place of the crate's dependency on logos.
pub fn dependency(package: Package, generator: &str, folder: &Path) -> Result<String> {
    let Package::Crate(name, _) = package else { return Err("only a crate uses logos".into()) };
    let (original, copy) = (package.files()?, folder.join("published").join(name));
    for path in files_under(&original, "")? {
        let file = path.strip_prefix(&original).expect("it was found there");
        let contents = if file == Path::new("Cargo.toml") {
            with_generator(&system::read(&path)?, generator).into()
        } else if generator.starts_with("lexlane") && file.extension() == Some("rs".as_ref()) {
            system::read(&path)?.replace("logos", "lexlane").replace("Logos", "Lex").into()
        } else {
            system::about(&path, fs::read(&path))?
        };
        system::write(&copy.join(file), contents)?;
    }
    Ok(format!("published = {{ package = {name:?}, path = {copy:?} }}\n"))
}

/// Cargo publishes a manifest with a table for each dependency, and a blank line after each table.
fn with_generator(manifest: &str, generator: &str) -> String {
    let tables = manifest.split("\n\n").filter(|table| !table.starts_with("[dependencies.logos]"));
    format!("{}\n\n[dependencies]\n{generator}", tables.collect::<Vec<_>>().join("\n\n"))
}

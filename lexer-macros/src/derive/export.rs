//! The derive's `export_dir`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use lexer_compiler::lint::Subject;
use lexer_compiler::picture::{Graph, draw};
use syn::{Ident, LitStr};

/// Writes the pictures of the enum `name` into the folder `place`, or in one notation if that is
/// a `.dot` or `.mmd` file.
pub fn export(place: &LitStr, name: &Ident, subject: Subject<'_>) {
    let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    if package.as_deref().is_some_and(is_read_only) {
        return;
    }
    let mut first = package.unwrap_or_default().join(place.value());
    let mut notations = vec![("dot", Graph::dot as fn(&Graph) -> String), ("mmd", Graph::mermaid)];
    if first.extension().is_some_and(|own| own == "dot" || own == "mmd") {
        notations.retain(|(extension, _)| first.extension().is_some_and(|own| own == *extension));
    } else {
        first.push(name.to_string().to_lowercase());
    }
    let others = &subject.grammar.conditions[1..];
    let infixes = others.iter().map(|condition| format!("{}.", condition.name));
    let changes = (!others.is_empty()).then(|| "condition-changes.".to_owned());
    for (infix, graph) in
        [String::new()].into_iter().chain(infixes).chain(changes).zip(draw(subject))
    {
        for (extension, spell) in &notations {
            let path = first.with_extension(infix.clone() + extension);
            if let Err(error) = write(&path, &spell(&graph)) {
                // Not a warning of the compiler's, which `deny(warnings)` would make an error.
                return eprintln!(
                    "warning: cannot write the pictures of `{name}` to {path:?}: {error}"
                );
            }
        }
    }
}

/// Whether the package is a dependency or a packaged copy, whose sources a build must not change.
fn is_read_only(package: &Path) -> bool {
    env::var_os("CARGO_PRIMARY_PACKAGE").is_none() || package.join("Cargo.toml.orig").exists()
}

/// Leaves an unchanged file alone, so that whatever watches it does not start again.
fn write(path: &Path, text: &str) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}

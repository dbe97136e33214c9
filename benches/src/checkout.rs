//! A copy of lexlane's sources that contenders are built with.

use std::path::{Path, PathBuf};

use crate::system::{self, Result};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Checkout(PathBuf);

impl Checkout {
    /// The one that holds this benchmark.
    pub fn own() -> Self {
        Self(system::project().into())
    }

    pub fn at(path: &Path) -> Result<Self> {
        system::read(&path.join("Cargo.toml"))?;
        system::about(path, path.canonicalize()).map(Self)
    }

    /// Holds what is built with this checkout, so that checkouts can share one cache.
    pub fn folder(&self) -> PathBuf {
        let name = self.0.file_name().unwrap_or_default().display();
        system::cache().join(format!("checkouts/{name}-{}", system::fingerprint(&self.0)))
    }

    /// The line of a manifest that brings lexlane in, with these further keys.
    pub fn dependency(&self, keys: &[&str]) -> String {
        let keys: String = keys.iter().map(|key| format!(", {key}")).collect();
        format!("lexlane = {{ path = {:?}{keys} }}\n", self.0)
    }

    pub fn has_feature(&self, name: &str) -> bool {
        let manifest = system::read(&self.0.join("Cargo.toml")).unwrap_or_default();
        manifest.contains(&format!("\n{name} = ["))
    }
}

//! The manifests of generated packages.

pub const LOGOS_VERSION: &str = "0.16.2";
/// The key of a dependency on lexlane that [`Tool::Dynamic`] needs.
pub const DYNAMIC: &str = "features = [\"dynamic\"]";

pub fn logos_dependency() -> String {
    format!("logos = \"={LOGOS_VERSION}\"\n")
}

pub fn manifest(name: &str, dependencies: &str) -> String {
    format!(
        "[workspace]\n\n[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[dependencies]\n{dependencies}"
    )
}

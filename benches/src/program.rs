//! Writes and builds a workspace with a program for each suite.
//!
//! A suite is two crates. The peers are a library that does not depend on lexlane, so that a change
//! in lexlane never waits for logos.

use std::path::{Path, PathBuf};

use crate::c_peers::CPeers;
use crate::row::{Profile, Side, Suite, Tool};
use crate::source::source;
use crate::system::{self, Result, write};

pub const LOGOS_VERSION: &str = "0.16.2";

fn workspace() -> PathBuf {
    system::cache().join("suites")
}

pub fn path(suite: &Suite, profile: Profile) -> PathBuf {
    workspace().join("target").join(profile.folder()).join(format!("bench-{}", suite.name))
}

/// The line of a manifest that brings in the crate behind a tool for Rust.
pub fn dependency(tool: Tool, features: &[&str]) -> String {
    match tool {
        Tool::Logos => {
            format!("logos = {{ version = \"={LOGOS_VERSION}\", features = {features:?} }}\n")
        }
        _ => format!("lexlane = {{ path = {:?}, features = {features:?} }}\n", system::project()),
    }
}

pub fn manifest(name: &str, dependencies: &str) -> String {
    format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[dependencies]\n{dependencies}")
}

/// Builds what it can: a suite that fails says why, and has no file at its [`path`] afterwards.
pub fn build(suites: &[Suite], profile: Profile, c_peers: &CPeers) -> Result<()> {
    let (mut members, mut overrides) = (Vec::new(), String::new());
    for suite in suites {
        system::remove(&path(suite, profile))?;
        match write_peers(suite, c_peers).and_then(|()| write_ours(suite)) {
            Ok(()) => members.push(suite.name),
            Err(message) => eprintln!("{}: {message}", suite.name),
        }
    }
    for member in &members {
        // For profilers. It changes no code, and would only slow the peers' build down.
        overrides +=
            &format!("[profile.release.package.bench-{member}]\ndebug = \"line-tables-only\"\n");
    }
    let root = workspace();
    let manifest = format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\n{overrides}");
    write(&root.join("Cargo.toml"), &manifest)?;
    system::seed_lock_file(&root)?;
    let mut cargo = system::cargo(&root);
    system::about(
        &root,
        cargo.args(["build", "--keep-going", "--profile", profile.name()]).status(),
    )?;
    Ok(())
}

fn harness() -> String {
    format!("lexlane-harness = {{ path = {:?} }}\n", system::sources().join("harness"))
}

/// A crate's root, with a module for each of these tools, and its list of contenders.
fn write_modules<'a>(
    folder: &Path,
    tools: impl Iterator<Item = (&'a Side, Tool)>,
) -> Result<(String, String)> {
    let (mut root, mut contenders) = (String::from("#![allow(unused)]\n\n"), String::new());
    for (side, tool) in tools {
        let name = tool.name();
        let module = format!("use lexlane_harness::*;\n{}", source(side, tool)?);
        write(&folder.join(format!("src/{name}.rs")), &module)?;
        root += &format!("mod {name};\n");
        contenders += &format!("    ({name:?}, {name}::run),\n");
    }
    Ok((root, contenders))
}

fn write_ours(suite: &Suite) -> Result<()> {
    let folder = workspace().join(suite.name);
    let peers = format!("peers = {{ package = \"peers-{}\", path = \"peers\" }}\n", suite.name);
    let dependencies = harness() + &dependency(Tool::Lexer, &["rayon"]) + &peers;
    write(&folder.join("Cargo.toml"), &manifest(&format!("bench-{}", suite.name), &dependencies))?;
    let ours = suite.contenders().filter(|(_, tool)| tool.uses_lexlane());
    let (root, contenders) = write_modules(&folder, ours)?;
    let main = format!(
        "{root}
#[global_allocator]
static ALLOCATOR: lexlane_harness::CountingAllocator = lexlane_harness::CountingAllocator;

const OURS: &[lexlane_harness::Contender] = &[\n{contenders}];

fn main() -> std::process::ExitCode {{
    lexlane_harness::main([OURS, peers::ALL].concat())
}}
"
    );
    write(&folder.join("src/main.rs"), &main)
}

fn write_peers(suite: &Suite, c_peers: &CPeers) -> Result<()> {
    let folder = workspace().join(suite.name).join("peers");
    // Even where logos does not run: cargo would otherwise pick other features for the crates that
    // logos and lexlane share, and build both again whenever the filter changes.
    let dependencies = harness() + &dependency(Tool::Logos, &[]);
    write(&folder.join("Cargo.toml"), &manifest(&format!("peers-{}", suite.name), &dependencies))?;
    let logos = suite.contenders().filter(|&(_, tool)| tool == Tool::Logos);
    let (mut root, mut contenders) = write_modules(&folder, logos)?;

    let in_c: Vec<_> = suite.contenders().filter(|&(_, tool)| c_peers.has(tool)).collect();
    let libraries = &folder.join("c");
    std::thread::scope(|scope| {
        let compile = |&(side, tool)| scope.spawn(move || c_peers.compile(side, tool, libraries));
        let threads: Vec<_> = in_c.iter().map(compile).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("it does not panic"))
    })?;
    let mut orders = vec![format!("rustc-link-search={}", libraries.display())];
    orders.push("rerun-if-changed=build.rs".into());
    for name in in_c.iter().map(|(_, tool)| tool.name()) {
        orders.push(format!("rustc-link-lib=static={name}"));
        orders.push(format!("rerun-if-changed=c/lib{name}.a"));
        root += &format!(
            "unsafe extern \"C\" {{ fn {name}(text: *mut u8, len: usize) -> lexlane_harness::Tally; }}\n"
        );
        contenders += &format!("    ({name:?}, |piece| unsafe {{ piece.lex_in_c({name}) }}),\n");
    }
    let script =
        format!("fn main() {{ for order in {orders:?} {{ println!(\"cargo::{{order}}\") }} }}\n");
    write(&folder.join("build.rs"), &script)?;
    let library =
        format!("{root}\npub const ALL: &[lexlane_harness::Contender] = &[\n{contenders}];\n");
    write(&folder.join("src/lib.rs"), &library)
}

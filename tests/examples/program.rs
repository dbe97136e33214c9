//! Builds and runs an example.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

/// A command that runs the example. Cargo builds examples for some test commands, but not all.
pub fn example(name: &'static str) -> Command {
    static BUILT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut done = BUILT.lock().unwrap();
    if done.insert(name) {
        let mut build = Command::new(env!("CARGO"));
        build.args(["build", "--example", name]);
        build.args(cfg!(feature = "dynamic").then_some("--features=dynamic"));
        build.args((!cfg!(debug_assertions)).then_some("--release"));
        let output = build.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    let profile = env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    Command::new(profile.join("examples").join(name))
}

/// A new folder, which is removed when this is dropped.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("examples-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&path).unwrap();
        for (name, bytes) in files {
            fs::write(path.join(name), bytes).unwrap();
        }
        Self(path)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// What the example prints on success, or else its error message.
pub fn verdict(Output { status, stdout, stderr }: Output) -> Result<String, String> {
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(status.code(), Some(i32::from(!stderr.is_empty())), "{stderr}");
    if status.success() { Ok(stdout) } else { Err(stderr.trim_end().to_owned()) }
}

pub fn on_sample(name: &'static str) -> String {
    verdict(example(name).output().unwrap()).unwrap()
}

pub fn on_file(name: &'static str, file: &str, text: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = Folder::with(&[(file, text.as_ref())]);
    verdict(example(name).arg(file).current_dir(&folder.0).output().unwrap())
}

/// `text`, which ends in a line break, in the ways that editors save it.
pub fn as_saved(text: &str) -> [String; 4] {
    [text.into(), text.replace('\n', "\r\n"), format!("\u{FEFF}{text}"), text.trim_end().into()]
}

/// The rows of a listing without their first column, joined by `, `.
pub fn without_positions<'a>(rows: impl IntoIterator<Item = &'a str>) -> String {
    let rest = |row: &str| row.split_whitespace().skip(1).collect::<Vec<_>>().join(" ");
    rows.into_iter().map(rest).collect::<Vec<_>>().join(", ")
}

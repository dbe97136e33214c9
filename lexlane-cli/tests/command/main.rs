//! The command `lexlane`, as users run it.

mod from_flex;
mod mistakes;
mod trying;

/// What `from-flex` prints for `config.l`.
#[rustfmt::skip]
#[deny(warnings)]
mod config;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const CONFIG: &str = include_str!("config.l");

struct Outcome {
    code: i32,
    output: String,
    errors: String,
}

/// Runs the command in a folder that has `source` as the file `scan.l`.
fn lexlane(arguments: &[&str], source: impl AsRef<[u8]>, input: &[u8]) -> Outcome {
    let test = std::thread::current().name().unwrap().replace("::", "-");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("command-{test}"));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("scan.l"), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_lexlane"));
    command.args(arguments).current_dir(folder);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The command may end before it reads its input.
    let _ = child.stdin.take().unwrap().write_all(input);
    let done = child.wait_with_output().unwrap();
    let [output, errors] =
        [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: done.status.code().unwrap(), output, errors }
}

fn from_flex(source: impl AsRef<[u8]>) -> Outcome {
    lexlane(&["from-flex", "scan.l"], source, b"")
}

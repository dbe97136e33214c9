//! Files and other programs. Every error is a message that names the file or the command.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::simd::Simd;

pub type Result<T> = std::result::Result<T, String>;

/// The folder of this package, with the grammars, templates and jobs.
pub fn sources() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn project() -> &'static Path {
    sources().parent().expect("the package is inside the project")
}

/// Holds all that the benchmark downloads, writes and builds.
pub fn cache() -> PathBuf {
    let named = std::env::var_os("LEXLANE_BENCH_DIR").and_then(|dir| std::path::absolute(dir).ok());
    named.unwrap_or_else(|| project().join("target/bench"))
}

/// A short name for these contents, which is the same in each run of one build of Rust.
pub fn fingerprint(contents: impl Hash) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(contents);
    format!("{:012x}", hash >> 16)
}

pub fn about<T>(path: &Path, result: std::io::Result<T>) -> Result<T> {
    result.map_err(|error| format!("{}: {error}", path.display()))
}

pub fn read(path: &Path) -> Result<String> {
    about(path, fs::read_to_string(path))
}

/// Leaves a file alone that has this text already, so that nothing is rebuilt for it.
pub fn write(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_ref()) {
        return Ok(());
    }
    about(path, path.parent().map_or(Ok(()), fs::create_dir_all))?;
    about(path, fs::write(path, text))
}

pub fn remove(path: &Path) -> Result<()> {
    match path {
        _ if path.is_dir() => about(path, fs::remove_dir_all(path)),
        _ if path.exists() => about(path, fs::remove_file(path)),
        _ => Ok(()),
    }
}

/// Gives what the command prints, or its complaint.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_owned();
    let program = Path::new(&program);
    let output = about(program, command.stdin(Stdio::null()).output())?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let name = program.file_name().unwrap_or_default().display();
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(format!("{name} failed ({}):\n{}", output.status, complaint.trim_end()))
}

/// Cargo in a generated workspace, with its products in `target`.
pub fn cargo(workspace: &Path, target: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(workspace).env("CARGO_TARGET_DIR", target).arg("--quiet");
    cargo
}

/// Starts a generated workspace on the versions that the project is tested with.
pub fn seed_lock_file(workspace: &Path) -> Result<()> {
    let lock_file = workspace.join("Cargo.lock");
    if lock_file.exists() {
        Ok(())
    } else {
        write(&lock_file, read(&project().join("Cargo.lock"))?)
    }
}

/// What a command and all of its descendants took.
pub struct Usage {
    pub cpu_seconds: f64,
    pub peak_megabytes: f64,
}

#[cfg(unix)]
pub fn usage(command: &mut Command) -> Result<Usage> {
    let program = PathBuf::from(command.get_program());
    let child = about(&program, command.spawn())?.id() as libc::pid_t;
    // SAFETY: `rusage` is plain integers.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to locals, and nothing else waits for this child.
    if unsafe { libc::wait4(child, &mut status, 0, &mut usage) } != child || status != 0 {
        return Err(format!("{} failed", program.display()));
    }
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let unit = if cfg!(target_vendor = "apple") { 1.0 } else { 1024.0 };
    Ok(Usage {
        cpu_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        peak_megabytes: usage.ru_maxrss as f64 * unit / 1e6,
    })
}

#[cfg(not(unix))]
pub fn usage(_: &mut Command) -> Result<Usage> {
    Err("the cost of a build is measured on Unix only".into())
}

pub fn processor() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let mut words = vec![field("model name").unwrap_or(std::env::consts::ARCH).to_string()];
    if let Some((family, model)) = field("cpu family").zip(field("model")) {
        words.push(format!("family {family} model {model}"));
    }
    words.push(Simd::Native.name().into());
    words.push(format!("{} cores", std::thread::available_parallelism().map_or(1, usize::from)));
    words.join(", ")
}

pub fn rustc_version() -> Result<String> {
    Ok(output(Command::new("rustc").arg("--version"))?.trim().into())
}

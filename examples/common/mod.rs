//! What the examples share: they run on the files that the command line names, or on their samples.

use std::env;
use std::error::Error;
use std::ffi::OsString;
use std::fmt::{self, Display, Formatter};
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

pub type Output = BufWriter<StdoutLock<'static>>;
pub type Outcome = Result<(), Box<dyn Error>>;

/// Calls `job` with the name and text of each file, or of each sample if no file is named.
#[allow(dead_code, reason = "the streaming examples never hold a whole file")]
pub fn run(
    samples: &[(&str, &str)],
    job: impl Fn(&Path, &str, &mut Output) -> Outcome,
) -> ExitCode {
    stream(samples, |path, input, out| job(path, &read(input)?, out))
}

/// The same with a reader of each. A file that fails is reported, and the others have their turn.
pub fn stream(
    samples: &[(&str, impl AsRef<[u8]>)],
    job: impl Fn(&Path, &mut dyn Read, &mut Output) -> Outcome,
) -> ExitCode {
    stream_files(env::args_os().skip(1), samples, job)
}

/// Calls `job` with the name and a reader of each of `paths`, or of each sample if there are none.
pub fn stream_files(
    paths: impl Iterator<Item = OsString>,
    samples: &[(&str, impl AsRef<[u8]>)],
    job: impl Fn(&Path, &mut dyn Read, &mut Output) -> Outcome,
) -> ExitCode {
    let paths: Vec<_> = paths.collect();
    let mut inputs: Vec<_> = paths.iter().map(|path| (Path::new(path), None)).collect();
    if inputs.is_empty() {
        inputs.extend(samples.iter().map(|(name, bytes)| (Path::new(name), Some(bytes.as_ref()))));
    }
    let (mut out, mut code) = (BufWriter::new(io::stdout().lock()), ExitCode::SUCCESS);
    for (path, sample) in inputs {
        let outcome = match sample {
            Some(mut bytes) => job(path, &mut bytes, &mut out),
            None => File::open(path)
                .map_err(unreadable)
                .and_then(|mut file| job(path, &mut file, &mut out)),
        };
        let Err(error) = out.flush().map_err(Box::from).and(outcome) else { continue };
        // The reader has seen enough, as `head` has after ten lines.
        if error.downcast_ref().is_some_and(|io: &io::Error| io.kind() == ErrorKind::BrokenPipe) {
            break;
        }
        // A lexer's error starts with its line and column.
        let gap = if error.is::<lexlane::Error>() { "" } else { " " };
        let message = format!("{}:{gap}{error}", path.display());
        let _ = writeln!(io::stderr(), "{}", Escaped(&message));
        code = ExitCode::FAILURE;
    }
    code
}

fn unreadable(error: io::Error) -> Box<dyn Error> {
    format!("cannot read this file: {error}").into()
}

/// All of `input`, as text.
pub fn read(input: &mut dyn Read) -> Result<String, Box<dyn Error>> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes).map_err(unreadable)?;
    String::from_utf8(bytes).map_err(|error| {
        let offset = error.utf8_error().valid_up_to();
        format!("invalid UTF-8 at byte {offset}; convert this file to UTF-8").into()
    })
}

/// Whether `c` can steer a terminal, or reorder the text around it.
pub fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Shows text on one line, without the characters that [`steers`] finds.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut shown = 0;
        for (at, found) in self.0.match_indices(steers) {
            write!(f, "{}{}", &self.0[shown..at], found.escape_default())?;
            shown = at + found.len();
        }
        f.write_str(&self.0[shown..])
    }
}

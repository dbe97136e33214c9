//! The texts that the lexers run on, and the ways to cut them into runs.

use std::path::PathBuf;

use lexlane_harness::TERMINATOR;

use crate::package::{Package, files_under};
use crate::system::{self, Result};

/// More would only make the benchmark slower. Much less, and a branch predictor learns the input.
const MAX_BYTES: usize = 4_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    /// The files under a folder of a package whose paths end so, until there are enough.
    Files { name: &'static str, package: Package, folder: &'static str, ending: &'static str },
    /// One JSON string of 20 MB.
    HugeString,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    Whole,
    Files,
    Lines,
    /// The first 20 bytes of each line that has as many after its margin.
    TwentyBytes,
    /// The whole, with an `@` put before each line.
    StrayCharacters,
}

impl Input {
    pub fn name(self) -> &'static str {
        match self {
            Input::Files { name, .. } => name,
            Input::HugeString => "20mb-token",
        }
    }

    pub fn credit(self) -> Result<String> {
        match self {
            Input::Files { package, folder, ending, .. } => {
                Ok(format!("{}, `{folder}**{ending}`", package.credit()?))
            }
            Input::HugeString => Ok("one generated JSON string".into()),
        }
    }

    fn texts(self) -> Result<Vec<String>> {
        let Input::Files { package, folder, ending, .. } = self else {
            return Ok(vec![format!("\"{}\"", "twenty bytes of text".repeat(1_000_000))]);
        };
        let folder = package.files()?.join(folder);
        let (mut texts, mut bytes) = (Vec::new(), 0);
        for path in files_under(&folder, ending)? {
            if bytes >= MAX_BYTES {
                break;
            }
            let text = system::read(&path)?;
            if text.contains('\0') {
                return Err(format!("{} has a NUL, where re2c would stop", path.display()));
            }
            bytes += text.len();
            texts.push(text);
        }
        if bytes == 0 {
            return Err(format!("{} has no files that end in {ending}", folder.display()));
        }
        Ok(texts)
    }

    /// Writes the pieces as the harness reads them. Gives that file and the size of their text.
    pub fn prepare(self, cut: Cut) -> Result<(PathBuf, usize)> {
        let pieces = cut.apply(self.texts()?);
        let path = system::cache().join(format!("inputs/{}-{cut:?}", self.name()).to_lowercase());
        system::write(&path, &(pieces.join(TERMINATOR) + TERMINATOR))?;
        Ok((path, pieces.iter().map(String::len).sum()))
    }
}

impl Cut {
    fn apply(self, files: Vec<String>) -> Vec<String> {
        let lines = || files.iter().flat_map(|file| file.split_inclusive('\n'));
        match self {
            Cut::Whole => vec![files.concat()],
            Cut::Files => files,
            Cut::Lines => lines().map(String::from).collect(),
            Cut::TwentyBytes => {
                lines().filter_map(|line| line.trim().get(..20)).map(String::from).collect()
            }
            Cut::StrayCharacters => vec![lines().flat_map(|line| ["@", line]).collect()],
        }
    }
}

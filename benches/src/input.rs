//! The texts that the lexers run on, and the ways to cut them into pieces, one for each run.

use std::fs;
use std::path::PathBuf;

use lexlane_harness::TERMINATOR;

use crate::package::{Package, files_under};
use crate::system::{self, Result};

/// More would only make the benchmark slower. Much less, and a branch predictor learns the input.
const MAX_BYTES: usize = 4_000_000;
/// For inputs on which flex takes quadratic time.
const SHORT_BYTES: usize = 64_000;

#[derive(Clone, Copy)]
pub enum Origin {
    /// The files under a folder of each package whose paths end so, until there are enough.
    Files {
        packages: &'static [Package],
        folder: &'static str,
        ending: &'static str,
    },
    Generated {
        description: &'static str,
        make: fn() -> String,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Cut {
    Whole,
    Files,
    Lines,
    /// The first 20 bytes of each line that has as many after its margin.
    TwentyBytes,
    /// The first `SHORT_BYTES`, less each occurrence of these texts.
    StartWithout(&'static [&'static str]),
    /// The whole in Latin-1, with `¿` for each character that it lacks.
    Latin1,
}

#[derive(Clone, Copy)]
pub struct Input {
    pub name: &'static str,
    pub origin: Origin,
    pub cut: Cut,
}

impl Input {
    pub fn cut(self, cut: Cut) -> Self {
        Self { cut, ..self }
    }

    pub fn credit(self) -> Result<String> {
        match self.origin {
            Origin::Files { packages, folder, ending } => {
                let credits = packages.iter().map(|package| package.credit());
                let credits = credits.collect::<Result<Vec<_>>>()?.join(", ");
                Ok(format!("{credits}, `{folder}**{ending}`"))
            }
            Origin::Generated { description, .. } => Ok(format!("Generated: {description}")),
        }
    }

    fn texts(self) -> Result<Vec<String>> {
        let (packages, folder, ending) = match self.origin {
            Origin::Files { packages, folder, ending } => (packages, folder, ending),
            Origin::Generated { make, .. } => return Ok(vec![make()]),
        };
        let (mut texts, mut bytes) = (Vec::new(), 0);
        for package in packages {
            for path in files_under(&package.files()?.join(folder), ending)? {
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
        }
        if bytes == 0 {
            return Err(format!("{} has no files in {folder} that end in {ending}", self.name));
        }
        Ok(texts)
    }

    pub fn prepare(self) -> Result<Prepared> {
        let cut: String = format!("{:?}", self.cut).matches(char::is_alphanumeric).collect();
        let name = format!("{}-{}", self.name, cut.to_lowercase());
        Prepared::write(&name, &self.cut.apply(self.texts()?))
    }
}

impl Cut {
    fn apply(self, files: Vec<String>) -> Vec<Vec<u8>> {
        let lines = || files.iter().flat_map(|file| file.split_inclusive('\n'));
        match self {
            Cut::Whole => vec![files.concat().into()],
            Cut::Files => files.into_iter().map(Vec::from).collect(),
            Cut::Lines => lines().map(Vec::from).collect(),
            Cut::TwentyBytes => {
                lines().filter_map(|line| line.trim().get(..20)).map(Vec::from).collect()
            }
            Cut::StartWithout(texts) => {
                let start = files.concat().chars().take(SHORT_BYTES).collect();
                vec![texts.iter().fold(start, |rest: String, text| rest.replace(text, "")).into()]
            }
            Cut::Latin1 => {
                vec![files.concat().chars().map(|c| u8::try_from(c).unwrap_or(0xBF)).collect()]
            }
        }
    }
}

/// A file of pieces as the harness reads it.
#[derive(Clone)]
pub struct Prepared {
    pub path: PathBuf,
    /// The size of the pieces, without their terminators.
    pub bytes: usize,
}

impl Prepared {
    pub fn write(name: &str, pieces: &[Vec<u8>]) -> Result<Self> {
        let path = system::cache().join("inputs").join(name);
        system::write(&path, [&pieces.join(TERMINATOR), TERMINATOR].concat())?;
        Ok(Self { path, bytes: pieces.iter().map(Vec::len).sum() })
    }

    pub fn piece(&self, index: usize) -> Result<Vec<u8>> {
        let file = system::about(&self.path, fs::read(&self.path))?;
        let piece = file.split(|&byte| byte == TERMINATOR[0]).step_by(TERMINATOR.len()).nth(index);
        Ok(piece.unwrap_or_default().into())
    }
}

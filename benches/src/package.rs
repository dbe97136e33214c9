//! Downloads a package with its registry's own client, once.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::system::{self, Result, about, output};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Package {
    Crate(&'static str, &'static str),
    Pypi(&'static str, &'static str),
    Npm(&'static str, &'static str),
    /// Debian keeps only the newest version for each release, so the report names the one it gave.
    Debian(&'static str),
}

const CREDIT: &str = "credit.txt";

impl Package {
    /// The folder with the package's files.
    pub fn files(self) -> Result<PathBuf> {
        let folder = self.folder();
        if !folder.join(CREDIT).exists() {
            system::remove(&folder)?;
            about(&folder, fs::create_dir_all(&folder))?;
            system::write(&folder.join(CREDIT), self.download(&folder)?)?;
        }
        Ok(folder.join("package"))
    }

    /// The registry, name and version of a package that has been downloaded.
    pub fn credit(self) -> Result<String> {
        system::read(&self.folder().join(CREDIT))
    }

    fn folder(self) -> PathBuf {
        system::cache().join("packages").join(match self {
            Package::Crate(name, version) => format!("crate-{name}-{version}"),
            Package::Pypi(name, version) => format!("pypi-{name}-{version}"),
            Package::Npm(name, version) => format!("npm-{}-{version}", name.replace('/', "-")),
            Package::Debian(name) => format!("debian-{name}"),
        })
    }

    /// Unpacks into `folder/package`, and gives the credit.
    fn download(self, folder: &Path) -> Result<String> {
        let run = |program: &str, arguments: &[&str]| {
            output(Command::new(program).args(arguments).current_dir(folder))
        };
        match self {
            Package::Crate(name, version) => {
                let manifest = format!(
                    "[workspace]\n[package]\nname = \"download\"\nedition = \"2024\"\n[dependencies]\n\
                     {name} = {{ version = \"={version}\", default-features = false }}\n"
                );
                system::write(&folder.join("Cargo.toml"), manifest)?;
                system::write(&folder.join("src/lib.rs"), "")?;
                output(
                    system::cargo(folder, &folder.join("target"))
                        .args(["vendor", "--respect-source-config"]),
                )?;
                about(
                    folder,
                    fs::rename(folder.join("vendor").join(name), folder.join("package")),
                )?;
                system::remove(&folder.join("vendor"))?;
                Ok(format!("crate {name} {version}"))
            }
            Package::Pypi(name, version) => {
                let wanted = format!("{name}=={version}");
                let pip =
                    ["-m", "pip", "install", "--no-deps", "--no-compile", "--only-binary=:all:"];
                run("python3", &[&pip[..], &["--target", "package", &wanted]].concat())?;
                Ok(format!("PyPI {name} {version}"))
            }
            Package::Npm(name, version) => {
                let archive = run("npm", &["pack", "--silent", &format!("{name}@{version}")])?;
                run("tar", &["-xf", &format!("./{}", archive.trim())])?;
                Ok(format!("npm {name} {version}"))
            }
            Package::Debian(name) => {
                let hint =
                    |error| format!("{error}\nThis input needs Debian 12 and `apt-get update`.");
                run("apt-get", &["download", name]).map_err(hint)?;
                let archive =
                    files_under(folder, ".deb")?.pop().ok_or("apt-get gave no package")?;
                let archive = archive.to_string_lossy();
                run("dpkg-deb", &["--extract", &archive, "package"])?;
                let version = run("dpkg-deb", &["--field", &archive, "Version"])?;
                Ok(format!("Debian {name} {}", version.trim()))
            }
        }
    }
}

/// The files at any depth whose path ends with `ending`, in a fixed order.
pub fn files_under(folder: &Path, ending: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in about(folder, fs::read_dir(folder))? {
        let entry = about(folder, entry)?;
        let path = entry.path();
        if about(&path, entry.file_type())?.is_dir() {
            files.extend(files_under(&path, ending)?);
        } else if path.is_file() && path.to_string_lossy().ends_with(ending) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

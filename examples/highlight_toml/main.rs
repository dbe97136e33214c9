//! Turns files into HTML pages, by rules that it reads from a TOML file.
//!
//! `cargo run --features dynamic --example highlight_toml [RULES.toml FILE] > page.html`

#[path = "../common/mod.rs"]
mod common;
#[path = "../highlight/html.rs"]
mod html;
mod rules;

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use common::Escaped;

fn main() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let (name, rules) = match arguments.next().map(PathBuf::from) {
        Some(path) => (path.display().to_string(), fs::read_to_string(path)),
        None => ("ocaml.toml".into(), Ok(include_str!("ocaml.toml").into())),
    };
    let rules = rules.map_err(|error| format!("cannot read this file: {error}").into());
    let grammar = match rules.and_then(|text| rules::grammar(&text)) {
        Ok(grammar) => grammar,
        Err(error) => {
            let message = format!("{}: {error}", Escaped(&name));
            message.lines().for_each(|line| eprintln!("{}", Escaped(line)));
            return ExitCode::FAILURE;
        }
    };
    let sample = ("sample.ml", include_str!("sample.ml"));
    common::stream_files(arguments, &[sample], |path, input, out| {
        let text = common::read(input)?;
        html::page(&path.to_string_lossy(), &text, grammar.tokens(&text), rules::Class::name, out)
    })
}

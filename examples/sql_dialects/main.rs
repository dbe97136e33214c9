//! Three dialects of SQL that share one set of rules. It shows what each makes of the same text.
//!
//! `cargo run --example sql_dialects [FILE...]`

#[path = "../common/mod.rs"]
mod common;
mod dialects;
mod standard;

use std::io::Write;
use std::process::ExitCode;

use dialects::{MySql, Postgres, Sqlite};

const SAMPLE: &str = "SELECT \"a\", b$1 --1\nWHERE c ILIKE 'd' /* e /* f */ */\n";

fn main() -> ExitCode {
    common::run(&[("sample", SAMPLE)], |_, text, out| {
        let readings: [(_, Vec<_>); 3] = [
            ("PostgreSQL", Postgres::new().tokens(text).collect()),
            ("MySQL", MySql::new().tokens(text).collect()),
            ("SQLite", Sqlite::new().tokens(text).collect()),
        ];
        for (dialect, items) in readings {
            write!(out, "{dialect}:")?;
            for item in items {
                match item {
                    Ok(token) => write!(out, " {token:?}")?,
                    Err(error) => write!(out, " <{error}>")?,
                }
            }
            writeln!(out)?;
        }
        Ok(())
    })
}

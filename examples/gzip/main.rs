//! Counts the words of a gzip file as it is decompressed, so its size does not matter.
//!
//! `cargo run --example gzip [FILE.gz...]`

#[path = "../common/mod.rs"]
mod common;

use std::io::{Read, Write};
use std::process::ExitCode;

use flate2::Compression;
use flate2::read::{GzEncoder, MultiGzDecoder};

lexlane::lexer! {
    struct Words {}
    type Token = usize;

    r"\w+" => lex.text().chars().count(),
    _ => (),
}

fn main() -> ExitCode {
    let (text, mut sample) = ("a rose is\n".repeat(5000) + "a rosé, naturally\n", Vec::new());
    let mut encoder = GzEncoder::new(text.as_bytes(), Compression::fast());
    encoder.read_to_end(&mut sample).expect("nothing fails in memory");

    common::stream(&[("sample.gz", sample)], |_, input, out| {
        let mut words = Words::new().read(MultiGzDecoder::new(input));
        let (mut count, mut longest, mut place) = (0_u64, 0, String::new());
        while let Some(len) = words.next().transpose()? {
            count += 1;
            if len > longest {
                let (line, column) = (words.line(), words.column());
                (longest, place) =
                    (len, format!("; the longest is {:?} at {line}:{column}", words.slice()));
            }
        }
        Ok(writeln!(out, "{count} words{place}")?)
    })
}

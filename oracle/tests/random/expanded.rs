//! The random grammars that the build script has written as Rust.

// Random rules shadow each other, which the macros warn of.
#![allow(deprecated, unused, clippy::all)]

use std::ops::Range;

use lexlane::{
    Chunked, Error, ErrorKind, Filter, FilterResult, Invalid, Lex, Skip, TokenSource, lexer,
};
use lexlane_oracle::naive::enums::script::{Change, Failure, Script, Sight, Token, digest};
use lexlane_oracle::naive::enums::spec::{Call, Item, Reach, Reply};
use lexlane_oracle::naive::record::{Record, What};
use lexlane_oracle::naive::spec::Opening;
use lexlane_oracle::real::script::Input;
use lexlane_oracle::{call, drain};

use crate::enums::subject::{Partial, Streamed, Subject, functions, subject};

pub type Lexer = fn(Opening, &[&[u8]]) -> Record;
pub type Derived = fn(&str) -> Vec<(What, Range<usize>)>;

macro_rules! record {
    ($lexer:ident, $chunks:ident) => {{
        let (mut lexer, mut items) = ($lexer::new(), Vec::new());
        if let [input] = $chunks {
            let mut run = lexer.tokens(<<$lexer as lexlane::Rules>::Text>::of(input));
            drain!(run, items);
            return Record { items, calls: std::mem::take(&mut run.lexer_mut().calls) };
        }
        for index in 0..=$chunks.len() {
            let mut run = match $chunks.get(index) {
                Some(chunk) if index == 0 => lexer.start(chunk),
                Some(chunk) => lexer.continue_(chunk),
                None => lexer.finish(),
            };
            drain!(run, items);
        }
        Record { items, calls: lexer.calls }
    }};
}

include!(concat!(env!("OUT_DIR"), "/expanded.rs"));

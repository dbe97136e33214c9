//! What a keystroke costs an editor. The programs of `editors/` replay typing into real files.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::checkout::Checkout;
use crate::contender::{Contender, LEXER, Profile, Tool};
use crate::input::{Cut, Input};
use crate::probe::Probe;
use crate::simd::Simd;
use crate::source::source;
use crate::standing::{Score, Standing, Unit};
use crate::system::{Result, fingerprint};

const ROPEY: &str =
    "ropey = { version = \"=1.6.1\", default-features = false, features = [\"simd\"] }\n";
const TREE_SITTER: &str = "tree-sitter = \"=0.27.3\"\n";
/// With so many copies, a file of 100 kB makes a text of 100 MB.
const COPIES: usize = 1000;

thread_local! {
    /// Several rows read one replay, which takes tree-sitter many seconds.
    static REPLAYS: RefCell<HashMap<String, Vec<f64>>> = RefCell::default();
}

#[derive(Clone, Copy)]
pub struct Language {
    /// Its folder of `lexers/`, and the end of the name of tree-sitter's grammar for it.
    pub name: &'static str,
    pub grammar_version: &'static str,
    pub input: Input,
}

#[derive(Clone, Copy)]
pub enum Typing {
    /// The median keystroke, against tree-sitter's.
    Median(Language),
    /// The slowest keystroke, against tree-sitter's.
    Worst(Language),
    /// The median keystroke at 100 MB, against the same at 100 kB.
    Huge(Language),
}

impl Language {
    fn lexlane(self, copies: usize) -> Result<Vec<f64>> {
        let files = [&format!("lexers/{}/lexer.rs", self.name), "editors/document.rs"];
        let dependency = Checkout::own().dependency(&["features = [\"ropey\"]"]);
        self.replay(&files, &dependency, copies)
    }

    fn tree_sitter(self) -> Result<Vec<f64>> {
        let Self { name, grammar_version, .. } = self;
        let grammar = format!(
            "grammar = {{ package = \"tree-sitter-{name}\", version = \"={grammar_version}\" }}\n"
        );
        self.replay(&["editors/tree-sitter.rs"], &(grammar + TREE_SITTER), 1)
    }

    /// The seconds of each keystroke, in rising order.
    fn replay(self, files: &[&str], dependencies: &str, copies: usize) -> Result<Vec<f64>> {
        let main =
            source(&Contender::new(LEXER, Tool::Lexlane, files).followed_by("editors/replay.rs"))?;
        let key = fingerprint((&main, dependencies, copies));
        if let Some(known) = REPLAYS.with_borrow(|all| all.get(&key).cloned()) {
            return Ok(known);
        }
        let input = self.input.cut(Cut::Files).prepare()?.path;
        let probe = Probe::with_dependencies(&format!("{dependencies}{ROPEY}"), Profile::Release)?;
        let mut times = probe.numbers(&main, &[input.into(), copies.to_string().into()])?;
        times.sort_by(f64::total_cmp);
        REPLAYS.with_borrow_mut(|all| all.insert(key, times.clone()));
        Ok(times)
    }
}

pub fn measure(typing: Typing) -> Result<Standing> {
    let (ours, label, peer) = match typing {
        Typing::Median(language) | Typing::Worst(language) => {
            (language.lexlane(1)?, "tree-sitter", language.tree_sitter()?)
        }
        Typing::Huge(language) => (language.lexlane(COPIES)?, "at 100 kB", language.lexlane(1)?),
    };
    let score = |label, times: Vec<f64>| {
        let index = if let Typing::Worst(_) = typing { times.len() - 1 } else { times.len() / 2 };
        vec![Score { label, value: times[index] * 1e6 }]
    };
    let (ours, peers) = (score(LEXER, ours), score(label, peer));
    Ok(Standing { simd: Simd::Native, unit: Unit::Microseconds, ours, peers, baseline: Vec::new() })
}

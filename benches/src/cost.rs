//! What a lexer costs to build and to keep, in a crate that depends on one generator and nothing else.

use crate::contender::{Contender, Grammar, LEXER, Profile, Tool};
use crate::generated;
use crate::probe::{NO_LEXER, Probe};
use crate::simd::Simd;
use crate::source::source;
use crate::standing::{Score, Standing, Unit};
use crate::system::{self, Result};
use crate::typing::{self, Typing};

#[derive(Clone, Copy)]
pub enum Cost {
    /// CPU time for the generator and its dependencies.
    FirstBuild(Profile),
    /// CPU time for a crate that holds the lexer for this table, once its dependencies are built.
    Rebuild { table: &'static str, profile: Profile },
    /// The peak memory of such a rebuild, in release.
    RebuildMemory { table: &'static str, max_megabytes: f64 },
    /// CPU time for a release build of a crate with so many key words.
    KeyWords { count: usize, max_seconds: f64 },
    /// What the lexer for C adds to a stripped program, with lexlane's default features.
    Size { max_kilobytes: f64 },
    /// What the lexer for C adds to a stripped program, without the feature `lanes`.
    SizeWithoutLanes,
    /// What the lexer for C holds while it waits between small chunks.
    Memory { max_kilobytes: f64 },
    /// The time in which a running program builds the grammar of this table.
    BuildAtRunTime { table: &'static str },
    /// The time of an edit and of the tokens of its line.
    Keystroke(Typing),
}

fn printers(table: &'static str) -> [Contender; 3] {
    let grammar = Grammar { job: "print", ..Grammar::plain(table) };
    [grammar.lexer(), grammar.derive(), grammar.logos()]
}

fn added_kilobytes(contender: &Contender, keys: &[&str]) -> Result<f64> {
    let probe = Probe::new(contender, keys, Profile::Release)?;
    Ok(probe.stripped_kilobytes(&source(contender)?)? - probe.stripped_kilobytes(NO_LEXER)?)
}

/// The number that the contender prints when it runs.
fn printed_number(contender: &Contender) -> Result<f64> {
    Ok(Probe::new(contender, &[], Profile::Release)?.numbers(&source(contender)?, &[])?[0])
}

fn key_word_seconds(count: usize) -> Result<f64> {
    let words = generated::key_words(count);
    let rule = |(index, word)| format!("{word:?} => {},\n", index + 1_usize);
    let rules: String = words.iter().enumerate().map(rule).collect();
    let files = ["templates/key-words.rs.in", "jobs/print.rs"];
    let contender = Contender::new(LEXER, Tool::Lexlane, &files);
    let main = source(&contender)?.replace("$RULES", &rules);
    Ok(Probe::new(&contender, &[], Profile::Release)?.rebuild(&main)?.cpu_seconds)
}

fn compare(
    unit: Unit,
    contenders: &[Contender],
    measure: impl Fn(&Contender) -> Result<f64>,
) -> Result<Standing> {
    let (mut ours, mut peers) = (Vec::new(), Vec::new());
    for contender in contenders {
        let side = if contender.tool.uses_lexlane() { &mut ours } else { &mut peers };
        side.push(Score { label: contender.label, value: measure(contender)? });
    }
    Ok(Standing { simd: Simd::Native, unit, ours, peers, baseline: Vec::new() })
}

/// A limit stands in for the peer.
fn within(limit: f64, standing: Standing) -> Standing {
    Standing { peers: vec![Score { label: "limit", value: limit }], ..standing }
}

pub fn measure(cost: Cost) -> Result<Standing> {
    let c = printers("c");
    let [lexer, derive, logos] = c.clone();
    match cost {
        Cost::FirstBuild(profile) => compare(Unit::CpuSeconds, &[lexer, logos], |contender| {
            let probe = Probe::new(contender, &[], profile)?;
            system::remove(&probe.products())?;
            Ok(probe.build(NO_LEXER)?.cpu_seconds)
        }),
        Cost::Rebuild { table, profile } => compare(Unit::CpuSeconds, &printers(table), |each| {
            Ok(Probe::new(each, &[], profile)?.rebuild(&source(each)?)?.cpu_seconds)
        }),
        Cost::RebuildMemory { table, max_megabytes } => {
            let [lexer, derive, _] = printers(table);
            let peak = |each: &Contender| {
                Ok(Probe::new(each, &[], Profile::Release)?.rebuild(&source(each)?)?.peak_megabytes)
            };
            Ok(within(max_megabytes, compare(Unit::Megabytes, &[lexer, derive], peak)?))
        }
        Cost::KeyWords { count, max_seconds } => Ok(within(
            max_seconds,
            compare(Unit::CpuSeconds, &[lexer], |_| key_word_seconds(count))?,
        )),
        Cost::Size { max_kilobytes } => {
            let size = |contender: &Contender| added_kilobytes(contender, &[]);
            Ok(within(max_kilobytes, compare(Unit::Kilobytes, &[lexer, derive], size)?))
        }
        Cost::SizeWithoutLanes => compare(Unit::Kilobytes, &c, |contender| {
            added_kilobytes(contender, &["default-features = false", "features = [\"std\"]"])
        }),
        Cost::Memory { max_kilobytes } => {
            let lexer = Grammar { job: "memory", ..Grammar::plain("c") }.lexer();
            let held = |each: &Contender| Ok(printed_number(each)? / 1e3);
            Ok(within(max_kilobytes, compare(Unit::Kilobytes, &[lexer], held)?))
        }
        Cost::Keystroke(typing) => typing::measure(typing),
        Cost::BuildAtRunTime { table } => {
            let grammar = Grammar { job: "build", ..Grammar::plain(table) };
            let time = |each: &Contender| Ok(printed_number(each)? * 1e3);
            compare(Unit::Milliseconds, &[grammar.builder(), grammar.dense_dfa()], time)
        }
    }
}

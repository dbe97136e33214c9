//! What a row of the benchmark is, and what comes of running it.

use crate::input::{Cut, Input};

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Lexer,
    Derive,
    /// `lexer!` as its own peer: `tokens` on the whole input.
    OnePass,
    Logos,
    Re2cGotos,
    Re2cBitmaps,
    Flex,
    /// flex refuses its full tables to `REJECT` and to context of variable length.
    FlexCompressed,
}

impl Tool {
    /// Also the name of its module or its C function.
    pub fn name(self) -> &'static str {
        match self {
            Tool::Lexer => "lexer",
            Tool::Derive => "derive",
            Tool::OnePass => "one_pass",
            Tool::Logos => "logos",
            Tool::Re2cGotos => "re2c_g",
            Tool::Re2cBitmaps => "re2c_b",
            Tool::Flex => "flex",
            Tool::FlexCompressed => "flex_ca",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Tool::Lexer => "lexer!",
            Tool::OnePass => "one pass",
            Tool::Re2cGotos => "re2c -g",
            Tool::Re2cBitmaps => "re2c -b",
            Tool::Flex => "flex -Cfa",
            Tool::FlexCompressed => "flex -Ca",
            Tool::Derive | Tool::Logos => self.name(),
        }
    }

    pub fn is_peer(self) -> bool {
        !matches!(self, Tool::Lexer | Tool::Derive)
    }

    pub fn uses_lexlane(self) -> bool {
        !self.is_peer() || self == Tool::OnePass
    }
}

/// Some tools, and the files in `grammars/`, `templates/` and `jobs/` that their source is made of.
#[derive(Clone, Copy, PartialEq)]
pub struct Side {
    pub tools: &'static [Tool],
    pub table: &'static str,
    pub template: &'static str,
    pub job: &'static str,
}

/// One generated program, which serves one or more rows.
#[derive(Clone, Copy, PartialEq)]
pub struct Suite {
    pub name: &'static str,
    pub ours: Side,
    pub peers: Side,
}

impl Suite {
    pub fn contenders(&self) -> impl Iterator<Item = (&Side, Tool)> {
        let sides = [&self.ours, &self.peers].into_iter();
        sides.flat_map(|side| side.tools.iter().map(move |&tool| (side, tool)))
    }
}

/// One of cargo's default profiles.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Dev,
    Release,
}

impl Profile {
    pub fn name(self) -> &'static str {
        if self == Profile::Dev { "dev" } else { "release" }
    }

    pub fn folder(self) -> &'static str {
        if self == Profile::Dev { "debug" } else { "release" }
    }
}

#[derive(Clone, Copy)]
pub struct Race {
    pub suite: Suite,
    /// Those of the suite's peers that this row is judged against.
    pub against: &'static [Tool],
    pub input: Input,
    pub cut: Cut,
    pub chunk: usize,
    pub profile: Profile,
    pub without_avx512: bool,
    pub may_allocate: bool,
}

#[derive(Clone, Copy)]
pub enum Cost {
    /// Of a crate that holds the lexer for this table, once its dependencies are built.
    Rebuild {
        table: &'static str,
        profile: Profile,
        max_megabytes: Option<f64>,
    },
    FirstBuild(Profile),
    /// What the lexer for this table adds to a stripped program.
    Size {
        table: &'static str,
    },
}

pub enum Work {
    Race(Box<Race>),
    Cost(Cost),
}

pub struct Row {
    pub name: String,
    /// How many times better than the best peer the worse of lexlane's front ends must be.
    pub target: f64,
    pub work: Work,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    MegabytesPerSecond,
    CpuSeconds,
    Kilobytes,
}

pub struct Scores {
    pub unit: Unit,
    pub values: Vec<(Tool, f64)>,
    pub note: String,
    /// False if lexlane broke the row's limit on allocations or memory.
    pub within_limits: bool,
}

impl Scores {
    fn merits(&self, of_peers: bool) -> impl Iterator<Item = (Tool, f64)> {
        let more_is_better = self.unit == Unit::MegabytesPerSecond;
        let values = self.values.iter().filter(move |(tool, _)| tool.is_peer() == of_peers);
        values.map(move |&(tool, value)| (tool, if more_is_better { value } else { 1.0 / value }))
    }

    /// The best peer, and the ratio to it. `None` if no peer is installed.
    pub fn ratio(&self) -> Option<(Tool, f64)> {
        let (peer, best) = self.merits(true).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let ours = self.merits(false).map(|(_, merit)| merit).min_by(f64::total_cmp)?;
        Some((peer, ours / best))
    }
}

pub struct Outcome {
    pub row: Row,
    pub scores: Scores,
}

impl Outcome {
    pub fn meets_target(&self) -> bool {
        let reached = self.scores.ratio().is_some_and(|(_, ratio)| ratio >= self.row.target);
        reached && self.scores.within_limits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratio_sets_our_worst_against_the_best_peer() {
        let values =
            vec![(Tool::Lexer, 8.0), (Tool::Derive, 4.0), (Tool::Logos, 1.0), (Tool::Flex, 2.0)];
        let ratio = |unit, values| {
            Scores { unit, values, note: String::new(), within_limits: true }.ratio()
        };
        assert!(ratio(Unit::MegabytesPerSecond, values.clone()) == Some((Tool::Flex, 2.0)));
        assert!(ratio(Unit::CpuSeconds, values.clone()) == Some((Tool::Logos, 0.125)));
        assert!(ratio(Unit::Kilobytes, values[..2].to_vec()).is_none());
    }
}

//! What a row of the benchmark is, and what comes of running it.

use crate::contender::Contender;
use crate::cost::Cost;
use crate::input::Input;
use crate::standing::Standing;

pub enum Work {
    Race { input: Input, contenders: Vec<Contender> },
    Cost(Cost),
}

pub struct Row {
    /// Parts with `/` between them. The first names the row's table and its program.
    pub name: String,
    /// How many times better than the best peer the worse of lexlane's front ends must be.
    pub target: f64,
    pub work: Work,
}

impl Row {
    pub fn race(
        name: impl Into<String>,
        target: f64,
        input: Input,
        contenders: impl IntoIterator<Item = Contender>,
    ) -> Self {
        let contenders = contenders.into_iter().collect();
        Self { name: name.into(), target, work: Work::Race { input, contenders } }
    }

    pub fn section(&self) -> &str {
        self.name.split('/').next().unwrap_or_default()
    }

    pub fn contenders(&self) -> &[Contender] {
        match &self.work {
            Work::Race { contenders, .. } => contenders,
            Work::Cost(_) => &[],
        }
    }
}

pub struct Outcome<'r> {
    pub row: &'r Row,
    /// The native path comes first.
    pub standings: Vec<Standing>,
}

impl Outcome<'_> {
    pub fn meets_target(&self) -> bool {
        let met = |each: &Standing| each.ratio().is_some_and(|(_, ratio)| ratio >= self.row.target);
        self.standings.iter().all(met)
    }
}

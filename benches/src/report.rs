//! The results as lines for a terminal and as a Markdown page.

use std::collections::BTreeMap;

use crate::row::{Outcome, Scores, Tool, Unit, Work};
use crate::system::Result;

fn unit(scores: &Scores) -> &'static str {
    match scores.unit {
        Unit::MegabytesPerSecond => "MB/s",
        Unit::CpuSeconds => "CPU s",
        Unit::Kilobytes => "kB",
    }
}

fn number(scores: &Scores, value: f64) -> String {
    let decimals = if scores.unit == Unit::CpuSeconds { 2 } else { usize::from(value < 100.0) };
    format!("{value:.decimals$}")
}

/// Rounded down, so that a row which misses its target never seems to reach it.
pub fn times(ratio: f64) -> String {
    format!("{:.2}x", (ratio * 100.0).floor() / 100.0)
}

pub fn line(outcome: &Outcome) -> String {
    let Outcome { row, scores } = outcome;
    let value =
        |&(tool, value): &(Tool, f64)| format!("{} {}", tool.label(), number(scores, value));
    let values: Vec<_> = scores.values.iter().map(value).collect();
    let (ratio, verdict) = match scores.ratio() {
        Some((_, ratio)) => (times(ratio), if outcome.meets_target() { "ok" } else { "MISS" }),
        None => ("no peer".into(), ""),
    };
    let line = format!(
        "{:<30} {ratio:>7} of {:<4} {verdict:<4}  {}: {}  {}",
        row.name,
        row.target,
        unit(scores),
        values.join(", "),
        scores.note
    );
    line.trim_end().into()
}

fn table_row(outcome: &Outcome) -> String {
    let Outcome { row, scores } = outcome;
    // Only rows of speed have two tools in a column, so the greater value is the better.
    let cell = |tools: &[Tool]| {
        let values = scores.values.iter().filter(|(tool, _)| tools.contains(tool));
        let best = values.map(|&(_, value)| value).max_by(f64::total_cmp);
        best.map_or(String::new(), |value| number(scores, value))
    };
    let columns: [&[Tool]; 6] = [
        &[Tool::Lexer],
        &[Tool::Derive],
        &[Tool::Logos],
        &[Tool::Re2cGotos, Tool::Re2cBitmaps],
        &[Tool::Flex, Tool::FlexCompressed],
        &[Tool::OnePass],
    ];
    let (ratio, peer) =
        scores.ratio().map_or(("".into(), "no peer"), |(peer, ratio)| (times(ratio), peer.label()));
    format!(
        "| {} | {} | {} | {ratio} | {peer} | {}x | {} | {} |\n",
        row.name,
        unit(scores),
        columns.map(cell).join(" | "),
        row.target,
        if outcome.meets_target() { "yes" } else { "**no**" },
        scores.note
    )
}

pub fn markdown(outcomes: &[Outcome], processor: &str, versions: &str) -> Result<String> {
    let mut page = format!(
        "Measured on {processor}, with {versions}.\n\n\
         A ratio sets the worse of lexlane's two front ends against the best peer. Above 1, lexlane wins.\n\n\
         | Row | Unit | `lexer!` | derive | logos | re2c | flex | One pass | Ratio | Against | Target | Met | Note |\n\
         |---|---|--:|--:|--:|--:|--:|--:|--:|---|--:|---|---|\n"
    );
    page.extend(outcomes.iter().map(table_row));
    let mut inputs = BTreeMap::new();
    for outcome in outcomes {
        if let Work::Race(race) = &outcome.row.work {
            inputs.insert(race.input.name(), race.input.credit()?);
        }
    }
    page += "\n| Input | Source |\n|---|---|\n";
    page.extend(inputs.iter().map(|(name, credit)| format!("| {name} | {credit} |\n")));
    Ok(page)
}

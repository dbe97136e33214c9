//! The results as lines for a terminal.

use crate::row::Outcome;
use crate::simd::Simd;
use crate::standing::{Score, Standing, Unit};

/// A row counts as slower than with the other checkout below this ratio.
const TOLERANCE: f64 = 0.95;

pub fn unit(unit: Unit) -> &'static str {
    match unit {
        Unit::MegabytesPerSecond => "MB/s",
        Unit::CpuSeconds => "s",
        Unit::Milliseconds => "ms",
        Unit::Microseconds => "µs",
        Unit::Kilobytes => "kB",
        Unit::Megabytes => "MB",
    }
}

pub fn number(unit: Unit, value: f64) -> String {
    let decimals = if unit == Unit::CpuSeconds { 2 } else { usize::from(value < 100.0) };
    format!("{value:.decimals$}")
}

/// Rounded down, so that a row which misses its target never seems to reach it.
pub fn times(ratio: f64) -> String {
    format!("{:.2}x", (ratio * 100.0).floor() / 100.0)
}

pub fn list(scores: impl IntoIterator<Item = Score>, show: impl Fn(f64) -> String) -> String {
    let shown = scores.into_iter().map(|score| format!("{} {}", score.label, show(score.value)));
    shown.collect::<Vec<_>>().join(", ")
}

/// One line for each vector path.
pub fn lines(outcome: &Outcome) -> String {
    let line = |standing: &Standing| {
        let (name, target) = (&outcome.row.name, outcome.row.target);
        let name = if standing.simd == Simd::Native { name } else { "  with AVX2" };
        let (ratio, verdict) = match standing.ratio() {
            Some((_, ratio)) => (times(ratio), if ratio >= target { "ok" } else { "MISS" }),
            None => ("no peer".into(), ""),
        };
        let scores = standing.ours.iter().copied().chain(standing.peers_best_first());
        let scores = list(scores, |value| number(standing.unit, value));
        let changes = match list(standing.changes(), times) {
            changes if changes.is_empty() => changes,
            changes => format!("; against the other checkout: {changes}"),
        };
        let unit = unit(standing.unit);
        format!("{name:<28} {ratio:>7} of {target:<4} {verdict:<4}  {unit}: {scores}{changes}\n")
    };
    outcome.standings.iter().map(line).collect()
}

pub fn summary(outcomes: &[Outcome], has_baseline: bool) -> String {
    let met = outcomes.iter().filter(|outcome| outcome.meets_target()).count();
    let mut text = format!("{met} of {} rows meet their target.\n", outcomes.len());
    if has_baseline {
        let mut compared = 0;
        for Outcome { row, standings } in outcomes {
            compared += usize::from(standings.iter().any(|each| !each.baseline.is_empty()));
            for standing in standings {
                let losses = standing.changes().filter(|change| change.value < TOLERANCE);
                let (losses, simd) = (list(losses, times), standing.simd.name());
                if !losses.is_empty() {
                    text += &format!("Slower: {} with {simd}: {losses}\n", row.name);
                }
            }
        }
        text += &format!(
            "{compared} rows ran with the other checkout. Any not named above keeps {} of its speed.\n",
            times(TOLERANCE)
        );
    }
    text
}

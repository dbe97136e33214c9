//! The ratios as an SVG bar chart. The scale is logarithmic and the bars start at 1, so a row that
//! is twice as slow reaches as far to the left as one twice as fast does to the right.

use crate::report::times;
use crate::row::Outcome;
use crate::simd::Simd;
use crate::standing::{Standing, Unit};

const WIDTH: f64 = 960.0;
const PLOT_LEFT: f64 = 200.0;
const PLOT_RIGHT: f64 = 700.0;
const PLOT_TOP: f64 = 100.0;
const ROW_HEIGHT: f64 = 17.0;

/// Longer bars end at the plot's edge, so that a few rows do not squeeze all others.
const MAX_POWER: f64 = 3.0;

const MET: (&str, &str) = ("#2a7ab9", "meets its target");
const AHEAD: (&str, &str) = ("#e3a21a", "ahead, but misses its target");
const BEHIND: (&str, &str) = ("#c8402f", "behind, and misses its target");

/// Powers of two at the plot's edges.
struct Scale {
    low: i32,
    high: i32,
}

impl Scale {
    fn x(&self, ratio: f64) -> f64 {
        let share = (ratio.log2() - f64::from(self.low)) / f64::from(self.high - self.low);
        PLOT_LEFT + share.clamp(0.0, 1.0) * (PLOT_RIGHT - PLOT_LEFT)
    }
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}'>{words}</text>\n")
}

fn block(x: f64, y: f64, width: f64, height: f64, colour: &str) -> String {
    format!(
        "<rect x='{x:.1}' y='{y:.1}' width='{width:.1}' height='{height:.1}' fill='{colour}'/>\n"
    )
}

fn target_mark(x: f64, top: f64) -> String {
    block(x - 1.0, top + 1.0, 2.0, ROW_HEIGHT - 2.0, "#111")
}

fn legend(top: f64) -> String {
    let mut svg = target_mark(26.0, top) + &text(34.0, top + 12.5, "start", "target");
    for (x, (colour, meaning)) in [(100.0, MET), (240.0, AHEAD), (450.0, BEHIND)] {
        svg += &(block(x, top + 3.0, 11.0, 11.0, colour)
            + &text(x + 16.0, top + 12.5, "start", meaning));
    }
    svg
}

/// A row's bars lie one above the other, each with its ratio in a column at the right.
fn bars(outcome: &Outcome, scale: &Scale, top: f64) -> String {
    let mut svg = text(PLOT_LEFT - 10.0, top + 12.5, "end", &outcome.row.name);
    let height = (ROW_HEIGHT - 4.0) / outcome.standings.len() as f64;
    for (index, (peer, ratio)) in outcome.standings.iter().filter_map(Standing::ratio).enumerate() {
        let (from, to) = (scale.x(ratio.min(1.0)), scale.x(ratio.max(1.0)));
        let (colour, _) = match ratio >= outcome.row.target {
            true => MET,
            false if ratio >= 1.0 => AHEAD,
            false => BEHIND,
        };
        let y = top + 2.5 + index as f64 * height;
        svg += &block(from, y, (to - from).max(1.0), height - 1.0, colour);
        svg += &text(ratio_column(index), top + 12.5, "end", &times(ratio));
        if index == 0 {
            svg += &text(ratio_column(Simd::all().len()) - 46.0, top + 12.5, "start", peer);
        }
    }
    svg + &target_mark(scale.x(outcome.row.target), top)
}

fn ratio_column(index: usize) -> f64 {
    PLOT_RIGHT + 70.0 + 56.0 * index as f64
}

/// Shows the rows of speed.
pub fn svg(outcomes: &[Outcome], processor: &str) -> String {
    let is_speed = |each: &Standing| each.unit == Unit::MegabytesPerSecond;
    let rows: Vec<_> = outcomes.iter().filter(|each| each.standings.iter().all(is_speed)).collect();
    let standings = || rows.iter().flat_map(|outcome| &outcome.standings);
    let powers = || standings().filter_map(Standing::ratio).map(|(_, ratio)| ratio.log2());
    let scale = Scale {
        low: powers().fold(-1.0, f64::min).max(-MAX_POWER).floor() as i32,
        high: powers().fold(2.0, f64::max).min(MAX_POWER).ceil() as i32,
    };
    let plot_height = rows.len() as f64 * ROW_HEIGHT;
    let height = PLOT_TOP + plot_height + 30.0;

    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' font-family='sans-serif' font-size='12' fill='#222'>\n"
    );
    svg += &block(0.0, 0.0, WIDTH, height, "#fff");
    let title = text(20.0, 26.0, "start", "How many times faster lexlane is than the best peer");
    svg += &format!("<g font-size='16' font-weight='bold'>{title}</g>\n");
    svg += &(text(20.0, 44.0, "start", processor) + &legend(54.0));
    for power in scale.low..=scale.high {
        let x = scale.x(2f64.powi(power));
        let label =
            if power < 0 { format!("1/{}", 1 << -power) } else { format!("{}x", 1 << power) };
        svg +=
            &block(x - 0.5, PLOT_TOP, 1.0, plot_height, if power == 0 { "#777" } else { "#ddd" });
        for y in [PLOT_TOP - 6.0, PLOT_TOP + plot_height + 16.0] {
            svg += &text(x, y, "middle", &label);
        }
    }
    for (index, simd) in Simd::all().iter().enumerate() {
        svg += &text(ratio_column(index), PLOT_TOP - 6.0, "end", simd.name());
    }
    for (index, outcome) in rows.iter().enumerate() {
        svg += &bars(outcome, &scale, PLOT_TOP + index as f64 * ROW_HEIGHT);
    }
    svg + "</svg>\n"
}

//! The scores of a row's contenders, and the ratios between them.

use crate::simd::Simd;

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    MegabytesPerSecond,
    CpuSeconds,
    Milliseconds,
    Microseconds,
    Kilobytes,
    Megabytes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub label: &'static str,
    pub value: f64,
}

/// A row's scores with one vector path.
pub struct Standing {
    pub simd: Simd,
    pub unit: Unit,
    pub ours: Vec<Score>,
    pub peers: Vec<Score>,
    /// Ours with the other checkout of lexlane, as far as they build and agree there.
    pub baseline: Vec<Score>,
}

impl Standing {
    fn merit(&self, score: &Score) -> f64 {
        if self.unit == Unit::MegabytesPerSecond { score.value } else { 1.0 / score.value }
    }

    pub fn peers_best_first(&self) -> Vec<Score> {
        let mut peers = self.peers.clone();
        peers.sort_by(|a, b| self.merit(b).total_cmp(&self.merit(a)));
        peers
    }

    /// The best peer's label, and the ratio to it. `None` if no peer is installed.
    pub fn ratio(&self) -> Option<(&'static str, f64)> {
        let best = *self.peers_best_first().first()?;
        let ours = self.ours.iter().map(|score| self.merit(score)).min_by(f64::total_cmp)?;
        Some((best.label, ours / self.merit(&best)))
    }

    /// Each of ours against itself with the other checkout. Above 1, this checkout is better.
    pub fn changes(&self) -> impl Iterator<Item = Score> {
        self.ours.iter().filter_map(|now| {
            let before = self.baseline.iter().find(|before| before.label == now.label)?;
            Some(Score { label: now.label, value: self.merit(now) / self.merit(before) })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(unit: Unit) -> Standing {
        let scores = |pairs: &[(&'static str, f64)]| {
            pairs.iter().map(|&(label, value)| Score { label, value }).collect()
        };
        Standing {
            simd: Simd::Native,
            unit,
            ours: scores(&[("lexer!", 8.0), ("derive", 4.0)]),
            peers: scores(&[("logos", 1.0), ("flex", 2.0)]),
            baseline: scores(&[("derive", 16.0)]),
        }
    }

    #[test]
    fn the_ratio_sets_our_worst_against_the_best_peer() {
        assert_eq!(standing(Unit::MegabytesPerSecond).ratio(), Some(("flex", 2.0)));
        assert_eq!(standing(Unit::CpuSeconds).ratio(), Some(("logos", 0.125)));
        assert_eq!(Standing { peers: vec![], ..standing(Unit::Kilobytes) }.ratio(), None);
    }

    #[test]
    fn a_change_sets_a_front_end_against_itself() {
        let changes: Vec<_> = standing(Unit::MegabytesPerSecond).changes().collect();
        assert_eq!(changes, [Score { label: "derive", value: 0.25 }]);
    }
}

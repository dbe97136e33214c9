//! Documents of random grammars against fresh runs.

use lexlane_oracle::edits::Tally;
use lexlane_oracle::naive::draw;

#[test]
fn random_edits_agree_with_a_fresh_run() {
    let mut tally = Tally::default();
    (0..60).for_each(|seed| tally.check(&draw::spec(seed), seed, 2));
    assert!(tally.on_ropes > 1000 && tally.local > 400 && tally.resumed > 100, "{tally:?}");
}

//! The real automaton and runtime against the model.

use lexlane_oracle::check::{Effort, Tally};
use lexlane_oracle::naive::draw;
use lexlane_oracle::real::compile::compile;

fn check(seeds: std::ops::Range<u64>, effort: Effort) -> Tally {
    let mut tally = Tally::default();
    seeds.for_each(|seed| tally.check(&draw::spec(seed), seed, effort));
    assert!(tally.refused * 20 <= tally.grammars, "{tally:?}");
    tally
}

#[test]
fn every_transition() {
    let tally = check(0..200, Effort { transitions: 100, lengths: &[40, 250] });
    assert!(tally.cases > 8000, "{tally:?}");
}

#[test]
fn across_lanes() {
    let tally = check(1000..1120, Effort { transitions: 0, lengths: &[1500] });
    assert!(tally.over_a_lane > 90, "{tally:?}");
}

/// These are also long enough for small automata to go over to two bytes a step.
#[test]
fn across_blocks() {
    let tally = check(2000..2006, Effort { transitions: 0, lengths: &[70_000] });
    assert!(tally.over_a_block > 2, "{tally:?}");
}

#[test]
fn many_classes_and_large_tables() {
    let mut tally = Tally::default();
    for (seed, letters, words) in [(0, 40, 40), (1, 300, 300), (2, 300, 600)] {
        let spec = draw::wide_spec(seed, letters, words);
        tally.check(&spec, seed, Effort { transitions: 0, lengths: &[1500] });
        assert!(words < 600 || compile(&spec).is_some_and(|tables| tables.words.len() > 600_000));
    }
    assert_eq!(tally.over_a_lane, 3);
}

#[test]
fn the_same_grammar_gives_the_same_tables() {
    for spec in (0..100).map(draw::spec) {
        let [first, second] = [(); 2].map(|()| compile(&spec).map(|compiled| compiled.words));
        assert!(first == second, "{spec}");
    }
}

#[test]
fn an_empty_context_hides_no_later_assertion() {
    lexlane::lexer! {
        #[lexlane(first_match)]
        struct Lexer;
        type Token = u8;

        "b" / !r"c*" => 0,
        "a" / !r"\b{end}" => 1,
        _ => 2,
    }
    assert_eq!(Lexer::new().eval("aa"), Ok(vec![1, 2]));
}

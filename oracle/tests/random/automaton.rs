//! The real automaton and runtime against the model.

use lexlane_oracle::check::{Effort, Tally};
use lexlane_oracle::naive::draw;
use lexlane_oracle::naive::expr::Expr;
use lexlane_oracle::naive::spec::{Context, Trigger};
use lexlane_oracle::real::compile::{compile, compile_within};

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
        let compiled = compile(&draw::wide_spec(seed, letters, words)).unwrap();
        tally.check_compiled(&compiled, seed, Effort { transitions: 0, lengths: &[1500] });
        assert!(words < 600 || compiled.words[1].len() > 600_000);
    }
    assert_eq!(tally.over_a_lane, 3);
}

#[test]
fn long_inputs_with_many_strings() {
    let mut tally = Tally::default();
    (0..8).for_each(|seed| tally.check_quoted(seed, &[16_000; 7]));
    assert!(tally.over_a_lane > 0);
}

#[test]
fn more_states_than_offsets_of_16_bits_reach() {
    let either = Expr::Set { ranges: vec![(97, 98)], is_negated: false };
    let repeat =
        |min, max| Expr::Repeat { body: Box::new(either.clone()), min, max, is_lazy: false };
    let pattern = Expr::Concat(vec![repeat(0, None), Expr::symbol(97), repeat(14, Some(14))]);
    let mut spec = draw::spec(0);
    (spec.exclusive, spec.first_match, spec.symbols) = (vec![false], false, vec![32, 97, 98]);
    let rules = [pattern, Expr::symbol(32)].map(|pattern| Trigger::Pattern(pattern, Context::None));
    spec.rules = rules.map(|trigger| draw::bare(vec![0], trigger)).into();
    let compiled = compile_within(&spec, 65_000).unwrap();
    // A state takes 13 words.
    assert!(compiled.words[1].len() > 12 << 15);
    let mut tally = Tally::default();
    tally.check_compiled(&compiled, 0, Effort { transitions: 0, lengths: &[30, 200, 1500, 4000] });
    assert_eq!(tally.over_a_lane, 2);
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

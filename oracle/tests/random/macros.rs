//! Random grammars that rustc has compiled, against the model.

use lexlane_oracle::check::{Effort, Tally};
use lexlane_oracle::naive::random::Random;
use lexlane_oracle::naive::spec::Opening;
use lexlane_oracle::naive::{draw, model, source};
use lexlane_oracle::real::compile::compile;
use lexlane_oracle::real::inputs::Inputs;
use lexlane_oracle::real::script::Input;

use crate::expanded;

#[test]
fn through_lexer() {
    let (mut tally, effort) =
        (Tally::default(), Effort { transitions: 0, lengths: &[8, 30, 30, 250, 1200] });
    for (seed, lexer) in source::LEXERS.zip(expanded::LEXERS) {
        let result = tally.compare(&compile(&draw::spec(seed)).unwrap(), lexer, seed, effort);
        result.unwrap_or_else(|failure| panic!("seed {seed}\n{failure}"));
    }
    assert_eq!(tally.cases, 5 * source::LEXERS.count());
}

#[test]
fn through_the_derive() {
    for (seed, lexer) in source::ENUMS.zip(expanded::ENUMS) {
        let spec = source::enum_spec(seed);
        let compiled = compile(&spec).unwrap();
        let inputs = Inputs::new(&compiled);
        for len in [10, 100, 700] {
            let input = [vec![97], inputs.text(&mut Random(seed), len)].concat();
            let items = model::run(&spec, Opening::default(), &input, usize::MAX).unwrap().items;
            let expected = Vec::from_iter(items.into_iter().map(|item| (item.what, item.span)));
            assert_eq!(lexer(str::of(&spec.encode(&input))), expected, "{spec}");
        }
    }
}

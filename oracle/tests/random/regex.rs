//! Lazy repeats and groups against the `regex` crate.

use lexlane_oracle::naive::draw::{self, Draw, Features};
use lexlane_oracle::naive::random::Random;
use lexlane_oracle::naive::spec::{Context, Opening, Rule, Spec, Trigger, Value};
use lexlane_oracle::real::{compile::compile, inputs::Inputs, run};

#[test]
fn lazy_repeats_and_groups() {
    let (mut lazy, mut grouped) = (0, 0);
    for seed in 0..600 {
        let features =
            Features { lazy: true, groups: true, any_order: true, ..Features::default() };
        let mut draw = Draw::new(Random(seed), features);
        let (pattern, groups) = (draw.pattern(), draw.groups());
        if groups == 0 && !pattern.is_lazy() {
            continue;
        }
        // Of a greedy rule the match is the longest, and only its split is the crate's.
        let end = if pattern.is_lazy() { "" } else { r"\z" };
        let mut as_matched = pattern.clone();
        as_matched.stop_before_return();
        let regex = regex::Regex::new(&format!(r"\A{}{end}", as_matched.regex())).unwrap();
        let rule = draw::bare(vec![0], Trigger::Pattern(pattern, Context::None));
        let rules = vec![Rule { groups, value: Value::Error, ..rule }];
        let (exclusive, symbols) = (vec![false], draw.symbols);
        let spec = Spec { is_text: true, first_match: false, exclusive, rules, symbols };
        let compiled = &compile(&spec).unwrap();
        for _ in 0..12 {
            let mut input = Inputs::new(compiled).text(&mut draw.random, 10);
            input.retain(|&symbol| symbol != 0xFEFF);
            let text = String::from_utf8(spec.encode(&input)).unwrap();
            let calls = run(compiled, Opening::default(), &[text.as_bytes()]).calls;
            let got = calls.into_iter().find(|call| call.span.start == 0);
            let mut ends = (1..=text.len()).rev().filter_map(|end| text.get(..end));
            let found = match end {
                "" => regex.captures(&text).filter(|found| !found[0].is_empty()),
                _ => ends.find_map(|start| regex.captures(start)),
            };
            let expected = found.map(|found| {
                let range = |number| found.name(&format!("g{number}")).map(|group| group.range());
                (found[0].len(), Vec::from_iter((0..groups).map(range)))
            });
            lazy += usize::from(expected.is_some() && end.is_empty());
            grouped += usize::from(expected.is_some() && groups > 0);
            assert_eq!(got.map(|call| (call.len, call.groups)), expected, "{regex} on {text:?}");
        }
    }
    assert!(lazy > 300 && grouped > 300, "{lazy} lazy matches, {grouped} with groups");
}

//! Random grammars that go through the builder, against the model.

use lexlane::Text;
use lexlane::dynamic::{Builder, Grammar, eof, regex};
use lexlane_oracle::check::cut;
use lexlane_oracle::drain;
use lexlane_oracle::naive::random::Random;
use lexlane_oracle::naive::record::Record;
use lexlane_oracle::naive::spec::{
    CONDITIONS, Context, Event, Opening, Rule, Spec, Step, Trigger, Value,
};
use lexlane_oracle::naive::{draw, model};
use lexlane_oracle::real::compile::compile;
use lexlane_oracle::real::inputs::Inputs;
use lexlane_oracle::real::script::Input;

/// The grammar with this seed, less what the builder cannot say.
fn spec(seed: u64) -> Spec {
    let mut spec = draw::spec(seed);
    spec.rules
        .retain(|rule| matches!(rule.trigger, Trigger::Pattern(..) | Trigger::Event(Event::Eof)));
    for rule in &mut spec.rules {
        let rejects = rule.steps.contains(&Step::RejectUnless(0));
        rule.steps.retain(|step| {
            use Step::*;
            matches!(step, Begin(_) | Switch(_) | End | Reset | More | Emit)
        });
        rule.steps.extend(rejects.then_some(Step::RejectUnless(0)));
        rule.guard = None;
        rule.value =
            if rejects || rule.value == Value::Nothing { Value::Nothing } else { Value::Token };
    }
    spec
}

fn add<X: Text + ?Sized>(rules: &mut Builder<usize, X>, kind: usize, written: &Rule) {
    let (pattern, context) = match &written.trigger {
        Trigger::Pattern(head, context) => (regex(head.regex()), context),
        Trigger::Event(_) => (eof(), &Context::None),
    };
    let rule = match written.value {
        Value::Nothing => rules.skip(pattern),
        _ => rules.token(pattern, kind),
    };
    match context {
        Context::None => &mut *rule,
        Context::Before(tail) => rule.before(regex(tail.regex())),
        Context::NotBefore(tail) => rule.not_before(regex(tail.regex())),
    }
    .within(written.conditions.iter().map(|&id| CONDITIONS[id]));
    for step in &written.steps {
        match *step {
            Step::Begin(id) => rule.begin(CONDITIONS[id]),
            Step::Switch(id) => rule.switch(CONDITIONS[id]),
            Step::End => rule.end(),
            Step::Reset => rule.reset(),
            Step::More => rule.more(),
            Step::Emit => rule.emit(kind),
            _ => rule.reject(),
        };
    }
}

fn build<X: Text + ?Sized>(spec: &Spec) -> Grammar<usize, X> {
    let mut rules = Builder::default();
    for (name, &is_exclusive) in CONDITIONS.into_iter().zip(&spec.exclusive).skip(1) {
        _ = if is_exclusive { rules.exclusive(name) } else { rules.inclusive(name) };
    }
    if spec.first_match {
        rules.first_match();
    }
    spec.rules.iter().enumerate().for_each(|(kind, rule)| add(&mut rules, kind, rule));
    rules.build().unwrap_or_else(|error| panic!("{error}\n{spec}"))
}

/// The items of `bytes` in one pass, and in chunks.
fn records<X: Text + Input + ?Sized>(
    spec: &Spec,
    bytes: &[u8],
    random: &mut Random,
) -> [Record; 2] {
    let (grammar, [mut whole, mut pieces]) =
        (build::<X>(spec), [(); 2].map(|()| Record::default()));
    let mut run = grammar.tokens(X::of(bytes));
    drain!(run, whole.items);
    let mut lexer = grammar.lexer();
    drop(lexer.start(""));
    for chunk in cut(bytes, random) {
        let mut run = lexer.continue_(chunk);
        drain!(run, pieces.items);
    }
    let mut run = lexer.finish();
    drain!(run, pieces.items);
    [whole, pieces]
}

#[test]
fn through_the_builder() {
    let mut items = 0;
    for seed in 0..150 {
        let (spec, mut random) = (spec(seed), Random(!seed));
        let Some(compiled) = compile(&spec) else { continue };
        for len in [10, 60, 600] {
            let input = Inputs::new(&compiled).text(&mut random, len);
            let Some(model) = model::run(&spec, Opening::default(), &input, 100_000) else {
                continue;
            };
            let (bytes, expected) = (spec.encode(&input), Record { calls: Vec::new(), ..model });
            let records = if spec.is_text { records::<str> } else { records::<[u8]> };
            for record in records(&spec, &bytes, &mut random) {
                if let Some(difference) = record.difference(&expected) {
                    panic!("seed {seed}\n{spec}\"{}\"\n{difference}", bytes.escape_ascii());
                }
            }
            items += expected.items.len();
        }
    }
    assert!(items > 20_000, "{items}");
}

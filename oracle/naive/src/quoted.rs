//! Draws small grammars with strings, blanks and numbers, and inputs that are mostly those. The
//! scanner drops their insides, on a guess that the random rules and the flaws here can make wrong.

use super::draw::{Draw, Features, bare};
use super::expr::{Expr, Symbol};
use super::random::Random;
use super::spec::{Context, Rule, Spec, Trigger, Value};

fn set(members: &str, is_negated: bool) -> Expr {
    Expr::Set { ranges: members.chars().map(|c| (c.into(), c.into())).collect(), is_negated }
}

fn repeat(body: Expr, min: usize, max: Option<usize>) -> Expr {
    Expr::Repeat { body: Box::new(body), min, max, is_lazy: false }
}

pub fn spec(seed: u64) -> Spec {
    let mut random = Random(seed);
    let [bytes, conditions, looks, context, cursor] = std::array::from_fn(|_| random.one_in(5));
    let features = Features { bytes, conditions, looks, context, cursor, ..Features::default() };
    let mut draw = Draw::new(random, features);
    let (mut spec, random) = (draw.spec(), &mut draw.random);
    spec.rules.truncate(random.below(4));

    let (quote, digit) =
        (set("\"", false), Expr::Set { ranges: vec![(48, 57)], is_negated: false });
    let escaped =
        [set("u", true), Expr::Concat(vec![set("u", false), repeat(digit.clone(), 4, Some(4))])];
    let escape = Expr::Concat(vec![set("\\", false), Expr::Either(escaped.into())]);
    let inside = match random.pick(&["\"", "\"\n", "\"\\", "\"\\\n", "\"\\é"]) {
        others if others.contains('\\') => Expr::Either(vec![set(others, true), escape]),
        others => set(others, true),
    };
    let number = match random.below(2) {
        0 => Expr::Concat(vec![set("123456789", false), repeat(digit, 0, None)]),
        _ => repeat(digit, 1, None),
    };
    let patterns = [
        Expr::Concat(vec![quote.clone(), repeat(inside, 0, None), quote]),
        repeat(set(random.pick(&[" ", " \t\r\n"]), false), 1, None),
        number,
        set(random.pick(&[",", ",\"\n"]), false),
    ];
    for pattern in patterns {
        let value = if random.one_in(4) { Value::Nothing } else { Value::Token };
        let rule = Rule { value, ..bare(vec![0], Trigger::Pattern(pattern, Context::None)) };
        spec.rules.insert(random.below(spec.rules.len() + 1), rule);
    }
    spec
}

/// At least `len` symbols, with one kind of flaw in some of the scanner's blocks.
pub fn input(spec: &Spec, random: &mut Random, len: usize) -> Vec<Symbol> {
    let (mut text, rarity) = (Vec::new(), random.pick(&[300, 1500, 1500, 100_000]));
    let flaw =
        random.pick(&["", "\"", ",007", ",007", "\"a\nb\"", r#""\\\\\"""#, "\"aé\"", r#""\u12x""#]);
    let wide = if spec.is_text { "中😀" } else { "ÿ" };
    while text.len() < len {
        let (short, long) = (random.between(1, 5), random.pick(&[3, 30, 30, 150]));
        let piece = match random.below(4) {
            _ if random.one_in(rarity) => {
                text.extend(flaw.is_empty().then(|| random.pick(&spec.symbols)));
                flaw.into()
            }
            0 => format!("\n{}", " ".repeat(random.below(long))),
            1 => format!("{},", "120".repeat(short)),
            _ => {
                let part = |_| match random.below(60) {
                    0 => random.pick(&[r"\\", r"\n", r"\u0041", r#"\"\""#, wide]),
                    _ => random.pick(&["a", "b", " ", "7", ","]),
                };
                format!("\"{}\"", String::from_iter((0..long).map(part)))
            }
        };
        text.extend(piece.chars().map(Symbol::from));
    }
    text
}

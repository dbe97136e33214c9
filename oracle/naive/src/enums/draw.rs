//! Draws pairs of enums, and inputs for them.

use super::script::Change;
use super::shapes::{Owner, SHAPES};
use super::spec::{Action, Enum, Form, Pair, Reach, Rule};
use crate::draw::{Draw, Features};
use crate::expr::{Expr, MARK, Symbol};
use crate::matcher::{Matcher, Path};
use crate::random::Random;
use crate::spec::{Context, Spec, Trigger};

/// How many patterns an enum has. Every other one has a callback.
const PATTERNS: usize = 10;

/// The pair with this number. Its features go by the number, so that a few pairs have them all.
pub fn pair(seed: u64) -> Pair {
    let has_context = seed % 3 == 2;
    let features = Features {
        bytes: seed % 4 == 3,
        conditions: !seed.is_multiple_of(6),
        looks: has_context,
        context: has_context,
        lazy: seed % 2 == 1,
        ..Features::default()
    };
    let mut draw = Draw::new(Random(seed), features);
    draw.symbols.extend([10, 13, 0xE9]);
    let mut next_shape = seed as usize * PATTERNS;
    // One callback that may read anywhere makes a stream keep all its input.
    let reads_all = seed.is_multiple_of(2);
    [reads_all, false]
        .map(|reads_all| Drawer { draw: &mut draw, next_shape: &mut next_shape, reads_all }.one())
}

struct Drawer<'a> {
    draw: &'a mut Draw,
    /// Callbacks take the shapes in turn.
    next_shape: &'a mut usize,
    reads_all: bool,
}

impl Drawer<'_> {
    fn one(mut self) -> Enum {
        let base = Spec { rules: Vec::new(), ..self.draw.spec() };
        let count = base.exclusive.len();
        let mut rules = Vec::new();
        while rules.len() < PATTERNS {
            let drawn = self.draw.rule();
            if let Trigger::Pattern(head, context) = drawn.trigger
                && !head.can_be_empty()
                && !self.swallows(&head)
            {
                let (form, calls) = (Form::Pattern(head, context), rules.len().is_multiple_of(2));
                rules.push(self.rule(form, drawn.conditions, calls, count));
            }
        }
        // The model knows how far an error runs only where a pattern ignores its neighbours.
        if self.draw.features.context {
            let last = if base.is_text { 0x10_FFFF } else { 0xFF };
            let any = Expr::Set { ranges: vec![(0, last)], is_negated: false };
            let form = Form::Pattern(any, Context::None);
            rules.push(self.rule(form, (0..count).collect(), false, count));
        }
        for form in [Form::Unmatched, Form::Eof] {
            if !self.draw.random.one_in(3) {
                let (conditions, calls) = (self.draw.some_conditions(), self.draw.random.one_in(2));
                rules.push(self.rule(form, conditions, calls, count));
            }
        }
        // A stream works `needs` out from the match, which a rule's `bump` may then have changed.
        let on_error = (!self.draw.random.one_in(3)).then(|| match self.reach() {
            Reach::Modulo(count) => Reach::Count(count),
            reach => reach,
        });
        Enum { base, max_depth: self.draw.random.pick(&[3, 12, 40]), rules, on_error }
    }

    /// Whether `head` reads far into the noise after a match, and so would leave a long input few tokens.
    fn swallows(&mut self, head: &Expr) -> bool {
        let Draw { random, symbols, features, .. } = &mut *self.draw;
        let reach = |_| {
            let mut text = Vec::new();
            sample(head, symbols, 0, random, &mut text);
            let len = text.len();
            text.extend((0..100).map(|_| random.pick(symbols)));
            let matcher = Matcher::new(&text, !features.bytes, usize::MAX);
            matcher.paths(head, Path::default());
            matcher.furthest.get().saturating_sub(len)
        };
        (0..20).map(reach).sum::<usize>() > 20 * 6
    }

    fn rule(&mut self, form: Form, conditions: Vec<usize>, calls: bool, count: usize) -> Rule {
        let can_skip = matches!(form, Form::Pattern(..));
        let action = if calls {
            let shape = loop {
                *self.next_shape += 1;
                let shape = &SHAPES[*self.next_shape % SHAPES.len()];
                if can_skip || shape.owner != Owner::Skip {
                    break shape;
                }
            };
            Action::Callback(shape, self.reach())
        } else {
            let all = [Action::Unit, Action::Unit, Action::Text, Action::Skip];
            self.draw.random.pick(&all[..3 + usize::from(can_skip)])
        };
        let random = &mut self.draw.random;
        let then = (count > 1 && random.one_in(3)).then(|| Change::draw(random, count));
        Rule { conditions, form, then, action }
    }

    fn reach(&mut self) -> Reach {
        let far = if self.reads_all { Reach::All } else { Reach::Count(3) };
        self.draw.random.pick(&[Reach::Local, Reach::Count(0), Reach::Modulo(3), far, far])
    }
}

/// `len` symbols: matches of the pair's patterns, some of them long or cut short, and noise.
pub fn input(pair: &Pair, random: &mut Random, len: usize) -> Vec<Symbol> {
    let heads = pair.iter().flat_map(|one| &one.rules).filter_map(|rule| match &rule.form {
        Form::Pattern(head, _) => Some(head),
        Form::Unmatched | Form::Eof => None,
    });
    let (heads, symbols) = (Vec::from_iter(heads), &pair[0].base.symbols);
    let (is_text, rarity) = (pair[0].base.is_text, random.pick(&[5, 50]));
    let mut text = Vec::new();
    while text.len() < len {
        let mark_rarity = if text.is_empty() { 6 } else { 100 };
        text.extend((is_text && random.one_in(mark_rarity)).then_some(MARK));
        let repeats = if random.one_in(4 * rarity) { 150 } else { 3 };
        sample(random.pick(&heads), symbols, repeats, random, &mut text);
        if random.one_in(rarity) {
            text.pop();
        }
        text.extend(random.one_in(4).then(|| random.pick(symbols)));
    }
    text.truncate(len);
    text
}

/// Adds what `expr` is likely to match. Its outermost repeats run at most `repeats` extra times.
fn sample(expr: &Expr, own: &[Symbol], repeats: usize, random: &mut Random, to: &mut Vec<Symbol>) {
    match expr {
        Expr::Set { ranges, is_negated } => {
            let has = |symbol: &&Symbol| {
                ranges.iter().any(|(first, last)| (first..=last).contains(symbol)) != *is_negated
            };
            let members = Vec::from_iter(own.iter().filter(has));
            to.extend((!members.is_empty()).then(|| *random.pick(&members)));
        }
        Expr::Either(parts) => sample(&parts[random.below(parts.len())], own, repeats, random, to),
        Expr::Repeat { body, min, max, .. } => {
            for _ in 0..random.between(*min, max.unwrap_or(min + repeats)) {
                sample(body, own, 2, random, to);
            }
        }
        _ => expr.parts().iter().for_each(|part| sample(part, own, repeats, random, to)),
    }
}

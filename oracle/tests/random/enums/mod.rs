//! Random token enums with callbacks, against the model: under a user's calls, under a parser's,
//! as partial lexers and in chunks.

pub mod subject;

use std::fmt::Debug;

use lexlane::Simd;
use lexlane_oracle::check::cut;
use lexlane_oracle::naive::enums::draw;
use lexlane_oracle::naive::enums::model::{Model, Scans};
use lexlane_oracle::naive::enums::script::{Change, Script};
use lexlane_oracle::naive::enums::shapes::SHAPES;
use lexlane_oracle::naive::enums::spec::{Action, Call, Reply};
use lexlane_oracle::naive::random::Random;
use lexlane_oracle::naive::source::PAIRS;
use subject::Subject;

use crate::expanded;

/// The most symbols of an input, how many such inputs a pair gets, and how many runs each.
const EFFORT: [(usize, usize, usize); 4] = [(12, 40, 2), (80, 12, 3), (1500, 3, 3), (40_000, 1, 1)];

/// The matcher's steps for each symbol, past which a case is void.
const FUEL: usize = 300;

/// What a user calls on a lexer that has reached the end of input.
const AFTER_END: [Call; 7] = {
    use Call::{Fill, Morph, Next, Peek, Place};
    [Next(2), Morph, Peek(0), Next(2), Morph, Fill(2), Place]
};

/// The first place in which two lists differ.
fn compare<T: PartialEq + Debug>(got: &[T], expected: &[T]) -> Result<(), (usize, String)> {
    match (0..got.len().max(expected.len())).find(|&at| got.get(at) != expected.get(at)) {
        Some(at) => {
            Err((at, format!("expected {:?}\n     got {:?}", expected.get(at), got.get(at))))
        }
        None => Ok(()),
    }
}

/// One run of a pair on one input.
struct Case<'a> {
    subject: &'a Subject,
    scans: &'a Scans<'a>,
    random: &'a mut Random,
}

type Check = fn(&mut Case<'_>) -> Result<(), String>;

impl Case<'_> {
    /// How many items a user takes between other calls.
    fn stride(&mut self) -> usize {
        self.random.pick(&[2, 8, 300]).max(self.scans.symbol_count() / 400)
    }

    /// Whether a byte-order mark is next. Nothing says what a run shows until it is past that.
    fn is_before_mark(&self, calls: &[Call]) -> bool {
        calls.is_empty() && self.scans.has_mark()
    }

    /// A call that a lexer and a cursor both have, or a change of condition.
    fn common_call(&mut self, model: &Model<'_>, stride: usize) -> Call {
        let count = self.random.between(1, stride);
        let change = Call::Change(Change::draw(self.random, model.current().base.exclusive.len()));
        let (next, fork) = (Call::Next(count), Call::Fork(count));
        self.random.pick(&[next, next, next, next, fork, change, Call::Replace, Call::Place])
    }

    fn check_replies(calls: &[Call], got: &[Reply], expected: &[Reply]) -> Result<(), String> {
        compare(got, expected).map_err(|(at, text)| {
            let item = compare(&got[at].items, &expected[at].items).err();
            format!(
                "after {:?}\n{}",
                &calls[at.saturating_sub(8)..=at],
                item.map_or(text, |item| item.1)
            )
        })
    }

    fn lexer(&mut self) -> Result<(), String> {
        let (script, stride) = (Script::draw(self.random), self.stride());
        let mut model = Model::new(self.scans, script.clone());
        let (mut calls, mut expected) = (Vec::new(), Vec::new());
        let mut after_end = AFTER_END.into_iter();
        loop {
            let (common, count) = (self.common_call(&model, stride), self.random.below(stride));
            let own = [Call::Peek(0), Call::Fill(count), Call::Bump(count % 4), Call::Morph];
            let call = match model.has_ended {
                false if self.is_before_mark(&calls) => Some(Call::Next(1)),
                false if self.random.one_in(3) => Some(self.random.pick(&own)),
                false => Some(common),
                true => after_end.next(),
            };
            let Some(call) = call else { break };
            let mut reply = Reply::default();
            match call {
                Call::Next(count) | Call::Fill(count) => {
                    reply.items.extend(model.by_ref().take(count))
                }
                Call::Peek(_) => reply.items.extend(model.clone().next()),
                Call::Fork(count) => reply.items.extend(model.clone().take(count)),
                Call::Bump(count) => model.bump(count),
                Call::Change(change) => reply.is_refused = !model.change(change),
                Call::Morph => model.morph(),
                Call::Place => reply.place = Some(model.place()),
                Call::Replace => {}
            }
            let (conditions, extras) = (model.conditions().to_vec(), Some(model.extras.clone()));
            expected.push(Reply { span: model.span(), conditions, extras, ..reply });
            calls.push(call);
        }
        Self::check_replies(
            &calls,
            &(self.subject.lexer)(&self.scans.bytes, script, &calls),
            &expected,
        )
    }

    fn cursor(&mut self) -> Result<(), String> {
        let script = Script::draw(self.random);
        let (mut model, stride) = (Model::new(self.scans, script.clone()), self.stride());
        let (mut calls, mut expected, mut is_over) = (Vec::new(), Vec::new(), false);
        if self.scans.has_mark() && model.clone().next().is_none() {
            return Ok(());
        }
        while !is_over {
            let call = match self.common_call(&model, stride) {
                _ if self.is_before_mark(&calls) => Call::Next(1),
                Call::Change(Change::Reset) => continue,
                // With only one condition, nothing is lexed again.
                Call::Change(_) if model.current().base.exclusive.len() == 1 => continue,
                _ if self.random.one_in(3) => Call::Peek(self.random.pick(&[0, 0, 1, 3, 20])),
                call => call,
            };
            let mut reply = Reply::default();
            match call {
                // A cursor that finds no item stays after the last one.
                Call::Next(count) => {
                    let found = model.clone().take(count).count();
                    reply.items.extend(model.by_ref().take(found));
                    is_over = found < count;
                }
                Call::Peek(skipped) => {
                    let ahead = Vec::from_iter(model.clone().take(skipped + 1));
                    reply
                        .items
                        .extend(ahead.get(skipped).map(|(item, _)| (*item, ahead[0].1.clone())));
                }
                Call::Fork(count) => reply.items.extend(model.clone().take(count)),
                Call::Change(change) => reply.is_refused = !model.change(change),
                Call::Place => reply.place = Some(model.place()),
                _ => {}
            }
            // After any other call, the extras may hold what peeked callbacks did.
            let rewinds = matches!(call, Call::Change(Change::Begin(_) | Change::End));
            let extras = (rewinds && !reply.is_refused).then(|| model.extras.clone());
            let conditions = vec![model.condition()];
            expected.push(Reply { span: model.span(), conditions, extras, ..reply });
            calls.push(call);
        }
        let mut got = (self.subject.cursor)(&self.scans.bytes, script, &calls);
        for (reply, expected) in got.iter_mut().zip(&expected) {
            reply.extras.take_if(|_| expected.extras.is_none());
        }
        Self::check_replies(&calls, &got, &expected)
    }

    /// A partial lexer gives no item that the rest changes, and all that end well before the cut.
    fn partial(&mut self) -> Result<(), String> {
        let script = Script { reads_ahead: false, morphs: false, ..Script::draw(self.random) };
        let (mut model, cut) = (
            Model::new(self.scans, script.clone()),
            self.random.between(0, self.scans.symbol_count()),
        );
        let (mut expected, mut certain) = (Vec::new(), 0);
        while let Some(item) = model.next() {
            certain += usize::from(model.horizon + 1 < cut);
            expected.push(item);
        }
        let end = self.scans.offset(cut);
        let (got, span) = (self.subject.partial)(&self.scans.bytes[..end], script);
        let given = got.len().clamp(certain, expected.len());
        compare(&got, &expected[..given]).map_err(|(_, text)| format!("cut at {end}\n{text}"))?;
        let first = got.last().map_or(0, |(_, span)| span.end);
        let last = expected.get(given).map_or(end, |(_, span)| span.start.min(end));
        match span.is_empty() && (first..=last).contains(&span.start) {
            true => Ok(()),
            false => {
                Err(format!("cut at {end}, it stops at {span:?} and not within {first}..={last}"))
            }
        }
    }

    fn chunked(&mut self) -> Result<(), String> {
        let script = Script::draw(self.random);
        let mut model = Model::new(self.scans, script.clone());
        let expected = Vec::from_iter(std::iter::from_fn(|| Some((model.next()?, model.place()))));
        let chunks = cut(&self.scans.bytes, self.random);
        let (got, extras) = (self.subject.chunked)(&chunks, script);
        let lengths = Vec::from_iter(chunks.iter().map(|chunk| chunk.len()).take(40));
        let result = compare(&got, &expected).and(compare(&[extras], &[model.extras]));
        result.map_err(|(_, text)| format!("in chunks of {lengths:?}\n{text}"))
    }
}

/// `LEXLANE_ROUNDS` asks for more rounds than one, each with other inputs.
#[test]
fn enums_with_callbacks() {
    let rounds = std::env::var("LEXLANE_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let checks: [(&str, Check); 4] = [
        ("lexer", |case| case.lexer()),
        ("cursor", |case| case.cursor()),
        ("partial lexer", |case| case.partial()),
        ("stream", |case| case.chunked()),
    ];
    let (paths, mut over_a_block) = (Vec::from_iter(Simd::available()), 0);
    for (round, (seed, subject)) in
        (0..rounds).flat_map(|round: u64| PAIRS.zip(expanded::PAIRS).map(move |pair| (round, pair)))
    {
        let (pair, random) = (draw::pair(seed), &mut Random(round << 8 | seed));
        for (most, runs) in
            EFFORT.into_iter().flat_map(|(most, inputs, runs)| vec![(most, runs); inputs])
        {
            let len =
                if most > 100 { random.between(most - most / 8, most) } else { random.below(most) };
            let input = draw::input(&pair, random, len);
            let scans = Scans::new(&pair, &input, FUEL * (len + 100));
            for (name, check) in checks.repeat(runs) {
                let path = random.pick(&paths);
                assert!(path.select());
                let result = check(&mut Case { subject, scans: &scans, random });
                if let (Err(text), 1..) = (result, scans.fuel.get()) {
                    let start = scans.bytes[..scans.bytes.len().min(200)].escape_ascii();
                    panic!(
                        "round {round}, pair {seed}: the {name} on {path:?}, with {len} symbols \"{start}\"\n{text}"
                    );
                }
            }
            over_a_block += usize::from(scans.fuel.get() > 0 && scans.bytes.len() > 32_000);
        }
    }
    assert!(over_a_block >= PAIRS.count() / 2, "{over_a_block}");
}

#[test]
fn every_shape_of_callback_is_drawn() {
    let rules = PAIRS.flat_map(draw::pair).flat_map(|one| one.rules);
    let actions = Vec::from_iter(rules.map(|rule| rule.action));
    for shape in SHAPES {
        let has_it = |action: &Action| matches!(action, Action::Callback(own, _) if *own == shape);
        assert!(actions.iter().any(has_it), "{shape:?}");
    }
}

//! Runs the cases of one grammar on both sides, and makes a failing case small.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use lexlane::Simd;

use crate::naive::expr::Symbol;
use crate::naive::random::Random;
use crate::naive::record::Record;
use crate::naive::spec::{Opening, Spec};
use crate::naive::{model, quoted};
use crate::real::compile::{Compiled, compile};
use crate::real::inputs::Inputs;

/// How much to try on each grammar.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The most inputs that each take one transition. Past that, they are a sample.
    pub transitions: usize,
    /// For each longer input, the most symbols that it has. It has at least half as many.
    pub lengths: &'static [usize],
}

/// What has been compared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub grammars: usize,
    /// Grammars that passed the limit on states.
    pub refused: usize,
    /// Pairs of a grammar and an input.
    pub cases: usize,
    /// Cases of more than one lane, and of more than one block.
    pub over_a_lane: usize,
    pub over_a_block: usize,
    pub bytes: usize,
    pub items: usize,
}

/// A lexer under test: it takes the opening and the chunks.
pub type Subject<'a> = &'a dyn Fn(Opening, &[&[u8]]) -> Record;

/// The model's steps for each symbol, past which an input is cut shorter.
const FUEL: usize = 100;

impl Tally {
    /// Compares the real automaton of `spec` with the model.
    ///
    /// # Panics
    /// If they differ, with a small case that shows it.
    pub fn check(&mut self, spec: &Spec, seed: u64, effort: Effort) {
        let Some(compiled) = compile(spec) else { return self.refused += 1 };
        self.check_compiled(&compiled, seed, effort);
    }

    /// The same for a grammar that has been compiled.
    pub fn check_compiled(&mut self, compiled: &Compiled, seed: u64, effort: Effort) {
        let subject = |opening, chunks: &[&[u8]]| crate::real::run(compiled, opening, chunks);
        if let Err(case) = self.compare(compiled, &subject, seed, effort) {
            panic!("seed {seed}\n{}", case.shrink());
        }
    }

    /// The same for the [`quoted`] grammar with this number, on inputs of these lengths.
    pub fn check_quoted(&mut self, seed: u64, lengths: &[usize]) {
        let (spec, mut random) = (quoted::spec(seed), Random(!seed));
        let Some(compiled) = compile(&spec) else { return self.refused += 1 };
        let subject = |opening, chunks: &[&[u8]]| crate::real::run(&compiled, opening, chunks);
        let case = |&len| (Opening::default(), quoted::input(&spec, &mut random, len));
        let cases = lengths.iter().map(case).collect();
        if let Err(case) = self.run_cases(&spec, &subject, cases, &mut random) {
            panic!("quoted seed {seed}\n{}", case.shrink());
        }
    }

    /// Compares `subject` with the model, on inputs drawn from `compiled`.
    pub fn compare(
        &mut self,
        compiled: &Compiled,
        subject: Subject<'_>,
        seed: u64,
        effort: Effort,
    ) -> Result<(), Box<Failure>> {
        let (spec, inputs, mut random) = (&compiled.spec, Inputs::new(compiled), Random(!seed));
        let mut cases =
            if effort.transitions > 0 { inputs.transitions(&mut random) } else { Vec::new() };
        while cases.len() > effort.transitions {
            cases.swap_remove(random.below(cases.len()));
        }
        for &most in effort.lengths {
            let len = random.between(most / 2, most);
            cases.push((Opening::default(), inputs.text(&mut random, len)));
        }
        self.run_cases(spec, subject, cases, &mut random)
    }

    fn run_cases(
        &mut self,
        spec: &Spec,
        subject: Subject<'_>,
        cases: Vec<(Opening, Vec<Symbol>)>,
        random: &mut Random,
    ) -> Result<(), Box<Failure>> {
        self.grammars += 1;
        let steps_a_symbol = FUEL + spec.to_string().len() / 16;
        for (opening, mut input) in cases {
            let fuel = steps_a_symbol * (input.len() + 500);
            let expected = loop {
                match model::run(spec, opening, &input, fuel) {
                    Some(record) => break record,
                    None => input.truncate(input.len() / 3),
                }
            };
            let (bytes, cuts) = (spec.encode(&input), random.below(1 << 30) as u64);
            if let Some(text) = difference(subject, opening, &bytes, cuts, &expected) {
                return Err(Box::new(Failure { spec: spec.clone(), opening, input, cuts, text }));
            }
            self.cases += 1;
            self.over_a_lane += usize::from(bytes.len() > 256);
            self.over_a_block += usize::from(bytes.len() > 32_000);
            self.bytes += bytes.len();
            self.items += expected.items.len();
        }
        Ok(())
    }
}

/// `bytes` in at least two chunks, which may be empty.
pub fn cut<'a>(bytes: &'a [u8], random: &mut Random) -> Vec<&'a [u8]> {
    let (mut chunks, mut rest) = (Vec::new(), bytes);
    let longest =
        random.pick(&[1, 4, 50, 700, 10_000]).clamp(bytes.len() / 200, bytes.len()).max(1);
    while !rest.is_empty() || chunks.len() < 2 {
        chunks.extend(rest.split_off(..random.between(0, longest).min(rest.len())));
    }
    chunks
}

/// Runs `subject` on every vector path, and then in chunks that the seed `cuts` chooses.
fn difference(
    subject: Subject<'_>,
    opening: Opening,
    bytes: &[u8],
    cuts: u64,
    expected: &Record,
) -> Option<String> {
    /// The vector path is the whole process's.
    static PATH: Mutex<()> = Mutex::new(());
    let _only_user = PATH.lock();
    let mut random = Random(cuts);
    let chunks = cut(bytes, &mut random);
    let paths: Vec<_> = Simd::available().collect();
    let some_path = random.pick(&paths);
    // Short inputs never reach the vector code.
    let whole = paths.into_iter().filter(|&path| bytes.len() > 16 || path == some_path);
    let mut runs = whole.map(|path| (path, vec![bytes])).chain([(some_path, chunks)]);
    runs.find_map(|(path, chunks)| {
        assert!(path.select());
        let text = match catch_unwind(AssertUnwindSafe(|| subject(opening, &chunks))) {
            Ok(record) => record.difference(expected)?,
            Err(_) => "it panics".into(),
        };
        let lengths = Vec::from_iter(chunks.iter().map(|chunk| chunk.len()).take(40));
        Some(format!("on {path:?}, in chunks of {lengths:?}\n{text}"))
    })
}

/// A case on which lexlane and the model differ.
#[derive(Clone)]
pub struct Failure {
    spec: Spec,
    opening: Opening,
    input: Vec<Symbol>,
    cuts: u64,
    text: String,
}

impl Failure {
    /// This case with its own description, if it still fails.
    fn confirm(self, compiled: &Compiled) -> Option<Self> {
        let expected = model::run(&self.spec, self.opening, &self.input, 10_000_000)?;
        let subject = |opening, chunks: &[&[u8]]| crate::real::run(compiled, opening, chunks);
        let bytes = self.spec.encode(&self.input);
        Some(Self {
            text: difference(&subject, self.opening, &bytes, self.cuts, &expected)?,
            ..self
        })
    }

    /// Drops rules, steps and parts of the input for as long as the case fails.
    fn shrink(mut self) -> Self {
        // One report of a panic is enough.
        let hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(|_| ()));
        let recompiled =
            |case: Self| compile(&case.spec).and_then(|compiled| case.confirm(&compiled));
        for _ in 0..2 {
            let Some(compiled) = compile(&self.spec) else { break };
            let mut len = self.input.len();
            while len > self.input.len() / 64 {
                for start in (0..self.input.len()).step_by(len).rev() {
                    let mut case = self.clone();
                    case.input.drain(start..self.input.len().min(start + len));
                    self = case.confirm(&compiled).unwrap_or(self);
                }
                len /= 2;
            }
            for rule in (0..self.spec.rules.len()).rev() {
                for step in (0..self.spec.rules[rule].steps.len()).rev() {
                    let mut case = self.clone();
                    case.spec.rules[rule].steps.remove(step);
                    self = recompiled(case).unwrap_or(self);
                }
                let mut case = self.clone();
                case.spec.rules.remove(rule);
                self = recompiled(case).unwrap_or(self);
            }
        }
        std::panic::set_hook(hook);
        self
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { spec, opening, input, text, .. } = self;
        let bytes = spec.encode(input);
        write!(f, "{spec}{opening:?}, {} bytes: \"{}\"\n{text}", bytes.len(), bytes.escape_ascii())
    }
}

//! Times a random grammar, with actions that follow their scripts and record nothing.

use std::fmt::{self, Display, Formatter};
use std::marker::PhantomData;
use std::time::{Duration, Instant};

use lexlane::__private::{Condition, Grammar, Outcome, Text, Tokens};
use lexlane::ErrorKind;

use crate::naive::draw;
use crate::naive::random::Random;
use crate::naive::record::Call;
use crate::naive::spec::Guard;
use crate::real::compile::{Compiled, PLAIN, compile};
use crate::real::glue::{Behaviour, Glued, Lex, Name, Out, give};
use crate::real::inputs::Inputs;
use crate::real::script::Input;
use crate::step;

/// The symbols of the input, which fill a few of the scanner's blocks.
const LEN: usize = 100_000;
/// A script can be quadratic by its own calls. One that is slower than this on a small input is left out.
const TRIAL: (usize, Duration) = (4000, Duration::from_millis(4));
const ROUNDS: usize = 5;

/// A random grammar and an input for it.
pub struct Case {
    compiled: Compiled,
    input: Vec<u8>,
    trial: Vec<u8>,
}

impl Case {
    /// The case with this number, unless its automaton is too large.
    pub fn draw(seed: u64) -> Option<Self> {
        let compiled = compile(&draw::spec(seed))?;
        let symbols = Inputs::new(&compiled).text(&mut Random(!seed), LEN);
        let [input, trial] = [LEN, TRIAL.0].map(|len| compiled.spec.encode(&symbols[..len]));
        Some(Self { compiled, input, trial })
    }

    /// The best speed of a few runs in MB/s, unless the script is very slow or passes a limit.
    pub fn speed(&self) -> Option<f64> {
        let time = if self.compiled.spec.is_text { time::<str> } else { time::<[u8]> };
        time(&self.compiled, &self.trial).filter(|&took| took < TRIAL.1)?;
        let best = (0..ROUNDS).map(|_| time(&self.compiled, &self.input)).min().flatten()?;
        Some(self.input.len() as f64 / best.as_secs_f64() / 1e6)
    }
}

impl Display for Case {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}The input starts: \"{}\"",
            self.compiled.spec,
            self.input[..200].escape_ascii()
        )
    }
}

fn time<X: Text + Input + ?Sized>(compiled: &Compiled, input: &[u8]) -> Option<Duration> {
    let lexer =
        Glued::new(Timed::<X> { compiled, calls: 0, call: Call::default(), text: PhantomData });
    let (input, start) = (X::of(input), Instant::now());
    let mut errors = Tokens::<_, usize, usize>::new(lexer, input).filter_map(Result::err);
    let is_cut_short = errors.any(|error| matches!(error.kind(), ErrorKind::Limit(..)));
    (!is_cut_short).then(|| start.elapsed())
}

struct Timed<'c, X: ?Sized> {
    compiled: &'c Compiled,
    calls: usize,
    /// The latest call, whose memory the next one takes over.
    call: Call,
    text: PhantomData<X>,
}

impl<X: Text + Input + ?Sized> Behaviour for Timed<'_, X> {
    type Text = X;
    const CONSTRUCTORS: u16 = PLAIN;

    fn grammar<'a>(&self) -> &'a Grammar
    where
        Self: 'a,
    {
        self.compiled.loaded[0].get()
    }

    fn construct(&self, rule: u16) -> Option<usize> {
        self.compiled.places[usize::from(rule)]
    }

    fn outcome(&mut self, id: u16, lex: &mut Lex<'_, '_, Self>, slot: &mut Out) -> Outcome {
        let Some(place) = self.compiled.places[usize::from(id)] else { return Outcome::Done };
        let (spec, call) = (&self.compiled.spec, &mut self.call);
        let (rule, len) = (&spec.rules[place], Input::raw(lex.text()).len());
        let column = if matches!(rule.guard, Some(Guard::Column(_))) { lex.column() } else { 0 };
        if rule.guard.is_some_and(|guard| !guard.holds(len, column, self.calls)) {
            return Outcome::Withdraw([id, id]);
        }
        if lex.__lacks(rule.needs()) {
            return Outcome::Wait;
        }
        (call.rule, call.len, self.calls) = (place, len, self.calls + 1);
        call.read.clear();
        if rule.steps.iter().all(|&step| step!(step, lex, call, spec, X, Name::ALL)) {
            give(rule.value, place, lex, slot)
        } else {
            Outcome::Reject
        }
    }
}

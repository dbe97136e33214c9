//! Stands in for the expansion of `lexer!`. Only this file uses the runtime's hidden module.

use std::cell::Cell;
use std::marker::PhantomData;

use lexlane::__private::{
    Actions, AsTheyAre, Chunk, Condition, Context, Grammar, Lends, Lexicon, Limits, Outcome,
    Owning, Parked, Plain, Stream, Tables, Text, Tokens, Wraps,
};
use lexlane::Error;

use super::compile::Compiled;
use super::script::Input;
use crate::naive::matcher::GROUPS;
use crate::naive::record::{Call, Record};
use crate::naive::spec::{CONDITIONS, Opening, Step, Value};
use crate::{call, drain};

/// The first rules that only make a token are plain.
pub(super) const PLAIN: u16 = 6;

pub(super) struct Loaded(Grammar);

impl Loaded {
    pub fn new(words: &'static [u16]) -> Self {
        let (tables, limits) = (Tables::new(words), Limits::DEFAULT);
        Self(Grammar { tables, conditions: &CONDITIONS, limits })
    }
}

thread_local!(static CURRENT: Cell<Option<&'static Compiled>> = const { Cell::new(None) });
thread_local!(static LOADED: Cell<Option<&'static Loaded>> = const { Cell::new(None) });

fn current() -> &'static Compiled {
    CURRENT.get().expect("`run` has set it")
}

/// Lexes the chunks, or a single one as an input in memory.
pub fn run(compiled: &'static Compiled, opening: Opening, chunks: &[&[u8]]) -> Record {
    run_on(compiled, &compiled.loaded[usize::from(opening != Opening::default())], opening, chunks)
}

/// The same with the actions of `compiled`, and tables from anywhere.
pub fn run_forged(compiled: &'static Compiled, words: Vec<u16>, chunks: &[&[u8]]) -> Record {
    run_on(compiled, Box::leak(Box::new(Loaded::new(words.leak()))), Opening::default(), chunks)
}

fn run_on(
    compiled: &'static Compiled,
    loaded: &'static Loaded,
    opening: Opening,
    chunks: &[&[u8]],
) -> Record {
    CURRENT.set(Some(compiled));
    LOADED.set(Some(loaded));
    let spec = &compiled.spec;
    match (spec.is_text, (0..CONDITIONS.len()).any(|id| spec.has_layout(id))) {
        (true, false) => Scripted::<str, false>::run(opening, chunks),
        (true, true) => Scripted::<str, true>::run(opening, chunks),
        (false, false) => Scripted::<[u8], false>::run(opening, chunks),
        (false, true) => Scripted::<[u8], true>::run(opening, chunks),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Name {
    Initial,
    A,
    B,
    C,
}

impl Condition for Name {
    const ALL: &'static [Self] = &[Self::Initial, Self::A, Self::B, Self::C];

    fn index(self) -> u16 {
        self as u16
    }
}

struct Emitted(usize);

impl Wraps<usize> for Emitted {
    fn wrap(token: usize) -> Self {
        Self(token)
    }
}

type Kept<X> = Parked<X, Name, usize, usize, fn(&()) -> usize>;

struct Scripted<X: Text + ?Sized, const HAS_LAYOUT: bool> {
    opening: Opening,
    calls: Vec<Call>,
    parked: Kept<X>,
    text: PhantomData<X>,
}

impl<X: Text + Input + ?Sized, const HAS_LAYOUT: bool> Scripted<X, HAS_LAYOUT> {
    fn run(opening: Opening, chunks: &[&[u8]]) -> Record {
        let mut lexer =
            Self { opening, calls: Vec::new(), parked: Parked::NONE, text: PhantomData };
        let mut items = Vec::new();
        if let ([input], false) = (chunks, current().spec.pushes()) {
            let mut run = Tokens::<Self, usize, usize>::new(lexer, X::of(input));
            drain!(run, items);
            return Record { items, calls: run.into_lexer().calls };
        }
        for (index, bytes) in chunks.iter().enumerate() {
            let chunk = Chunk::new(bytes, index + 1 == chunks.len());
            let mut run = match index {
                0 => Stream::<Self, _, usize, usize, _>::start(&mut lexer, chunk, chunks.len() > 1),
                _ => Stream::resume(&mut lexer, chunk),
            };
            drain!(run, items);
        }
        Record { items, calls: lexer.calls }
    }

    /// Whether the action goes on.
    fn step(step: Step, lex: &mut Context<'_, '_, Self>, call: &mut Call) -> bool {
        match step {
            Step::Begin(condition) => lex.begin(Name::ALL[condition]),
            Step::Switch(condition) => lex.switch(Name::ALL[condition]),
            Step::End => lex.end(),
            Step::Reset => lex.reset(),
            Step::RejectUnless(count) => return count > 0 && call.len.is_multiple_of(count),
            Step::Input(count) => call.read.extend(Input::raw(lex.input(count))),
            Step::Peek(count) => call.read.extend(Input::raw(lex.peek(count))),
            Step::Unput(count) if lex.text().widths().nth(count).is_some() => lex.unput(count),
            Step::Less => lex.less(lex.text().widths().take(1).sum()),
            Step::More => lex.more(),
            Step::Emit => lex.emit(call.rule),
            Step::Push(symbol) if lex.span().len() > 1 => {
                lex.push_text(X::of(&current().spec.encode(&[symbol])));
            }
            Step::PauseIndent => lex.pause_indent(),
            Step::ResumeIndent => lex.resume_indent(),
            Step::Unput(_) | Step::Push(_) => {}
        }
        true
    }
}

impl<X: Text + ?Sized, const HAS_LAYOUT: bool> Lexicon for Scripted<X, HAS_LAYOUT> {
    type Text = X;
    type Condition = Name;
    type Mode = Owning;
    type Emitted<'s> = Emitted;
    const PLAIN: u16 = PLAIN;
    const PLAIN_TEXT: bool = true;
    const PLAIN_PLACE: bool = false;
    const HAS_CONDITIONS: bool = true;
    const HAS_LAYOUT: bool = HAS_LAYOUT;

    fn grammar() -> &'static Grammar {
        &LOADED.get().expect("`run` has set it").0
    }
}

impl<'s, X: Text + Input + ?Sized, const HAS_LAYOUT: bool> Actions<'s, usize, usize>
    for Scripted<X, HAS_LAYOUT>
{
    fn plain(rule: u16, _: &Plain<'s, X>) -> Outcome<usize, usize> {
        current().places[usize::from(rule)].map_or(Outcome::Nothing, Outcome::Token)
    }

    fn act(&mut self, id: u16, lex: &mut Context<'_, 's, Self>) -> Outcome<usize, usize> {
        let place = current().places[usize::from(id)];
        let rule = place.map(|place| &current().spec.rules[place]);
        if lex.__lacks(rule.map_or(self.opening.lead, |rule| rule.needs())) {
            return Outcome::Wait;
        }
        let (Some(place), Some(rule)) = (place, rule) else {
            lex.switch(Name::ALL[self.opening.condition]);
            lex.input(self.opening.lead);
            return Outcome::Nothing;
        };
        if !rule.is_bare() {
            let groups = if rule.groups > 0 { lex.__groups() } else { [None; GROUPS] };
            let mut call = call!(lex, place, groups[..rule.groups]);
            let is_taken = rule.steps.iter().all(|&step| Self::step(step, lex, &mut call));
            self.calls.push(call);
            if !is_taken {
                return Outcome::Reject;
            }
        }
        match rule.value {
            Value::Nothing => Outcome::Nothing,
            Value::Token => Outcome::Token(place),
            Value::Error => Err(place).into(),
        }
    }

    fn unwrap(emitted: Emitted) -> usize {
        emitted.0
    }

    fn copy_token(token: &usize) -> Option<usize> {
        Some(*token)
    }

    fn copy_error(error: &usize) -> Option<usize> {
        Some(*error)
    }
}

impl<X: Text + ?Sized, const HAS_LAYOUT: bool> Lends<usize, usize> for Scripted<X, HAS_LAYOUT> {
    type Token<'s> = usize;
    type Errors = AsTheyAre;
    const PRE_WAITS: bool = true;

    fn parked(&mut self) -> &mut Kept<X> {
        &mut self.parked
    }

    fn shorten<'short, 'long: 'short>(token: Self::Token<'long>) -> Self::Token<'short> {
        token
    }

    fn shorten_ref<'short, 'long: 'short>(
        item: &'short Result<Self::Token<'long>, Error<usize>>,
    ) -> &'short Result<Self::Token<'short>, Error<usize>> {
        item
    }
}

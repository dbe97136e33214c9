//! Runs a random grammar with its scripts, and records what the actions see.

use std::marker::PhantomData;

use lexlane::__private::{Chunk, Condition, Grammar, Outcome, OwnedGrammar, Stream, Text, Tokens};

use super::compile::{Compiled, PLAIN, load};
use super::glue::{Behaviour, Glued, Lex, Name, Out, give};
use super::script::Input;
use crate::naive::matcher::GROUPS;
use crate::naive::record::{Call, Record};
use crate::naive::spec::{CONDITIONS, Opening};
use crate::{call, drain, step};

/// Lexes the chunks, or a single one as an input in memory.
pub fn run(compiled: &Compiled, opening: Opening, chunks: &[&[u8]]) -> Record {
    run_on(compiled, &compiled.loaded[usize::from(opening != Opening::default())], opening, chunks)
}

/// Lexes the chunks with the actions of `compiled`, and tables from anywhere.
pub fn run_forged(compiled: &Compiled, words: Vec<u16>, chunks: &[&[u8]]) -> Record {
    run_on(compiled, &load(words), Opening::default(), chunks)
}

fn run_on(
    compiled: &Compiled,
    loaded: &OwnedGrammar,
    opening: Opening,
    chunks: &[&[u8]],
) -> Record {
    let spec = &compiled.spec;
    let run = match (spec.is_text, (0..CONDITIONS.len()).any(|id| spec.has_layout(id))) {
        (true, false) => Scripted::<str, false>::run,
        (true, true) => Scripted::<str, true>::run,
        (false, false) => Scripted::<[u8], false>::run,
        (false, true) => Scripted::<[u8], true>::run,
    };
    run(compiled, loaded.get(), opening, chunks)
}

struct Scripted<'g, X: Text + ?Sized, const HAS_LAYOUT: bool> {
    compiled: &'g Compiled,
    grammar: &'g Grammar,
    opening: Opening,
    calls: Vec<Call>,
    text: PhantomData<X>,
}

impl<'g, X: Text + Input + ?Sized, const HAS_LAYOUT: bool> Scripted<'g, X, HAS_LAYOUT> {
    fn run(
        compiled: &'g Compiled,
        grammar: &'g Grammar,
        opening: Opening,
        chunks: &[&[u8]],
    ) -> Record {
        let mut lexer =
            Glued::new(Self { compiled, grammar, opening, calls: Vec::new(), text: PhantomData });
        let mut items = Vec::new();
        if let [input] = chunks {
            let mut run = Tokens::<Glued<Self>, usize, usize>::new(lexer, X::of(input));
            drain!(run, items);
            return Record { items, calls: run.into_lexer().behaviour.calls };
        }
        for (index, bytes) in chunks.iter().enumerate() {
            let chunk = Chunk::new(bytes, index + 1 == chunks.len());
            let mut run = match index {
                0 => Stream::<Glued<Self>, _, usize, usize, _>::start(
                    &mut lexer,
                    chunk,
                    chunks.len() > 1,
                ),
                _ => Stream::resume(&mut lexer, chunk),
            };
            drain!(run, items);
        }
        Record { items, calls: lexer.behaviour.calls }
    }
}

impl<X: Text + Input + ?Sized, const HAS_LAYOUT: bool> Behaviour for Scripted<'_, X, HAS_LAYOUT> {
    type Text = X;
    const CONSTRUCTORS: u16 = PLAIN;
    const HAS_INDENTATION: bool = HAS_LAYOUT;

    fn grammar<'a>(&self) -> &'a Grammar
    where
        Self: 'a,
    {
        self.grammar
    }

    fn construct(&self, rule: u16) -> Option<usize> {
        self.compiled.places[usize::from(rule)]
    }

    fn outcome(&mut self, id: u16, lex: &mut Lex<'_, '_, Self>, slot: &mut Out) -> Outcome {
        let (spec, place) = (&self.compiled.spec, self.compiled.places[usize::from(id)]);
        let rule = place.map(|place| &spec.rules[place]);
        let guard = rule.and_then(|rule| rule.guard).filter(|_| !lex.__is_resumed());
        if guard.is_some_and(|guard| {
            !guard.holds(Input::raw(lex.text()).len(), lex.column(), self.calls.len())
        }) {
            return Outcome::Withdraw([id, id]);
        }
        if lex.__lacks(rule.map_or(self.opening.lead, |rule| rule.needs())) {
            return Outcome::Wait;
        }
        let (Some(place), Some(rule)) = (place, rule) else {
            lex.switch(Name::ALL[self.opening.condition]);
            lex.input(self.opening.lead);
            return Outcome::Done;
        };
        if !rule.is_bare() {
            let groups = if rule.groups > 0 { lex.__groups() } else { [None; GROUPS] };
            let mut call = call!(lex, place, groups[..rule.groups]);
            let is_taken =
                rule.steps.iter().all(|&step| step!(step, lex, call, spec, X, Name::ALL));
            self.calls.push(call);
            if !is_taken {
                return Outcome::Reject;
            }
        }
        give(rule.value, place, lex, slot)
    }
}

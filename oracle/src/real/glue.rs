//! Stands in for the expansion of `lexer!`. The scripts need more than the builder offers, so this
//! implements the runtime's hidden traits.

use lexlane::__private::{
    Actions, Chunk, Condition, Context, Grammar, Item, Lends, Limits, Outcome, OwnedGrammar,
    Owning, Parked, Raise, Rules, Scene, Slot, Spliced, Stream, Text, Tokens, UNMATCHED, Wraps,
    act_spliced,
};
use lexlane::Error;

use super::compile::Compiled;
use super::script::Input;
use crate::naive::matcher::GROUPS;
use crate::naive::record::{Call, Record};
use crate::naive::spec::{CONDITIONS, Opening, Value};
use crate::{call, drain, step};

/// The first rules that only make a token are constructors.
pub(super) const PLAIN: u16 = 6;

pub(super) fn load(words: Vec<u16>) -> OwnedGrammar {
    OwnedGrammar::new(words, &CONDITIONS, Limits::DEFAULT)
}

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

struct Emitted(Item<usize, usize>);

impl Wraps<usize> for Emitted {
    fn wrap(token: usize) -> Self {
        Self(Ok(token))
    }
}

type Kept<X> = Parked<X, Name, usize, usize, fn(&()) -> usize>;

struct Scripted<'g, X: Text + ?Sized, const HAS_LAYOUT: bool> {
    compiled: &'g Compiled,
    grammar: &'g Grammar,
    opening: Opening,
    calls: Vec<Call>,
    parked: Kept<X>,
}

impl<'g, X: Text + Input + ?Sized, const HAS_LAYOUT: bool> Scripted<'g, X, HAS_LAYOUT> {
    fn run(
        compiled: &'g Compiled,
        grammar: &'g Grammar,
        opening: Opening,
        chunks: &[&[u8]],
    ) -> Record {
        let mut lexer =
            Self { compiled, grammar, opening, calls: Vec::new(), parked: Parked::NONE };
        let mut items = Vec::new();
        if let [input] = chunks {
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

    fn outcome(
        &mut self,
        id: u16,
        lex: &mut Context<'_, '_, Self>,
        slot: &mut Slot<Item<usize, usize>>,
    ) -> Outcome {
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
        match rule.value {
            Value::Nothing => Outcome::Done,
            Value::Token => slot.token(place),
            Value::Error => slot.fail(Raise::<usize, usize, _>::raise(place)),
            Value::ErrorAt => {
                let message = lex.error_at(lex.text().tail(lex.span()), "");
                slot.fail(Raise::<usize, usize, _>::raise(message))
            }
        }
    }
}

impl<X: Text + ?Sized, const HAS_LAYOUT: bool> Rules for Scripted<'_, X, HAS_LAYOUT> {
    type Text = X;
    type Condition = Name;
    type Mode = Owning;
    type Texts = Spliced;
    type Wrapped<'s> = Emitted;
    type Saved = ();
    const CONSTRUCTORS: u16 = PLAIN;
    const HAS_INDENTATION: bool = HAS_LAYOUT;
    const LISTS_CONDITIONS: bool = true;
    const NOTES_OPENERS: bool = true;
    const LOOKS_BACK: bool = true;

    fn grammar<'a>(&self) -> &'a Grammar
    where
        Self: 'a,
    {
        self.grammar
    }
}

impl<'s, X: Text + Input + ?Sized, const HAS_LAYOUT: bool> Actions<'s, usize, usize>
    for Scripted<'_, X, HAS_LAYOUT>
{
    fn construct(&self, rule: u16, _: &'s X, _: usize, _: usize) -> Option<usize> {
        self.compiled.places[usize::from(rule)]
    }

    fn act(
        &mut self,
        id: u16,
        mut lex: Context<'_, 's, Self>,
        slot: &mut Slot<Item<usize, usize>>,
    ) {
        if id == UNMATCHED {
            return lex.__unmatched(slot);
        }
        let outcome = self.outcome(id, &mut lex, slot);
        lex.__finish(outcome, slot, true);
    }

    fn act_spliced(
        &mut self,
        id: u16,
        scene: Scene<'_, '_, 's, Self, usize, usize>,
        slot: &mut Slot<Item<usize, usize>>,
    ) {
        act_spliced(self, id, scene, slot);
    }

    fn wrap(item: Item<usize, usize>) -> Emitted {
        Emitted(item)
    }

    fn unwrap(emitted: Emitted) -> Item<usize, usize> {
        emitted.0
    }

    fn copy_token(token: &usize) -> Option<usize> {
        Some(*token)
    }

    fn copy_error(error: &usize) -> Option<usize> {
        Some(*error)
    }
}

impl<X: Text + ?Sized, const HAS_LAYOUT: bool> Lends<usize, usize> for Scripted<'_, X, HAS_LAYOUT> {
    type Token<'s> = usize;
    type Reported = usize;
    const PRE_WAITS: bool = true;

    fn report(error: Error<usize>, _: &[u8]) -> Error<usize> {
        error
    }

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

//! A random grammar as a lexer whose state can come back in step, as a document needs.
//!
//! Each token is a digest of all that its action has seen, so an action that should have run again shows.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::marker::PhantomData;

use lexlane::__private::{Asks, Condition, Grammar, Limits, Outcome, OwnedGrammar, Text};

use crate::naive::random::Random;
use crate::naive::record::Call;
use crate::naive::spec::{CONDITIONS, Guard, Rule, Step, Value};
use crate::real::compile::Compiled;
use crate::real::glue::{Behaviour, Glued, Lex, Name, Out, give};
use crate::real::script::Input;
use crate::step;

/// What the actions may do. Each level takes in the one before.
pub const LOCAL: u8 = 0;
pub const ASKS_POSITION: u8 = 1;
pub const LOOKS_AROUND: u8 = 2;
pub const ROAMS: u8 = 3;
/// Beside those levels: as [`LOCAL`], but with `close`.
pub const CLOSES: u8 = 4;

/// A grammar, and the liberties that its actions take beside their scripts.
pub struct Setup<'c> {
    compiled: &'c Compiled,
    grammar: OwnedGrammar,
    /// Whether tokens hold their offset, their line and their column.
    shows: [bool; 3],
    /// Whether `close` stands in for `end`, and whether `needs` is left out.
    closes: bool,
    is_unbounded: bool,
    pub level: u8,
}

impl<'c> Setup<'c> {
    pub fn draw(compiled: &'c Compiled, random: &mut Random) -> Self {
        let limits = Limits { max_stalls: 40, max_condition_depth: 300, ..Limits::DEFAULT };
        let grammar = OwnedGrammar::new(compiled.words[0].clone(), &CONDITIONS, limits);
        let (shows, closes, is_unbounded) =
            ([(); 3].map(|()| random.one_in(10)), random.one_in(4), random.one_in(10));
        let of_step = |step: &Step| match step {
            Step::EmitAt => ROAMS,
            Step::Close | Step::Opener => LOOKS_AROUND,
            Step::SetLine(_) | Step::Push(_) => ASKS_POSITION,
            _ => LOCAL,
        };
        let of_rule = |rule: &Rule| match (rule.value, rule.guard) {
            (Value::ErrorAt, _) => LOOKS_AROUND,
            (_, Some(Guard::Column(_))) => ASKS_POSITION,
            _ => LOCAL,
        };
        let rules = compiled.spec.rules.iter();
        let levels = rules.flat_map(|rule| rule.steps.iter().map(of_step).chain([of_rule(rule)]));
        let own = if is_unbounded { LOOKS_AROUND } else { u8::from(shows.contains(&true)) };
        let level = match levels.fold(own, u8::max) {
            LOCAL if closes => CLOSES,
            ASKS_POSITION if closes => LOOKS_AROUND,
            level => level,
        };
        Self { compiled, grammar, shows, closes, is_unbounded, level }
    }
}

impl std::fmt::Display for Setup<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { compiled, shows, closes, is_unbounded, .. } = self;
        write!(
            f,
            "{}shows: {shows:?}, closes: {closes}, is_unbounded: {is_unbounded}",
            compiled.spec
        )
    }
}

pub struct Edited<'g, X: Text + ?Sized, const LEVEL: u8> {
    setup: &'g Setup<'g>,
    /// How many guards that count calls have been tried, in a cycle.
    calls: usize,
    text: PhantomData<X>,
}

impl<X: Text + ?Sized, const LEVEL: u8> Clone for Edited<'_, X, LEVEL> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<X: Text + ?Sized, const LEVEL: u8> PartialEq for Edited<'_, X, LEVEL> {
    fn eq(&self, other: &Self) -> bool {
        self.calls == other.calls
    }
}

impl<'g, X: Text + Input + ?Sized, const LEVEL: u8> Edited<'g, X, LEVEL> {
    pub fn lexer(setup: &'g Setup<'g>) -> Glued<Self> {
        Glued::new(Self { setup, calls: 0, text: PhantomData })
    }

    fn passes(&mut self, guard: Guard, lex: &Lex<'_, '_, Self>) -> bool {
        let column = if matches!(guard, Guard::Column(_)) { lex.column() } else { 0 };
        if let Guard::Calls(count) = guard {
            self.calls = (self.calls + 1) % count;
        }
        guard.holds(Input::raw(lex.text()).len(), column, self.calls)
    }
}

impl<X: Text + Input + ?Sized, const LEVEL: u8> Behaviour for Edited<'_, X, LEVEL> {
    type Text = X;
    const LOOKS_BACK: bool = LEVEL >= LOOKS_AROUND;
    const ASKS: Asks = Asks {
        position: LEVEL >= ASKS_POSITION && LEVEL != CLOSES,
        rest: LEVEL >= LOOKS_AROUND && LEVEL != CLOSES,
        closes: LEVEL >= LOOKS_AROUND,
        any_span: LEVEL == ROAMS,
    };

    fn grammar<'a>(&self) -> &'a Grammar
    where
        Self: 'a,
    {
        self.setup.grammar.get()
    }

    fn outcome(&mut self, id: u16, lex: &mut Lex<'_, '_, Self>, slot: &mut Out) -> Outcome {
        let Setup { compiled, shows, closes, is_unbounded, .. } = *self.setup;
        let Some(place) = compiled.places[usize::from(id)] else { return Outcome::Done };
        let (spec, rule) = (&compiled.spec, &compiled.spec.rules[place]);
        if rule.guard.is_some_and(|guard| !lex.__is_resumed() && !self.passes(guard, lex)) {
            return Outcome::Withdraw([id, id]);
        }
        if lex.__lacks(if is_unbounded && rule.needs() > 0 { usize::MAX } else { rule.needs() }) {
            return Outcome::Wait;
        }
        let mut digest = DefaultHasher::new();
        (place, Input::raw(lex.text()), lex.conditions().len()).hash(&mut digest);
        shows[0].then(|| lex.span()).hash(&mut digest);
        (shows[1].then(|| lex.line()), shows[2].then(|| lex.column_utf16())).hash(&mut digest);
        let mut call = Call { rule: place, len: Input::raw(lex.text()).len(), ..Call::default() };
        let is_taken = rule.steps.iter().all(|&step| match step {
            Step::End if closes => {
                lex.close();
                true
            }
            step => step!(step, lex, call, spec, X, Name::ALL),
        });
        call.read.hash(&mut digest);
        if is_taken {
            give(rule.value, digest.finish() as usize, lex, slot)
        } else {
            Outcome::Reject
        }
    }
}

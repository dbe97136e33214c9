//! A random grammar as a lexer whose state can come back in step, as a document needs.
//!
//! Each token is a digest of all that its action has seen, so an action that should have run again shows.

use std::hash::{DefaultHasher, Hash, Hasher};

use lexlane::__private::{
    Actions, Asks, Condition, Context, Grammar, Item, Lends, Limits, Outcome, OwnedGrammar, Owning,
    Parked, Raise, Rules, Scene, Slot, Spliced, Text, UNMATCHED, Wraps, act_spliced,
};
use lexlane::Error;

use crate::naive::random::Random;
use crate::naive::record::Call;
use crate::naive::spec::{CONDITIONS, Guard, Rule, Step, Value};
use crate::real::compile::Compiled;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Id(u16);

impl Condition for Id {
    const ALL: &'static [Self] = &[Self(0), Self(1), Self(2), Self(3)];

    fn index(self) -> u16 {
        self.0
    }
}

pub struct Emitted(Item<usize, usize>);

impl Wraps<usize> for Emitted {
    fn wrap(token: usize) -> Self {
        Self(Ok(token))
    }
}

type Kept<X> = Parked<X, Id, usize, usize, fn(&()) -> usize>;

pub struct Edited<'g, X: Text + ?Sized, const LEVEL: u8> {
    setup: &'g Setup<'g>,
    /// How many guards that count calls have been tried, in a cycle.
    calls: usize,
    parked: Kept<X>,
}

impl<X: Text + ?Sized, const LEVEL: u8> Clone for Edited<'_, X, LEVEL> {
    fn clone(&self) -> Self {
        Self { parked: Parked::NONE, ..*self }
    }
}

impl<X: Text + ?Sized, const LEVEL: u8> PartialEq for Edited<'_, X, LEVEL> {
    fn eq(&self, other: &Self) -> bool {
        self.calls == other.calls
    }
}

impl<'g, X: Text + Input + ?Sized, const LEVEL: u8> Edited<'g, X, LEVEL> {
    pub fn new(setup: &'g Setup<'g>) -> Self {
        Self { setup, calls: 0, parked: Parked::NONE }
    }

    fn passes(&mut self, guard: Guard, lex: &Context<'_, '_, Self>) -> bool {
        let column = if matches!(guard, Guard::Column(_)) { lex.column() } else { 0 };
        if let Guard::Calls(count) = guard {
            self.calls = (self.calls + 1) % count;
        }
        guard.holds(Input::raw(lex.text()).len(), column, self.calls)
    }

    fn outcome(
        &mut self,
        id: u16,
        lex: &mut Context<'_, '_, Self>,
        slot: &mut Slot<Item<usize, usize>>,
    ) -> Outcome {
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
            step => step!(step, lex, call, spec, X, Id::ALL),
        });
        call.read.hash(&mut digest);
        match rule.value {
            _ if !is_taken => Outcome::Reject,
            Value::Nothing => Outcome::Done,
            Value::Token => slot.token(digest.finish() as usize),
            Value::Error => slot.fail(Raise::<usize, usize, _>::raise(digest.finish() as usize)),
            Value::ErrorAt => {
                let message = lex.error_at(lex.text().tail(lex.span()), "");
                slot.fail(Raise::<usize, usize, _>::raise(message))
            }
        }
    }
}

impl<X: Text + ?Sized, const LEVEL: u8> Rules for Edited<'_, X, LEVEL> {
    type Text = X;
    type Condition = Id;
    type Mode = Owning;
    type Texts = Spliced;
    type Wrapped<'s> = Emitted;
    type Saved = ();
    const HAS_INDENTATION: bool = true;
    const LISTS_CONDITIONS: bool = true;
    const NOTES_OPENERS: bool = true;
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
}

impl<'s, X: Text + Input + ?Sized, const LEVEL: u8> Actions<'s, usize, usize>
    for Edited<'_, X, LEVEL>
{
    fn construct(&self, _: u16, _: &'s X, _: usize, _: usize) -> Option<usize> {
        None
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

impl<X: Text + ?Sized, const LEVEL: u8> Lends<usize, usize> for Edited<'_, X, LEVEL> {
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

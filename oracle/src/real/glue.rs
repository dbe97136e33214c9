//! Stands in for the expansion of `lexer!`. The scripts need more than the builder offers, so this
//! implements the runtime's hidden traits.

use lexlane::__private::{
    Actions, Asks, Condition, Context, Grammar, Item, Lends, Outcome, Owning, Parked, Raise, Rules,
    Scene, Slot, Spliced, Text, UNMATCHED, Wraps, act_spliced,
};
use lexlane::Error;

use super::script::Input;
use crate::naive::spec::Value;

/// The fields and actions of a lexer whose tokens and errors are numbers. Its constants are those
/// of [`Rules`].
pub trait Behaviour: Sized {
    type Text: Text + Input + ?Sized;
    const CONSTRUCTORS: u16 = 0;
    const HAS_INDENTATION: bool = true;
    const LOOKS_BACK: bool = true;
    const ASKS: Asks = Asks::ALL;

    fn grammar<'a>(&self) -> &'a Grammar
    where
        Self: 'a;

    /// The token of a rule below [`Self::CONSTRUCTORS`].
    fn construct(&self, _rule: u16) -> Option<usize> {
        None
    }

    /// Runs the guard and the action of the rule `id`.
    fn outcome(&mut self, id: u16, lex: &mut Lex<'_, '_, Self>, slot: &mut Out) -> Outcome;
}

/// The `lex` of an action.
pub type Lex<'a, 's, B> = Context<'a, 's, Glued<B>>;
/// Where an action puts its token or error.
pub type Out = Slot<Item<usize, usize>>;

/// Ends an action with `value`. A token or an error of the action's own is `number`.
pub fn give<B: Behaviour>(
    value: Value,
    number: usize,
    lex: &Lex<'_, '_, B>,
    slot: &mut Out,
) -> Outcome {
    match value {
        Value::Nothing => Outcome::Done,
        Value::Token => slot.token(number),
        Value::Error => slot.fail(Raise::<usize, usize, _>::raise(number)),
        Value::ErrorAt => {
            let message = lex.error_at(lex.text().tail(lex.span()), "");
            slot.fail(Raise::<usize, usize, _>::raise(message))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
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

pub struct Emitted(Item<usize, usize>);

impl Wraps<usize> for Emitted {
    fn wrap(token: usize) -> Self {
        Self(Ok(token))
    }
}

type Kept<X> = Parked<X, Name, usize, usize, fn(&()) -> usize>;

/// A lexer that the runtime can run.
pub struct Glued<B: Behaviour> {
    pub behaviour: B,
    parked: Kept<B::Text>,
}

impl<B: Behaviour> Glued<B> {
    pub fn new(behaviour: B) -> Self {
        Self { behaviour, parked: Parked::NONE }
    }
}

impl<B: Behaviour + Clone> Clone for Glued<B> {
    fn clone(&self) -> Self {
        Self { behaviour: self.behaviour.clone(), parked: self.parked.clone() }
    }
}

impl<B: Behaviour + PartialEq> PartialEq for Glued<B> {
    fn eq(&self, other: &Self) -> bool {
        self.behaviour == other.behaviour && self.parked == other.parked
    }
}

impl<B: Behaviour> Rules for Glued<B> {
    type Text = B::Text;
    type Condition = Name;
    type Mode = Owning;
    type Texts = Spliced;
    type Wrapped<'s> = Emitted;
    type Saved = ();
    const CONSTRUCTORS: u16 = B::CONSTRUCTORS;
    const HAS_INDENTATION: bool = B::HAS_INDENTATION;
    const LISTS_CONDITIONS: bool = true;
    const NOTES_OPENERS: bool = true;
    const LOOKS_BACK: bool = B::LOOKS_BACK;
    const ASKS: Asks = B::ASKS;

    fn grammar<'a>(&self) -> &'a Grammar
    where
        Self: 'a,
    {
        self.behaviour.grammar()
    }
}

impl<'s, B: Behaviour> Actions<'s, usize, usize> for Glued<B> {
    fn construct(&self, rule: u16, _: &'s B::Text, _: usize, _: usize) -> Option<usize> {
        self.behaviour.construct(rule)
    }

    fn act(&mut self, id: u16, mut lex: Context<'_, 's, Self>, slot: &mut Out) {
        if id == UNMATCHED {
            return lex.__unmatched(slot);
        }
        let outcome = self.behaviour.outcome(id, &mut lex, slot);
        lex.__finish(outcome, slot, true);
    }

    fn act_spliced(
        &mut self,
        id: u16,
        scene: Scene<'_, '_, 's, Self, usize, usize>,
        slot: &mut Out,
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

impl<B: Behaviour> Lends<usize, usize> for Glued<B> {
    type Token<'s> = usize;
    type Reported = usize;
    const PRE_WAITS: bool = true;

    fn report(error: Error<usize>, _: &[u8]) -> Error<usize> {
        error
    }

    fn parked(&mut self) -> &mut Kept<B::Text> {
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

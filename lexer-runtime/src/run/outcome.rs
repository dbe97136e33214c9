//! Converts the many things that an action may return into one.
//!
//! A trait on the value cannot do this: the type of `text.parse()?` or `panic!()` is not known
//! until it is used. So [`Value`] derefs down a ladder of types that each convert one shape, and a
//! value of unknown type takes the first rung, which is the token.

use alloc::string::{String, ToString};
use core::fmt::Display;
use core::marker::PhantomData;
use core::ops::Deref;

use super::Item;
use crate::driver::Slot;
use crate::error::{Error, ErrorKind, Message};
use crate::position::Site;

/// What came of an action.
#[derive(Clone, Copy)]
pub enum Outcome {
    /// Its slot holds its token, if it has one.
    Done,
    /// Its slot holds an error, which does not know its position yet.
    Failed,
    /// `reject!()`.
    Reject,
    /// A false guard, which withdraws the rules from the first of these to the last.
    Withdraw([u16; 2]),
    /// The action has not run, as it needs more input.
    Wait,
}

impl<T, E> Slot<Item<T, E>> {
    /// Ends an action with `token`.
    #[inline(always)]
    pub fn token(&mut self, token: T) -> Outcome {
        self.fill(Ok(token));
        Outcome::Done
    }

    /// Ends an action with `token`, or with none.
    #[inline(always)]
    pub fn optional(&mut self, token: Option<T>) -> Outcome {
        self.put(token.map(Ok));
        Outcome::Done
    }

    /// Ends an action with `error`.
    #[inline(always)]
    pub fn fail(&mut self, error: Error<E>) -> Outcome {
        self.fill(Err(error));
        Outcome::Failed
    }
}

/// What an action's error becomes without a `type Error`. It is not `Display` itself, which lets
/// `?` convert from everything that is.
pub struct Displayed(Error);

impl<X: Display> From<X> for Displayed {
    fn from(error: X) -> Self {
        Self(Error::new(ErrorKind::Action(error.to_string()), Site::START))
    }
}

impl From<Message> for Displayed {
    fn from(message: Message) -> Self {
        Self(message.into_error())
    }
}

/// An error that an action may return, where `?` converts to `C` and runs give `Error<E>`.
/// `How` only keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "this action's error, `{Self}`, does not convert to the lexer's error",
    label = "this error",
    note = "return `lex.error(message)`, or a value that converts to `type Error` by `From`; without a `type Error`, any `Display` value"
)]
pub trait Raise<C, E, How> {
    /// The error, which is not placed yet.
    fn raise(self) -> Error<E>;
}

pub enum ByDisplay {}
pub enum ByFrom {}
pub enum ByMessage {}

#[diagnostic::do_not_recommend]
impl<X: Into<Displayed>> Raise<Displayed, String, ByDisplay> for X {
    fn raise(self) -> Error {
        self.into().0
    }
}

#[diagnostic::do_not_recommend]
impl<E, X: Into<E>> Raise<E, E, ByFrom> for X {
    fn raise(self) -> Error<E> {
        Error::new(ErrorKind::Action(self.into()), Site::START)
    }
}

#[diagnostic::do_not_recommend]
impl<E> Raise<E, E, ByMessage> for Message {
    fn raise(self) -> Error<E> {
        self.into_error()
    }
}

/// A value without an error.
#[diagnostic::on_unimplemented(
    message = "an action cannot have a value of type `{Self}`",
    label = "this value",
    note = "an action's value is `()` for no token, a token, an `Option` of one, or a `Result` of any of these",
    note = "tokens are of the lexer's `type Token`; without one, an action has no value"
)]
pub trait Constant<T, How> {
    /// The token, if there is one.
    fn into_token(self) -> Option<T>;
}

pub enum AsToken {}
pub enum AsUnit {}
pub enum AsOption {}

#[diagnostic::do_not_recommend]
impl<T> Constant<T, AsToken> for T {
    #[inline(always)]
    fn into_token(self) -> Option<T> {
        Some(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T> Constant<T, AsUnit> for () {
    #[inline(always)]
    fn into_token(self) -> Option<T> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<T> Constant<T, AsOption> for Option<T> {
    #[inline(always)]
    fn into_token(self) -> Option<T> {
        self
    }
}

/// The top of the ladder, for a value `V` in a lexer with tokens `T`, whose `?` converts to `C`,
/// and whose runs give `Error<E>`.
pub struct Value<V, T, C, E>(Second<V, T, C, E>);
pub struct Second<V, T, C, E>(Third<V, T, C, E>);
pub struct Third<V, T, C, E>(Last<V, T, C, E>);
#[expect(clippy::type_complexity, reason = "it only names the parameters")]
pub struct Last<V, T, C, E>(PhantomData<fn() -> (V, T, C, E)>);

macro_rules! ladder {
    ($($upper:ident => $lower:ident),*) => {$(
        impl<V, T, C, E> Deref for $upper<V, T, C, E> {
            type Target = $lower<V, T, C, E>;
            #[inline(always)]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }
    )*};
}
ladder!(Value => Second, Second => Third, Third => Last);

impl<T, C, E> Value<(), T, C, E> {
    /// The ladder for a lexer. An action has it under one name, and starts each use with `of`.
    pub const LADDER: Self = Self(Second(Third(Last(PhantomData))));

    /// The ladder for the type of `value`.
    #[inline(always)]
    pub fn of<V>(&self, _value: &V) -> Value<V, T, C, E> {
        Value(Second(Third(Last(PhantomData))))
    }

    /// The outcome of `Err(error)`.
    #[inline(always)]
    pub fn fail<How>(&self, error: impl Raise<C, E, How>, slot: &mut Slot<Item<T, E>>) -> Outcome {
        slot.fail(raise(error))
    }

    /// The outcome of an action that `?` may have left.
    #[inline(always)]
    pub fn settle<How>(&self, result: Result<Outcome, C>, slot: &mut Slot<Item<T, E>>) -> Outcome
    where
        C: Raise<C, E, How>,
    {
        match result {
            Ok(outcome) => outcome,
            Err(error) => self.fail(error, slot),
        }
    }
}

#[cold]
fn raise<C, E, How>(error: impl Raise<C, E, How>) -> Error<E> {
    error.raise()
}

impl<T, C, E> Value<T, T, C, E> {
    /// The outcome of a token.
    #[inline(always)]
    pub fn convert(&self, token: T, slot: &mut Slot<Item<T, E>>) -> Outcome {
        slot.token(token)
    }
}

impl<X, T, C, E> Second<Result<T, X>, T, C, E> {
    #[inline(always)]
    pub fn convert<How>(&self, result: Result<T, X>, slot: &mut Slot<Item<T, E>>) -> Outcome
    where
        X: Raise<C, E, How>,
    {
        match result {
            Ok(token) => slot.token(token),
            Err(error) => slot.fail(raise(error)),
        }
    }
}

impl<V, X, T, C, E> Third<Result<V, X>, T, C, E> {
    #[inline(always)]
    pub fn convert<As, How>(&self, result: Result<V, X>, slot: &mut Slot<Item<T, E>>) -> Outcome
    where
        V: Constant<T, As>,
        X: Raise<C, E, How>,
    {
        match result {
            Ok(value) => slot.optional(value.into_token()),
            Err(error) => slot.fail(raise(error)),
        }
    }
}

impl<T, C, E> Third<Option<T>, T, C, E> {
    #[inline(always)]
    pub fn convert(&self, token: Option<T>, slot: &mut Slot<Item<T, E>>) -> Outcome {
        slot.optional(token)
    }
}

impl<V, T, C, E> Last<V, T, C, E> {
    #[inline(always)]
    pub fn convert<As>(&self, value: V, slot: &mut Slot<Item<T, E>>) -> Outcome
    where
        V: Constant<T, As>,
    {
        slot.optional(value.into_token())
    }
}

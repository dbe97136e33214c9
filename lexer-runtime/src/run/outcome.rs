//! Converts the many things that an action may return into one.
//!
//! A trait on the value cannot do this: the type of `text.parse()?` or `panic!()` is not known
//! until it is used. So [`Value`] derefs down a ladder of types that each convert one shape, and a
//! value of unknown type takes the first rung, which is the token.

use alloc::string::{String, ToString};
use core::fmt::Display;
use core::marker::PhantomData;
use core::ops::Deref;

use crate::error::{Error, ErrorKind, Message};
use crate::position::Site;

/// What came of an action.
pub enum Outcome<T, E> {
    /// No token.
    Nothing,
    /// A token.
    Token(T),
    /// An error, which does not know its position yet.
    Fail(Error<E>),
    /// `reject!()`.
    Reject,
    /// A false guard, which withdraws the rules from the first of these to the last.
    Withdraw([u16; 2]),
    /// The action has not run, as it needs more input.
    Wait,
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
    #[cold]
    pub fn fail<How>(&self, error: impl Raise<C, E, How>) -> Outcome<T, E> {
        Outcome::Fail(error.raise())
    }
}

impl<T, C, E> Value<T, T, C, E> {
    /// The outcome of a token.
    #[inline(always)]
    pub fn convert(&self, token: T) -> Outcome<T, E> {
        Outcome::Token(token)
    }
}

impl<X, T, C, E> Second<Result<T, X>, T, C, E> {
    #[inline(always)]
    pub fn convert<How>(&self, result: Result<T, X>) -> Outcome<T, E>
    where
        X: Raise<C, E, How>,
    {
        result.map_or_else(|error| Value::<(), T, C, E>::LADDER.fail(error), Outcome::Token)
    }
}

impl<V, X, T, C, E> Third<Result<V, X>, T, C, E> {
    #[inline(always)]
    pub fn convert<As, How>(&self, result: Result<V, X>) -> Outcome<T, E>
    where
        V: Constant<T, As>,
        X: Raise<C, E, How>,
    {
        match result {
            Ok(value) => value.into_token().map_or(Outcome::Nothing, Outcome::Token),
            Err(error) => Value::<(), T, C, E>::LADDER.fail(error),
        }
    }
}

impl<T, C, E> Third<Option<T>, T, C, E> {
    #[inline(always)]
    pub fn convert(&self, token: Option<T>) -> Outcome<T, E> {
        token.map_or(Outcome::Nothing, Outcome::Token)
    }
}

impl<V, T, C, E> Last<V, T, C, E> {
    #[inline(always)]
    pub fn convert<As>(&self, value: V) -> Outcome<T, E>
    where
        V: Constant<T, As>,
    {
        value.into_token().map_or(Outcome::Nothing, Outcome::Token)
    }
}

impl<T> From<Result<Self, Displayed>> for Outcome<T, String> {
    #[inline(always)]
    fn from(result: Result<Self, Displayed>) -> Self {
        result.unwrap_or_else(|error| Self::Fail(error.0))
    }
}

impl<T, E> From<Result<Self, E>> for Outcome<T, E> {
    #[inline(always)]
    fn from(result: Result<Self, E>) -> Self {
        result.unwrap_or_else(|error| Self::Fail(Error::new(ErrorKind::Action(error), Site::START)))
    }
}

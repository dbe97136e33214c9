//! What callbacks may return, and what each of those values means.

use super::{Lex, Lexer, Verdict};

/// A callback returns this to drop its match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Skip;

/// A callback returns this to choose between a token and none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter<T> {
    /// Make a token of this value.
    Emit(T),
    /// Drop the match.
    Skip,
}

/// A callback returns this to choose between a token, none and an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilterResult<T, E> {
    /// Make a token of this value.
    Emit(T),
    /// Drop the match.
    Skip,
    /// Give this error.
    Error(E),
}

/// The callback that drops every match.
#[inline]
pub fn skip<'s, T: Lex<'s>>(_: &mut Lexer<'s, T>) -> Skip {
    Skip
}

/// The meaning of a callback's value, where it can make a `V` and the lexer's error is `E`.
pub enum Answer<V, E> {
    Emit(V),
    Skip,
    Error(E),
    /// The lexer's own error.
    Refuse,
}

impl<V, E> Answer<V, E> {
    #[inline(always)]
    fn verdict<'s, T: Lex<'s, Error = E>>(
        self,
        token: impl FnOnce(V) -> T,
        lexer: &mut Lexer<'s, T>,
    ) -> Verdict<T, E> {
        match self {
            Self::Emit(value) => Some(Ok(token(value))),
            Self::Skip => None,
            Self::Error(error) => Some(Err(error)),
            Self::Refuse => refusal(lexer),
        }
    }
}

/// The lexer's own error.
#[inline]
pub fn refusal<'s, T: Lex<'s>>(lexer: &mut Lexer<'s, T>) -> Verdict<T, T::Error> {
    Some(Err(T::__error(lexer)))
}

/// An error type that needs no callback to make its values.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no default value to give for text that no rule matches",
    label = "this error type",
    note = "derive `Default` for it, or say how to make one with `error({Self}, |lex| ..)`"
)]
pub trait HasDefault: Default {}

#[diagnostic::do_not_recommend]
impl<E: Default> HasDefault for E {}

/// The error of an enum that has no callback for it.
#[inline(always)]
pub fn default_error<E: HasDefault>() -> E {
    E::default()
}

/// Implements `answer` for each shape. The shapes are listed flat, so that a value whose type is
/// partly unknown, such as `text.parse().ok()`, fits only one.
macro_rules! answers {
    ($([$($generics:tt)*] $name:path: $shape:ty => $output:ty,
        |$value:pat_param| $answer:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $name for $shape {
            #[inline(always)]
            fn answer(self) -> Answer<$output, E> {
                let $value = self;
                $answer
            }
        }
    )*};
}

#[diagnostic::on_unimplemented(
    message = "this variant holds `{V}`, so its callback cannot return `{Self}`",
    label = "this callback",
    note = "return the value alone, or in an `Option`, a `Result`, a `Filter` or a `FilterResult`",
    note = "an error must convert into `{E}`; to drop one that does not, add `.ok()`"
)]
pub trait FieldValue<V, E> {
    fn answer(self) -> Answer<V, E>;
}

answers! {
    [V, E] FieldValue<V, E>: V => V, |value| Answer::Emit(value);
    [V, E] FieldValue<V, E>: Option<V> => V, |value| match value {
        Some(value) => Answer::Emit(value),
        None => Answer::Refuse,
    };
    [V, E, X: Into<E>] FieldValue<V, E>: Result<V, X> => V, |value| match value {
        Ok(value) => Answer::Emit(value),
        Err(error) => Answer::Error(error.into()),
    };
    [V, E, X: Into<E>] FieldValue<V, E>: Result<Filter<V>, X> => V, |value| match value {
        Ok(value) => FieldValue::<V, E>::answer(value),
        Err(error) => Answer::Error(error.into()),
    };
    [V, E] FieldValue<V, E>: Filter<V> => V, |value| match value {
        Filter::Emit(value) => Answer::Emit(value),
        Filter::Skip => Answer::Skip,
    };
    [V, E, X: Into<E>] FieldValue<V, E>: FilterResult<V, X> => V, |value| match value {
        FilterResult::Emit(value) => Answer::Emit(value),
        FilterResult::Skip => Answer::Skip,
        FilterResult::Error(error) => Answer::Error(error.into()),
    };
}

/// The verdict on a callback's `value`, for the variant `token` with a field.
#[inline(always)]
pub fn field_token<'s, T: Lex<'s>, V>(
    token: impl FnOnce(V) -> T,
    value: impl FieldValue<V, T::Error>,
    lexer: &mut Lexer<'s, T>,
) -> Verdict<T, T::Error> {
    value.answer().verdict(token, lexer)
}

/// It emits `None` for the rule's own variant.
#[diagnostic::on_unimplemented(
    message = "this variant has no field, so its callback cannot return `{Self}`",
    label = "this callback",
    note = "return `()`, `bool`, `Option<()>`, `Skip` or a `{T}`, or a `Result`, a `Filter` or a `FilterResult` of `()` or `{T}`; an error must convert into `{E}`"
)]
pub trait UnitValue<T, E> {
    fn answer(self) -> Answer<Option<T>, E>;
}

/// What the wrappers of a [`UnitValue`] can hold.
pub trait Bare<T, E> {
    fn answer(self) -> Answer<Option<T>, E>;
}

answers! {
    ['s, T: Lex<'s>, E] Bare<T, E>: () => Option<T>, |()| Answer::Emit(None);
    ['s, T: Lex<'s>, E] Bare<T, E>: Skip => Option<T>, |Skip| Answer::Skip;
    ['s, T: Lex<'s>, E] Bare<T, E>: T => Option<T>, |token| Answer::Emit(Some(token));
    [T, E, V: Bare<T, E>] Bare<T, E>: Filter<V> => Option<T>, |value| UnitValue::answer(value);

    ['s, T: Lex<'s>, E] UnitValue<T, E>: () => Option<T>, |()| Answer::Emit(None);
    ['s, T: Lex<'s>, E] UnitValue<T, E>: Skip => Option<T>, |Skip| Answer::Skip;
    ['s, T: Lex<'s>, E] UnitValue<T, E>: T => Option<T>, |token| Answer::Emit(Some(token));
    ['s, T: Lex<'s>, E] UnitValue<T, E>: bool => Option<T>,
        |is_token| if is_token { Answer::Emit(None) } else { Answer::Refuse };
    ['s, T: Lex<'s>, E] UnitValue<T, E>: Option<()> => Option<T>,
        |value| UnitValue::<T, E>::answer(value.is_some());
    ['s, T: Lex<'s>, E] UnitValue<T, E>: Option<Skip> => Option<T>,
        |value| value.map_or(Answer::Refuse, |Skip| Answer::Skip);
    [T, E, V: Bare<T, E>, X: Into<E>] UnitValue<T, E>: Result<V, X> => Option<T>,
        |value| match value {
            Ok(value) => value.answer(),
            Err(error) => Answer::Error(error.into()),
        };
    [T, E, V: Bare<T, E>] UnitValue<T, E>: Filter<V> => Option<T>, |value| match value {
        Filter::Emit(value) => value.answer(),
        Filter::Skip => Answer::Skip,
    };
    [T, E, V: Bare<T, E>, X: Into<E>] UnitValue<T, E>: FilterResult<V, X> => Option<T>,
        |value| match value {
            FilterResult::Emit(value) => value.answer(),
            FilterResult::Skip => Answer::Skip,
            FilterResult::Error(error) => Answer::Error(error.into()),
        };
}

/// The verdict on a callback's `value`, for the variant `token` without a field.
#[inline(always)]
pub fn unit_token<'s, T: Lex<'s>>(
    token: T,
    value: impl UnitValue<T, T::Error>,
    lexer: &mut Lexer<'s, T>,
) -> Verdict<T, T::Error> {
    value.answer().verdict(|other| other.unwrap_or(token), lexer)
}

/// What a skip emits.
pub enum Never {}

#[diagnostic::on_unimplemented(
    message = "the callback of a skip cannot return `{Self}`",
    label = "this callback",
    note = "return `()`, `Skip`, `bool`, or a `Result` of `()` or `Skip`; an error must convert into `{E}`"
)]
pub trait SkipValue<E> {
    fn answer(self) -> Answer<Never, E>;
}

answers! {
    [E] SkipValue<E>: () => Never, |()| Answer::Skip;
    [E] SkipValue<E>: Skip => Never, |Skip| Answer::Skip;
    [E] SkipValue<E>: bool => Never, |is_fine| if is_fine { Answer::Skip } else { Answer::Refuse };
    [E] SkipValue<E>: Option<Skip> => Never, |value| SkipValue::answer(value.is_some());
    [E, V: SkipValue<E>, X: Into<E>] SkipValue<E>: Result<V, X> => Never, |value| match value {
        Ok(value) => value.answer(),
        Err(error) => Answer::Error(error.into()),
    };
}

/// The verdict on the `value` of a skip's callback.
#[inline(always)]
pub fn no_token<'s, T: Lex<'s>>(
    value: impl SkipValue<T::Error>,
    lexer: &mut Lexer<'s, T>,
) -> Verdict<T, T::Error> {
    value.answer().verdict(|never| match never {}, lexer)
}

#[diagnostic::on_unimplemented(
    message = "a callback that uses `?` cannot return `{Self}`",
    label = "this callback",
    note = "return an `Option`, or a `Result` whose error is `{E}`"
)]
pub trait Attempt<E> {}

impl<V, E> Attempt<E> for Option<V> {}
impl<V, E> Attempt<E> for Result<V, E> {}

/// Runs a closure that uses `?`. Nothing else would say what `?` converts its errors to.
#[inline(always)]
pub fn attempt<'s, T: Lex<'s>, R: Attempt<T::Error>>(
    lexer: &mut Lexer<'s, T>,
    callback: impl FnOnce(&mut Lexer<'s, T>) -> R,
) -> R {
    callback(lexer)
}

/// Runs a closure, and tells the compiler the type of its parameter.
#[inline(always)]
pub fn call<'s, T: Lex<'s>, R>(
    lexer: &mut Lexer<'s, T>,
    callback: impl FnOnce(&mut Lexer<'s, T>) -> R,
) -> R {
    callback(lexer)
}

/// Runs the closure of a `needs`, which can look at the match but not change the lexer.
#[inline(always)]
pub fn measure<'s, T: Lex<'s>>(
    lexer: &Lexer<'s, T>,
    needs: impl FnOnce(&Lexer<'s, T>) -> usize,
) -> usize {
    needs(lexer)
}

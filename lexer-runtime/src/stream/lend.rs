//! Lets a stream hold tokens that borrow from its own buffer.
//!
//! A stream *keeps* each token with `'static` for its lifetime, and *lends* it out for no longer
//! than the stream is borrowed. The *lending invariant* makes that sound: while a kept token
//! exists, the text that it borrows neither changes nor is freed. It has five keepers:
//!
//! - `Run` changes the text only while it holds no item, and `&mut self` ends all loans.
//! - Such text is always in the run's own buffer, never in a chunk ([`Mode::MAY_LEND`]), and moving
//!   the run does not move that buffer.
//! - A clone of the run shares the buffer, and each side copies it before it changes what is there.
//! - A run drops its tokens before its buffers.
//! - A [`Parked`] run fits only lexers whose tokens borrow in the same places.

use super::parked::Parked;
use crate::driver::Slot;
use crate::error::Error;
use crate::run::{Actions, Copiers, Item, Owning, Rules, Scene};
use crate::tables::RuleId;

/// A lexer that can run on a stream. `T` is its token with `'static` for the lifetime.
pub trait Lends<T, E>: Rules {
    /// Its token.
    type Token<'s>;
    /// The `E` of its errors as a parser gets them.
    type Reported;

    /// Whether `pre` uses `lex` for more than conditions, and so waits for the first character:
    /// only that tells whether the text begins with a byte-order mark.
    const PRE_WAITS: bool;

    /// Whether actions may look back to the start of the input, so that no text can be dropped.
    const KEEPS_ALL: bool = false;

    /// `error`, which is about `text`, as a parser gets it.
    fn report(error: Error<E>, text: &[u8]) -> Error<Self::Reported>;

    /// Its hidden field.
    #[expect(clippy::type_complexity, reason = "an alias would only be used here")]
    fn parked(
        &mut self,
    ) -> &mut Parked<Self::Text, Self::Condition, T, E, for<'s> fn(&'s ()) -> Self::Token<'s>>;

    /// The identity, which compiles only if tokens are covariant. Whatever it is, it cannot know
    /// that `'long` is said to be `'static`.
    fn shorten<'short, 'long: 'short>(token: Self::Token<'long>) -> Self::Token<'short>;

    /// The same for a peeked item.
    fn shorten_ref<'short, 'long: 'short>(
        item: &'short Result<Self::Token<'long>, Error<E>>,
    ) -> &'short Result<Self::Token<'short>, Error<E>>;
}

/// All that a stream needs of its lexer. It is implemented for every lexer that has it.
pub trait Streams<T, E>:
    Lends<T, E, Mode: Mode<Self, T, E>> + for<'s> Actions<'s, <Self as Lends<T, E>>::Token<'s>, E>
{
}

impl<L, T, E> Streams<T, E> for L where
    L: Lends<T, E, Mode: Mode<L, T, E>> + for<'s> Actions<'s, <L as Lends<T, E>>::Token<'s>, E>
{
}

/// Runs `rule` on text that the run holds, for a lexer whose tokens do not borrow.
#[inline(always)]
pub fn act_spliced<L: Streams<T, E, Mode = Owning>, T, E>(
    lexer: &mut L,
    rule: RuleId,
    scene: Scene<'_, '_, '_, L, T, E>,
    slot: &mut Slot<Item<T, E>>,
) {
    scene.act_kept(lexer, rule, L::Mode::keep, slot);
}

/// How tokens are kept. No other crate can name this trait, so none can call `keep`.
pub trait Mode<L: Lends<T, E>, T, E> {
    /// Whether a chunk may be lexed where it lies.
    const MAY_LEND: bool;
    const COPIERS: Copiers<T, E>;

    fn keep(token: L::Token<'_>) -> T;
    fn lend<'a>(token: T) -> L::Token<'a>;
    fn lend_ref<'a>(item: &'a Result<T, Error<E>>) -> &'a Result<L::Token<'a>, Error<E>>
    where
        L: 'a;
}

impl<L: for<'s> Lends<T, E, Token<'s> = T> + Actions<'static, T, E>, T, E> Mode<L, T, E>
    for Owning
{
    const MAY_LEND: bool = true;
    const COPIERS: Copiers<T, E> = (L::copy_token, L::copy_error);

    #[inline(always)]
    fn keep(token: L::Token<'_>) -> T {
        token
    }

    #[inline(always)]
    fn lend<'a>(token: T) -> L::Token<'a> {
        token
    }

    #[inline(always)]
    fn lend_ref<'a>(item: &'a Result<T, Error<E>>) -> &'a Result<L::Token<'a>, Error<E>>
    where
        L: 'a,
    {
        item
    }
}

/// `Self` is `T`. The compiler would apply a bound `Token<'static> = T` to every lifetime, and
/// Rust 1.89 would do so with a supertrait `Sized`.
pub trait Is<T> {
    fn to(self) -> T;
    fn of(value: T) -> Self;
    fn of_ref<X>(item: &Result<T, X>) -> &Result<Self, X>
    where
        Self: Sized;
}

impl<T> Is<T> for T {
    #[inline(always)]
    fn to(self) -> T {
        self
    }

    #[inline(always)]
    fn of(value: T) -> T {
        value
    }

    #[inline(always)]
    fn of_ref<X>(item: &Result<T, X>) -> &Result<T, X> {
        item
    }
}

impl<L: Lends<T, E> + Actions<'static, T, E>, T, E> Mode<L, T, E> for crate::run::Borrowing
where
    L::Token<'static>: Is<T>,
{
    const MAY_LEND: bool = false;
    const COPIERS: Copiers<T, E> = (L::copy_token, L::copy_error);

    #[inline(always)]
    #[allow(unsafe_code, reason = "only a program that lends tokens has this code")]
    fn keep(token: L::Token<'_>) -> T {
        // SAFETY: the two types differ only in a lifetime, and the lending invariant holds.
        unsafe { core::mem::transmute::<L::Token<'_>, L::Token<'static>>(token) }.to()
    }

    #[inline(always)]
    fn lend<'a>(token: T) -> L::Token<'a> {
        L::shorten::<'a, 'static>(Is::of(token))
    }

    #[inline(always)]
    fn lend_ref<'a>(item: &'a Result<T, Error<E>>) -> &'a Result<L::Token<'a>, Error<E>>
    where
        L: 'a,
    {
        L::shorten_ref::<'a, 'static>(Is::of_ref(item))
    }
}

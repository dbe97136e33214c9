//! What the expansion of `lexer!` tells the runtime.

use super::{Context, Scene};
use crate::cursor::Effects;
use crate::driver::Slot;
use crate::error::{Error, Fault};
use crate::grammar::{Condition, Grammar};
use crate::reads::Asks;
use crate::tables::{ConditionId, RuleId};
use crate::text::Text;

/// A token or an error.
pub type Item<T, E> = Result<T, Error<E>>;

/// The mode of a lexer whose tokens borrow from the input.
pub enum Borrowing {}
/// The mode of a lexer whose tokens do not borrow.
pub enum Owning {}

/// The token of a result lexer.
#[derive(Clone)]
pub enum NoToken {}

/// A lexer that `lexer!` has made. A helper for several lexers takes `lex: &mut Context<L>`, with
/// `L: Rules<Text = str>`.
pub trait Rules: Sized {
    /// What it reads: `str`, or `[u8]` under the option `bytes`.
    type Text: Text + ?Sized;
    /// The enum of its conditions.
    type Condition: Condition;

    /// [`Borrowing`] or [`Owning`].
    #[doc(hidden)]
    type Mode;
    /// [`InPlace`] or [`Spliced`].
    #[doc(hidden)]
    type Texts: Texts;
    /// A public wrapper of its items, since a public lexer may have private tokens and errors.
    #[doc(hidden)]
    type Wrapped<'s>;
    /// The fields as they were before some actions, for a parser's rewind.
    #[doc(hidden)]
    type Saved: Default + Clone;

    /// The actions of the rules below this only build a token from constants and the text.
    #[doc(hidden)]
    const CONSTRUCTORS: RuleId = 0;
    /// Whether any other rule with a pattern has an action.
    #[doc(hidden)]
    const HAS_OTHERS: bool = true;
    #[doc(hidden)]
    const HAS_INDENTATION: bool = false;
    /// Whether the condition can matter, so that a parser's change of it lexes peeked items again.
    #[doc(hidden)]
    const REWINDS: bool = true;
    /// Whether an action may call `include`.
    #[doc(hidden)]
    const INCLUDES: bool = false;
    /// Whether an action may call `include` or `push_text`. If not, a program needs none of their code.
    #[doc(hidden)]
    const INSERTS: bool = Self::INCLUDES || Self::Texts::ARE_SPLICED;
    /// Whether an action may call `conditions`.
    #[doc(hidden)]
    const LISTS_CONDITIONS: bool = false;
    /// Whether the tokens that begin conditions can come up later.
    #[doc(hidden)]
    const NOTES_OPENERS: bool = false;
    /// Whether an action may ask about text before its token.
    #[doc(hidden)]
    const LOOKS_BACK: bool = false;
    /// What a document must expect of its actions.
    #[doc(hidden)]
    const ASKS: Asks = Asks::ALL;
    /// Whether it has a trace or a profile.
    #[doc(hidden)]
    const IS_WATCHED: bool = false;

    #[doc(hidden)]
    fn grammar<'a>(&self) -> &'a Grammar
    where
        Self: 'a;

    /// [`Rules::CONSTRUCTORS`], or less for a grammar that is built at run time.
    #[doc(hidden)]
    #[inline(always)]
    fn constructors(&self) -> RuleId {
        Self::CONSTRUCTORS
    }

    /// The error for an input that ends inside `condition`.
    #[doc(hidden)]
    fn unclosed(&self, condition: ConditionId) -> Fault {
        Fault::Unclosed(self.grammar().conditions[usize::from(condition)])
    }

    #[doc(hidden)]
    #[cfg(feature = "std")]
    fn watch() -> Option<&'static crate::watch::Watch> {
        None
    }

    /// The block `pre`, unless that uses `lex`.
    #[doc(hidden)]
    #[inline(always)]
    fn pre(&mut self) {}
    /// The block `mid` of a token lexer.
    #[doc(hidden)]
    #[inline(always)]
    fn mid(&mut self) {}
    /// The block `post` of a token lexer.
    #[doc(hidden)]
    #[inline(always)]
    fn post(&mut self) {}

    /// Adds the fields that the action of `rule` may change to `saved`, unless they are in there.
    /// [`POST`] stands for that block.
    #[doc(hidden)]
    #[inline(always)]
    fn save(&self, _rule: RuleId, _saved: &mut Self::Saved) -> Effects {
        Effects { steers: true, ..Effects::NONE }
    }

    /// Moves the fields in `saved` back.
    #[doc(hidden)]
    #[inline(always)]
    fn restore(&mut self, _saved: &mut Self::Saved) {}
}

/// Stands for the block `post` in [`Rules::save`].
pub const POST: RuleId = RuleId::MAX;

/// The actions of a lexer with tokens `T` and errors `E`, on input that lives for `'s`. It is the
/// bound that the methods of [`Tokens`](crate::public::Tokens) have.
pub trait Actions<'s, T, E = alloc::string::String>: Rules {
    /// Runs a constructor. It gives none if its value turns out to be no token.
    #[doc(hidden)]
    fn construct(&self, rule: RuleId, text: &'s Self::Text, start: usize, end: usize) -> Option<T>;

    /// Runs any rule.
    #[doc(hidden)]
    fn act(&mut self, rule: RuleId, lex: Context<'_, 's, Self>, slot: &mut Slot<Item<T, E>>);

    /// Runs any rule on text that the run holds itself, if its texts are [`Spliced`].
    #[doc(hidden)]
    fn act_spliced(
        &mut self,
        _: RuleId,
        _: Scene<'_, '_, 's, Self, T, E>,
        _: &mut Slot<Item<T, E>>,
    ) {
    }

    #[doc(hidden)]
    fn wrap(item: Item<T, E>) -> Self::Wrapped<'s>;
    #[doc(hidden)]
    fn unwrap(item: Self::Wrapped<'s>) -> Item<T, E>;

    /// A clone, if tokens are `Clone`.
    #[doc(hidden)]
    fn copy_token(token: &T) -> Option<T>;
    /// A clone, if errors are `Clone`.
    #[doc(hidden)]
    fn copy_error(error: &E) -> Option<E>;
}

/// A wrapper that can hold the token `T`.
#[diagnostic::on_unimplemented(
    message = "`emit` takes this lexer's token, which `{T}` is not",
    label = "not a token"
)]
pub trait Wraps<T> {
    /// Wraps `token`.
    fn wrap(token: T) -> Self;
}

/// Says whether all text of a run on an input in memory lives as long as that input.
pub trait Texts {
    /// Whether actions may add text that the run then holds itself.
    const ARE_SPLICED: bool;
    /// `&'s X`, or else `&'run X`.
    type Slice<'run, 's: 'run, X: ?Sized + 'static>: Copy + core::ops::Deref<Target = X>;

    /// `text`, which is also `borrowed` unless the run holds it.
    fn slice<'run, 's: 'run, X: Text + ?Sized>(
        text: &'run X,
        borrowed: Option<&'s X>,
    ) -> Self::Slice<'run, 's, X>;
}

/// The [`Texts`] of a lexer whose tokens borrow, or that neither pushes nor includes text.
pub enum InPlace {}
/// The [`Texts`] of any other.
pub enum Spliced {}

impl Texts for InPlace {
    const ARE_SPLICED: bool = false;
    type Slice<'run, 's: 'run, X: ?Sized + 'static> = &'s X;

    #[inline(always)]
    fn slice<'run, 's: 'run, X: Text + ?Sized>(_: &'run X, borrowed: Option<&'s X>) -> &'s X {
        borrowed.unwrap_or(X::EMPTY)
    }
}

impl Texts for Spliced {
    const ARE_SPLICED: bool = true;
    type Slice<'run, 's: 'run, X: ?Sized + 'static> = &'run X;

    #[inline(always)]
    fn slice<'run, 's: 'run, X: Text + ?Sized>(text: &'run X, _: Option<&'s X>) -> &'run X {
        text
    }
}

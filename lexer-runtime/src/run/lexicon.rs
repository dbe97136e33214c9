//! What the expansion of `lexer!` tells the runtime.

use super::{Condition, Context, Outcome};
use crate::position::{Place, Span};
use crate::tables::{RuleId, Tables};
use crate::text::Text;

/// The values of the options that [`Limit`](crate::public::Limit) describes.
#[expect(missing_docs)]
pub struct Limits {
    pub max_condition_depth: usize,
    pub max_indent_depth: usize,
    pub max_include_depth: usize,
    pub max_pushed_len: usize,
    pub max_token_len: usize,
    pub max_stalls: usize,
}

impl Limits {
    /// The limits of a lexer that sets none.
    pub const DEFAULT: Self = Self {
        max_condition_depth: 65_536,
        max_indent_depth: 4096,
        max_include_depth: 1024,
        max_pushed_len: 64 << 20,
        max_token_len: 256 << 20,
        max_stalls: 100_000,
    };
}

/// All that is constant about a lexer, and that code outside the hot path needs.
pub struct Grammar {
    /// The automata.
    pub tables: Tables,
    /// The names of the conditions.
    pub conditions: &'static [&'static str],
    /// The limits of a run.
    pub limits: Limits,
}

/// The mode of a lexer whose tokens borrow from the input.
pub enum Borrowing {}
/// The mode of a lexer whose tokens do not borrow.
pub enum Owning {}

/// The token of a result lexer.
#[derive(Clone)]
pub enum NoToken {}

/// A lexer that `lexer!` has made.
///
/// The token and error types are parameters of [`Actions`], not associated types, so that a public
/// lexer may have private ones.
pub trait Lexicon: Sized {
    /// What it reads.
    type Text: Text + ?Sized;
    /// Its conditions.
    type Condition: Condition;
    /// [`Borrowing`] or [`Owning`].
    type Mode;
    /// A public wrapper of its token.
    type Emitted<'s>;

    /// The rules below this are *plain*: their action only builds a token from a [`Plain`], so
    /// that choosing among them needs no branch.
    const PLAIN: RuleId;
    /// Whether a plain rule uses the text.
    const PLAIN_TEXT: bool;
    /// Whether a plain rule uses the line or column.
    const PLAIN_PLACE: bool;
    /// Whether it has more conditions than `Initial`.
    const HAS_CONDITIONS: bool;
    /// Whether it has indentation rules.
    const HAS_LAYOUT: bool;
    /// Whether unmatched text, as far as any rule could read it, goes to `act` and is no error.
    const TAKES_UNMATCHED: bool = false;
    /// Whether the input may end inside an exclusive condition that has no `eof` rule.
    const MAY_END_ANYWHERE: bool = false;

    /// Its tables.
    fn grammar() -> &'static Grammar;
    /// The block `pre`, unless that uses `lex`.
    #[inline(always)]
    fn pre(&mut self) {}
    /// The block `mid` of a token lexer.
    #[inline(always)]
    fn mid(&mut self) {}
    /// The block `post` of a token lexer.
    #[inline(always)]
    fn post(&mut self) {}
    /// Shows a trace or a profile an error that comes from no action.
    #[inline(always)]
    fn watch_fault<E>(_: &crate::error::Error<E>) {}
}

/// The actions of a lexer with tokens `T` and errors `E`, on input that lives for `'s`.
pub trait Actions<'s, T, E>: Lexicon {
    /// Runs a plain rule.
    fn plain(rule: RuleId, lex: &Plain<'s, Self::Text>) -> Outcome<T, E>;
    /// Runs any other rule.
    fn act(&mut self, rule: RuleId, lex: &mut Context<'_, 's, Self>) -> Outcome<T, E>;
    /// Takes the token out of its wrapper.
    fn unwrap(emitted: Self::Emitted<'s>) -> T;
    /// A clone, if tokens are `Clone`.
    fn copy_token(token: &T) -> Option<T>;
    /// A clone, if errors are `Clone`.
    fn copy_error(error: &E) -> Option<E>;
}

/// A wrapper of the token `T`.
#[diagnostic::on_unimplemented(
    message = "`emit` takes this lexer's token, which `{T}` is not",
    label = "not a token"
)]
pub trait Wraps<T> {
    /// Wraps `token`.
    fn wrap(token: T) -> Self;
}

/// What a plain rule sees as `lex`.
pub struct Plain<'s, X: ?Sized> {
    pub(crate) text: &'s X,
    pub(crate) span: Span,
    pub(crate) place: Place,
}

impl<'s, X: ?Sized> Plain<'s, X> {
    /// The token's text.
    #[inline(always)]
    pub fn text(&self) -> &'s X {
        self.text
    }

    /// The token's span.
    #[inline(always)]
    pub fn span(&self) -> Span {
        self.span.start..self.span.end
    }

    /// The token's line.
    #[inline(always)]
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The token's column.
    #[inline(always)]
    pub fn column(&self) -> usize {
        self.place.column
    }
}

/// `Cloner(value).copy()` clones if it can. If not, the call resolves to [`NoClone`].
pub struct Cloner<'a, T>(pub &'a T);

impl<T: Clone> Cloner<'_, T> {
    /// The clone.
    pub fn copy(self) -> Option<T> {
        Some(self.0.clone())
    }
}

/// See [`Cloner`].
pub trait NoClone<T>: Sized {
    /// No clone.
    fn copy(self) -> Option<T> {
        None
    }
}

impl<T> NoClone<T> for Cloner<'_, T> {}

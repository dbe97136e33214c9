//! What actions read beside their own match. A document must know that, to tell what an edit changes.

use core::cell::Cell;

/// What the actions of a lexer may do, as far as their code shows.
#[derive(Clone, Copy)]
pub struct Asks {
    /// Ask for an offset, a line or a column.
    pub position: bool,
    /// Read ahead without a bound.
    pub rest: bool,
    /// Give an item a span that starts at the opener of a condition.
    pub closes: bool,
    /// Give an item any span.
    pub any_span: bool,
}

impl Asks {
    /// For actions of which nothing is known.
    pub const ALL: Self = Self { position: true, rest: true, closes: true, any_span: true };
    /// For actions that do none of this.
    pub const NONE: Self = Self { position: false, rest: false, closes: false, any_span: false };
}

/// A set of things that an action has asked for.
pub(crate) type Asked = u8;

/// An offset, or any text before the token.
pub(crate) const OFFSET: Asked = 1 << 0;
pub(crate) const LINE: Asked = 1 << 1;
pub(crate) const COLUMN: Asked = 1 << 2;
/// All that it may see after the token.
pub(crate) const REST: Asked = 1 << 3;
/// The token that opened a condition before the run was resumed.
pub(crate) const OLD_OPENER: Asked = 1 << 4;
pub(crate) const EVERYTHING: Asked = OFFSET | LINE | COLUMN | REST;

/// What actions have really read.
pub struct Reads {
    pub(crate) asked: Cell<Asked>,
    /// The least offset in the source of any span that they have named.
    pub(crate) start: Cell<usize>,
    /// The offset in the text at hand up to which the current action has read.
    pub(crate) end: Cell<usize>,
}

impl Reads {
    pub(crate) fn new() -> Self {
        Self { asked: Cell::new(0), start: Cell::new(usize::MAX), end: Cell::new(0) }
    }
}

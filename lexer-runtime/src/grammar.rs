//! All that is constant about a lexer.

use core::fmt::Debug;

use crate::scan::Automaton;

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

/// A lexer's tables, and what the driver must know beside them.
pub struct Grammar {
    /// The automata of all conditions, as one.
    pub tables: Automaton,
    /// The names of the conditions.
    pub conditions: &'static [&'static str],
    /// The limits of a run.
    pub limits: Limits,
    /// Whether it is a token enum's, which treats unmatched text, a byte-order mark and the end of
    /// input as logos does.
    pub is_enum: bool,
}

/// The enum of a lexer's conditions. The macros implement this.
pub trait Condition: Copy + Eq + Debug + Send + Sync + 'static {
    /// Every condition, `Initial` first.
    const ALL: &'static [Self];

    /// This condition's place in [`Condition::ALL`].
    fn index(self) -> u16;
}

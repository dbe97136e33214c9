//! The records of fixed size, each with the way to its words and back.

use crate::{from_pair, to_pair};

/// The numbers and switches of a whole grammar.
pub struct Shape {
    /// The length of a column of `next`: the number of states, rounded up to a multiple of 8.
    pub stride: u16,
    /// The number of columns, with those of the padding and of the end of input.
    pub classes: u16,
    pub first_cut: u16,
    /// Tokens that are cut after the `skips` states from this one on have no action.
    pub first_skip: u16,
    pub skips: u16,
    /// Whether start states depend on the character before.
    pub looks_behind: bool,
    pub is_text: bool,
    pub first_match: bool,
    /// Whether a rule starts with a byte-order mark.
    pub takes_bom: bool,
    pub has_conditions: bool,
    /// Whether any two conditions are in different families.
    pub has_families: bool,
    /// Whether any state holds for only one member of its family.
    pub has_contests: bool,
    pub has_indentation: bool,
    pub has_pre: bool,
    /// Whether any rule has a trailing context.
    pub has_contexts: bool,
    /// Whether a state is the number of its row. If not, it is twice that: an offset in bytes.
    pub is_wide: bool,
}

/// Writes both directions for a record whose numbers and then switches take one word each.
macro_rules! word_for_word {
    ($record:ident { $($number:ident),*; $($switch:ident),* }) => {
        impl $record {
            pub const WORDS: usize = [$(stringify!($number),)* $(stringify!($switch),)*].len();

            pub fn encode(self) -> [u16; Self::WORDS] {
                [$(self.$number,)* $(self.$switch.into(),)*]
            }

            #[inline(always)]
            pub const fn decode(&[$($number,)* $($switch,)*]: &[u16; Self::WORDS]) -> Self {
                Self { $($number,)* $($switch: $switch != 0,)* }
            }
        }
    };
}

word_for_word!(Shape {
    stride, classes, first_cut, first_skip, skips;
    looks_behind, is_text, first_match, takes_bom, has_conditions, has_families, has_contests,
    has_indentation, has_pre, has_contexts, is_wide
});

/// What holds for a token that is cut after a state.
pub struct State {
    /// Its rule, or [`UNDECIDED`](crate::UNDECIDED).
    pub rule: u16,
    /// The same for a token that ends a character before the cut.
    pub shorter: u16,
    /// The first condition of the state's family, or the automaton of its context.
    pub family: u16,
    /// The one condition that the state holds for, or [`WHOLE_FAMILY`](crate::WHOLE_FAMILY).
    pub owner: u16,
    /// Whether the rule is known and has an action.
    pub acts: bool,
}

word_for_word!(State { rule, shorter, family, owner; acts });

pub struct Condition {
    /// The first condition of its *family*: of those that one scan ahead serves together.
    pub family: u16,
    /// Where its rules start among the [`SpecialRule`]s, and a bit for each [`Special`] that it has.
    pub first_special: u16,
    pub specials: u16,
    pub is_exclusive: bool,
}

word_for_word!(Condition { family, first_special, specials; is_exclusive });

/// One pattern of a rule.
pub struct Rule {
    /// Lower ranks win ties.
    pub rank: u16,
    pub is_lazy: bool,
    /// Lines that start with this rule do not count for indentation.
    pub is_blank: bool,
    /// The action does nothing.
    pub is_skip: bool,
    /// The action is likely to give back all of its text.
    pub gives_back: bool,
    /// Its groups can depend on the character after its match.
    pub ends_in_assertion: bool,
    pub context: Context,
    /// The first [`Op`](crate::Op) of the program that finds groups, and how many forks it has.
    pub program: usize,
    pub forks: usize,
}

impl Rule {
    pub const WORDS: usize = 8;
    const LAZY: u16 = 1;
    const BLANK: u16 = 2;
    const SKIP: u16 = 4;
    const LAST_ASSERTION: u16 = 8;
    const GIVES_BACK: u16 = 16;

    pub fn encode(self) -> [u16; Self::WORDS] {
        let flag = |is_set, flag| if is_set { flag } else { 0 };
        let flags = flag(self.is_lazy, Self::LAZY)
            | flag(self.is_blank, Self::BLANK)
            | flag(self.is_skip, Self::SKIP)
            | flag(self.gives_back, Self::GIVES_BACK)
            | flag(self.ends_in_assertion, Self::LAST_ASSERTION);
        let ([form, a, b], [low, high]) = (self.context.encode(), to_pair(self.program));
        [self.rank, flags, form, a, b, low, high, self.forks as u16]
    }

    #[inline(always)]
    pub fn decode(&[rank, flags, form, a, b, low, high, forks]: &[u16; Self::WORDS]) -> Self {
        Self {
            rank,
            is_lazy: flags & Self::LAZY != 0,
            is_blank: flags & Self::BLANK != 0,
            is_skip: flags & Self::SKIP != 0,
            gives_back: flags & Self::GIVES_BACK != 0,
            ends_in_assertion: flags & Self::LAST_ASSERTION != 0,
            context: Context::decode([form, a, b]),
            program: from_pair([low, high]),
            forks: forks.into(),
        }
    }
}

/// How to find the end of a rule's text, when the automaton has matched the context too.
/// `head`, `tail` and `lazy` are the numbers of automata.
#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    None,
    /// The context has this many characters.
    FixedTail(u16),
    /// The text has this many characters.
    FixedHead(u16),
    /// Both vary, and each has an automaton.
    Split {
        head: u16,
        tail: u16,
    },
    /// The rule is lazy, so its program finds the end.
    Lazy {
        tail: u16,
    },
    /// `tail` must not follow. A lazy rule also has an automaton that finds its one match.
    Not {
        tail: u16,
        lazy: Option<u16>,
    },
    /// The rule of the `head` of a `Split`: it ranks by how far `tail` then reaches.
    Head {
        tail: u16,
    },
}

impl Context {
    fn encode(self) -> [u16; 3] {
        match self {
            Self::None => [0, 0, 0],
            Self::FixedTail(len) => [1, len, 0],
            Self::FixedHead(len) => [2, len, 0],
            Self::Split { head, tail } => [3, tail, head],
            Self::Lazy { tail } => [4, tail, 0],
            // Automaton 0 is a condition's, so it can stand for none.
            Self::Not { tail, lazy } => [5, tail, lazy.unwrap_or(0)],
            Self::Head { tail } => [6, tail, 0],
        }
    }

    #[inline(always)]
    fn decode(words: [u16; 3]) -> Self {
        match words {
            [0, _, _] => Self::None,
            [1, len, _] => Self::FixedTail(len),
            [2, len, _] => Self::FixedHead(len),
            [3, tail, head] => Self::Split { head, tail },
            [4, tail, _] => Self::Lazy { tail },
            [5, tail, lazy] => Self::Not { tail, lazy: (lazy != 0).then_some(lazy) },
            [_, tail, _] => Self::Head { tail },
        }
    }
}

/// A delimiter that both opens and closes a token. Counting it tells a lane where it starts.
#[derive(Clone, Copy)]
pub struct Quote {
    pub condition: u16,
    pub byte: u8,
    /// Whether the delimiter is the byte three times.
    pub is_triple: bool,
    /// The state between the delimiters.
    pub inside: u16,
}

impl Quote {
    pub const WORDS: usize = 4;

    pub fn encode(self) -> [u16; Self::WORDS] {
        [self.condition, self.byte.into(), self.is_triple.into(), self.inside]
    }

    #[inline]
    pub const fn decode(&[condition, byte, is_triple, inside]: &[u16; Self::WORDS]) -> Self {
        Self { condition, byte: byte as u8, is_triple: is_triple != 0, inside }
    }
}

/// The rules that have no pattern.
#[derive(Clone, Copy, PartialEq)]
pub enum Special {
    Eof,
    Indent,
    Dedent,
    Nodent,
    /// A `pre` block that uses `lex`.
    Pre,
}

impl Special {
    /// The bits of `indent`, `dedent` and `nodent`.
    pub const LAYOUT: u16 = Self::Indent.bit() | Self::Dedent.bit() | Self::Nodent.bit();

    #[inline(always)]
    pub const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// Says that a rule without a pattern is active in a condition.
pub struct SpecialRule {
    /// The number of its [`Special`].
    pub special: u16,
    pub condition: u16,
    pub rule: u16,
}

word_for_word!(SpecialRule { special, condition, rule; });

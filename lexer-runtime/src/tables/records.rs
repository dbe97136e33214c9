//! Typed views of the sections that hold records. These are read off the hot path.

use super::{Class, ConditionId, RuleId, Section, State, Tables, wide};

/// What an assertion can tell about a neighbouring character.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// There is none: the text starts or ends here.
    Edge,
    LineFeed,
    Return,
    AsciiWord,
    OtherWord,
    Other,
}

impl Kind {
    pub const COUNT: usize = 6;
    /// The mask of all kinds.
    pub const ANY: u16 = (1 << Self::COUNT) - 1;
    const ALL: [Self; Self::COUNT] =
        [Self::Edge, Self::LineFeed, Self::Return, Self::AsciiWord, Self::OtherWord, Self::Other];

    #[inline]
    pub fn is_in(self, mask: u16) -> bool {
        mask >> self as u16 & 1 == 1
    }
}

/// One pattern of a rule.
pub(crate) struct Rule {
    /// Lower ranks win ties.
    pub rank: u16,
    pub is_lazy: bool,
    /// Lines that start with this rule do not count for indentation.
    pub is_blank: bool,
    /// The action does nothing.
    pub is_skip: bool,
    pub context: Context,
    /// The first [`Op`] of the program that finds groups, and how many forks it has.
    pub program: usize,
    pub forks: usize,
}

/// How to find the end of a rule's text, when the automaton has matched the context too.
#[derive(Clone, Copy)]
pub(crate) enum Context {
    None,
    /// The context has this many characters.
    FixedTail(u16),
    /// The text has this many characters.
    FixedHead(u16),
    /// Both vary, and each has an automaton.
    Split {
        head: ConditionId,
        tail: ConditionId,
    },
    /// The rule is lazy, so its program finds the end.
    Lazy {
        tail: ConditionId,
    },
    /// `tail` must not follow. A lazy rule also has an automaton that finds its one match.
    Not {
        tail: ConditionId,
        lazy: Option<ConditionId>,
    },
    /// The rule of the `head` of a `Split`: it ranks by how far `tail` then reaches.
    Head {
        tail: ConditionId,
    },
}

/// One step of a program that finds groups.
pub(crate) enum Op {
    /// Takes a character from the bitmap at this offset.
    Take {
        set: usize,
        next: usize,
    },
    /// Tries `first`, then `second`. `id` counts the forks of one program.
    Fork {
        id: usize,
        first: usize,
        second: usize,
    },
    /// Holds if bit `behind * 6 + ahead` is set, for the [`Kind`]s on both sides.
    Assert {
        holds: u64,
        next: usize,
    },
    Save {
        slot: usize,
        next: usize,
    },
    /// The text ends and the context begins.
    TextEnd {
        next: usize,
    },
    Match,
}

/// A delimiter that both opens and closes a token. Counting it tells a lane where it starts.
#[derive(Clone, Copy)]
pub(crate) struct Quote {
    pub condition: ConditionId,
    pub byte: u8,
    /// Whether the delimiter is the byte three times.
    pub is_triple: bool,
    /// The state between the delimiters.
    pub inside: State,
}

/// Whether any of the [`Quote`]s in these words is tripled.
pub(super) const fn has_triples(mut words: &[u16]) -> bool {
    while let [_, _, width, _, rest @ ..] = words {
        if *width == 3 {
            return true;
        }
        words = rest;
    }
    false
}

/// The rules that have no pattern.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Special {
    Eof,
    Indent,
    Dedent,
    Nodent,
    /// A `pre` block that uses `lex`.
    Pre,
}

impl Tables {
    #[inline]
    pub(crate) fn kind(&self, class: Class) -> Kind {
        Kind::ALL[usize::from(self.section(Section::ClassKind)[class.0])]
    }

    /// The rules that `state` accepts, best first, each with the mask of kinds that may follow.
    #[inline(always)]
    pub(crate) fn accepts(&self, state: State) -> impl Iterator<Item = (RuleId, u16)> + use<> {
        let at = wide(self.section(Section::Accept), self.offset(state));
        let list = &self.section(Section::Accepts)[at..];
        list[1..=2 * usize::from(list[0])].as_chunks().0.iter().map(|&[rule, kinds]| (rule, kinds))
    }

    #[inline(always)]
    pub(crate) fn rule(&self, rule: RuleId) -> Rule {
        let &[rank, flags, form, a, b, low, high, forks] =
            &self.section(Section::Rules).as_chunks().0[usize::from(rule)];
        let context = match form {
            0 => Context::None,
            1 => Context::FixedTail(a),
            2 => Context::FixedHead(a),
            3 => Context::Split { head: b, tail: a },
            4 => Context::Lazy { tail: a },
            5 => Context::Not { tail: a, lazy: (b != 0).then_some(b) },
            _ => Context::Head { tail: a },
        };
        Rule {
            rank,
            is_lazy: flags & 1 != 0,
            is_blank: flags & 2 != 0,
            is_skip: flags & 4 != 0,
            context,
            program: wide(&[low, high], 0),
            forks: forks.into(),
        }
    }

    #[inline(always)]
    pub(crate) fn op(&self, index: usize) -> Op {
        let op: &[u16; 6] = &self.section(Section::Ops).as_chunks().0[index];
        let (small, next, other) = (usize::from(op[1]), wide(op, 2), wide(op, 4));
        match op[0] {
            0 => Op::Take { set: other, next },
            1 => Op::Fork { id: small, first: next, second: other },
            2 => Op::Assert { holds: (small as u64) << 32 | other as u64, next },
            3 => Op::Save { slot: small, next },
            4 => Op::TextEnd { next },
            _ => Op::Match,
        }
    }

    #[inline(always)]
    pub(crate) fn set_has(&self, set: usize, class: Class) -> bool {
        self.section(Section::Sets)[set + class.0 / 16] >> (class.0 % 16) & 1 == 1
    }

    pub(crate) fn quotes(&self) -> impl Iterator<Item = Quote> + use<> {
        self.section(Section::Quotes).as_chunks().0.iter().map(
            |&[condition, byte, width, inside]| Quote {
                condition,
                byte: byte as u8,
                is_triple: width == 3,
                inside,
            },
        )
    }

    /// The first rule of this kind in `condition` that was written after the rule `after`.
    #[inline]
    pub(crate) fn special(
        &self,
        kind: Special,
        condition: ConditionId,
        after: Option<RuleId>,
    ) -> Option<RuleId> {
        let all = self.section(Section::Specials).as_chunks().0;
        let found = all.iter().find(|&&[its_kind, its_condition, rule]| {
            its_kind == kind as u16 && its_condition == condition && Some(rule) > after
        });
        found.map(|record| record[2])
    }

    pub(crate) fn is_exclusive(&self, condition: ConditionId) -> bool {
        self.section(Section::Conditions)[usize::from(condition)] & 1 != 0
    }

    /// Whether `condition` has an `indent`, `dedent` or `nodent` rule.
    #[inline]
    pub(crate) fn has_layout(&self, condition: ConditionId) -> bool {
        self.section(Section::Conditions)[usize::from(condition)] & 2 != 0
    }
}

//! The programs that find groups.

use crate::{from_pair, to_pair};

/// One step of a program that finds groups.
pub enum Op {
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
    /// Holds if it has the bit that [`crate::LookClass::between`] gives for both neighbours.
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

const TAKE: u16 = 0;
const FORK: u16 = 1;
const ASSERT: u16 = 2;
const SAVE: u16 = 3;
const TEXT_END: u16 = 4;
const MATCH: u16 = 5;

impl Op {
    pub const WORDS: usize = 6;

    pub fn encode(self) -> [u16; Self::WORDS] {
        let (code, small, next, other) = match self {
            Self::Take { set, next } => (TAKE, 0, next, set),
            Self::Fork { id, first, second } => (FORK, id as u16, first, second),
            Self::Assert { holds, next } => {
                (ASSERT, (holds >> 32) as u16, next, holds as u32 as usize)
            }
            Self::Save { slot, next } => (SAVE, slot as u16, next, 0),
            Self::TextEnd { next } => (TEXT_END, 0, next, 0),
            Self::Match => (MATCH, 0, 0, 0),
        };
        let ([next_low, next_high], [other_low, other_high]) = (to_pair(next), to_pair(other));
        [code, small, next_low, next_high, other_low, other_high]
    }

    #[inline(always)]
    pub fn decode(words: &[u16; Self::WORDS]) -> Self {
        let &[code, small, next_low, next_high, other_low, other_high] = words;
        let (next, other) = (from_pair([next_low, next_high]), from_pair([other_low, other_high]));
        match code {
            TAKE => Self::Take { set: other, next },
            FORK => Self::Fork { id: small.into(), first: next, second: other },
            ASSERT => Self::Assert { holds: u64::from(small) << 32 | other as u64, next },
            SAVE => Self::Save { slot: small.into(), next },
            TEXT_END => Self::TextEnd { next },
            _ => Self::Match,
        }
    }
}

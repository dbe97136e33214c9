//! The extras of the random enums. A callback shows them all that it sees, and is told what to do.

use std::ops::Range;

use crate::random::Random;

/// The number of a variant's rule, and its field or the digest of its text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token(pub usize, pub u64);

/// The number of the variant `Other`, and of the error's callback. Neither has a rule.
pub const NO_RULE: usize = 99;

/// The error of the random enums.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Failure {
    #[default]
    Default,
    OfErrorCallback(u64),
    OfRule(u64),
}

impl From<u64> for Failure {
    fn from(value: u64) -> Self {
        Self::OfRule(value)
    }
}

/// What a callback sees as it begins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sight {
    pub rule: usize,
    pub span: Range<usize>,
    /// The digest of the matched text.
    pub text: u64,
    pub place: Option<(usize, usize)>,
    /// The depth of the condition stack, and its top.
    pub stack: (usize, usize),
}

/// A change to the condition stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Begin(usize),
    Switch(usize),
    End,
    Reset,
}

/// What a callback does, in this order, unless it is a closure of [`super::spec::Reach::Local`].
pub struct Orders {
    pub change: Option<Change>,
    /// It reads all that it needs, and bumps over at most so many of those characters.
    pub bump: usize,
    /// It morphs, takes at most so many items of the other enum, and morphs back.
    pub visit: Option<usize>,
    /// Chooses among the callback's values, and is the field or the error in them.
    pub value: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub seed: u64,
    /// One in so many callbacks does each thing that disturbs the scanner.
    pub rarity: usize,
    /// Whether callbacks ask for their line and column.
    pub asks_place: bool,
    /// Whether callbacks read past their match.
    pub reads_ahead: bool,
    pub morphs: bool,
    /// The digest of all that callbacks have seen, on which their orders depend.
    pub history: u64,
    pub last: Sight,
}

/// FNV-1a.
pub fn digest(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, |sum, &byte| mix(sum, byte.into()))
}

fn mix(sum: u64, word: u64) -> u64 {
    (sum ^ word).wrapping_mul(0x0100_0000_01B3)
}

impl Script {
    pub fn draw(random: &mut Random) -> Self {
        Self {
            seed: random.below(1 << 30) as u64,
            rarity: random.pick(&[2, 4, 30, 1000]),
            asks_place: random.one_in(2),
            reads_ahead: true,
            morphs: true,
            ..Self::default()
        }
    }

    /// Notes something that a callback has learnt after it began.
    pub fn note(&mut self, word: u64) {
        self.history = mix(self.history, word);
    }

    /// Notes `sight`, and gives the orders for an enum with so many `conditions`.
    pub fn orders(&mut self, sight: Sight, conditions: usize) -> Orders {
        let Sight { rule, ref span, text, place, stack: (depth, top) } = sight;
        let (line, column) = place.unwrap_or_default();
        let words = [rule, span.start, span.end, line, column, depth, top];
        let seen = words.into_iter().fold(text, |sum, word| mix(sum, word as u64));
        self.note(seen);
        self.last = sight;
        let mut random = Random(self.seed ^ self.history);
        let [changes, bumps, visits] = [(); 3].map(|()| random.one_in(self.rarity));
        Orders {
            change: changes.then(|| Change::draw(&mut random, conditions)),
            bump: if bumps { random.between(1, 5) } else { 0 },
            visit: (visits && self.morphs).then(|| random.below(4)),
            value: random.below(1 << 20) as u64,
        }
    }
}

impl Change {
    pub fn draw(random: &mut Random, conditions: usize) -> Self {
        let target = random.below(conditions);
        let (begin, switch) = (Self::Begin(target), Self::Switch(target));
        random.pick(&[begin, begin, begin, switch, Self::End, Self::End, Self::End, Self::Reset])
    }
}

//! What assertions can see of a character.

/// What an assertion can tell about a neighbouring character.
#[derive(Clone, Copy, PartialEq)]
pub enum LookClass {
    /// There is no character: the text starts or ends here.
    Edge,
    LineFeed,
    Return,
    AsciiWord,
    OtherWord,
    Other,
}

impl LookClass {
    pub const COUNT: usize = 6;
    /// In the order of their numbers.
    pub const ALL: [Self; Self::COUNT] =
        [Self::Edge, Self::LineFeed, Self::Return, Self::AsciiWord, Self::OtherWord, Self::Other];
    /// The mask of all look classes.
    pub const ANY: u16 = (1 << Self::COUNT) - 1;

    /// The mask of this look class alone.
    #[inline]
    pub fn bit(self) -> u16 {
        1 << self as u16
    }

    #[inline]
    pub fn is_in(self, mask: u16) -> bool {
        mask >> self as u16 & 1 == 1
    }

    /// The bit of an assertion's mask that says whether it holds between these two neighbours.
    #[inline]
    pub fn between(behind: Self, ahead: Self) -> u64 {
        1 << (behind as usize * Self::COUNT + ahead as usize)
    }
}

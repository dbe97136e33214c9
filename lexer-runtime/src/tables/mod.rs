//! The compiled grammar, read from the words that `lexer_format` describes.

mod records;

use core::sync::atomic::{AtomicUsize, Ordering};

pub use lexer_format::UNMATCHED;
pub(crate) use lexer_format::{Context, LookClass, Op, Quote, Special, State, UNDECIDED};
use lexer_format::{Sections, Shape};

use crate::simd::ByteSet;

/// A state. All conditions share one numbering. It is the offset in bytes of its entry in a column,
/// since a load is a cycle quicker if its index needs no scaling. In a *wide* automaton, whose
/// offsets would pass 16 bits, it is half of that.
pub(crate) type StateId = u16;
/// The number of one pattern of a rule, or of a rule that has none.
pub type RuleId = u16;
/// A condition's number. Automata that serve contexts are numbered after the conditions.
pub type ConditionId = u16;

/// A state's cached rule, and the first state after which its token is handed out: the first cut
/// state, or none for a skip.
pub(crate) type Ending = [u16; 2];

/// The byte starts a character that it does not classify, or the automaton is wide.
pub(crate) const NO_COLUMN: u32 = 1 << 31;

/// The sections of a compiled grammar.
pub struct Tables {
    sections: Sections<'static>,
    endings: &'static [Ending],
    byte_class: &'static [u16; 256],
    /// For each byte, where its column of `next` starts, or [`NO_COLUMN`].
    columns: [u32; 256],
    /// The length of a column of `next`: the number of states, rounded up to a multiple of 8.
    pub(crate) stride: usize,
    /// The number of columns, with [`Tables::pad`] and [`Tables::end`].
    pub(crate) classes: usize,
    pub(crate) first_cut: StateId,
    /// Tokens that are cut after these states have no action, and never leave the scanner.
    pub(crate) first_skip: StateId,
    pub(crate) skips: u16,
    /// Whether start states depend on the character before.
    pub(crate) looks_behind: bool,
    pub(crate) is_text: bool,
    pub(crate) first_match: bool,
    /// Whether a rule starts with a byte-order mark.
    pub(crate) takes_bom: bool,
    pub(crate) has_conditions: bool,
    /// Whether any rule has no pattern, and whether one of those is `pre`.
    pub(crate) has_specials: bool,
    pub(crate) has_pre: bool,
    pub(crate) is_wide: bool,
    /// Whether any two conditions are in different families.
    pub(crate) has_families: bool,
    /// Whether any condition has an `indent`, `dedent` or `nodent` rule.
    pub(crate) has_indentation: bool,
    pub(crate) has_contexts: bool,
    /// Whether any state holds for only one member of its family.
    pub(crate) has_contests: bool,
    checked: &'static Checked,
}

/// Says which tables have passed their check, by the address of their words. That other tables may
/// be given the same one thus costs only time.
pub(crate) struct Checked(AtomicUsize);

impl Checked {
    pub const fn new() -> Self {
        Self(AtomicUsize::new(0))
    }
}

/// Turns the little-endian bytes of an expansion into aligned words, at compile time.
///
/// # Panics
/// If `bytes` does not hold exactly `N` words.
#[must_use]
pub const fn words<const N: usize>(bytes: &[u8]) -> [u16; N] {
    assert!(bytes.len() == 2 * N);
    // One read costs the compiler nothing, where the loop costs it 10 µs a word.
    #[cfg(all(target_endian = "little", not(feature = "forbid_unsafe")))]
    // SAFETY: the length was just checked, and all bit patterns are words.
    return unsafe { bytes.as_ptr().cast::<[u16; N]>().read_unaligned() };
    #[cfg(not(all(target_endian = "little", not(feature = "forbid_unsafe"))))]
    {
        let (mut words, mut i) = ([0; N], 0);
        while i < N {
            words[i] = bytes[2 * i] as u16 | (bytes[2 * i + 1] as u16) << 8;
            i += 1;
        }
        words
    }
}

impl Tables {
    /// Finds the sections of `words`.
    ///
    /// # Panics
    /// If `words` was not written by the compiler.
    pub(crate) const fn new(words: &'static [u16], checked: &'static Checked) -> Self {
        let sections = Sections::read(words);
        let Some(shape) = sections.shape.first_chunk() else { panic!("the tables have a shape") };
        let shape = Shape::decode(shape);
        let Some(byte_class) = sections.byte_classes.first_chunk::<256>() else {
            panic!("each byte has a class")
        };
        let (stride, classes, is_wide) =
            (shape.stride as usize, shape.classes as usize, shape.is_wide);
        let (mut columns, mut byte) = ([NO_COLUMN; 256], if is_wide { 256 } else { 0 });
        while byte < 256 {
            if byte_class[byte] < shape.classes {
                columns[byte] = byte_class[byte] as u32 * stride as u32;
            }
            byte += 1;
        }
        Self {
            columns,
            endings: sections.endings.as_chunks().0,
            byte_class,
            stride,
            classes,
            first_cut: shape.first_cut,
            first_skip: shape.first_skip,
            skips: shape.skips,
            looks_behind: shape.looks_behind,
            is_text: shape.is_text,
            first_match: shape.first_match,
            takes_bom: shape.takes_bom,
            has_conditions: shape.has_conditions,
            has_specials: !sections.specials.is_empty(),
            has_pre: shape.has_pre,
            is_wide,
            has_families: shape.has_families,
            has_indentation: shape.has_indentation,
            has_contexts: shape.has_contexts,
            has_contests: shape.has_contests,
            checked,
            sections,
        }
    }

    /// Whether `state` stands for a row. If so, the *table invariant* holds too, on which the unchecked
    /// walks rely: `next` has `classes` columns of `stride` entries, each of those stands for a row,
    /// and each row has an ending and a cached rule.
    ///
    /// # Panics
    /// If the tables break that invariant.
    #[inline(always)]
    pub(crate) fn has_state(&self, state: StateId) -> bool {
        if self.checked.0.load(Ordering::Relaxed) != self.address() {
            self.check();
        }
        self.row(state) < self.stride && self.offset(state) & 1 == 0
    }

    /// What tells these tables from others that a lexer uses.
    #[inline(always)]
    pub(crate) fn address(&self) -> usize {
        self.sections.shape.as_ptr().addr()
    }

    #[cold]
    fn check(&self) {
        let are_valid = |states: &[StateId]| {
            let (highest, bits) = states.iter().fold((0, 0), |(a, b), &c| (c.max(a), b | c));
            self.row(highest) < self.stride && self.offset(bits).is_multiple_of(2)
        };
        assert!(self.classes >= 2 && self.stride.is_multiple_of(8));
        assert!(self.classes.checked_mul(self.stride) == Some(self.sections.next.len()));
        assert!(self.endings.len() == self.stride && self.sections.cached.len() >= self.stride);
        assert!(are_valid(self.sections.next));
        self.checked.0.store(self.address(), Ordering::Relaxed);
    }

    /// Where the entry of `state` lies in a column, in bytes.
    #[inline(always)]
    pub(crate) fn offset(&self, state: StateId) -> usize {
        (state as usize) << self.is_wide as u8
    }

    #[inline(always)]
    pub(crate) fn row(&self, state: StateId) -> usize {
        state as usize >> !self.is_wide as u8
    }

    #[inline(always)]
    pub(crate) const fn next(&self) -> &[StateId] {
        self.sections.next
    }

    #[inline(always)]
    pub(crate) fn byte_classes(&self) -> &[u16; 256] {
        self.byte_class
    }

    /// The class of continuation bytes and of the padding after a block.
    #[inline(always)]
    pub(crate) fn pad(&self) -> Class {
        Class(self.classes - 2)
    }

    /// The class of the end of input, on which every state cuts.
    #[inline(always)]
    pub(crate) fn end(&self) -> Class {
        Class(self.classes - 1)
    }

    pub(crate) fn all_classes(&self) -> impl Iterator<Item = Class> + use<> {
        (0..self.classes).map(Class)
    }

    /// The class of the character that starts at `at`.
    #[inline(always)]
    pub(crate) fn class(&self, text: &[u8], mut at: usize) -> Class {
        crate::steps::count!(1);
        let mut class = self.byte_class[text[at] as usize] as usize;
        while class >= self.classes {
            at += 1;
            let node = class - self.classes;
            class = self.sections.trie[node * 64 + (text[at] & 63) as usize] as usize;
        }
        Class(class)
    }

    #[inline(always)]
    pub(crate) fn step(&self, state: StateId, class: Class) -> StateId {
        self.sections.next[class.0 * self.stride..][self.row(state)]
    }

    #[inline(always)]
    pub(crate) fn endings(&self) -> &[Ending] {
        self.endings
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> &[u32; 256] {
        &self.columns
    }

    #[inline(always)]
    #[cfg(feature = "lanes")]
    pub(crate) fn cached_rules(&self) -> &[RuleId] {
        self.sections.cached
    }

    #[inline(always)]
    pub(crate) fn accepted(&self, state: StateId) -> RuleId {
        self.state(state).rule
    }

    #[inline(always)]
    pub(crate) fn family_of(&self, state: StateId) -> ConditionId {
        self.state(state).family
    }

    /// Whether a scan that passed through `state` was one for the family of `condition`.
    #[inline(always)]
    pub(crate) fn serves(&self, state: StateId, condition: ConditionId) -> bool {
        self.family_of(state) == self.condition(condition).family
    }

    /// Whether a scan in `condition` gets to `state` too, where one for its family did.
    #[inline(always)]
    pub(crate) fn is_in(&self, state: StateId, condition: ConditionId) -> bool {
        let owner = self.state(state).owner;
        owner == condition || owner == lexer_format::WHOLE_FAMILY
    }

    /// The bytes that leave `state` as it is.
    #[inline(always)]
    pub(crate) fn loop_of(&self, state: StateId) -> Option<&ByteSet> {
        let index = (self.sections.loop_of[self.row(state)] as usize).checked_sub(1)?;
        self.sections.loops[index * 16..].first_chunk()
    }

    #[inline(always)]
    pub(crate) fn start(&self, automaton: ConditionId, behind: LookClass) -> StateId {
        self.sections.starts[automaton as usize * LookClass::COUNT + behind as usize]
    }

    /// Whether no further input can change what a scan in `state` finds.
    pub(crate) fn is_closed(&self, state: StateId) -> bool {
        let stops = |class| self.step(state, class) >= self.first_cut;
        self.all_classes().take(self.pad().0).all(stops)
            && self
                .accepts(state)
                .all(|(rule, looks)| looks == LookClass::ANY && !self.rule(rule).ends_in_assertion)
    }

    /// Whether `state` has a move on some character that starts with the byte `lead`.
    pub(crate) fn moves_on_lead(&self, state: StateId, lead: u8) -> bool {
        let bit = usize::from(lead & 63);
        let leads = self.sections.class_leads;
        self.all_classes().take(self.pad().0).any(|class| {
            leads[class.0 * 4 + bit / 16] >> (bit % 16) & 1 == 1
                && self.step(state, class) < self.first_cut
        })
    }
}

/// A column of the transition table. Only [`Tables`] makes one, so it is always in range.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Class(usize);

impl Class {
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0
    }
}

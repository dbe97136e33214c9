//! The compiled grammar, read from the words that `lexer_format` describes.

mod records;

use core::sync::atomic::{AtomicBool, Ordering};

pub use lexer_format::UNMATCHED;
pub(crate) use lexer_format::{Context, LookClass as Kind, Op, Quote, Special, UNDECIDED};
use lexer_format::{Sections, Shape};
use records::has_triples;

use crate::scan::{Pairs, TripleCounter, count_triples};
use crate::simd::ByteSet;
use crate::trusted::entry;

/// A state. All conditions share one numbering. It is the offset in bytes of its entry in a column,
/// since a load is a cycle quicker if its index needs no scaling. In a *wide* automaton, whose
/// offsets would pass 16 bits, it is half of that.
pub(crate) type State = u16;
/// The number of one pattern of a rule, or of a rule that has none.
pub type RuleId = u16;
/// A condition's number. Automata that serve contexts are numbered after the conditions.
pub type ConditionId = u16;

/// A state's quick rule, and the first state after which its token is handed out: the first cut
/// state, or none for a skip.
pub(crate) type Ending = [u16; 2];

/// The byte starts a character that it does not classify, or the automaton is wide.
pub(crate) const NO_COLUMN: u32 = 1 << 31;

/// A compiled grammar.
pub struct Tables {
    sections: Sections<'static>,
    endings: &'static [Ending],
    byte_class: &'static [u16; 256],
    /// For each byte, where its column of `next` starts, or [`NO_COLUMN`].
    columns: [u32; 256],
    /// The state before the first byte of an input, in the first condition.
    pub(crate) first: State,
    /// The length of a column of `next`: the number of states, rounded up to a multiple of 8.
    pub(crate) stride: usize,
    /// The number of columns, with [`Tables::pad`] and [`Tables::end`].
    pub(crate) classes: usize,
    pub(crate) first_cut: State,
    /// Tokens that are cut after these states have no action, and never leave the scanner.
    pub(crate) first_skip: State,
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
    pub(crate) pairs: Pairs,
    /// None without tripled quotes, so that such a program lacks the code.
    pub(crate) count_triples: Option<TripleCounter>,
    checked: AtomicBool,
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
    /// If `words` was not written by the macros.
    #[must_use]
    pub const fn new(words: &'static [u16]) -> Self {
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
            first: sections.starts[Kind::Edge as usize],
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
            pairs: Pairs::new(classes, sections.next.len()),
            count_triples: if has_triples(sections.quotes) { Some(count_triples) } else { None },
            checked: AtomicBool::new(false),
            sections,
        }
    }

    /// Establishes the *table invariant*, on which [`Tables::step`] and the lanes rely: `next` has
    /// `classes` columns of `stride` entries, every state in the tables stands for one of
    /// those, and each has an ending and a quick rule.
    /// A `Matcher` calls this before it touches the tables.
    #[inline(always)]
    pub(crate) fn check(&self) {
        if !self.checked.load(Ordering::Relaxed) {
            self.check_now();
        }
    }

    #[cold]
    fn check_now(&self) {
        let are_valid = |states: &[State]| {
            let (highest, bits) = states.iter().fold((0, 0), |(a, b), &c| (c.max(a), b | c));
            self.row(highest) < self.stride && self.offset(bits).is_multiple_of(2)
        };
        assert!(self.classes >= 2 && self.stride.is_multiple_of(8));
        assert!(self.classes.checked_mul(self.stride) == Some(self.sections.next.len()));
        assert!(self.endings.len() == self.stride && self.quicks().len() >= self.stride);
        assert!(are_valid(self.sections.next) && are_valid(self.sections.starts));
        assert!(self.quotes().all(|quote| are_valid(&[quote.inside])));
        self.checked.store(true, Ordering::Relaxed);
    }

    /// Where the entry of `state` lies in a column, in bytes.
    #[inline(always)]
    pub(crate) fn offset(&self, state: State) -> usize {
        (state as usize) << self.is_wide as u8
    }

    #[inline(always)]
    pub(crate) fn row(&self, state: State) -> usize {
        self.offset(state) / 2
    }

    #[inline(always)]
    pub(crate) fn next(&self) -> &'static [State] {
        self.sections.next
    }

    #[inline(always)]
    pub(crate) fn byte_classes(&self) -> &'static [u16; 256] {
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

    #[cfg(feature = "std")]
    pub(crate) fn all_states(&self) -> impl Iterator<Item = State> + use<> {
        let is_wide = self.is_wide;
        (0..self.stride).map(move |row| if is_wide { row } else { 2 * row } as State)
    }

    /// The class of the characters that start with `byte`, if they all have the same.
    #[cfg(feature = "std")]
    pub(crate) fn byte_class(&self, byte: u8) -> Option<Class> {
        Some(Class(self.byte_class[usize::from(byte)].into()))
            .filter(|class| class.0 < self.classes)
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
    pub(crate) fn step(&self, state: State, class: Class) -> State {
        // Table invariant: `state` came from these tables, and a `Class` is below `classes`.
        entry!(State, self.sections.next, class.0 * self.stride, self.offset(state))
    }

    #[inline(always)]
    pub(crate) fn endings(&self) -> &'static [Ending] {
        self.endings
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> &[u32; 256] {
        &self.columns
    }

    #[inline(always)]
    pub(crate) fn quicks(&self) -> &'static [RuleId] {
        self.sections.accepted
    }

    #[inline(always)]
    pub(crate) fn quick(&self, state: State) -> RuleId {
        self.sections.accepted[self.row(state)]
    }

    #[inline(always)]
    pub(crate) fn condition_of(&self, state: State) -> ConditionId {
        self.sections.automaton_of[self.row(state)]
    }

    /// The bytes that leave `state` as it is.
    #[inline(always)]
    pub(crate) fn loop_of(&self, state: State) -> Option<&'static ByteSet> {
        let index = (self.sections.loop_of[self.row(state)] as usize).checked_sub(1)?;
        self.sections.loops[index * 16..].first_chunk()
    }

    #[inline(always)]
    pub(crate) fn start(&self, automaton: ConditionId, behind: Kind) -> State {
        self.sections.starts[automaton as usize * Kind::COUNT + behind as usize]
    }

    /// Whether no further input can change what a scan in `state` finds.
    pub(crate) fn is_closed(&self, state: State) -> bool {
        let stops = |class| self.step(state, class) >= self.first_cut;
        self.all_classes().take(self.pad().0).all(stops)
            && self.accepts(state).all(|(_, kinds)| kinds == Kind::ANY)
    }

    /// Whether `state` has a move on some character that starts with the byte `lead`.
    pub(crate) fn moves_on_lead(&self, state: State, lead: u8) -> bool {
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

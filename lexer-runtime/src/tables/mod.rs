//! The compiled grammar, as the macros emit it: one array of 16-bit words.
//!
//! The array opens with the length of each [`Section`], two words each, and the sections follow.
//! `automaton::write` in `lexer-macros` is the only writer.
//!
//! The automaton reads *classes* of characters, not bytes. A character's first byte stands for
//! it, and its other bytes read as [`Tables::pad`], which never changes what a state means.
//!
//! Token ends are folded in: where a state has no move, it goes where the start state would go,
//! into a *cut* copy of that state which says "a token ended before this character". Cut states
//! are numbered last, so one comparison finds them.

mod records;

use core::sync::atomic::{AtomicBool, Ordering};

use records::has_triples;
pub(crate) use records::{Context, Kind, Op, Quote, Special};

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

/// In [`Tables::quick`]: the state alone does not say which token ends here.
pub(crate) const UNDECIDED: RuleId = RuleId::MAX;

/// The rule of text that no rule matches. In [`Tables::quick`], that is one character.
pub const UNMATCHED: RuleId = UNDECIDED - 1;

/// A state's quick rule, and the first state after which its token is handed out: the first cut
/// state, or none for a skip.
pub(crate) type Ending = [u16; 2];

/// The byte starts a character that it does not classify, or the automaton is wide.
pub(crate) const NO_COLUMN: u32 = 1 << 31;

#[derive(Clone, Copy)]
enum Section {
    /// The scalar fields of [`Tables`].
    Shape,
    /// For each class, the target of each state.
    Next,
    /// For each state, the rule of a token that is cut after it, or [`UNDECIDED`]. It is padded
    /// to whole groups of 64.
    Quick,
    /// For each state, its [`Ending`].
    Endings,
    /// For each state, its automaton.
    Condition,
    /// For each state, one more than its index in `Loops`, or 0.
    Loop,
    /// The bytes on which a state stays itself, as [`ByteSet`]s.
    Loops,
    /// For each state, the two-word offset of its list in `Accepts`.
    Accept,
    /// Lists of a count, then pairs of a rule and the [`Kind`]s that may follow, best first.
    Accepts,
    /// For each byte its class, or the number of classes plus a node of `Trie`.
    ByteClass,
    /// Nodes of 64 entries like those of `ByteClass`, one for each continuation byte.
    Trie,
    /// For each class, its [`Kind`].
    ClassKind,
    /// For each class, 64 bits for the lead bytes of its characters.
    ClassLeads,
    /// For each automaton, its start state after each [`Kind`].
    Starts,
    /// For each condition, whether it is exclusive and whether it has indentation rules.
    Conditions,
    Rules,
    Ops,
    /// Bitmaps of classes, for `Ops`.
    Sets,
    Quotes,
    Specials,
}

const SECTIONS: usize = Section::Specials as usize + 1;

/// A compiled grammar.
pub struct Tables {
    sections: [&'static [u16]; SECTIONS],
    next: &'static [u16],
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

#[inline(always)]
const fn wide(words: &[u16], at: usize) -> usize {
    (words[at] as u32 | (words[at + 1] as u32) << 16) as usize
}

const fn split(words: &'static [u16]) -> [&'static [u16]; SECTIONS] {
    let mut sections: [&[u16]; SECTIONS] = [&[]; SECTIONS];
    let (lengths, mut rest) = words.split_at(2 * SECTIONS);
    let mut i = 0;
    while i < SECTIONS {
        (sections[i], rest) = rest.split_at(wide(lengths, 2 * i));
        i += 1;
    }
    sections
}

impl Tables {
    /// Finds the sections of `words`.
    ///
    /// # Panics
    /// If `words` was not written by the macros.
    #[must_use]
    pub const fn new(words: &'static [u16]) -> Self {
        let sections = split(words);
        let shape = sections[Section::Shape as usize];
        let Some(byte_class) = sections[Section::ByteClass as usize].first_chunk::<256>() else {
            panic!("each byte has a class")
        };
        let (stride, classes, is_wide) = (shape[0] as usize, shape[1] as usize, shape[11] != 0);
        let (mut columns, mut byte) = ([NO_COLUMN; 256], if is_wide { 256 } else { 0 });
        while byte < 256 {
            if byte_class[byte] < shape[1] {
                columns[byte] = byte_class[byte] as u32 * stride as u32;
            }
            byte += 1;
        }
        Self {
            sections,
            columns,
            first: sections[Section::Starts as usize][Kind::Edge as usize],
            next: sections[Section::Next as usize],
            endings: sections[Section::Endings as usize].as_chunks().0,
            byte_class,
            stride,
            classes,
            first_cut: shape[2],
            first_skip: shape[3],
            skips: shape[4],
            looks_behind: shape[5] != 0,
            is_text: shape[6] != 0,
            first_match: shape[7] != 0,
            takes_bom: shape[8] != 0,
            has_conditions: shape[9] != 0,
            has_specials: !sections[Section::Specials as usize].is_empty(),
            has_pre: shape[10] != 0,
            is_wide,
            pairs: Pairs::new(classes, sections[Section::Next as usize].len()),
            count_triples: if has_triples(sections[Section::Quotes as usize]) {
                Some(count_triples)
            } else {
                None
            },
            checked: AtomicBool::new(false),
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
        assert!(self.classes.checked_mul(self.stride) == Some(self.next.len()));
        assert!(self.endings.len() == self.stride && self.quicks().len() >= self.stride);
        assert!(are_valid(self.next) && are_valid(self.section(Section::Starts)));
        assert!(self.quotes().all(|quote| are_valid(&[quote.inside])));
        self.checked.store(true, Ordering::Relaxed);
    }

    #[inline(always)]
    fn section(&self, section: Section) -> &'static [u16] {
        self.sections[section as usize]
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
        self.next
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
            class = self.sections[Section::Trie as usize][node * 64 + (text[at] & 63) as usize]
                as usize;
        }
        Class(class)
    }

    #[inline(always)]
    pub(crate) fn step(&self, state: State, class: Class) -> State {
        // Table invariant: `state` came from these tables, and a `Class` is below `classes`.
        entry!(State, self.next, class.0 * self.stride, self.offset(state))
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
        self.sections[Section::Quick as usize]
    }

    #[inline(always)]
    pub(crate) fn quick(&self, state: State) -> RuleId {
        self.sections[Section::Quick as usize][self.row(state)]
    }

    #[inline(always)]
    pub(crate) fn condition_of(&self, state: State) -> ConditionId {
        self.sections[Section::Condition as usize][self.row(state)]
    }

    /// The bytes that leave `state` as it is.
    #[inline(always)]
    pub(crate) fn loop_of(&self, state: State) -> Option<&'static ByteSet> {
        let index = (self.section(Section::Loop)[self.row(state)] as usize).checked_sub(1)?;
        self.section(Section::Loops)[index * 16..].first_chunk()
    }

    #[inline(always)]
    pub(crate) fn start(&self, automaton: ConditionId, behind: Kind) -> State {
        self.sections[Section::Starts as usize][automaton as usize * Kind::COUNT + behind as usize]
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
        let leads = self.section(Section::ClassLeads);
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

//! Splits all characters into the classes that no pattern tells apart.

use lexer_format::LookClass;
use regex_syntax::hir::HirKind;

use super::intern::Interner;
use super::nfa::{Nfa, bounds};
use crate::order::sort;

/// Classes and the nodes of their trie share 16 bits.
const MOST_CLASSES: usize = 1 << 14;
/// The most times that runs lie in sets, all counted together.
const MOST_MEMBERSHIPS: usize = 1 << 23;

pub struct Alphabet {
    /// The first code point, or byte, of each run that lies in one class, and that class.
    /// Classes are numbered in order of their first run.
    pub runs: Vec<(u32, u16)>,
    /// One past the last code point or byte.
    pub end: u32,
    pub kinds: Vec<LookClass>,
    /// Whether each class is of blanks and line ends, if the grammar has indentation rules.
    pub(super) blanks: Vec<bool>,
    /// The classes in each set of the NFA.
    pub(super) members: Vec<Vec<u16>>,
}

impl Alphabet {
    /// Gives `None` if the sets are too many or too finely cut.
    pub(super) fn new(nfa: &Nfa, is_text: bool, has_layout: bool) -> Option<Self> {
        let end = if is_text { 0x11_0000 } else { 256 };
        let kind_sets = kind_sets(nfa);
        let blank_set = has_layout.then(|| vec![9, 10, 12, 13, 32, 32]);
        let sets =
            || nfa.sets.lists.iter().chain(kind_sets.iter().map(|(_, set)| set)).chain(&blank_set);
        let mut starts = vec![0];
        for set in sets() {
            for &[first, last] in set.as_chunks().0 {
                starts.extend_from_slice(&[first, last + 1]);
            }
        }
        sort(&mut starts, |&start| start as usize);
        starts.dedup();
        starts.pop_if(|last| *last == end);

        // A run's class is the list of the sets that hold it.
        let (mut holders, mut room) = (vec![Vec::new(); starts.len()], MOST_MEMBERSHIPS);
        for (id, set) in (0..).zip(sets()) {
            for &[first, last] in set.as_chunks().0 {
                let mut run = starts.partition_point(|&start| start < first);
                while run < starts.len() && starts[run] <= last {
                    room = room.checked_sub(1)?;
                    holders[run].push(id);
                    run += 1;
                }
            }
        }
        let mut classes = Interner::default();
        let mut runs: Vec<_> = starts
            .iter()
            .zip(&holders)
            .map(|(&at, sets)| (at, classes.intern(sets) as u16))
            .collect();
        if classes.lists.len() > MOST_CLASSES {
            return None;
        }
        runs.dedup_by_key(|run| run.1);

        let mut members = vec![Vec::new(); nfa.sets.lists.len()];
        let mut kinds = vec![LookClass::Other; classes.lists.len()];
        let mut blanks = vec![false; kinds.len()];
        for (class, sets) in classes.lists.iter().enumerate() {
            for &set in sets {
                match (set as usize).checked_sub(members.len()) {
                    None => members[set as usize].push(class as u16),
                    Some(index) if index < kind_sets.len() => kinds[class] = kind_sets[index].0,
                    Some(_) => blanks[class] = true,
                }
            }
        }
        Some(Self { runs, end, kinds, blanks, members })
    }

    pub fn classes(&self) -> usize {
        self.kinds.len()
    }

    /// The class of `first`, and whether all up to `last` are in it.
    pub(super) fn class_of(&self, first: u32, last: u32) -> (u16, bool) {
        let next = self.runs.partition_point(|run| run.0 <= first);
        (self.runs[next - 1].1, self.runs.get(next).is_none_or(|run| run.0 > last))
    }

    /// Each run as its first and last member and its class.
    pub fn ranges(&self) -> impl Iterator<Item = (u32, u32, u16)> {
        let ends = self.runs.iter().skip(1).map(|run| run.0).chain([self.end]);
        self.runs.iter().zip(ends).map(|(&(first, class), end)| (first, end - 1, class))
    }
}

/// The characters of each kind that an assertion tells apart. A later set overrides an earlier.
fn kind_sets(nfa: &Nfa) -> Vec<(LookClass, Vec<u32>)> {
    let class = |pattern| match regex_syntax::parse(pattern).map(regex_syntax::hir::Hir::into_kind)
    {
        Ok(HirKind::Class(class)) => bounds(&class),
        _ => unreachable!("`{pattern}` is a class"),
    };
    let mut sets = Vec::new();
    if nfa.sees_lines {
        sets.extend([(LookClass::LineFeed, vec![10, 10]), (LookClass::Return, vec![13, 13])]);
    }
    if nfa.sees_unicode_words {
        sets.push((LookClass::OtherWord, class(r"\w")));
    }
    if nfa.sees_words {
        sets.push((LookClass::AsciiWord, class(r"(?-u:\w)")));
    }
    sets
}

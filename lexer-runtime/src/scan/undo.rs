//! The stack of the backtracker that finds groups.
//!
//! It grows with the token, so all but its top entries are packed into a few bytes each.

use alloc::vec::Vec;

use smallvec::SmallVec;

/// How many entries stay unpacked. A usual token has no more.
const TOP: usize = 32;

/// What to do when a path has failed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Go on from the op `index` at the offset `at`.
    Try,
    /// Note that every path from the op `index` at the offset `at` has failed.
    Remember,
    /// Give the slot `index` its old offset, which is `at - 1`, or none for 0.
    Restore,
    /// Go back from the context to the text, which ends at `at`.
    LeaveContext,
}

#[derive(Clone, Copy)]
pub(super) struct Undo {
    pub kind: Kind,
    pub index: usize,
    pub at: usize,
}

#[derive(Default)]
pub(super) struct UndoStack {
    top: SmallVec<[Undo; TOP]>,
    /// For each entry below those, how far its two numbers are from those of the one before.
    packed: Vec<u8>,
    /// The numbers of the last packed entry: its index with its kind, and its offset.
    last: [usize; 2],
}

impl UndoStack {
    /// Adds `undo`. Older entries that `is_needless` finds may be dropped.
    #[inline(always)]
    pub fn push(&mut self, undo: Undo, is_needless: impl Fn(Undo) -> bool) {
        if self.top.len() == TOP {
            self.pack(&is_needless);
        }
        self.top.push(undo);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Undo> {
        self.top.pop().or_else(|| self.unpack())
    }

    #[inline(never)]
    fn pack(&mut self, is_needless: &dyn Fn(Undo) -> bool) {
        for &Undo { kind, index, at } in self.top.iter().filter(|&&undo| !is_needless(undo)) {
            for (last, number) in self.last.iter_mut().zip([index << 2 | kind as usize, at]) {
                push_signed(&mut self.packed, number.wrapping_sub(*last).cast_signed());
                *last = number;
            }
        }
        self.top.clear();
    }

    #[inline(never)]
    fn unpack(&mut self) -> Option<Undo> {
        let [tagged, at] = self.last;
        for last in self.last.iter_mut().rev() {
            *last = last.wrapping_sub(pop_signed(&mut self.packed)?.cast_unsigned());
        }
        let kind = [Kind::Try, Kind::Remember, Kind::Restore, Kind::LeaveContext][tagged & 3];
        Some(Undo { kind, index: tagged >> 2, at })
    }
}

/// Writes `number` in groups of seven bits, lowest first. Only the first byte has its high bit set.
fn push_signed(bytes: &mut Vec<u8>, mut number: isize) {
    bytes.push(number as u8 | 0x80);
    while !(-64..64).contains(&number) {
        number >>= 7;
        bytes.push(number as u8 & 0x7F);
    }
}

/// Takes off the last number that [`push_signed`] wrote.
fn pop_signed(bytes: &mut Vec<u8>) -> Option<isize> {
    let mut byte = bytes.pop()?;
    let mut number = isize::from((byte << 1).cast_signed() >> 1);
    while byte < 0x80 {
        byte = bytes.pop()?;
        number = number << 7 | isize::from(byte & 0x7F);
    }
    Some(number)
}

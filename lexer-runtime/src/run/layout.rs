//! Indentation: which tokens are the first on their line, and what their margins open and close.

use smallvec::SmallVec;

use super::trail::Trail;
use crate::error::{Fault, Limit};
use crate::position::LINE;
use crate::simd::{ByteSet, GROUP, Isa, only, vectorized};
use crate::tables::Special;

const TAB: usize = 8;
/// A page break, after which the margin starts again.
const FORM_FEED: u8 = 0x0C;

fn is_margin(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | FORM_FEED)
}

/// The margin before `at` if it is the usual one, a few spaces, and how much of the line is left.
#[inline(always)]
fn measure(isa: impl Isa, bytes: &[u8], at: usize) -> (Option<usize>, usize) {
    const SPACE: ByteSet = only(b' ');
    let (before, after) = bytes.split_at(at);
    let mut margin = None;
    if let Some(last) = before.last_chunk() {
        let spaces = isa.outside(&SPACE, last).leading_zeros() as usize;
        margin = (spaces < GROUP && last[GROUP - 1 - spaces] == b'\n').then_some(spaces);
    }
    (margin, isa.run_len(&LINE, after))
}

#[derive(Clone)]
pub(crate) struct Layout {
    /// No token that starts before this offset is the first on its line.
    pub watch: usize,
    /// The margins of the open levels, without the 0 of the outermost.
    levels: SmallVec<[usize; 8]>,
    pub(super) trail: Trail<usize>,
    pub pauses: usize,
    /// The margin that the levels are moving to.
    target: Option<usize>,
    /// Where the text at hand begins, and the margin there if the line is blank so far.
    floor: usize,
    floor_margin: Option<usize>,
}

/// What indentation needs to know of a token.
#[derive(Clone, Copy, Default)]
pub(crate) struct Token {
    /// Its rule is `#[blank]`.
    pub is_blank: bool,
    /// Its action cannot give it back.
    pub is_final: bool,
}

/// A [`Layout`] at one time, without the margins of its levels.
#[derive(Clone)]
pub(super) struct Margins {
    watch: usize,
    depth: usize,
    pauses: usize,
    target: Option<usize>,
}

impl Margins {
    /// The text at hand has lost its first `len` bytes.
    pub fn shift(&mut self, len: usize) {
        self.watch = self.watch.saturating_sub(len);
    }
}

impl Layout {
    #[inline(always)]
    pub fn owns_memory(&self) -> bool {
        self.levels.spilled() | self.trail.owns_memory()
    }

    #[inline(always)]
    pub fn new() -> Self {
        let (levels, trail) = (SmallVec::new(), Trail::NONE);
        Self { watch: 0, levels, trail, pauses: 0, target: None, floor: 0, floor_margin: Some(0) }
    }

    #[inline(always)]
    pub fn open(&mut self, floor: usize) {
        self.floor = floor;
    }

    #[inline(always)]
    pub fn is_moving(&self) -> bool {
        self.target.is_some()
    }

    /// The width of the line up to `at`, if it is blank.
    fn margin(&self, bytes: &[u8], at: usize) -> Option<usize> {
        let before = &bytes[self.floor..at.max(self.floor)];
        let (from, first) = match before.iter().rposition(|byte| !is_margin(*byte)) {
            Some(last) => (last + 1, (before[last] == b'\n').then_some(0)?),
            None => (0, self.floor_margin?),
        };
        crate::steps::count!(before.len() - from);
        let widen = |width: usize, &byte| match byte {
            b'\t' => (width / TAB + 1) * TAB,
            FORM_FEED => 0,
            _ => width + 1,
        };
        Some(before[from..].iter().fold(first, widen))
    }

    /// Looks at a token that starts at or after `watch`, and starts to move to its margin if it is
    /// the first on a line that counts.
    #[inline(always)]
    pub fn inspect(&mut self, bytes: &[u8], at: usize, has_rules: bool, token: Token) {
        if bytes[at].is_ascii_whitespace() {
            self.watch = at + 1;
            return;
        }
        let (line, place) = (&bytes[self.floor.min(at)..], at.saturating_sub(self.floor));
        let (spaces, rest) =
            vectorized!(measure, |line: &'a [u8], place: usize| -> (Option<usize>, usize));
        let margin = if spaces.is_some() { spaces } else { self.margin(bytes, at) };
        let counts = has_rules && self.pauses == 0;
        // The action may give the token back to a condition in which the margin counts.
        if margin.is_some() && !counts && !token.is_final {
            return;
        }
        self.watch = bytes.len().min(at + rest + 1);
        self.target = margin.filter(|_| counts && !token.is_blank);
    }

    /// Whether it is moving to the margin that it has.
    #[inline(always)]
    pub fn stays(&self) -> bool {
        self.target == Some(self.levels.last().copied().unwrap_or(0))
    }

    #[inline(always)]
    pub fn cancel(&mut self) {
        self.target = None;
    }

    /// Starts to close the open levels, and says whether there are any.
    #[inline]
    pub fn close(&mut self) -> bool {
        self.target = (!self.levels.is_empty()).then_some(0);
        self.is_moving()
    }

    /// One step toward the target.
    pub fn step(&mut self, max_depth: usize) -> Result<Special, Fault> {
        let target = self.target.take().unwrap_or(0);
        let top = self.levels.last().copied().unwrap_or(0);
        if top == target {
            return Ok(Special::Nodent);
        }
        if top < target {
            if self.levels.len() >= max_depth {
                return Err(Fault::Limit(Limit::MaxIndentDepth, max_depth));
            }
            self.levels.push(target);
            return Ok(Special::Indent);
        }
        self.levels.pop();
        self.trail.popped(self.levels.len(), || top);
        let below = self.levels.last().copied().unwrap_or(0);
        if below < target {
            // The level stays open at the new margin, so each indent still gets its dedent.
            self.levels.push(target);
            return Err(Fault::Indentation);
        }
        self.target = (below > target).then_some(target);
        Ok(Special::Dedent)
    }

    /// Has the trail guard the levels, and gives the rest of the state.
    #[inline]
    pub(super) fn guard(&mut self) -> Margins {
        let depth = self.levels.len();
        self.trail.guard(depth);
        Margins { watch: self.watch, depth, pauses: self.pauses, target: self.target }
    }

    /// Makes a margin from the trail the last one again.
    pub(super) fn put_back(&mut self, index: usize, margin: usize) {
        self.levels.truncate(index);
        self.levels.push(margin);
    }

    /// Goes back to `margins`, with `len` bytes at hand.
    pub(super) fn restore(&mut self, margins: Margins, len: usize) {
        self.levels.truncate(margins.depth);
        (self.watch, self.pauses) = (margins.watch.min(len), margins.pauses);
        self.target = margins.target;
    }

    /// `bytes` are about to lose their first `len`.
    pub fn shift(&mut self, bytes: &[u8], len: usize) {
        self.floor_margin = self.margin(bytes, len);
        self.floor = self.floor.saturating_sub(len);
        self.watch = self.watch.saturating_sub(len);
    }
}

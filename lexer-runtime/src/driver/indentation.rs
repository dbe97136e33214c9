//! Which tokens hold the first code of their line, and what their margins open and close.

use core::ops::{Range, RangeInclusive};

use crate::error::{Fault, Limit};
use crate::grammar::Grammar;
use crate::position::{LINE, is_line_end};
use crate::scan::{Haystack, Match};
use crate::simd::{self, ByteSet, Isa, vectorized};
use crate::stack::Stack;
use crate::tables::{ConditionId, Special, UNMATCHED};

const TAB: usize = 8;
/// A page break, after which the margin starts again.
const FORM_FEED: u8 = 0x0C;

/// What is known of a line, up to some offset.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) enum Line {
    /// It has had code, or the grammar has no indentation rules.
    #[default]
    Code,
    /// It has had only a margin of this width.
    Margin(usize),
    /// After a margin of this width, it has had only tokens of `#[blank]` rules.
    Blank(usize),
}

/// A place in the text, and what its line has had up to there.
#[derive(Clone, Copy, Default)]
struct Reading {
    at: usize,
    line: Line,
}

#[derive(Clone, Default)]
pub(super) struct Indentation {
    /// The margins of the open levels, without the 0 of the outermost.
    levels: Stack<usize, 8>,
    pub pauses: usize,
    /// The margin that the levels are moving to.
    target: Option<usize>,
    /// How far the text has been read for good, and how far ahead of that to the next line's code.
    /// The second is none without indentation rules.
    settled: Reading,
    ahead: Option<Reading>,
}

/// An [`Indentation`] as seen from the cursor.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Margins {
    levels: Stack<usize, 8>,
    pauses: usize,
    target: Option<usize>,
    /// What the line has had, up to so many bytes past the cursor.
    line: Line,
    lead: usize,
}

impl Margins {
    /// The first line starts at the cursor.
    pub fn open(&mut self, grammar: &Grammar) {
        if grammar.tables.has_indentation {
            self.line = Line::Margin(0);
        }
    }

    /// The indentation with the cursor at `cursor`, in a text whose lines lie within `bounds`.
    pub fn resume(
        &self,
        grammar: &Grammar,
        cursor: usize,
        bounds: RangeInclusive<usize>,
    ) -> Indentation {
        let Self { levels, pauses, target, line, lead } = self.clone();
        let settled = Reading { at: (cursor + lead).clamp(*bounds.start(), *bounds.end()), line };
        let ahead = grammar.tables.has_indentation.then_some(settled);
        Indentation { levels, pauses, target, settled, ahead }
    }
}

/// What must happen before a token.
pub(super) enum Verdict {
    Go,
    /// The rules that [`Indentation::step`] gives.
    Events,
    /// The error for this white space in the margin.
    Stray(char, Range<usize>),
}

impl Reading {
    /// Reads on to the first code of a line, or to the end of `bytes`.
    #[inline(always)]
    fn run_to_code(isa: impl Isa, reading: &Self, bytes: &[u8]) -> Self {
        const SPACE: ByteSet = simd::only(b' ');
        let Self { mut at, mut line } = *reading;
        loop {
            let Line::Margin(width) = line else {
                at += isa.run_len(&LINE, &bytes[at..]);
                if at == bytes.len() {
                    return Self { at, line };
                }
                (at, line) = (at + 1, Line::Margin(0));
                continue;
            };
            let spaces = isa.run_len(&SPACE, &bytes[at..]);
            let width = width + spaces;
            at += spaces;
            line = Line::Margin(match bytes.get(at) {
                Some(b'\t') => (width / TAB + 1) * TAB,
                Some(&(b'\n' | b'\r' | FORM_FEED)) => 0,
                _ => return Self { at, line: Line::Margin(width) },
            });
            at += 1;
        }
    }

    fn to_code(self, bytes: &[u8]) -> Self {
        let reading = &self;
        let next =
            vectorized!(Reading::run_to_code, |reading: &'a Reading, bytes: &'a [u8]| -> Reading);
        crate::steps::count!(next.at - self.at);
        next
    }

    /// Reads on to the end of `bytes`, in which no code has had a turn that it still needs.
    fn to_end(mut self, bytes: &[u8]) -> Self {
        while self.at < bytes.len() {
            self = self.to_code(bytes);
            if self.at < bytes.len() {
                self.line = Line::Code;
            }
        }
        self
    }
}

impl Indentation {
    /// The first line starts at `at`.
    pub fn open(&mut self, at: usize) {
        self.settled = Reading { at, line: Line::Margin(0) };
        self.ahead = Some(self.settled);
    }

    /// No token that ends by this offset holds the first code of a line.
    pub fn watch(&self) -> usize {
        match (self.settled, self.ahead) {
            (Reading { at, line: Line::Blank(_) }, _) => at,
            (_, ahead) => ahead.map_or(usize::MAX, |ahead| ahead.at),
        }
    }

    /// Looks at a token that ends after [`Indentation::watch`], and starts to move to its line's
    /// margin if it holds the first code of a line that counts.
    #[inline]
    pub fn inspect(
        &mut self,
        text: &Haystack<'_>,
        found: Match,
        condition: ConditionId,
    ) -> Verdict {
        let (bytes, tables) = (text.bytes, text.tables);
        let is_code = |byte: &u8| !matches!(*byte, b' ' | b'\t' | FORM_FEED) && !is_line_end(*byte);
        let end = found.end.max(found.start + 1);
        let from = found.start.max(self.settled.at).min(end);
        // White space alone is no line's code.
        let Some(code) = bytes[from..end].iter().position(is_code).map(|at| from + at) else {
            return Verdict::Go;
        };
        let mut ahead = self.ahead.unwrap_or(self.settled);
        let width = loop {
            if !matches!(ahead.line, Line::Margin(_)) || !bytes.get(ahead.at).is_some_and(is_code) {
                ahead = ahead.to_code(bytes);
            }
            self.ahead = Some(ahead);
            match (self.settled.line, ahead.line) {
                (Line::Blank(width), _) if code < ahead.at => break width,
                _ if code < ahead.at => return Verdict::Go,
                (_, Line::Margin(width)) if code == ahead.at => break width,
                // An earlier token has taken that line's first code.
                _ => ahead.line = Line::Code,
            }
            self.settled = ahead;
        };
        // The action may give the token back to a condition in which the margin counts.
        if !tables.has_layout(condition) || self.pauses > 0 {
            return Verdict::Go;
        }
        let is_first = code == ahead.at;
        let space =
            first_char(&bytes[code..], tables.is_text).filter(|c| is_first && c.is_whitespace());
        let is_blank = found.rule != UNMATCHED && tables.rule(found.rule).is_blank;
        let line = if is_blank && space.is_none() { Line::Blank(width) } else { Line::Code };
        self.settled = Reading { at: code, line };
        if is_first {
            self.ahead = Some(self.settled.to_code(bytes));
        }
        if let Some(space) = space {
            return Verdict::Stray(space, code..code + space.len_utf8());
        }
        let stays = width == self.levels.last().copied().unwrap_or(0);
        if is_blank || stays && tables.special(Special::Nodent, condition, None).is_none() {
            return Verdict::Go;
        }
        self.target = Some(width);
        Verdict::Events
    }

    /// Starts to close the open levels, and says whether there are any.
    pub fn close(&mut self) -> bool {
        self.target = (!self.levels.is_empty()).then_some(0);
        self.target.is_some()
    }

    /// One step toward the margin that the levels are moving to, if they are.
    #[inline]
    pub fn step(&mut self, max_depth: usize) -> Result<Option<Special>, Fault> {
        let Some(target) = self.target.take() else { return Ok(None) };
        let top = self.levels.last().copied().unwrap_or(0);
        if top == target {
            return Ok(Some(Special::Nodent));
        }
        if top < target {
            if self.levels.len() >= max_depth {
                return Err(Fault::Limit(Limit::MaxIndentDepth, max_depth));
            }
            self.levels.push(target);
            return Ok(Some(Special::Indent));
        }
        self.levels.pop();
        let below = self.levels.last().copied().unwrap_or(0);
        if below < target {
            // The level stays open at the new margin, so each indent still gets its dedent.
            self.levels.push(target);
            return Err(Fault::Indentation);
        }
        self.target = (below > target).then_some(target);
        Ok(Some(Special::Dedent))
    }

    /// Reads all of `bytes` for good, since tokens have taken them.
    pub fn settle(&mut self, bytes: &[u8]) {
        if let Some(ahead) = &mut self.ahead {
            self.settled = self.settled.to_end(bytes);
            if ahead.at < self.settled.at {
                *ahead = self.settled;
            }
        }
    }

    /// How far past `cursor` the text has been read for good.
    pub fn lead(&self, cursor: usize) -> usize {
        self.ahead.map_or(0, |_| self.settled.at.saturating_sub(cursor))
    }

    /// All that it knows once tokens have taken `bytes`.
    pub fn margins(&self, bytes: &[u8]) -> Margins {
        let line = self.ahead.map_or(Line::Code, |_| self.settled.to_end(bytes).line);
        let (levels, lead) = (self.levels.clone(), self.lead(bytes.len()));
        Margins { levels, pauses: self.pauses, target: self.target, line, lead }
    }

    /// The offsets have shrunk by `len`. No text before that is still to be read.
    pub fn shift(&mut self, len: usize) {
        for reading in self.ahead.iter_mut().chain([&mut self.settled]) {
            reading.at = reading.at.saturating_sub(len);
        }
    }

    /// The text after `at` has changed.
    pub fn cut_back(&mut self, bytes: &[u8], at: usize) {
        self.settled.at = self.settled.at.min(at);
        self.settle(&bytes[..at]);
        self.ahead = self.ahead.map(|_| self.settled);
    }

    /// The levels from the innermost out, and all else that decides later events.
    pub fn identity(&self) -> impl Iterator<Item = usize> {
        let line = match self.settled.line {
            Line::Code => 0,
            Line::Margin(width) => 2 * width + 1,
            Line::Blank(width) => 2 * width + 2,
        };
        let numbers =
            [self.levels.len(), self.pauses, self.target.map_or(0, |margin| margin + 1), line];
        numbers.into_iter().chain(self.levels.iter().copied())
    }
}

/// The character that `bytes` start with. Past ASCII, a byte is none.
#[inline(always)]
fn first_char(bytes: &[u8], is_text: bool) -> Option<char> {
    match *bytes.first()? {
        byte @ ..0x80 => Some(byte.into()),
        _ if is_text => bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next(),
        _ => None,
    }
}

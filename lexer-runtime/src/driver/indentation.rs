//! Which tokens hold the first code of their line, and what their margins open and close.

use core::ops::{Range, RangeInclusive};

use crate::error::{Fault, Limit};
use crate::grammar::Grammar;
use crate::position::{LINE, is_line_end};
use crate::scan::{Haystack, Match};
use crate::simd;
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
    /// How far the text has been read for good.
    settled: Reading,
    /// No token that ends by this offset holds the first code of a line. It is none without
    /// indentation rules.
    ahead: Option<usize>,
    /// Whether lines go on in conditions that have such rules, so that finding their ends pays.
    seeks_ends: bool,
    /// The match that the rules for its margin have come before, and the condition that it is for.
    pub waiting: Option<(Match, ConditionId)>,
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
        let ahead = grammar.tables.has_indentation.then_some(settled.at);
        Indentation { levels, pauses, target, settled, ahead, seeks_ends: false, waiting: None }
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
    /// Reads on to the end of `bytes`, in which no code has had a turn that it still needs. Only the
    /// last line matters, so it reads backward.
    #[inline(always)]
    fn to_end(self, bytes: &[u8]) -> Self {
        let Some(unread) = bytes.get(self.at..) else { return self };
        let spaces = trailing_spaces(bytes).min(unread.len());
        let line = match (&unread[..unread.len() - spaces], self.line) {
            ([.., b'\n' | b'\r'], _) => Line::Margin(spaces),
            ([.., last], Line::Code) if is_code(*last) => Line::Code,
            _ => self.line_after(unread),
        };
        Self { at: bytes.len(), line }
    }

    #[inline(never)]
    fn line_after(self, unread: &[u8]) -> Line {
        let is_blank = |byte: &&u8| matches!(**byte, b' ' | b'\t' | FORM_FEED);
        let blanks = unread.iter().rev().take_while(is_blank).count();
        let (before, margin) = unread.split_at(unread.len() - blanks);
        crate::steps::count!(blanks);
        let width = match (before, self.line) {
            ([.., b'\n' | b'\r'], _) => 0,
            ([], Line::Margin(width)) => width,
            (_, Line::Blank(_)) if simd::run_len(&LINE, before) == before.len() => {
                return self.line;
            }
            _ => return Line::Code,
        };
        Line::Margin(margin.iter().fold(width, |width, &byte| match byte {
            b'\t' => (width / TAB + 1) * TAB,
            FORM_FEED => 0,
            _ => width + 1,
        }))
    }
}

#[inline(always)]
fn is_code(byte: u8) -> bool {
    !matches!(byte, b' ' | b'\t' | FORM_FEED) && !is_line_end(byte)
}

/// How many spaces end `bytes`, if those are few and the bytes many. It may give less than that.
#[inline(always)]
fn trailing_spaces(bytes: &[u8]) -> usize {
    let Some(last) = bytes.last_chunk::<32>() else { return 0 };
    let count = |half: &[u8; 16]| {
        (u128::from_le_bytes(*half) ^ u128::from_le_bytes([b' '; 16])).leading_zeros() / 8
    };
    let halves = last.as_chunks().0;
    let (far, near) = (count(&halves[0]), count(&halves[1]));
    (near + near / 16 * far) as usize
}

impl Indentation {
    /// The first line starts at `at`.
    pub fn open(&mut self, at: usize) {
        self.settled = Reading { at, line: Line::Margin(0) };
        self.ahead = Some(at);
    }

    /// No token that ends by this offset holds the first code of a line.
    #[inline(always)]
    pub fn watch(&self) -> usize {
        self.ahead.unwrap_or(usize::MAX)
    }

    /// Looks at a token that ends after [`Indentation::watch`], where lines count, and starts to move
    /// to its line's margin if it holds that line's first code.
    #[inline(always)]
    pub fn inspect(
        &mut self,
        text: &Haystack<'_>,
        found: Match,
        condition: ConditionId,
    ) -> Verdict {
        let (bytes, tables) = (text.bytes, text.tables);
        let end = found.end.max(found.start + 1);
        let from = found.start.max(self.settled.at).min(end);
        // White space alone is no line's code.
        let Some(code) = (from..end).find(|&at| is_code(bytes[at])) else { return Verdict::Go };
        if code == self.settled.at && self.settled.line == Line::Code {
            // The token is back after the rules for its margin.
            return Verdict::Go;
        }
        let before = self.settled.to_end(&bytes[..code]).line;
        self.settled = Reading { at: code, line: Line::Code };
        let is_blank = found.rule != UNMATCHED && tables.rule(found.rule).is_blank;
        self.seeks_ends |= before == Line::Code;
        self.ahead = Some(match self.seeks_ends {
            // Its rule may yet reject, and leave this character to code.
            _ if is_blank && before != Line::Code => code,
            true => next_line(bytes, code),
            false => code + 1,
        });
        let (Line::Margin(width) | Line::Blank(width)) = before else { return Verdict::Go };
        if let Some(space) = stray_space(&bytes[code..], tables.is_text)
            && before == Line::Margin(width)
        {
            return Verdict::Stray(space, code..code + space.len_utf8());
        }
        if is_blank {
            self.settled.line = Line::Blank(width);
            return Verdict::Go;
        }
        let stays = width == self.levels.last().copied().unwrap_or(0);
        if stays && tables.special(Special::Nodent, condition, None).is_none() {
            return Verdict::Go;
        }
        self.target = Some(width);
        Verdict::Events
    }

    /// Whether [`Indentation::step`] has a step to take.
    #[inline(always)]
    pub fn is_moving(&self) -> bool {
        self.target.is_some()
    }

    /// Starts to close the open levels, and says whether there are any.
    pub fn close(&mut self) -> bool {
        self.target = (!self.levels.is_empty()).then_some(0);
        self.target.is_some()
    }

    /// One step toward the margin that the levels are moving to, if they are.
    #[inline(always)]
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
        if self.ahead.is_some() {
            self.settled = self.settled.to_end(bytes);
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

    /// The offsets have moved `by` so many bytes. No text that was dropped is still to be read.
    pub fn shift(&mut self, by: isize) {
        self.waiting = None;
        for at in self.ahead.iter_mut().chain([&mut self.settled.at]) {
            *at = at.saturating_add_signed(by);
        }
    }

    /// The text after `at` has changed.
    pub fn cut_back(&mut self, bytes: &[u8], at: usize) {
        (self.settled.at, self.waiting) = (self.settled.at.min(at), None);
        self.settle(&bytes[..at]);
        self.ahead = self.ahead.map(|_| at);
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

/// The offset after the end of the line that `at` is on, or an earlier one if that is far. The
/// look has a bound because each `push_text` repeats it.
#[inline(never)]
fn next_line(bytes: &[u8], at: usize) -> usize {
    let bytes = &bytes[..bytes.len().min(at + 256)];
    let end = at + simd::run_len(&LINE, &bytes[at..]);
    crate::steps::count!(end - at);
    match bytes[end..] {
        [b'\r', b'\n', ..] => end + 2,
        [] => end,
        _ => end + 1,
    }
}

/// The white space that `bytes`, which start with code, start with. Past ASCII, a byte is none.
#[inline(always)]
fn stray_space(bytes: &[u8], is_text: bool) -> Option<char> {
    match *bytes.first()? {
        0x0B => Some('\x0B'),
        0x80.. if is_text => {
            let first = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next();
            first.filter(|first| first.is_whitespace())
        }
        _ => None,
    }
}

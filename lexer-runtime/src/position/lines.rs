//! Counts lines and columns. `\n`, `\r\n` and a lone `\r` each end one line.

use core::ops::Range;

use super::{Place, Site, SourceMap, View};
use crate::simd::{self, ByteSet, GROUP, Isa, Task, vectorized};
use crate::text::{count_bytes, count_chars};

/// The bytes that do not end a line.
pub(crate) static LINE: ByteSet = simd::line_bytes(255);
static ASCII_LINE: ByteSet = simd::line_bytes(127);

#[inline(always)]
pub(crate) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether a new line starts between `byte` and `next`.
#[inline(always)]
pub(crate) fn breaks(byte: u8, next: u8) -> bool {
    (byte == b'\n') | (byte == b'\r') & (next != b'\n')
}

/// The last place that was asked for. Counting goes on from there, so it is linear in all.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    at: usize,
    /// How many bytes from `at` on are known to be one column each.
    plain: usize,
    place: Place,
}

impl Lines {
    pub const NEW: Self = Self::at(0, Place::FIRST);

    /// How far to look for the end of a line. Walking back repeats the look, so it has a bound.
    const SIGHT: usize = 256;

    /// Counts from `at`, which is at `place`.
    #[inline(always)]
    pub const fn at(at: usize, place: Place) -> Self {
        Self { at, plain: 0, place }
    }

    /// The offset that it has counted to.
    #[inline(always)]
    pub fn offset(&self) -> usize {
        self.at
    }

    /// The place at `at`, if that takes no counting.
    #[inline(always)]
    pub fn near(&self, at: usize) -> Option<Place> {
        let ahead = at.wrapping_sub(self.at);
        (ahead <= self.plain).then(|| Place { column: self.place.column + ahead, ..self.place })
    }

    #[inline(always)]
    pub fn place(&mut self, view: &View<'_>, at: usize) -> Place {
        self.near(at).unwrap_or_else(|| self.go_to(view, at))
    }

    /// Moves toward `at` over a few plain lines, none of which was pushed. The next line or the one
    /// after is the usual goal.
    #[inline(always)]
    pub fn pass_lines(&mut self, bytes: &[u8], at: usize) {
        let lines = self;
        vectorized!(pass_lines, |lines: &'a mut Lines, bytes: &'a [u8], at: usize| -> ());
    }

    fn go_to(&mut self, view: &View<'_>, at: usize) -> Place {
        let (bytes, is_edited) = (view.bytes, view.map.is_some_and(|map| !map.edits.is_empty()));
        if !is_edited {
            self.pass_lines(bytes, at);
        }
        if at.wrapping_sub(self.at) > self.plain {
            let (floor, first) = view.floor();
            if self.at < floor || at <= floor {
                *self = Self::at(floor, first);
            }
            let at = at.max(floor);
            let place = match at < self.at {
                true => retreat(view, self.place, at..self.at),
                false => advance(view, self.place, self.at..at),
            };
            // A line feed may yet follow.
            if at == bytes.len() && bytes.last() == Some(&b'\r') {
                return place;
            }
            let plain = if is_edited { 0 } else { simd::run_len(&ASCII_LINE, sight(bytes, at)) };
            *self = Self { at, plain, place };
        }
        Place { column: self.place.column + at.saturating_sub(self.at), ..self.place }
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn place(&self, lines: &mut Lines, at: usize) -> Place {
        let place = lines.place(self, at);
        match self.map {
            Some(map) if !map.renumberings.is_empty() => self.renumber(map, place, at),
            _ => place,
        }
    }

    #[cold]
    fn renumber(&self, map: &SourceMap, place: Place, at: usize) -> Place {
        let [counted, given] = map.renumbering(self.offset(at)).map_or([0; 2], |it| it.lines);
        // The line feed after a directive's carriage return is on the line before the counted one.
        Place { line: given.saturating_add(place.line.saturating_sub(counted)), ..place }
    }

    pub fn site(&self, lines: &mut Lines, range: Range<usize>) -> Site {
        let span = self.offset(range.start)..self.offset(range.end);
        let source = self.map.and_then(|map| map.name_at(span.start)).cloned();
        Site { span, place: self.place(lines, range.start), source }
    }
}

/// The bytes from `at` on in which to look for the end of its line.
#[inline(always)]
fn sight(bytes: &[u8], at: usize) -> &[u8] {
    &bytes[at..bytes.len().min(at + Lines::SIGHT)]
}

#[inline(always)]
fn pass_lines(isa: impl Isa, lines: &mut Lines, bytes: &[u8], at: usize) {
    while lines.at + lines.plain < at && at - lines.at < Lines::SIGHT {
        lines.at += match bytes[lines.at + lines.plain..] {
            [b'\n', ..] => lines.plain + 1,
            [b'\r', b'\n', ..] if lines.at + lines.plain + 1 < at => lines.plain + 2,
            _ => break,
        };
        lines.plain = isa.run_len(&ASCII_LINE, sight(bytes, lines.at));
        lines.place = Place { line: lines.place.line + 1, ..Place::FIRST };
    }
}

/// The place after `range`, given the one before it. Pushed text does not count.
fn advance(view: &View<'_>, mut place: Place, range: Range<usize>) -> Place {
    crate::steps::count!(range.len());
    let (bytes, mut from) = (view.bytes, range.start);
    let edits = view.edits_from(from).take_while(|edit| edit.range.start < range.end);
    let pushed = edits.filter(|edit| edit.flaw.is_none()).map(|edit| edit.range.clone());
    for gap in pushed.chain(core::iter::once(range.end..range.end)) {
        let own = &bytes[from.min(gap.start)..gap.start];
        let next = if own.last() == Some(&b'\r') { next_own(view, gap.start) } else { 0 };
        // Between two pushes there are often just a few letters.
        if own.len() < GROUP && own.iter().all(|&byte| byte.is_ascii() && !is_line_end(byte)) {
            place.column += own.len();
        } else {
            place = simd::run(Advance { place, bytes: own, next, is_text: view.is_text });
        }
        from = gap.end;
    }
    place
}

/// The first byte from `at` on that was not pushed, or 0.
fn next_own(view: &View<'_>, mut at: usize) -> u8 {
    for edit in view.edits_from(at) {
        if edit.flaw.is_some() || edit.range.start > at {
            break;
        }
        at = edit.range.end;
    }
    view.bytes.get(at).copied().unwrap_or(0)
}

/// The place at the start of `range`, given the one after it.
fn retreat(view: &View<'_>, after: Place, range: Range<usize>) -> Place {
    let crossed = advance(view, Place::default(), range.clone());
    if crossed.line == 0 {
        let (column, pairs) = (after.column - crossed.column, after.pairs - crossed.pairs);
        return Place { line: after.line, column, pairs };
    }
    let is_own = |at| view.edits_from(at).next().is_none_or(|edit| !edit.range.contains(&at));
    let ends_line = |&at: &usize| {
        is_line_end(view.bytes[at]) && is_own(at) && breaks(view.bytes[at], next_own(view, at + 1))
    };
    let (floor, first) = view.floor();
    let line_end = (floor..range.start).rfind(ends_line);
    let in_line = advance(view, first, line_end.unwrap_or(floor)..range.start);
    Place { line: after.line - crossed.line, ..in_line }
}

struct Advance<'a> {
    place: Place,
    bytes: &'a [u8],
    /// The byte after them.
    next: u8,
    is_text: bool,
}

impl Task for Advance<'_> {
    const IS_WIDE: bool = true;
    type Output = Place;

    #[inline(always)]
    fn run(self, isa: impl Isa) -> Place {
        const BLOCK: usize = 2048;
        let Self { mut place, bytes, next, is_text } = self;
        // Blocks before the last one that ends a line are only counted, which is quicker.
        let (mut at, mut last, mut lines) = (0, (0, 0), 0);
        while let Some(block) = bytes[at..].first_chunk::<{ BLOCK + 1 }>() {
            // Counts that fit a byte fill a vector twice as well as wider ones.
            let mut counts = [0_u8; 2 * GROUP];
            for from in (0..BLOCK).step_by(counts.len()) {
                for (offset, count) in counts.iter_mut().enumerate() {
                    *count += u8::from(breaks(block[from + offset], block[from + offset + 1]));
                }
            }
            let count: usize = counts.iter().map(|&count| usize::from(count)).sum();
            last = if count > 0 { (at, lines) } else { last };
            (at, lines) = (at + BLOCK, lines + count);
        }
        let (mut at, mut line_start) = (last.0, 0);
        place.line += last.1;
        while let Some(both) = bytes[at..].first_chunk::<{ GROUP + 1 }>() {
            let (Some(group), Some(nexts)) = (both.first_chunk(), both.last_chunk()) else { break };
            let (returns, feeds) = (!isa.outside(&RETURN, group), !isa.outside(&FEED, group));
            let ends = feeds | returns & isa.outside(&FEED, nexts);
            place.line += ends.count_ones() as usize;
            at += GROUP;
            let after_last = at - ends.leading_zeros() as usize;
            line_start = core::hint::select_unpredictable(ends != 0, after_last, line_start);
        }
        while at < bytes.len() {
            let ends = breaks(bytes[at], bytes.get(at + 1).copied().unwrap_or(next));
            at += 1;
            place.line += usize::from(ends);
            line_start = if ends { at } else { line_start };
        }
        if line_start > 0 {
            (place.column, place.pairs) = (1, 0);
        }
        let line = &bytes[line_start..];
        let chars = count_chars(line, is_text);
        place.column += chars;
        if chars < line.len() {
            place.pairs += count_bytes(line, |byte| byte >= 0xF0);
        }
        place
    }
}

const RETURN: ByteSet = simd::only(b'\r');
const FEED: ByteSet = simd::only(b'\n');

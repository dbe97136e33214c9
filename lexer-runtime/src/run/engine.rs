//! Decides which action runs next, whenever that is not simply the next cached token's.

use core::ops::Range;

use smallvec::SmallVec;

use super::cascade::Cascade;
use super::conditions::Stack;
use super::layout::{Layout, Token};
use super::lexicon::Grammar;
use super::progress::Progress;
use crate::error::{Fault, Limit};
use crate::position::SourceMap;
use crate::scan::{Found, Haystack, Match, Matcher};
use crate::tables::{ConditionId, RuleId, Special, UNMATCHED};
use crate::text::take_chars;

/// What to do next.
pub(crate) enum Step {
    /// Run this match's action, on a token that starts at this offset.
    Act(Match, usize),
    /// No rule takes this character.
    Unmatched(Range<usize>),
    Fault(Fault, Range<usize>),
    Starved,
    /// An included source has ended.
    Return,
    /// The input has ended inside a condition that `begin` entered, and the top has no `eof` rule.
    Unclosed,
    Over,
}

/// A match whose action cannot run yet.
#[derive(Clone, Copy)]
pub(crate) struct Held {
    pub found: Match,
    /// How many characters it still needs from the offset `from` on.
    pub wants: usize,
    pub from: usize,
    /// Whether its guard has passed.
    pub is_resumed: bool,
}

/// What each source has of its own.
#[derive(Clone)]
pub(crate) struct Reading {
    pub matcher: Matcher,
    pub layout: Layout,
    /// Where the token starts, while that is before the cursor or its action is yet to accept it.
    pub anchor: Option<usize>,
    /// Whether an action on this token has called `more`.
    pub more: bool,
    pub is_open: bool,
    pub held: Option<Held>,
    pub is_resumed: bool,
    pub cascade: Cascade,
    /// The kind of the rule without a pattern that is running, and the last one that rejected.
    pub special: Option<(Special, Option<RuleId>)>,
    pub progress: Progress,
}

impl Reading {
    #[inline(always)]
    pub fn new(grammar: &'static Grammar) -> Self {
        Self {
            matcher: Matcher::new(&grammar.tables),
            layout: Layout::new(),
            anchor: None,
            more: false,
            is_open: false,
            held: None,
            is_resumed: false,
            cascade: Cascade::default(),
            special: None,
            progress: Progress::new(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Engine {
    pub reading: Reading,
    pub grammar: &'static Grammar,
    pub stack: Stack,
    /// How many included sources are open.
    pub depth: usize,
    /// The conditions that have seen the end of input.
    pub ended: SmallVec<[ConditionId; 8]>,
    pub is_over: bool,
}

impl Engine {
    #[inline(always)]
    pub fn new(grammar: &'static Grammar) -> Self {
        let (reading, ended) = (Reading::new(grammar), SmallVec::new());
        Self { reading, grammar, stack: Stack::new(), depth: 0, ended, is_over: false }
    }

    pub fn stop(&mut self) {
        self.reading.matcher.pause();
        self.is_over = true;
    }

    /// A fault at the cursor. A limit ends the run.
    fn fault(&mut self, fault: Fault, len: usize) -> Step {
        self.is_over |= matches!(fault, Fault::Limit(..));
        let at = self.reading.matcher.cursor();
        Step::Fault(fault, at..at + len)
    }

    /// The next step of an open source. The matcher is paused after it.
    #[inline(always)]
    pub fn advance(&mut self, text: &Haystack<'_>, map: &SourceMap, has_layout: bool) -> Step {
        loop {
            if self.is_over {
                return Step::Over;
            }
            if let Some(step) = self.unfinished(text, map) {
                return step;
            }
            if self.reading.layout.is_moving() {
                match self.reading.layout.step(self.grammar.limits.max_indent_depth) {
                    Ok(kind) => self.reading.special = Some((kind, None)),
                    Err(fault) => return self.fault(fault, 0),
                }
                continue;
            }
            let reading = &mut self.reading;
            let is_cascade = reading.cascade.is_running();
            let found = if is_cascade {
                reading.cascade.next(&mut reading.matcher, text)
            } else {
                reading.matcher.find(text, reading.anchor.is_some())
            };
            // A copy of a whole match would wait for the stores of its fields.
            let (rule, start, end, far) = match found {
                Found::Match(found) => (found.rule, found.start, found.end, found.far),
                Found::Unmatched => (UNMATCHED, 0, 0, 0),
                Found::Starved => return Step::Starved,
                Found::End => match self.at_end() {
                    Some(step) => return step,
                    None => continue,
                },
            };
            let found = (rule != UNMATCHED).then_some(Match { rule, start, end, far });
            if has_layout && !is_cascade && self.starts_line(text.bytes, found) {
                continue;
            }
            let Some(found) = found else { return self.unmatched(text.bytes, map) };
            let (reading, limit) = (&mut self.reading, self.grammar.limits.max_stalls);
            let start = reading.anchor.unwrap_or(found.start);
            if !is_cascade
                && reading.progress.is_stuck(start, found.start, found.far - found.start, limit)
            {
                return self.fault(Fault::Limit(Limit::MaxStalls, limit), found.end - found.start);
            }
            if found.end <= reading.matcher.fence() {
                return self.hand_out(found);
            }
            if map
                .edits_from(found.start)
                .first()
                .is_some_and(|edit| edit.range == (found.start..found.end))
            {
                return self.unmatched(text.bytes, map);
            }
            reading.held = Some(Held { found, wants: 0, from: found.end, is_resumed: false });
        }
    }

    #[inline(always)]
    fn hand_out(&mut self, found: Match) -> Step {
        self.reading.matcher.move_to(found.end);
        Step::Act(found, self.reading.anchor.take().unwrap_or(found.start))
    }

    /// What is owed from earlier steps: errors for malformed input, a held match, a special rule.
    #[inline(always)]
    fn unfinished(&mut self, text: &Haystack<'_>, map: &SourceMap) -> Option<Step> {
        let reading = &mut self.reading;
        let cursor = reading.matcher.cursor();
        if reading.matcher.fence() < reading.held.map_or(cursor, |held| held.found.end) {
            return Some(self.flaw(map));
        }
        if let Some(held) = &mut reading.held {
            if !text.is_complete && held.wants > 0 {
                // `usize::MAX` waits for the end, so counting would be wasted.
                let rest = if held.wants == usize::MAX { &[] } else { &text.bytes[held.from..] };
                let (len, count) = take_chars(rest, held.wants, self.grammar.tables.is_text);
                (held.from, held.wants) = (held.from + len, held.wants - count);
                if held.wants > 0 {
                    return Some(Step::Starved);
                }
            }
            let held = reading.held.take()?;
            reading.is_resumed = held.is_resumed;
            return Some(self.hand_out(held.found));
        }
        let (kind, after) = reading.special?;
        let Some(rule) = self.grammar.tables.special(kind, reading.matcher.condition(), after)
        else {
            reading.special = None;
            return None;
        };
        (reading.anchor, reading.more) = (None, false);
        Some(self.hand_out(Match { rule, start: cursor, end: cursor, far: cursor }))
    }

    /// Reports the malformed input at the fence, and moves the fence on.
    #[cold]
    fn flaw(&mut self, map: &SourceMap) -> Step {
        let matcher = &mut self.reading.matcher;
        let mut flaws = map
            .edits_from(matcher.fence())
            .iter()
            .filter_map(|edit| Some((edit.flaw?, edit.range.clone())));
        let (flaw, range) = flaws.next().expect("the fence stands at a flaw");
        matcher.set_fence(flaws.next().map_or(usize::MAX, |(_, range)| range.start));
        Step::Fault(Fault::Malformed(flaw), range)
    }

    /// Whether the token at the cursor has started the indentation rules.
    fn starts_line(&mut self, bytes: &[u8], found: Option<Match>) -> bool {
        let (Reading { matcher, layout, .. }, tables) = (&mut self.reading, &self.grammar.tables);
        if matcher.cursor() >= layout.watch {
            let is_blank = found.is_some_and(|found| tables.rule(found.rule).is_blank);
            layout.inspect(
                bytes,
                matcher.cursor(),
                tables.has_layout(matcher.condition()),
                Token { is_blank, is_final: false },
            );
        }
        layout.is_moving()
    }

    fn unmatched(&mut self, bytes: &[u8], map: &SourceMap) -> Step {
        let (at, is_text) = (self.reading.matcher.cursor(), self.grammar.tables.is_text);
        let end = at + take_chars(&bytes[at..], 1, is_text).0;
        let start = self.reading.anchor.take().unwrap_or(at);
        self.reading.matcher.move_to(end);
        self.accept(start);
        if at == self.reading.matcher.fence() {
            return self.flaw(map);
        }
        Step::Unmatched(at..end)
    }

    /// The step at the end of a source, or `None` if a rule without a pattern is now due.
    #[inline]
    fn at_end(&mut self) -> Option<Step> {
        let (condition, tables) = (self.reading.matcher.condition(), &self.grammar.tables);
        if tables.has_layout(condition) && self.reading.layout.close() {
            return None;
        }
        if self.depth > 0 {
            return Some(Step::Return);
        }
        if tables.special(Special::Eof, condition, None).is_none() {
            self.is_over = true;
            return Some(if self.stack.depth() > 1 { Step::Unclosed } else { Step::Over });
        }
        if self.ended.contains(&condition) {
            self.is_over = true;
        } else {
            self.ended.push(condition);
            self.reading.special = Some((Special::Eof, None));
        }
        None
    }

    /// An action has taken the token that begins at `start`.
    #[inline(always)]
    fn accept(&mut self, start: usize) {
        let reading = &mut self.reading;
        reading.cascade.stop();
        (reading.special, reading.is_resumed) = (None, false);
        if core::mem::take(&mut reading.more) {
            reading.anchor = Some(start);
        }
    }

    /// After an action that left the matcher paused: goes back to cached tokens if it can.
    pub fn settle(&mut self, start: usize) {
        self.accept(start);
        let reading = &mut self.reading;
        if reading.anchor.is_none() && !self.is_over && !reading.layout.is_moving() {
            reading.matcher.resume();
        }
    }

    #[inline]
    pub fn reject(&mut self, found: Match, start: usize) {
        self.take_back(found, start);
        let reading = &mut self.reading;
        match &mut reading.special {
            Some((_, after)) => *after = Some(found.rule),
            None => reading.cascade.reject(found, self.grammar.tables.first_match),
        }
    }

    /// Holds `found` back until `wants` characters follow it.
    #[inline]
    pub fn hold(&mut self, found: Match, start: usize, wants: usize) {
        self.take_back(found, start);
        self.reading.held = Some(Held { found, wants, from: found.end, is_resumed: true });
    }

    #[inline]
    fn take_back(&mut self, found: Match, start: usize) {
        self.reading.matcher.move_to(found.start);
        (self.reading.anchor, self.reading.is_resumed) = (Some(start), false);
    }
}

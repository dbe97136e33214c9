//! The state of a run that does not depend on its types: the engine, and where its text lies.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::mem::replace;
use core::ops::Range;

use super::engine::{Engine, Reading, Step};
use super::journal::{Change, Journal};
use super::layout::Token;
use super::lexicon::Grammar;
use crate::error::{Fault, Limit};
use crate::position::{Edit, Lines, Site, SourceMap};
use crate::scan::Haystack;
use crate::tables::{RuleId, Special, Tables, UNMATCHED};

#[derive(Clone)]
pub(crate) struct State {
    pub engine: Engine,
    pub map: SourceMap,
    pub lines: Lines,
    /// Whether `pre` has had its turn.
    pub(super) has_begun: bool,
    /// From the first peek on.
    pub(super) journal: Option<Box<Journal>>,
}

/// A source that waits for an included one to end.
#[derive(Clone)]
pub(crate) struct Frame(Reading, SourceMap, Lines);

impl Frame {
    /// As [`State::site`].
    pub fn site(&mut self, bytes: &[u8], range: Range<usize>) -> Site {
        self.1.site(&mut self.2, bytes, range)
    }
}

impl State {
    #[inline(always)]
    pub fn new(grammar: &'static Grammar) -> Self {
        Self {
            engine: Engine::new(grammar),
            map: SourceMap::new(grammar.tables.is_text),
            lines: Lines::new(),
            journal: None,
            has_begun: false,
        }
    }

    /// Makes `pre` the next action, even if no text has arrived.
    #[inline]
    pub fn begin(&mut self) {
        if !replace(&mut self.has_begun, true) {
            self.engine.reading.special = Some((Special::Pre, None));
        }
    }

    #[inline(always)]
    pub(super) fn open(&mut self, bytes: &[u8]) {
        let reading = &mut self.engine.reading;
        let floor = reading.matcher.open(bytes);
        reading.layout.open(floor);
        self.map.open(floor, &mut self.lines);
        reading.is_open = true;
    }

    /// Scans a whole input that is short and untouched, and says whether it has.
    #[inline(always)]
    pub fn primes(&mut self, tables: &'static Tables, bytes: &[u8], has_conditions: bool) -> bool {
        let reading = &mut self.engine.reading;
        let is_due = !self.has_begun && !tables.has_pre && self.journal.is_none();
        if !is_due || !reading.matcher.can_prime(tables, bytes) {
            return false;
        }
        (self.has_begun, reading.is_open) = (true, true);
        reading.matcher.prime(tables, bytes, has_conditions);
        true
    }

    /// Ends the run if nothing but skips is left of a whole input of `len` bytes, and no rule is due.
    #[inline(always)]
    pub fn ends_at_once(&mut self, len: usize) -> bool {
        let engine = &mut self.engine;
        let ends = self.journal.is_none()
            && engine.depth == 0
            && engine.stack.depth() == 1
            && engine.reading.matcher.ends_at_once(len);
        engine.is_over |= ends;
        ends
    }

    /// Looks at the margin of a cached token that may start a line, and says whether that has
    /// cleared its way. The rules below `plain` never give text back.
    #[inline(always)]
    pub fn passes_margin(&mut self, bytes: &[u8], plain: RuleId) -> bool {
        let Reading { matcher, layout, .. } = &mut self.engine.reading;
        match matcher.peek(UNMATCHED) {
            Some(found) if found.start >= layout.watch && self.journal.is_none() => {
                self.inspect_margin(bytes, found.rule, found.start, plain)
            }
            _ => false,
        }
    }

    #[inline(never)]
    fn inspect_margin(&mut self, bytes: &[u8], rule: RuleId, start: usize, plain: RuleId) -> bool {
        let Engine { reading: Reading { matcher, layout, .. }, grammar, .. } = &mut self.engine;
        let (tables, condition) = (&grammar.tables, matcher.condition());
        let token = Token { is_blank: tables.rule(rule).is_blank, is_final: rule < plain };
        layout.inspect(bytes, start, tables.has_layout(condition), token);
        if layout.stays() && tables.special(Special::Nodent, condition, None).is_none() {
            layout.cancel();
        }
        if layout.is_moving() {
            matcher.move_to(start);
            return false;
        }
        start < layout.watch
    }

    #[inline(never)]
    pub fn advance(&mut self, text: &Haystack<'_>, has_layout: bool) -> Step {
        self.engine.reading.matcher.pause();
        if !self.engine.reading.is_open && !self.engine.is_over {
            if !text.bytes.is_empty() || text.is_complete {
                self.open(text.bytes);
                self.begin();
            } else if !self.has_begun {
                return Step::Starved;
            }
        }
        self.engine.advance(text, &self.map, has_layout)
    }

    /// The error for the innermost exclusive condition that was begun and has no `eof` rule.
    #[inline(never)]
    pub fn unclosed(&mut self, bytes: &[u8]) -> Option<(Fault, Site)> {
        self.resolve(bytes);
        let Engine { stack, grammar, reading, .. } = &self.engine;
        let (condition, site) =
            stack.begun(reading.matcher.condition()).find(|&(condition, _)| {
                grammar.tables.is_exclusive(condition)
                    && grammar.tables.special(Special::Eof, condition, None).is_none()
            })?;
        let name = grammar.conditions[usize::from(condition)];
        Some((Fault::Unclosed(name), site.clone()))
    }

    #[inline(never)]
    pub fn site(&mut self, bytes: &[u8], range: Range<usize>) -> Site {
        self.map.site(&mut self.lines, bytes, range)
    }

    pub(super) fn resolve(&mut self, bytes: &[u8]) {
        self.note_trails();
        // A `pre` that ran before any text came could not know of a byte-order mark.
        let floor = self.map.floor;
        let mut site = |token: Range<usize>| {
            self.map.site(&mut self.lines, bytes, token.start.max(floor)..token.end.max(floor))
        };
        self.journal.iter_mut().for_each(|journal| journal.resolve(&mut site));
        self.engine.stack.resolve(site);
    }

    /// Pauses, and gives the offset from which the text has not become tokens.
    #[inline]
    pub fn token_start(&mut self) -> usize {
        let reading = &mut self.engine.reading;
        reading.matcher.pause();
        reading.anchor.unwrap_or(reading.matcher.cursor())
    }

    /// Counts a detour that pushes this many bytes against the limits.
    pub fn count_detour(&mut self, pushed: usize) -> Result<(), Fault> {
        let Engine { reading, grammar, .. } = &mut self.engine;
        reading.progress.detour(self.map.offset(reading.matcher.cursor()), pushed, &grammar.limits)
    }

    /// Sets this source aside for one that is included.
    pub fn enter(&mut self, bytes: &[u8], name: Arc<str>) -> Result<Frame, Fault> {
        let grammar = self.engine.grammar;
        if self.engine.depth >= grammar.limits.max_include_depth {
            return Err(Fault::Limit(Limit::MaxIncludeDepth, grammar.limits.max_include_depth));
        }
        let mut map = SourceMap::new(grammar.tables.is_text);
        map.name = Some(name);
        self.engine.ended.clear();
        Ok(self.descend(bytes, Frame(Reading::new(grammar), map, Lines::new())))
    }

    /// Sets this source aside for `inner`.
    pub fn descend(&mut self, bytes: &[u8], inner: Frame) -> Frame {
        self.engine.depth += 1;
        let outer = self.swap(bytes, inner);
        self.note(|| Change::Entered);
        outer
    }

    /// Goes back to `outer` from the included source, whose text is `bytes`.
    pub fn leave(&mut self, bytes: &[u8], outer: Frame) {
        self.engine.depth -= 1;
        let inner = self.swap(bytes, outer);
        self.note(|| Change::Left(Box::new(inner)));
    }

    fn swap(&mut self, bytes: &[u8], Frame(mut reading, map, lines): Frame) -> Frame {
        self.resolve(bytes);
        self.engine.reading.matcher.pause();
        reading.matcher.set_condition(self.engine.reading.matcher.condition());
        Frame(
            replace(&mut self.engine.reading, reading),
            replace(&mut self.map, map),
            replace(&mut self.lines, lines),
        )
    }

    /// `bytes` are about to lose their first `len`, which end before [`State::needed_from`].
    pub fn shift(&mut self, bytes: &[u8], len: usize) {
        if bytes.is_empty() {
            return;
        }
        self.resolve(bytes);
        self.map.shift(&mut self.lines, bytes, len);
        self.journal.iter_mut().for_each(|journal| journal.shift(len));
        let reading = &mut self.engine.reading;
        reading.matcher.shift(len);
        if reading.matcher.fence() != usize::MAX {
            reading.matcher.set_fence(reading.matcher.fence() - len);
        }
        reading.layout.shift(bytes, len);
        reading.progress.shift(len);
        reading.anchor = reading.anchor.map(|anchor| anchor - len);
        if let Some(held) = &mut reading.held {
            for offset in
                [&mut held.found.start, &mut held.found.end, &mut held.found.far, &mut held.from]
            {
                *offset -= len;
            }
        }
    }

    /// Notes bytes at the end of those at hand that are not the source's own.
    pub fn add_edit(&mut self, edit: Edit) {
        let matcher = &mut self.engine.reading.matcher;
        if edit.flaw.is_some() {
            matcher.set_fence(matcher.fence().min(edit.range.start));
        }
        self.map.edits.push(edit);
    }

    /// `bytes` are about to lose all after `len`, which is not before the cursor.
    pub fn cut_back(&mut self, bytes: &[u8], len: usize) {
        self.resolve(bytes);
        self.lines.place(&self.map, bytes, len);
        self.lines.forget_ahead();
        let edits = &mut self.map.edits;
        edits.truncate(edits.partition_point(|edit| edit.range.start < len));
        if let Some(last) = edits.last_mut() {
            last.range.end = last.range.end.min(len);
        }
        self.engine.ended.clear();
        let reading = &mut self.engine.reading;
        reading.matcher.forget_ahead();
        reading.cascade.forget_ahead();
        reading.layout.watch = reading.layout.watch.min(len);
        if reading.matcher.fence() >= len {
            reading.matcher.set_fence(usize::MAX);
        }
    }
}

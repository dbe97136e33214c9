//! Indentation: which lines count, and what their margins open and close.
//!
//! *Code* is any symbol but white space. A line's fate is decided by the token that takes its first
//! code. If that is from a `#[blank]` rule and starts on the line, where lines count, a later token
//! on the line can still make it count.

use std::collections::BTreeMap;

use super::Model;
use crate::naive::expr::{CR, LF, Symbol};
use crate::naive::record::What;
use crate::naive::spec::Event;

pub struct Layout {
    levels: Vec<usize>,
    pub pauses: usize,
    /// The lines whose first code has been reached, by their numbers in the input.
    lines: BTreeMap<usize, Line>,
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    /// It began with a `#[blank]` token, and can still count.
    Postponed,
    /// It has counted, or never will.
    Settled,
}

impl Layout {
    pub fn new() -> Self {
        Self { levels: vec![0], pauses: 0, lines: BTreeMap::new() }
    }
}

impl Model<'_> {
    /// Whether a line that starts here would count.
    pub(super) fn lines_count(&self) -> bool {
        self.spec.has_layout(self.condition()) && self.layout.pauses == 0
    }

    /// `symbol` as a character, if it is white space. Among bytes, only ASCII is.
    fn white_space(&self, symbol: Symbol) -> Option<char> {
        char::from_u32(symbol).filter(|c| c.is_whitespace() && (self.spec.is_text || c.is_ascii()))
    }

    /// Notes that a token has taken the symbols from `from` to the cursor. If it `postpones`, the
    /// line on which it starts can still count.
    pub(super) fn pass_code(&mut self, from: usize, postpones: bool) {
        for at in from..self.cursor {
            if self.white_space(self.symbols[at]).is_none() {
                let line = self.spots[at].line;
                let is_postponed = postpones && line == self.spots[from].line;
                let fate = if is_postponed { Line::Postponed } else { Line::Settled };
                self.layout.lines.entry(line).or_insert(fate);
            }
        }
    }

    /// Runs the indentation rules that are due before a candidate which is not `#[blank]`, from the
    /// cursor to `end`. Says whether any were.
    pub(super) fn indent(&mut self, end: usize) -> bool {
        let spot = self.spots[self.cursor];
        let mut on_line =
            self.symbols[self.cursor..end].iter().take_while(|&&symbol| !matches!(symbol, CR | LF));
        if !self.lines_count()
            || self.layout.lines.get(&spot.line) == Some(&Line::Settled)
            || on_line.all(|&symbol| self.white_space(symbol).is_some())
        {
            return false;
        }
        self.layout.lines.insert(spot.line, Line::Settled);
        let (mut at, mut width) = (self.cursor + 1 - spot.column, 0);
        loop {
            width = match self.symbols[at] {
                9 => width + 8 - width % 8,
                12 => 0,
                32 => width + 1,
                _ => break,
            };
            at += 1;
        }
        match self.white_space(self.symbols[at]) {
            Some(other) => self.record.items.push(self.item(What::Margin(other), at..at + 1)),
            None => self.move_to_margin(width),
        }
        true
    }

    fn move_to_margin(&mut self, width: usize) {
        if self.layout.levels.last() == Some(&width) {
            self.event(Event::Nodent);
        } else if self.layout.levels.last() < Some(&width) {
            self.layout.levels.push(width);
            self.event(Event::Indent);
        }
        self.dedent(width);
    }

    pub(super) fn dedent(&mut self, width: usize) {
        while self.layout.levels.pop_if(|level| *level > width).is_some() {
            if self.layout.levels.last() < Some(&width) {
                self.layout.levels.push(width);
                self.record.items.push(self.item(What::Indentation, self.cursor..self.cursor));
            } else {
                self.event(Event::Dedent);
            }
        }
    }
}

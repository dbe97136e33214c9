//! Indentation: which lines count, and what their margins open and close.
//!
//! *Code* is any symbol but a space, a tab, a form feed or a line end. A line's fate is decided by the
//! first candidate that would take its first code. If that is of a `#[blank]` rule, where lines count, a
//! later token on the line can still make it count.

use std::collections::BTreeMap;

use super::Model;
use crate::expr::{CR, LF, Symbol};
use crate::record::What;
use crate::spec::Event;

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
    fn lines_count(&self) -> bool {
        self.spec.has_layout(self.condition()) && self.layout.pauses == 0
    }

    /// `symbol` as a character, if it is white space. Among bytes, only ASCII is.
    fn white_space(&self, symbol: Symbol) -> Option<char> {
        char::from_u32(symbol).filter(|c| c.is_whitespace() && (self.spec.is_text || c.is_ascii()))
    }

    fn is_code(&self, at: usize) -> bool {
        !matches!(self.symbols[at], 9 | 12 | 32 | CR | LF)
    }

    /// Notes that a token has taken the symbols from `from` to the cursor.
    pub(super) fn pass_code(&mut self, from: usize) {
        for at in from..self.cursor {
            if self.is_code(at) {
                self.layout.lines.entry(self.spots[at].line).or_insert(Line::Settled);
            }
        }
    }

    /// Does what is due before a candidate from the cursor to `end`, and says whether anything was.
    pub(super) fn indent(&mut self, end: usize, is_blank: bool) -> bool {
        let code = (self.cursor..end).find(|&at| self.is_code(at));
        let Some(code) = code.filter(|_| self.lines_count()) else { return false };
        let spot = self.spots[code];
        let before = self.layout.lines.insert(spot.line, Line::Settled);
        match (before, self.white_space(self.symbols[code])) {
            (Some(Line::Settled), _) => return false,
            (None, Some(other)) => {
                self.record.items.push(self.item(What::Margin(other), code..code + 1));
                return true;
            }
            _ if is_blank => {
                self.layout.lines.insert(spot.line, Line::Postponed);
                return false;
            }
            _ => {}
        }
        let line_start = self.symbols[..code].iter().rposition(|&symbol| matches!(symbol, CR | LF));
        let margin = (line_start.map_or(0, |at| at + 1)..).take_while(|&at| !self.is_code(at));
        let width = margin.fold(0, |width, at| match self.symbols[at] {
            9 => width + 8 - width % 8,
            12 => 0,
            _ => width + 1,
        });
        let stays = self.layout.levels.last() == Some(&width);
        let is_due = !stays || !self.rules_for(Event::Nodent, self.condition()).is_empty();
        self.move_to_margin(width);
        is_due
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

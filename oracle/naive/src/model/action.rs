//! Runs a rule's guard and its action.

use super::{Model, Renumbering};
use crate::expr::CR;
use crate::matcher::Path;
use crate::position::{Spot, width};
use crate::record::{Call, Item, What};
use crate::spec::{Step, Value};

/// An action that is running.
struct Action {
    call: Call,
    /// The offset of the first symbol that its `needs` does not let it read.
    horizon: usize,
    holds: bool,
    /// The opener of the condition that it has closed.
    closed: Option<Item>,
}

impl Model<'_> {
    fn here(&self, what: What) -> Item {
        self.item(what, self.start..self.cursor)
    }

    /// An item for the text without its first symbol, unless it is just a carriage return.
    fn tail(&self, what: What) -> Item {
        let dropped = usize::from(!matches!(self.symbols[self.start..self.cursor], [] | [CR]));
        self.item(what, self.start + dropped..self.cursor)
    }

    /// The bytes from the token's start to `at`.
    fn len_to(&mut self, at: usize) -> usize {
        self.fuel = self.fuel.saturating_sub((at - self.start) / 16);
        self.symbols[self.start..at].iter().map(|&symbol| width(symbol, self.spec.is_text)).sum()
    }

    pub(super) fn guard_holds(&mut self, rule: usize) -> bool {
        let (column, calls) = (self.spots[self.start].column, self.record.calls.len());
        let guard = self.spec.rules[rule].guard;
        guard.is_none_or(|guard| guard.holds(self.len_to(self.cursor), column, calls))
    }

    /// Runs an action, and says whether it took the token.
    pub(super) fn act(&mut self, index: usize, path: Path) -> bool {
        let rule = &self.spec.rules[index];
        let (Item { span, place, .. }, len) = (self.here(What::Misuse), self.len_to(self.cursor));
        let groups = path.groups[..rule.groups].iter();
        let groups =
            groups.map(|g| g.map(|(from, to)| self.len_to(from)..self.len_to(to))).collect();
        let stack = (self.stack.len(), self.condition());
        let call = Call { rule: index, span, place, len, stack, groups, read: Vec::new() };
        let horizon = self.cursor + rule.needs();
        let mut action = Action { call, horizon, holds: false, closed: None };
        let mut is_misuse = false;
        let is_taken = rule.steps.iter().all(|&step| {
            is_misuse |= !self.step(step, &mut action);
            !matches!(step, Step::RejectUnless(count) if count == 0 || len % count != 0)
        });
        let own = |what| match (self.here(what), &action.closed) {
            (item, Some(opener)) if opener.span.start <= item.span.end => {
                Item { span: opener.span.start..item.span.end, place: opener.place, ..item }
            }
            (item, _) => item,
        };
        let item = match rule.value {
            _ if is_misuse => Some(self.here(What::Misuse)),
            Value::Token if is_taken => Some(own(What::Token(index))),
            Value::Error if is_taken => Some(own(What::Error(index))),
            Value::ErrorAt if is_taken => Some(self.tail(What::Message)),
            _ => None,
        };
        self.record.items.extend(item);
        if is_taken {
            self.conclude(&action);
        }
        if !rule.is_bare() {
            self.record.calls.push(action.call);
        }
        // The model has no limits, so it gives up well before the default depth.
        self.fuel = if self.stack.len() < 50_000 { self.fuel.saturating_sub(4) } else { 0 };
        is_taken
    }

    /// Does what takes effect after an action that has not rejected.
    fn conclude(&mut self, action: &Action) {
        self.held = action.holds.then_some(self.start);
        if !action.holds {
            self.taken.push(self.here(What::Misuse).span);
        }
    }

    /// At the bottom of the stack, the token that goes over to an exclusive condition is an opener.
    pub(super) fn switch(&mut self, condition: usize) {
        let (here, top) = (self.here(What::Misuse), self.stack.len() - 1);
        let (own, opener) = &mut self.stack[top];
        if top == 0 {
            *opener = opener.take().or(Some(here)).filter(|_| self.spec.exclusive[condition]);
        }
        *own = condition;
    }

    fn set_line(&mut self, number: usize) {
        let Spot { offset, mut line, .. } = self.spots[self.cursor];
        // After a carriage return of the input, the cursor's line is the next one.
        if self.symbols[..self.cursor].ends_with(&[CR])
            && self.spots[self.cursor - 1].offset < offset
        {
            line = self.spots[self.cursor - 1].line + 1;
        }
        while self.renumberings.pop_if(|change| change.offset >= offset).is_some() {}
        self.renumberings.push(Renumbering { offset, line, number });
    }

    /// Notes that the action has read from the cursor to `end`, or to the end of input before that.
    fn read(&self, end: usize, action: &mut Action) -> usize {
        let end = end.min(self.symbols.len());
        action.call.read.extend(self.spec.encode(&self.symbols[self.cursor..end]));
        end
    }

    /// The offset that is `len` bytes after the cursor, if a symbol or the input ends there.
    fn after_bytes(&self, len: usize) -> Option<usize> {
        let mut ends = self.cursor..=self.symbols.len().min(self.cursor + len);
        ends.find(|&end| self.spec.encode(&self.symbols[self.cursor..end]).len() == len)
    }

    /// Whether the step could be done.
    fn step(&mut self, step: Step, action: &mut Action) -> bool {
        let (depth, token) = (self.stack.len(), What::Token(action.call.rule));
        match step {
            Step::Begin(condition) => self.stack.push((condition, Some(self.here(What::Misuse)))),
            Step::Switch(condition) => self.switch(condition),
            Step::Close if self.stack[depth - 1].1.is_none() => return false,
            Step::Close => {
                action.closed = self.stack[depth - 1].1.clone();
                return self.step(if depth == 1 { Step::Reset } else { Step::End }, action);
            }
            Step::Opener => {
                action.call.read_span(self.stack[depth - 1].1.clone().map(|opener| opener.span));
            }
            Step::End if depth == 1 => return false,
            Step::End => self.stack.truncate(depth - 1),
            Step::Reset => self.stack = vec![(0, None)],
            Step::Input(count) | Step::Peek(count) if self.cursor + count > action.horizon => {
                return false;
            }
            Step::Input(count) => self.cursor = self.read(self.cursor + count, action),
            Step::Peek(count) => _ = self.read(self.cursor + count, action),
            Step::Remainder => _ = self.read(action.horizon, action),
            Step::Bump(len) => match self.after_bytes(len) {
                Some(end) if end <= action.horizon => self.cursor = end,
                _ => return false,
            },
            Step::Unput(count) if self.cursor - self.start > count => self.cursor -= count,
            Step::Less => self.cursor = self.start + 1,
            Step::More => action.holds = true,
            Step::Emit => self.record.items.push(self.here(token)),
            Step::EmitAt => self.record.items.push(self.tail(token)),
            Step::SetLine(line) => self.set_line(line),
            Step::Push(symbol) if self.here(What::Misuse).span.len() > 1 => {
                self.symbols.insert(self.cursor, symbol);
                self.spots.insert(self.cursor, self.spots[self.cursor]);
            }
            Step::PauseIndent => self.layout.pauses += 1,
            Step::ResumeIndent if self.layout.pauses == 0 => return false,
            Step::ResumeIndent => self.layout.pauses -= 1,
            Step::RejectUnless(_) | Step::Unput(_) | Step::Push(_) => {}
        }
        true
    }
}

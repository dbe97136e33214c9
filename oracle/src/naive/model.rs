//! The naive lexer. At each offset it lists every match of every rule, and takes the best.

use std::cmp::Reverse;
use std::ops::Range;

use super::expr::Symbol;
use super::matcher::{Matcher, Path};
use super::offer::{Offer, offers_of};
use super::position::{Spot, spots, width};
use super::record::{Call, Item, Record, What};
use super::spec::{CONDITIONS, Event, Opening, Rule, Spec, Step, Trigger, Value};

/// What `spec` gives on `input`, or `None` if working that out takes more steps than `fuel`.
pub fn run(spec: &Spec, opening: Opening, input: &[Symbol], fuel: usize) -> Option<Record> {
    let has_mark = spec.is_text && input.first() == Some(&0xFEFF);
    let symbols = input[usize::from(has_mark)..].to_vec();
    let spots = spots(&symbols, spec.is_text, if has_mark { 3 } else { 0 });
    let cursor = opening.lead.min(symbols.len());
    let mut model = Model {
        spec,
        symbols,
        spots,
        fuel,
        start: cursor,
        cursor,
        more: false,
        stack: vec![(opening.condition, None)],
        levels: vec![0],
        pauses: 0,
        measured: None,
        record: Record::default(),
    };
    while model.cursor < model.symbols.len() && model.fuel > 0 {
        model.token();
    }
    model.finish();
    (model.fuel > 0).then_some(model.record)
}

struct Model<'a> {
    spec: &'a Spec,
    symbols: Vec<Symbol>,
    spots: Vec<Spot>,
    fuel: usize,
    start: usize,
    cursor: usize,
    more: bool,
    /// Each condition, with the error to give if `begin` entered it and it stays open.
    stack: Vec<(usize, Option<Item>)>,
    levels: Vec<usize>,
    pauses: usize,
    /// The latest offset at which a margin was measured.
    measured: Option<usize>,
    record: Record,
}

impl<'a> Model<'a> {
    fn condition(&self) -> usize {
        self.stack[self.stack.len() - 1].0
    }

    fn rules_in(&self, condition: usize) -> impl Iterator<Item = (usize, &'a Rule)> + use<'a> {
        let rules = self.spec.rules.iter().enumerate();
        rules.filter(move |(_, rule)| rule.conditions.contains(&condition))
    }

    fn rules_for(&self, event: Event, condition: usize) -> Vec<usize> {
        let is_for = |rule: &Rule| matches!(rule.trigger, Trigger::Event(its) if its == event);
        self.rules_in(condition).filter(|(_, rule)| is_for(rule)).map(|(index, _)| index).collect()
    }

    /// Every match at `at`, worst first.
    fn offers(&mut self, at: usize) -> Vec<Offer> {
        let matcher = Matcher::new(&self.symbols, self.spec.is_text, self.fuel);
        let mut all = Vec::new();
        for (index, rule) in self.rules_in(self.condition()) {
            if let Trigger::Pattern(head, context) = &rule.trigger {
                let mut own = offers_of(&matcher, index, head, context, at);
                own.truncate(if self.spec.first_match { 1 } else { usize::MAX });
                all.extend(own);
            }
        }
        all.sort_by_key(|offer| (self.key(offer).1, Reverse(offer.rule)));
        self.fuel = matcher.fuel.get();
        all
    }

    /// What a reject rules out.
    fn key(&self, offer: &Offer) -> (usize, usize) {
        (offer.rule, if self.spec.first_match { 0 } else { offer.path.end })
    }

    fn token(&mut self) {
        let at = self.cursor;
        let mut offers = self.offers(at);
        if self.margin(offers.last()) {
            return;
        }
        if !std::mem::take(&mut self.more) {
            self.start = at;
        }
        let mut rejected = std::collections::BTreeSet::new();
        while let Some(offer) = offers.pop() {
            if !rejected.insert(self.key(&offer)) {
                continue;
            }
            let condition = self.condition();
            self.cursor = offer.end;
            if self.act(offer.rule, offer.path) {
                return;
            }
            if self.condition() != condition {
                offers = self.offers(at);
            }
        }
        self.cursor = at + 1;
        self.record.items.push(self.item(What::Unmatched, at..at + 1));
    }

    /// Runs the indentation rules that are due at the cursor, and says whether any were.
    fn margin(&mut self, best: Option<&Offer>) -> bool {
        let at = self.cursor;
        if !self.spec.has_layout(self.condition())
            || self.pauses > 0
            || self.measured >= Some(at)
            || matches!(self.symbols[at], 9 | 10 | 12 | 13 | 32)
        {
            return false;
        }
        let blanks =
            self.symbols[..at].iter().rev().take_while(|s| matches!(s, 9 | 12 | 32)).count();
        if blanks < at && self.symbols[at - blanks - 1] != 10 {
            return false;
        }
        self.measured = Some(at);
        if best.is_some_and(|offer| self.spec.rules[offer.rule].is_blank) {
            return false;
        }
        let widen = |width: usize, &symbol| match symbol {
            9 => width + 8 - width % 8,
            12 => 0,
            _ => width + 1,
        };
        let width = self.symbols[at - blanks..at].iter().fold(0, widen);
        if self.levels.last() == Some(&width) {
            self.event(Event::Nodent);
        } else if self.levels.last() < Some(&width) {
            self.levels.push(width);
            self.event(Event::Indent);
        }
        self.dedent(width);
        true
    }

    fn dedent(&mut self, width: usize) {
        while self.levels.pop_if(|level| *level > width).is_some() {
            if self.levels.last() < Some(&width) {
                self.levels.push(width);
                self.record.items.push(self.item(What::Indentation, self.cursor..self.cursor));
            } else {
                self.event(Event::Dedent);
            }
        }
    }

    fn event(&mut self, event: Event) {
        for rule in self.rules_for(event, self.condition()) {
            (self.start, self.more) = (self.cursor, false);
            if self.act(rule, Path::default()) {
                return;
            }
        }
    }

    fn finish(&mut self) {
        let mut ended = Vec::new();
        loop {
            if self.spec.has_layout(self.condition()) {
                self.dedent(0);
            }
            if self.rules_for(Event::Eof, self.condition()).is_empty() {
                break;
            } else if ended.contains(&self.condition()) {
                return;
            }
            ended.push(self.condition());
            self.event(Event::Eof);
        }
        let unclosed = self.stack.iter().rev().find_map(|(condition, begun)| {
            let is_open = self.spec.exclusive[*condition]
                && self.rules_for(Event::Eof, *condition).is_empty();
            let what = What::Unclosed(CONDITIONS[*condition]);
            begun.clone().filter(|_| is_open).map(|item| Item { what, ..item })
        });
        self.record.items.extend(unclosed);
    }

    fn item(&self, what: What, range: Range<usize>) -> Item {
        let (first, last) = (self.spots[range.start], self.spots[range.end]);
        Item { what, span: first.offset..last.offset, place: (first.line, first.column) }
    }

    fn here(&self, what: What) -> Item {
        self.item(what, self.start..self.cursor)
    }

    /// The bytes from the token's start to `at`.
    fn len_to(&mut self, at: usize) -> usize {
        self.fuel = self.fuel.saturating_sub((at - self.start) / 16);
        self.symbols[self.start..at].iter().map(|&symbol| width(symbol, self.spec.is_text)).sum()
    }

    /// Runs an action, and says whether it took the token.
    fn act(&mut self, index: usize, path: Path) -> bool {
        let rule = &self.spec.rules[index];
        let (Item { span, place, .. }, len) = (self.here(What::Misuse), self.len_to(self.cursor));
        let groups = path.groups[..rule.groups].iter();
        let groups =
            groups.map(|g| g.map(|(from, to)| self.len_to(from)..self.len_to(to))).collect();
        let stack = (self.stack.len(), self.condition());
        let mut call = Call { rule: index, span, place, len, stack, groups, read: Vec::new() };
        let mut is_misuse = false;
        let is_taken = rule.steps.iter().all(|&step| {
            is_misuse |= !self.step(step, &mut call);
            !matches!(step, Step::RejectUnless(count) if count == 0 || len % count != 0)
        });
        let what = match rule.value {
            _ if is_misuse => Some(What::Misuse),
            Value::Token if is_taken => Some(What::Token(index)),
            Value::Error if is_taken => Some(What::Error(index)),
            _ => None,
        };
        self.record.items.extend(what.map(|what| self.here(what)));
        if !rule.is_bare() {
            self.record.calls.push(call);
        }
        // The model has no limits, so it gives up well before the default depth.
        self.fuel = if self.stack.len() < 50_000 { self.fuel.saturating_sub(4) } else { 0 };
        is_taken
    }

    /// Whether the step could be done.
    fn step(&mut self, step: Step, call: &mut Call) -> bool {
        let depth = self.stack.len();
        match step {
            Step::Begin(condition) => self.stack.push((condition, Some(self.here(What::Misuse)))),
            Step::Switch(condition) => self.stack[depth - 1].0 = condition,
            Step::End if depth == 1 => return false,
            Step::End => self.stack.truncate(depth - 1),
            Step::Reset => self.stack = vec![(0, None)],
            Step::Input(count) | Step::Peek(count) => {
                let end = self.symbols.len().min(self.cursor + count);
                call.read.extend(self.spec.encode(&self.symbols[self.cursor..end]));
                self.cursor = if step == Step::Input(count) { end } else { self.cursor };
            }
            Step::Unput(count) if self.cursor - self.start > count => self.cursor -= count,
            Step::Less => self.cursor = self.start + 1,
            Step::More => self.more = true,
            Step::Emit => self.record.items.push(self.here(What::Token(call.rule))),
            Step::Push(symbol) if self.here(What::Misuse).span.len() > 1 => {
                self.symbols.insert(self.cursor, symbol);
                self.spots.insert(self.cursor, self.spots[self.cursor]);
            }
            Step::PauseIndent => self.pauses += 1,
            Step::ResumeIndent if self.pauses == 0 => return false,
            Step::ResumeIndent => self.pauses -= 1,
            Step::RejectUnless(_) | Step::Unput(_) | Step::Push(_) => {}
        }
        true
    }
}

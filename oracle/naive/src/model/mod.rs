//! The naive lexer. At each offset it lists every match of every rule, and takes the best.

mod action;
mod layout;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use layout::Layout;

use super::expr::{CR, LF, MARK, Symbol};
use super::matcher::{Matcher, Path};
use super::offer::{Offer, offers_of};
use super::position::{Spot, spots};
use super::record::{Item, Record, What};
use super::spec::{CONDITIONS, Event, Opening, Rule, Spec, Trigger};

/// What `spec` gives on `input`, or `None` if working that out takes more steps than `fuel`.
///
/// # Panics
/// If the run loses a byte of the input.
pub fn run(spec: &Spec, opening: Opening, input: &[Symbol], fuel: usize) -> Option<Record> {
    let has_mark = spec.is_text && input.first() == Some(&MARK);
    let symbols = input[usize::from(has_mark)..].to_vec();
    let spots = spots(&symbols, spec.is_text, if has_mark { 3 } else { 0 });
    let cursor = opening.lead.min(symbols.len());
    let mut model = Model {
        spec: &spec.as_matched(),
        // The mark, and the text of `pre`.
        taken: Vec::from_iter(Some(0..spots[cursor].offset)),
        symbols,
        spots,
        fuel,
        start: 0,
        cursor: 0,
        held: None,
        stack: vec![(0, None)],
        layout: Layout::new(),
        renumberings: Vec::new(),
        record: Record::default(),
    };
    model.switch(opening.condition);
    (model.start, model.cursor) = (cursor, cursor);
    model.pass_code(0);
    while model.cursor < model.symbols.len() && model.fuel > 0 {
        model.token();
    }
    model.finish();
    if model.fuel == 0 {
        return None;
    }
    assert_eq!(model.first_lost_byte(), None, "{spec}{opening:?} on {input:?}");
    Some(model.record)
}

/// From the byte `offset` on, the input's line `line` has the number `number`.
struct Renumbering {
    offset: usize,
    line: usize,
    number: usize,
}

struct Model<'a> {
    spec: &'a Spec,
    symbols: Vec<Symbol>,
    spots: Vec<Spot>,
    fuel: usize,
    start: usize,
    cursor: usize,
    /// The start of the text that `more` holds.
    held: Option<usize>,
    /// Each condition, with the token that opened it.
    stack: Vec<(usize, Option<Item>)>,
    layout: Layout,
    /// What `set_line` has done, by rising offset.
    renumberings: Vec<Renumbering>,
    /// The spans that need no item: the final text of actions, and what is passed over.
    taken: Vec<Range<usize>>,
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

    /// Gives each candidate at the cursor its turn, until one takes the token.
    fn token(&mut self) {
        let at = self.cursor;
        let (mut rejected, mut withdrawn) = (BTreeSet::new(), BTreeSet::new());
        let (mut offers, mut condition) = (self.offers(at), self.condition());
        loop {
            self.cursor = at;
            if self.condition() != condition {
                (offers, condition) = (self.offers(at), self.condition());
            }
            let is_out = |offer: &mut Offer| {
                withdrawn.contains(&offer.rule) || rejected.contains(&self.key(offer))
            };
            if offers.pop_if(is_out).is_some() {
                continue;
            }
            let best = offers.last().copied();
            let is_blank = best.is_some_and(|offer| self.spec.rules[offer.rule].is_blank);
            if self.indent(best.map_or(at + 1, |offer| offer.end.max(at + 1)), is_blank) {
                (rejected, withdrawn) = Default::default();
                (offers, condition) = (self.offers(at), self.condition());
                continue;
            }
            let Some(offer) = best else { return self.unmatched() };
            (self.start, self.cursor) = (self.held.unwrap_or(at), offer.end);
            if !self.guard_holds(offer.rule) {
                withdrawn.insert(offer.rule);
            } else if self.act(offer.rule, offer.path) {
                return self.pass_code(at);
            } else {
                rejected.insert(self.key(&offer));
            }
        }
    }

    /// Moves past a symbol that no rule takes. Held text stays held.
    fn unmatched(&mut self) {
        let at = self.cursor;
        self.cursor += 1;
        let error = self.item(What::Unmatched, at..at + 1);
        if self.spec.is_text && self.symbols[at..].starts_with(&[CR, LF]) {
            self.taken.push(error.span);
        } else {
            self.record.items.push(error);
        }
        self.pass_code(at);
    }

    /// Runs the first rule for `event` that does not refuse. Only `eof` sees held text.
    fn event(&mut self, event: Event) {
        let unseen = self.held.take_if(|_| event != Event::Eof);
        for rule in self.rules_for(event, self.condition()) {
            self.start = self.held.unwrap_or(self.cursor);
            if self.guard_holds(rule) && self.act(rule, Path::default()) {
                break;
            }
        }
        self.held = self.held.or(unseen);
    }

    fn finish(&mut self) {
        let mut ended = Vec::new();
        let unclosed = loop {
            if self.spec.has_layout(self.condition()) {
                self.dedent(0);
            }
            if self.rules_for(Event::Eof, self.condition()).is_empty() {
                break self.unclosed();
            } else if ended.contains(&self.condition()) {
                break None;
            }
            ended.push(self.condition());
            self.event(Event::Eof);
        };
        let unfinished = self.held.map(|start| self.item(What::Unfinished, start..self.cursor));
        if let (Some(_), Some(held)) = (&unclosed, &unfinished) {
            self.taken.push(held.span.clone());
        }
        self.record.items.extend(unclosed.or(unfinished));
    }

    /// The error for the innermost condition in which the input must not end.
    fn unclosed(&self) -> Option<Item> {
        self.stack[1..].iter().rev().find_map(|(condition, begun)| {
            let is_open = self.spec.exclusive[*condition]
                && self.rules_for(Event::Eof, *condition).is_empty();
            let what = What::Unclosed(CONDITIONS[*condition]);
            begun.clone().filter(|_| is_open).map(|item| Item { what, ..item })
        })
    }

    /// The offset of the first byte that is in no item, and that nothing has taken.
    fn first_lost_byte(&self) -> Option<usize> {
        let items = self.record.items.iter().map(|item| &item.span);
        let mut spans = Vec::from_iter(items.chain(&self.taken));
        spans.sort_by_key(|span| span.start);
        let extend = |end: usize, span: &Range<usize>| match span.start <= end {
            true => end.max(span.end),
            false => end,
        };
        let end = spans.into_iter().fold(0, extend);
        (end < self.spots[self.symbols.len()].offset).then_some(end)
    }

    fn item(&self, what: What, range: Range<usize>) -> Item {
        let (first, last) = (self.spots[range.start], self.spots[range.end]);
        let latest = self.renumberings.iter().rfind(|change| change.offset <= first.offset);
        let line = latest
            .map_or(first.line, |change| change.number + first.line.saturating_sub(change.line));
        Item { what, span: first.offset..last.offset, place: (line, first.column) }
    }
}

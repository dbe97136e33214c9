//! The naive lexer of a pair of enums.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use super::script::{Change, Failure, NO_RULE, Script, Sight, Token, digest};
use super::shapes::{Answer, Owner};
use super::spec::{Action, Enum, Form, Item, Pair, Reach};
use crate::expr::Symbol;
use crate::matcher::Matcher;
use crate::offer::offers_of;
use crate::position::{Spot, spots};

/// An input, with the scans that any [`Model`] has made of it so far.
pub struct Scans<'a> {
    pair: &'a Pair,
    symbols: &'a [Symbol],
    spots: Vec<Spot>,
    pub bytes: Vec<u8>,
    /// By enum, condition and offset.
    known: RefCell<HashMap<(usize, usize, usize), Scan>>,
    /// The matcher's steps that are left. At 0, all results are void.
    pub fuel: Cell<usize>,
    /// The last symbol that passing over a mark depends on.
    first_horizon: usize,
}

#[derive(Clone, Copy)]
struct Scan {
    /// The rule that wins, and the end of its text.
    winner: Option<(usize, usize)>,
    /// The offset of the first symbol that no rule can go on with.
    furthest: usize,
}

impl<'a> Scans<'a> {
    pub fn new(pair: &'a Pair, symbols: &'a [Symbol], fuel: usize) -> Self {
        let base = &pair[0].base;
        let (spots, bytes) = (spots(symbols, base.is_text, 0), base.encode(symbols));
        let (known, fuel) = (RefCell::default(), Cell::new(fuel));
        let mut scans = Self { pair, symbols, spots, bytes, known, fuel, first_horizon: 0 };
        if scans.has_mark()
            && let Scan { winner: None, furthest } = scans.scan(0, 0, 0)
        {
            scans.spots.remove(0);
            scans.known.take();
            (scans.symbols, scans.first_horizon) = (&symbols[1..], furthest);
        }
        scans
    }

    /// Whether the input starts with a byte-order mark, which is passed over if no rule matches.
    pub fn has_mark(&self) -> bool {
        self.pair[0].base.is_text && self.bytes.starts_with("\u{FEFF}".as_bytes())
    }

    /// The number of symbols, without a mark that is passed over.
    pub fn symbol_count(&self) -> usize {
        self.symbols.len()
    }

    /// The byte offset of the symbol `at`.
    pub fn offset(&self, at: usize) -> usize {
        self.spots[at].offset
    }

    fn scan(&self, which: usize, condition: usize, at: usize) -> Scan {
        *self.known.borrow_mut().entry((which, condition, at)).or_insert_with(|| {
            let one = &self.pair[which];
            let matcher = Matcher::new(self.symbols, one.base.is_text, self.fuel.get());
            let matcher = Matcher { is_logos: true, ..matcher };
            let offers =
                one.rules.iter().enumerate().filter_map(|(index, rule)| match &rule.form {
                    Form::Pattern(head, context) if rule.conditions.contains(&condition) => {
                        offers_of(&matcher, index, head, context, at).first().copied()
                    }
                    _ => None,
                });
            let best = offers.max_by_key(|offer| (offer.path.end, Reverse(offer.rule)));
            self.fuel.set(matcher.fuel.get());
            let winner = best.map(|offer| (offer.rule, offer.end));
            Scan { winner, furthest: matcher.furthest.get().max(at) }
        })
    }
}

/// A lexer's whole state. Offsets count symbols.
#[derive(Clone)]
pub struct Model<'a> {
    scans: &'a Scans<'a>,
    /// The enum that it has morphed to.
    which: usize,
    stacks: [Vec<usize>; 2],
    start: usize,
    cursor: usize,
    pub extras: Script,
    /// Whether it has looked for a token at the end of input.
    pub has_ended: bool,
    /// Whether it has given the item for the end of input, in either enum.
    has_given_end: bool,
    /// The last symbol that any scan has depended on.
    pub horizon: usize,
}

impl<'a> Model<'a> {
    pub fn new(scans: &'a Scans<'a>, extras: Script) -> Self {
        let (stacks, horizon) = ([vec![0], vec![0]], scans.first_horizon);
        Self {
            scans,
            which: 0,
            stacks,
            start: 0,
            cursor: 0,
            extras,
            has_ended: false,
            has_given_end: false,
            horizon,
        }
    }

    pub fn current(&self) -> &'a Enum {
        &self.scans.pair[self.which]
    }

    pub fn conditions(&self) -> &[usize] {
        &self.stacks[self.which]
    }

    pub fn condition(&self) -> usize {
        self.conditions()[self.conditions().len() - 1]
    }

    pub fn span(&self) -> Range<usize> {
        self.scans.offset(self.start)..self.scans.offset(self.cursor)
    }

    pub fn place(&self) -> (usize, usize) {
        let Spot { line, column, .. } = self.scans.spots[self.start];
        (line, column)
    }

    pub fn morph(&mut self) {
        self.which = 1 - self.which;
    }

    /// Adds `count` symbols to the last item, or all that are left.
    pub fn bump(&mut self, count: usize) {
        self.cursor = self.scans.symbols.len().min(self.cursor + count);
    }

    /// Whether the change could be made.
    pub fn change(&mut self, change: Change) -> bool {
        let (max_depth, stack) = (self.current().max_depth, &mut self.stacks[self.which]);
        let depth = stack.len();
        match change {
            Change::Begin(_) if depth == max_depth => return false,
            Change::End if depth == 1 => return false,
            Change::Begin(condition) => stack.push(condition),
            Change::Switch(condition) => stack[depth - 1] = condition,
            Change::End => stack.truncate(depth - 1),
            Change::Reset => *stack = vec![0],
        }
        true
    }

    /// The rule of the current condition whose form `is_wanted`.
    fn special(&self, is_wanted: fn(&Form) -> bool) -> Option<usize> {
        let mut rules = self.current().rules.iter();
        rules.position(|rule| is_wanted(&rule.form) && rule.conditions.contains(&self.condition()))
    }

    /// Runs the rule that is due before the end of input. It gives `None` for a skip.
    fn token(&mut self) -> Option<Result<Token, Failure>> {
        let Scan { winner, furthest } = self.scans.scan(self.which, self.condition(), self.start);
        self.horizon = self.horizon.max(furthest);
        self.cursor = winner.map_or(furthest.max(self.start + 1), |(_, end)| end);
        let unmatched = || self.special(|form| matches!(form, Form::Unmatched));
        match winner.map(|(rule, _)| rule).or_else(unmatched) {
            Some(rule) => self.act(rule),
            None => Some(Err(self.error())),
        }
    }

    fn last_item(&mut self) -> Option<Result<Token, Failure>> {
        (self.horizon, self.has_ended) = (self.start, true);
        let rule = self.special(|form| matches!(form, Form::Eof));
        let is_open =
            self.current().base.exclusive[self.condition()] && self.conditions().len() > 1;
        if (rule.is_none() && !is_open) || std::mem::replace(&mut self.has_given_end, true) {
            return None;
        }
        match rule {
            Some(rule) => self.act(rule),
            None => Some(Err(self.error())),
        }
    }

    fn act(&mut self, index: usize) -> Option<Result<Token, Failure>> {
        let rule = &self.current().rules[index];
        if rule.then.is_some_and(|change| !self.change(change)) {
            return Some(Err(self.error()));
        }
        let (shape, value) = match rule.action {
            Action::Skip => return None,
            Action::Unit => return Some(Ok(Token(index, 0))),
            Action::Text => return Some(Ok(Token(index, digest(&self.scans.bytes[self.span()])))),
            Action::Callback(shape, reach) => (shape, self.obey(index, reach)),
        };
        Some(match shape.answer(value) {
            Answer::Emit => Ok(Token(index, if shape.owner == Owner::Field { value } else { 0 })),
            Answer::Other => Ok(Token(NO_RULE, 0)),
            Answer::Skip => return None,
            Answer::Fail => Err(Failure::OfRule(value)),
            Answer::Refuse => Err(self.error()),
        })
    }

    fn error(&mut self) -> Failure {
        let reach = self.current().on_error;
        reach.map_or(Failure::Default, |reach| Failure::OfErrorCallback(self.obey(NO_RULE, reach)))
    }

    /// Runs a callback, and gives the value of its orders.
    fn obey(&mut self, rule: usize, reach: Reach) -> u64 {
        let (span, bytes) = (self.span(), &self.scans.bytes);
        let sight = Sight {
            rule,
            text: digest(&bytes[span.clone()]),
            span: span.clone(),
            place: self.extras.asks_place.then(|| self.place()),
            stack: (self.conditions().len(), self.condition()),
        };
        let count = if reach == Reach::Local { 1 } else { self.current().base.exclusive.len() };
        let orders = self.extras.orders(sight, count);
        if reach == Reach::Local {
            return orders.value;
        }
        if let Some(change) = orders.change {
            let is_done = self.change(change);
            self.extras.note(is_done.into());
        }
        if self.extras.reads_ahead {
            let needs = reach.needs(span.len());
            let end = self.scans.offset(self.scans.symbols.len().min(self.cursor + needs));
            self.extras.note(digest(&bytes[span.end..end]));
            self.bump(needs.min(orders.bump));
        }
        if let (Reach::All, Some(count)) = (reach, orders.visit) {
            self.morph();
            for _ in 0..count {
                if self.clone().next().is_some_and(|(_, span)| !span.is_empty()) {
                    self.next();
                }
            }
            self.morph();
        }
        orders.value
    }
}

impl Iterator for Model<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        loop {
            self.start = self.cursor;
            if self.start == self.scans.symbols.len() {
                return Some((self.last_item()?, self.span()));
            } else if let Some(result) = self.token() {
                return Some((result, self.span()));
            }
        }
    }
}

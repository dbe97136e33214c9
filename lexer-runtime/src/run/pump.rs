//! Runs actions on the text at hand, until there is something to hand out or the text must change.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;

use super::conditions::Listing;
use super::context::{Context, Outbox};
use super::engine::Step;
use super::lexicon::{Actions, Lexicon, Plain};
use super::outcome::Outcome;
use super::state::State;
use crate::error::{Error, Fault};
use crate::position::{Place, Site, Span};
use crate::scan::{Haystack, Match};
use crate::tables::{RuleId, UNDECIDED, UNMATCHED};
use crate::text::{Operations, Text};

pub(crate) type Item<T, E> = Result<T, Error<E>>;

/// An item, and its offsets in the text at hand.
pub(crate) type Queued<T, E> = (Item<T, E>, Range<usize>);

/// The changes to the input that one action asked for.
pub(crate) struct Detours<'s, X: Text + ?Sized> {
    /// Each with the cursor at that time.
    pub pushes: Vec<(usize, X::Owned)>,
    pub includes: Vec<(Arc<str>, Cow<'s, X>)>,
}

impl<X: Text + ?Sized> Detours<'_, X> {
    pub const fn new() -> Self {
        Self { pushes: Vec::new(), includes: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.pushes.is_empty() && self.includes.is_empty()
    }
}

impl<X: Text + ?Sized> Clone for Detours<'_, X> {
    fn clone(&self) -> Self {
        Self { pushes: self.pushes.clone(), includes: self.includes.clone() }
    }
}

/// Why the pump stopped.
pub(crate) enum Pumped<T, E, B> {
    Item(Queued<T, E>),
    /// An action left several things to do.
    Busy(B),
    Starved,
    Return,
    Over,
}

type Busy<'s, L, T, E> = Box<(VecDeque<Queued<T, E>>, Detours<'s, <L as Lexicon>::Text>)>;

/// Runs the plain rule of `found`.
#[inline(always)]
pub(crate) fn plain<'s, L: Actions<'s, T, E>, T, E>(
    state: &mut State,
    text: &'s L::Text,
    found: Match,
    span: Span,
) -> Outcome<T, E> {
    let start = found.start;
    let lex = Plain {
        text: if L::PLAIN_TEXT { text.part(start..found.end) } else { L::Text::EMPTY },
        span,
        place: if L::PLAIN_PLACE {
            state.lines.place(&state.map, text.raw(), start)
        } else {
            Place::FIRST
        },
    };
    L::plain(found.rule, &lex)
}

/// Inlined into the pump, the choice among plain rules would be a jump and not a table.
#[inline(never)]
fn plain_apart<'s, L: Actions<'s, T, E>, T, E>(
    state: &mut State,
    text: &'s L::Text,
    rule: RuleId,
    start: usize,
    end: usize,
) -> Outcome<T, E> {
    let span = state.map.span(start..end);
    plain::<L, T, E>(state, text, Match { rule, start, end, far: end }, span)
}

impl State {
    /// Moves past the next token, if it is cached, its rule is below `bound`, and no indentation
    /// rule can be due before it.
    #[inline(always)]
    pub(crate) fn take<L: Lexicon>(&mut self, bound: RuleId) -> Option<Match> {
        if !L::HAS_LAYOUT {
            return self.engine.reading.matcher.take(bound);
        }
        match self.engine.reading.matcher.take(bound) {
            Some(found) if self.may_start_line::<L>(found) => {
                self.engine.reading.matcher.give_back();
                None
            }
            found => found,
        }
    }

    #[inline(always)]
    pub(crate) fn may_start_line<L: Lexicon>(&self, found: Match) -> bool {
        L::HAS_LAYOUT && found.start >= self.engine.reading.layout.watch
    }
}

#[inline(always)]
pub(crate) fn pump<'s, L: Actions<'s, T, E>, T, E>(
    lexer: &mut L,
    state: &mut State,
    listing: &mut Listing<L::Condition>,
    text: &'s L::Text,
    is_complete: bool,
) -> Pumped<T, E, Busy<'s, L, T, E>> {
    let bytes = text.raw();
    loop {
        // A copy of a whole match would wait for the stores of its fields.
        let (rule, from, end, far, mut start) = match state.take::<L>(UNDECIDED) {
            Some(found) => {
                if found.rule == UNMATCHED && !L::TAKES_UNMATCHED {
                    let range = found.start..found.end;
                    return Pumped::Item((
                        Err(unmatched::<L, E>(state, text, range.clone())),
                        range,
                    ));
                }
                (found.rule, found.start, found.end, found.far, found.start)
            }
            None if L::HAS_LAYOUT && state.passes_margin(bytes, L::PLAIN) => continue,
            None => match state.advance(&Haystack { bytes, is_complete }, L::HAS_LAYOUT) {
                Step::Act(found, token) => (found.rule, found.start, found.end, found.far, token),
                Step::Unmatched(range) if !L::TAKES_UNMATCHED => {
                    return Pumped::Item((
                        Err(unmatched::<L, E>(state, text, range.clone())),
                        range,
                    ));
                }
                Step::Unmatched(range) => {
                    let (matcher, start) = (&mut state.engine.reading.matcher, range.start);
                    matcher.move_to(start);
                    let end = matcher.failure_end(bytes);
                    matcher.move_to(end);
                    (UNMATCHED, start, end, end, start)
                }
                Step::Unclosed if L::MAY_END_ANYWHERE => return Pumped::Over,
                Step::Fault(fault, range) => {
                    let site = state.site(bytes, range.clone());
                    return Pumped::Item((Err(failure::<L, E>(fault, site)), range));
                }
                Step::Unclosed => {
                    let Some((fault, site)) = state.unclosed(bytes) else { return Pumped::Over };
                    return Pumped::Item((
                        Err(failure::<L, E>(fault, site)),
                        bytes.len()..bytes.len(),
                    ));
                }
                Step::Starved => return Pumped::Starved,
                Step::Return => return Pumped::Return,
                Step::Over => return Pumped::Over,
            },
        };
        let found = move || Match { rule, start: from, end, far };
        let (outcome, end, sight, outbox) = if rule < L::PLAIN {
            (plain_apart::<L, T, E>(state, text, rule, start, end), end, 0, None)
        } else {
            let State { engine, map, lines, .. } = &mut *state;
            let lines = Cell::from_mut(lines);
            let mut lex = Context {
                text,
                is_complete,
                found: found(),
                start,
                end,
                sight: 0,
                engine,
                map,
                lines,
                listing,
                outbox: None,
            };
            let outcome = lexer.act(rule, &mut lex);
            start = lex.start;
            (outcome, lex.end, lex.sight, lex.outbox)
        };
        let engine = &mut state.engine;
        if L::HAS_CONDITIONS {
            engine.reading.matcher.confirm_condition();
        }
        match outcome {
            Outcome::Reject => engine.reject(found(), start),
            Outcome::Wait => engine.hold(found(), start, sight),
            _ if !engine.reading.matcher.is_live() => engine.settle(start),
            _ => {}
        }
        // The usual token returns first. Had it to go the way of the others, it would go through
        // memory in pieces, which costs as much as all the rest.
        let item = match outcome {
            Outcome::Token(token) if outbox.is_none() => {
                return Pumped::Item((Ok(token), start..end));
            }
            Outcome::Token(token) => Some(Ok(token)),
            Outcome::Fail(mut error) => {
                error.set_site(state.site(bytes, start..end));
                if outbox.is_none() {
                    return Pumped::Item((Err(error), start..end));
                }
                Some(Err(error))
            }
            _ => None,
        };
        if let Some(outbox) = outbox {
            return Pumped::Busy(unpack(*outbox, item, state, bytes, start..end));
        }
    }
}

/// The error for the character at `range`.
#[inline(never)]
fn unmatched<L: Lexicon, E>(state: &mut State, text: &L::Text, range: Range<usize>) -> Error<E> {
    let site = state.map.site(&mut state.lines, text.raw(), range.clone());
    let error = Error::new(text.part(range).unmatched(), site);
    L::watch_fault(&error);
    error
}

#[inline(always)]
fn failure<L: Lexicon, E>(fault: Fault, site: Site) -> Error<E> {
    let error = Error::from_fault(fault, site);
    L::watch_fault(&error);
    error
}

#[inline(never)]
fn unpack<'s, L: Actions<'s, T, E>, T, E>(
    outbox: Outbox<'s, L>,
    mut item: Option<Item<T, E>>,
    state: &mut State,
    bytes: &[u8],
    range: Range<usize>,
) -> Busy<'s, L, T, E> {
    state.engine.reading.matcher.pause();
    let mut queue = VecDeque::new();
    for (token, range) in outbox.emitted {
        queue.push_back((Ok(L::unwrap(token)), range));
    }
    if let Some(fault) = outbox.fault {
        item = Some(Err(Error::from_fault(fault, state.site(bytes, range.clone()))));
    }
    if let Some(item) = item {
        queue.push_back((item, range));
    }
    Box::new((queue, outbox.detours))
}

//! The options `trace` and `profile`.
//!
//! Under either, the macros make every rule an action of its own, and the run calls `Watch::enter` and
//! `Visit::leave` around each. Other lexers name nothing in here.
//!
//! Its functions are `#[inline]`, so that only a crate which watches a lexer compiles them.

mod profile;
mod trace;

use core::time::Duration;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use profile::Counts;
pub use profile::{Profile, RuleProfile};
use trace::Line;
pub use trace::capture_trace;

use crate::driver::Driver;
use crate::error::{Error, Fault};
use crate::grammar::Grammar;
use crate::position::Place;
use crate::scan::{Match, Route};
use crate::simd::Simd;
use crate::tables::{ConditionId, RuleId, UNMATCHED};

/// A pattern as it was written, with its file and line. It is empty for a rule that only reports an error.
pub struct Written(pub &'static str, pub &'static str, pub u32);

/// What the macros say about a lexer that is watched.
pub struct Watched {
    /// The option `trace`.
    pub traces: bool,
    /// The option `profile`.
    pub profiles: bool,
    /// The names of the conditions.
    pub conditions: &'static [&'static str],
    /// The patterns, in the order of writing.
    pub patterns: &'static [Written],
    /// For each rule, its place in `patterns`. A definition's alternatives share one.
    pub pattern_of: &'static [u16],
}

/// Watches all runs of one type of lexer.
pub struct Watch {
    lexer: Watched,
    counts: Mutex<Counts>,
}

/// A match whose action is about to run.
pub(crate) struct Arrival<'a> {
    pub bytes: &'a [u8],
    pub found: Match,
    pub place: Place,
    pub source: Option<&'a str>,
    /// The depth of the condition stack.
    pub depth: usize,
}

/// What an action has done.
pub(crate) struct Departure {
    pub verdict: Verdict,
    pub condition: ConditionId,
    pub depth: usize,
    pub cursor: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Nothing,
    Token,
    Error,
    Reject,
    /// It has not run, and will be entered again.
    Wait,
}

/// An action that is running.
pub(crate) struct Visit {
    watch: &'static Watch,
    found: Match,
    line: Option<Line>,
    /// The route and the start of the action, for a profile.
    measured: Option<(Route, Instant)>,
}

impl Watch {
    /// A watch that has seen nothing.
    pub const fn new(lexer: Watched) -> Self {
        Self { lexer, counts: Mutex::new(Counts::NONE) }
    }

    /// The profile since the last call.
    #[inline]
    pub fn take_profile(&self) -> Profile {
        core::mem::replace(&mut *self.counts(), Counts::NONE).into_profile(self.lexer.patterns)
    }

    /// Notes an error that comes from no action.
    pub(crate) fn fault<E>(&self, error: &Error<E>) {
        if self.lexer.traces {
            trace::fault(error);
        }
    }

    /// Notes that no rule takes the token of `driver` in `bytes`.
    #[inline]
    fn unmatched(&self, driver: &mut Driver, grammar: &Grammar, bytes: &[u8]) {
        let (token, is_text) = (driver.token(), grammar.tables.is_text);
        if is_text && !grammar.is_enum && bytes[token.start..].starts_with(b"\r\n") {
            return;
        }
        let fault = Fault::unmatched(&bytes[token.clone()], is_text);
        self.fault(&Error::new(fault, driver.site(bytes, is_text, token.clone())));
        if self.lexer.profiles {
            *driver.setback() = Some(Route::Error);
            self.counts().add_route(Route::Error, token.len());
        }
    }

    /// Whether `rule` is one that the user wrote.
    #[inline]
    fn knows(&self, rule: RuleId) -> bool {
        let pattern = self.lexer.pattern_of.get(usize::from(rule));
        pattern.is_some_and(|&pattern| !self.lexer.patterns[usize::from(pattern)].0.is_empty())
    }

    #[inline]
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn pattern_of(&self, found: Match) -> usize {
        self.lexer.pattern_of[usize::from(found.rule)].into()
    }

    /// The action of `rule` is about to run on the token of `driver` in `bytes`.
    #[inline]
    pub(crate) fn enter(
        &'static self,
        driver: &mut Driver,
        grammar: &Grammar,
        bytes: &[u8],
        rule: RuleId,
    ) -> Visit {
        let (token, is_text) = (driver.token(), grammar.tables.is_text);
        let found = driver.found(rule, token.clone());
        if rule == UNMATCHED {
            self.unmatched(driver, grammar, bytes);
        }
        let line = (self.lexer.traces && self.knows(rule)).then(|| {
            let place = driver.place(bytes, is_text, token.start);
            let (source, depth) = (driver.source_name(token.start), driver.covered().len());
            let (arrival, pattern) =
                (Arrival { bytes, found, place, source, depth }, self.pattern_of(found));
            Line::new(
                &arrival,
                &self.lexer.patterns[pattern],
                self.lexer.conditions,
                driver.condition(),
            )
        });
        let measured = (self.lexer.profiles && self.knows(rule)).then(|| {
            // A debug build must take the routes that an optimized one would.
            if !Simd::uses_lanes() {
                Simd::current().select();
            }
            (route(driver, grammar, bytes, found), Instant::now())
        });
        Visit { watch: self, found, line, measured }
    }
}

/// The route of `found`. A reason for a slower scanner also covers the tokens that follow.
#[inline]
fn route(driver: &mut Driver, grammar: &Grammar, bytes: &[u8], found: Match) -> Route {
    // A rule without a pattern was not scanned for.
    let route = (found.start < found.far).then(|| driver.route(grammar, bytes, found)).flatten();
    let setback = driver.setback();
    match route {
        Some(Route::Lanes) => *setback = None,
        Some(reason) => *setback = Some(reason),
        None => {}
    }
    route.or(*setback).unwrap_or(Route::ShortInput)
}

impl Visit {
    /// The action has run. Its last item, if any, `is_token`, and it `has_inserted` text or not.
    #[inline]
    pub fn leave(
        self,
        driver: &mut Driver,
        grammar: &Grammar,
        is_token: Option<bool>,
        has_inserted: bool,
    ) {
        let Self { watch, found, line, measured } = self;
        let verdict = match (driver.declined(), is_token) {
            (Some(true), _) => Verdict::Wait,
            (Some(false), _) => Verdict::Reject,
            (None, Some(true)) => Verdict::Token,
            (None, Some(false)) => Verdict::Error,
            (None, None) => Verdict::Nothing,
        };
        if let Some((route, began)) = measured
            && verdict != Verdict::Wait
        {
            let time = began.elapsed().saturating_sub(clock_cost());
            let (cursor, is_rejected) = (driver.token().end, verdict == Verdict::Reject);
            let len = cursor.saturating_sub(found.start);
            if !is_rejected && (has_inserted || driver.has_more() || cursor != found.end) {
                *driver.setback() = Some(Route::MovedCursor);
            } else if route == Route::Lanes && driver.is_in_other_family(grammar) {
                *driver.setback() = Some(Route::Condition);
            }
            let mut counts = watch.counts();
            counts.add_run(watch.pattern_of(found), (!is_rejected).then_some(len), time);
            if !is_rejected {
                let read_ahead = cursor.saturating_sub(found.end);
                counts.add_route(route, len - read_ahead);
                counts.add_route(Route::MovedCursor, read_ahead);
            }
        }
        if let Some(line) = line {
            let (condition, depth) = (driver.condition(), driver.covered().len());
            line.finish(&Departure { verdict, condition, depth, cursor: driver.token().end });
        }
    }
}

/// The time between two readings of the clock, which is more than most actions take.
#[inline]
fn clock_cost() -> Duration {
    static COST: OnceLock<Duration> = OnceLock::new();
    *COST.get_or_init(|| (0..100).map(|_| Instant::now().elapsed()).min().unwrap_or_default())
}

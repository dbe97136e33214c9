//! The options `trace` and `profile`.
//!
//! Under either, the macros make every rule an action of its own, and the run calls `Watch::enter` and
//! `Visit::leave` around each, and `Watch::scan` around its searches for the next match. Other lexers name
//! nothing in here.
//!
//! Its functions are `#[inline]`, so that only a crate which watches a lexer compiles them.

mod clock;
mod profile;
mod trace;

use core::cell::Cell;
use core::mem::take;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use clock::Elapsed;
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

/// A search for the next match. It has no `Drop`, whose call would stay in lexers that are not watched.
pub(crate) struct Scan {
    watch: &'static Watch,
    began: Instant,
}

/// What a thread has done for one profiled lexer since that one's last action began.
#[derive(Clone, Copy)]
struct Trail {
    watch: *const Watch,
    scans: Elapsed,
    /// The pattern that last put the lanes out of step.
    culprit: Option<usize>,
}

impl Trail {
    const NONE: Self = Self { watch: core::ptr::null(), scans: Elapsed::ZERO, culprit: None };
}

std::thread_local! {
    static TRAIL: Cell<Trail> = const { Cell::new(Trail::NONE) };
}

impl Scan {
    #[inline]
    pub fn end(self) {
        let elapsed = Elapsed::since(self.began);
        self.watch.with_trail(|trail| trail.scans.add(elapsed));
    }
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

    /// Starts to time a search, if the lexer is profiled.
    #[inline]
    pub(crate) fn scan(&'static self) -> Option<Scan> {
        // A debug build must take the routes that an optimized one would.
        if self.lexer.profiles && !Simd::uses_lanes() {
            Simd::current().select();
        }
        self.lexer.profiles.then(|| Scan { watch: self, began: Instant::now() })
    }

    #[inline]
    fn with_trail<T>(&self, change: impl FnOnce(&mut Trail) -> T) -> T {
        let own = Some(TRAIL.get()).filter(|trail| core::ptr::eq(trail.watch, self));
        let mut trail = own.unwrap_or(Trail { watch: self, ..Trail::NONE });
        let value = change(&mut trail);
        TRAIL.set(trail);
        value
    }

    /// Charges the searches since the last action to `route`, and to the rule that caused that.
    #[inline]
    fn charge(&self, route: Route) {
        let is_caused = !matches!(route, Route::Lanes | Route::ShortInput | Route::Error);
        let (scans, culprit) = self.with_trail(|trail| (take(&mut trail.scans), trail.culprit));
        self.counts().add_scans(route, culprit.filter(|_| is_caused), scans);
    }

    #[inline]
    fn blame(&self, found: Match) {
        self.with_trail(|trail| trail.culprit = Some(self.pattern_of(found)));
    }

    /// The route of `found`. A reason for a slower scanner also covers the tokens that follow, and the
    /// search that gets the lanes back in step.
    #[inline]
    fn route(&self, driver: &mut Driver, grammar: &Grammar, bytes: &[u8], found: Match) -> Route {
        // A rule without a pattern was not scanned for.
        let own = (found.start < found.far).then(|| driver.route(grammar, bytes, found)).flatten();
        let setback = driver.setback();
        let route = own.or(*setback).unwrap_or(Route::ShortInput);
        if !matches!(own, None | Some(Route::Lanes | Route::Reject)) {
            self.blame(found);
        }
        self.charge(setback.filter(|_| route == Route::Lanes).unwrap_or(route));
        if own.is_some() {
            *setback = own.filter(|&own| own != Route::Lanes);
        }
        route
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
            self.charge(Route::Error);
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
        let measured = (self.lexer.profiles && self.knows(rule))
            .then(|| (self.route(driver, grammar, bytes, found), Instant::now()));
        Visit { watch: self, found, line, measured }
    }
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
        let measured = measured.map(|(route, began)| (route, Elapsed::since(began)));
        let verdict = match (driver.declined(), is_token) {
            (Some(true), _) => Verdict::Wait,
            (Some(false), _) => Verdict::Reject,
            (None, Some(true)) => Verdict::Token,
            (None, Some(false)) => Verdict::Error,
            (None, None) => Verdict::Nothing,
        };
        if let Some((route, time)) = measured
            && verdict != Verdict::Wait
        {
            let (cursor, is_rejected) = (driver.token().end, verdict == Verdict::Reject);
            let len = cursor.saturating_sub(found.start);
            let setback =
                if !is_rejected && (has_inserted || driver.has_more() || cursor != found.end) {
                    Some(Route::MovedCursor)
                } else {
                    (route == Route::Lanes && driver.is_in_other_family(grammar))
                        .then_some(Route::Condition)
                };
            if setback.is_some() || is_rejected {
                *driver.setback() = setback.or(*driver.setback());
                watch.blame(found);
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

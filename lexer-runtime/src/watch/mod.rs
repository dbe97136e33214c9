//! The options `trace` and `profile`.
//!
//! Under either, the macros make every rule a full action, and run each between `Watch::enter` and
//! `Visit::leave`. Other lexers name nothing in here.
//!
//! Its functions are `#[inline]`, so that only a crate which watches a lexer compiles them.

mod profile;
mod trace;

use core::cell::Cell;
use core::time::Duration;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use profile::Counts;
pub use profile::{Profile, RuleProfile};
use trace::Line;
pub use trace::capture_trace;

use crate::error::{Error, ErrorKind};
use crate::position::Place;
use crate::scan::{Match, Matcher, Provenance, Route};
use crate::simd::Simd;
use crate::tables::{ConditionId, RuleId};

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

std::thread_local! {
    /// What last put the lane scanner out of step.
    static SETBACK: Cell<Route> = const { Cell::new(Route::ShortInput) };
    /// How the next match was found, where its own matcher cannot tell.
    pub(crate) static RELAYED: Cell<Option<Provenance>> = const { Cell::new(None) };
}

/// A match whose action is about to run.
pub(crate) struct Arrival<'a> {
    pub bytes: &'a [u8],
    pub found: Match,
    pub place: Place,
    pub source: Option<&'a str>,
    /// The depth of the condition stack.
    pub depth: usize,
    /// Whether an earlier candidate at this start has rejected.
    pub is_retry: bool,
}

/// What an action has done.
pub(crate) struct Departure {
    pub verdict: Verdict,
    pub condition: ConditionId,
    pub depth: usize,
    pub cursor: usize,
    /// Whether it has called `more`, `push_text` or `include`.
    pub has_spliced: bool,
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
    /// The route, the predicted condition and the start of the action, for a profile.
    measured: Option<(Route, ConditionId, Instant)>,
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
    pub fn fault<E>(&self, error: &Error<E>) {
        let is_unmatched =
            matches!(error.kind(), ErrorKind::Unmatched(_) | ErrorKind::UnmatchedByte(_));
        if self.lexer.traces {
            trace::fault(error);
        }
        if self.lexer.profiles && is_unmatched {
            SETBACK.set(Route::Error);
            self.counts().add_route(Route::Error, error.span().len());
        }
    }

    /// Whether `rule` is one that the user wrote.
    #[inline]
    pub(crate) fn knows(&self, rule: RuleId) -> bool {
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

    #[inline]
    pub(crate) fn enter(&'static self, matcher: &mut Matcher, arrival: &Arrival<'_>) -> Visit {
        let line = self.lexer.traces.then(|| {
            let pattern = &self.lexer.patterns[self.pattern_of(arrival.found)];
            Line::new(arrival, pattern, self.lexer.conditions, matcher.condition())
        });
        let relayed = RELAYED.take();
        let measured = self.lexer.profiles.then(|| {
            // A debug build must take the routes that an optimized one would.
            if !Simd::uses_lanes() {
                Simd::current().select();
            }
            let (route, predicted) = route(matcher, arrival, relayed);
            (route, predicted, Instant::now())
        });
        Visit { watch: self, found: arrival.found, line, measured }
    }
}

/// The route of a match, and the condition that is predicted after it.
#[inline]
fn route(
    matcher: &mut Matcher,
    arrival: &Arrival<'_>,
    relayed: Option<Provenance>,
) -> (Route, ConditionId) {
    if arrival.place == Place::FIRST && arrival.source.is_none() {
        SETBACK.set(Route::ShortInput);
    }
    // A rule without a pattern was not scanned for.
    if arrival.found.start == arrival.found.far {
        return (SETBACK.get(), matcher.condition());
    }
    let provenance = relayed.unwrap_or_else(|| matcher.provenance(arrival.bytes, arrival.found));
    let route = if arrival.is_retry { Some(Route::Reject) } else { provenance.route };
    match route {
        Some(Route::Lanes) if provenance.is_long => SETBACK.set(Route::LongToken),
        Some(Route::Lanes) => SETBACK.set(Route::ShortInput),
        Some(reason) => SETBACK.set(reason),
        None => {}
    }
    (route.unwrap_or(SETBACK.get()), provenance.predicted)
}

impl Visit {
    #[inline]
    pub fn leave(self, departure: &Departure) {
        let Self { watch, found, line, measured } = self;
        if let Some((route, predicted, began)) = measured
            && departure.verdict != Verdict::Wait
        {
            let time = began.elapsed().saturating_sub(clock_cost());
            let is_rejected = departure.verdict == Verdict::Reject;
            let len = departure.cursor.saturating_sub(found.start);
            let has_moved = departure.has_spliced || departure.cursor != found.end;
            if has_moved {
                SETBACK.set(Route::MovedCursor);
            } else if departure.condition != predicted {
                SETBACK.set(Route::Condition);
            }
            let mut counts = watch.counts();
            counts.add_run(watch.pattern_of(found), (!is_rejected).then_some(len), time);
            if !is_rejected {
                let read_ahead = departure.cursor.saturating_sub(found.end);
                counts.add_route(route, len - read_ahead);
                counts.add_route(Route::MovedCursor, read_ahead);
            }
        }
        if let Some(line) = line {
            line.finish(departure);
        }
    }
}

/// The time between two readings of the clock, which is more than most actions take.
#[inline]
fn clock_cost() -> Duration {
    static COST: OnceLock<Duration> = OnceLock::new();
    *COST.get_or_init(|| (0..100).map(|_| Instant::now().elapsed()).min().unwrap_or_default())
}

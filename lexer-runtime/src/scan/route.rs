//! Works out afterwards which scanner found a match, and why. Only a profile asks, so the scanners
//! count nothing.

use super::pace::{LONG_TOKEN, ONE_LANE};
use super::{Haystack, Match, Matcher};
use crate::tables::{ConditionId, Context, UNDECIDED};

/// The lane scanner, or the reason why a slower scanner took a piece of input.
///
/// A reason also covers the tokens that follow, until the lane scanner has taken over again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Route {
    /// The lane scanner.
    Lanes,
    /// The input or chunk is short, or the run has just begun.
    ShortInput,
    /// A longer rule began to match and failed, so the scanner went back.
    BackingUp,
    /// An assertion or a context had to be weighed.
    Context,
    /// An action or a guard rejected.
    Reject,
    /// An action moved the cursor or changed the input.
    MovedCursor,
    /// An action left another condition than the tables predict for its rule.
    Condition,
    /// Tokens are so long that skipping through them is quicker.
    LongToken,
    /// No rule matched.
    Error,
}

/// How the match that was just handed out was found.
pub(crate) struct Provenance {
    /// The route, unless that depends on what came before.
    pub route: Option<Route>,
    pub is_long: bool,
    /// The condition that a scan ahead assumes after it.
    pub predicted: ConditionId,
}

impl Matcher {
    #[inline]
    pub(crate) fn provenance(&mut self, bytes: &[u8], found: Match) -> Provenance {
        let (tables, condition) = (self.tables, self.condition);
        // One step past the match shows backing up, and keeps this linear.
        let (mut state, mut has_overrun) = (0, false);
        let text = Haystack { bytes, is_complete: true };
        let mut search = self.search(&text);
        let _ = search.walk(condition, found.start, |_, reached, at| {
            has_overrun = at > found.far;
            state = if has_overrun { state } else { reached };
            Ok(!has_overrun)
        });
        let is_long = found.end - found.start > LONG_TOKEN;
        let route = match self.pace.serving() {
            _ if !matches!(tables.rule(found.rule).context, Context::None) => Some(Route::Context),
            _ if has_overrun => Some(Route::BackingUp),
            _ if tables.quick(state) == UNDECIDED => Some(Route::Context),
            Some(scanned) if scanned > ONE_LANE => Some(Route::Lanes),
            Some(_) if bytes.len() <= ONE_LANE => Some(Route::ShortInput),
            _ => is_long.then_some(Route::LongToken),
        };
        let predicted = tables.condition_of(tables.step(state, tables.end()));
        Provenance { route, is_long, predicted }
    }
}

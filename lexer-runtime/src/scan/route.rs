//! Works out afterwards which scanner found a match, and why. Only a profile asks, so the scanners
//! count nothing.

use super::{Haystack, LONG_TOKEN, Match, SHORT_INPUT, Scanner};
use crate::tables::{Context, Tables, UNDECIDED};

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

impl Scanner {
    /// The route of the match that was just handed out, unless that depends on what came before.
    #[inline]
    pub fn route(&mut self, text: &Haystack<'_>, found: Match) -> Option<Route> {
        let (tables, condition) = (text.tables, self.condition);
        // One step past the match shows backing up, and keeps this linear.
        let (mut state, mut has_overrun) = (0, false);
        let whole = Haystack { is_complete: true, ..*text };
        let _ = self.search(&whole).walk(condition, found.start, |_, reached, at| {
            has_overrun = at > found.far;
            state = if has_overrun { state } else { reached };
            Ok(!has_overrun)
        });
        let scanned = self.cache.entries().and_then(|(entries, base)| {
            let state = entries.state_of(found.start.checked_sub(base)?, found.end - base)?;
            let serves = || !tables.has_families || tables.serves(state, condition);
            (entries.tables == tables.address() && serves())
                .then_some(usize::from(entries.tally.scanned))
        });
        match scanned {
            _ if tables.rule(found.rule).context != Context::None => Some(Route::Context),
            _ if has_overrun => Some(Route::BackingUp),
            _ if tables.accepted(state) == UNDECIDED => Some(Route::Context),
            Some(scanned) if scanned > SHORT_INPUT => Some(Route::Lanes),
            Some(_) if text.bytes.len() <= SHORT_INPUT => Some(Route::ShortInput),
            _ => (found.end - found.start > LONG_TOKEN).then_some(Route::LongToken),
        }
    }

    /// Whether the next cached token was scanned for another family of conditions.
    #[inline]
    pub fn is_in_other_family(&self, tables: &Tables) -> bool {
        let state = self.cache.offered_state().or(self.cache.next_state());
        tables.has_families && state.is_some_and(|state| !tables.serves(state, self.condition))
    }
}

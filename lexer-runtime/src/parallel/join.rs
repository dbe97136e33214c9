//! Takes the true run through one piece.

use super::guess::Guess;
use super::{BATCH_LEN, LINE_SIGHT, Split, Tracked};
use crate::batch::{self, BatchOf};

impl<R: Split> Tracked<R> {
    /// Lexes into `seam` until the run is in step with `guess`, or has passed `end`. What is left in
    /// the guess's batch is then the items that follow the seam, and the run is after those.
    pub(super) fn join(
        &mut self,
        guess: &mut Guess<R::Token, R::Error>,
        end: usize,
        seam: &mut BatchOf<R>,
    ) {
        // Runs that have met stay in step, so it is enough to look now and then.
        let mut stride = 1;
        loop {
            if self.rest.is_some_and(|cursor| cursor < guess.end && guess.start_at(cursor)) {
                return self.jump(guess.end, guess.end + LINE_SIGHT);
            }
            let failure = seam.errors.last().map(|failure| &failure.span);
            let reached = failure.into_iter().chain(seam.spans.last()).map(|span| span.end).max();
            if self.rest.or(reached).is_some_and(|cursor| cursor >= end) {
                break;
            }
            if batch::append(&mut self.run, seam, stride) < stride {
                self.rest = None;
                break;
            }
            self.track();
            stride = BATCH_LEN.min(2 * stride);
        }
        guess.batch.clear();
    }
}

//! Lexes one piece, from an offset where a token may or may not start.

use alloc::vec::Vec;
use core::panic::AssertUnwindSafe;

use super::probation::Probation;
use super::{LONGEST_PIECE, Split, Tracked, boundary_from};
use crate::batch::{Batch, BatchOf};
use crate::position::Span;

/// Few languages have fewer.
const BYTES_A_TOKEN: usize = 4;
/// A guess with so many more errors than tokens is likely inside a long string, and is given up.
const HOPELESS: usize = 256;
/// How many items past the end of its piece a run may take to come to rest.
const OVERTIME: usize = 64;

/// The items of a run from a rest at `start` to a rest at `end`.
pub(super) struct Guess<T, E> {
    pub batch: Batch<T, E>,
    start: usize,
    pub end: usize,
    /// The tokens after which the run was not at rest, in order.
    restless: Vec<usize>,
}

impl<T, E> Guess<T, E> {
    /// A guess without items. `batch` is empty.
    pub fn none(batch: Batch<T, E>) -> Self {
        Self { batch, start: 0, end: 0, restless: Vec::new() }
    }

    /// If the run rested at `offset`, drops the items before that, and says so.
    pub fn start_at(&mut self, offset: usize) -> bool {
        if offset == self.start {
            return true;
        }
        // Tokens that an action emits may be out of order. To miss the one is only slower.
        let Batch { spans, errors, first, .. } = &mut self.batch;
        let Some(last) = spans.partition_point(|span| span.end <= offset).checked_sub(1) else {
            return false;
        };
        if spans[last].end != offset || self.restless.binary_search(&last).is_ok() {
            return false;
        }
        *first = last + 1;
        errors.retain(|failure| failure.index > last);
        errors.iter_mut().for_each(|failure| failure.index -= last + 1);
        true
    }

    fn restart(&mut self, start: usize) {
        self.batch.clear();
        self.restless.clear();
        (self.start, self.end) = (start, start);
    }
}

/// One thread's run. It is gone once it has ended, panicked or failed to come to rest: a new one
/// would not remember what this has scanned, and so could scan it again for each piece.
pub(super) struct Guesser<R>(Option<Tracked<R>>);

impl<R: Split> Guesser<R> {
    pub fn new(run: R) -> Self {
        Self(Some(Tracked::new(run)))
    }

    /// Lexes into `batch`, which is empty, until an item reaches the end of `piece`.
    pub fn guess(&mut self, piece: Span, batch: BatchOf<R>) -> Guess<R::Token, R::Error> {
        let mut guess = Guess::none(batch);
        let Some(run) = &mut self.0 else { return guess };
        // Growing step by step would copy, and touch twice as many fresh pages.
        let room = piece.len().min(LONGEST_PIECE) / BYTES_A_TOKEN;
        guess.batch.tokens.reserve(room);
        guess.batch.spans.reserve(room);
        // The true run will raise the panic again if it meets the same text.
        let can_go_on = std::panic::catch_unwind(AssertUnwindSafe(|| lex(run, piece, &mut guess)))
            .inspect_err(|_| guess.restart(0))
            .unwrap_or(false);
        if !can_go_on {
            self.0 = None;
        }
        guess
    }
}

/// Fills `guess`, and says whether the run is left at rest.
fn lex<R: Split>(run: &mut Tracked<R>, piece: Span, guess: &mut Guess<R::Token, R::Error>) -> bool {
    guess.restart(piece.start.max(run.rest.unwrap_or(0)));
    run.jump(guess.start, piece.end);
    let (mut probation, mut overtime) = (Probation::new(), 0);
    // How many tokens and errors there were at the last rest.
    let mut kept = (0, 0);
    while guess.end < piece.end && overtime < OVERTIME {
        let batch = &mut guess.batch;
        if run.rest.is_some() && batch.errors.len() > batch.tokens.len() + HOPELESS {
            break;
        }
        let is_quick = run.rest.is_some() && probation.is_over();
        if is_quick && run.run.take_constructed(batch, piece.end - guess.end) > 0 {
            // Constructors change nothing but the cursor.
            run.rest = batch.spans.last().map(|span| span.end);
        } else {
            let Some((item, span)) = run.run.next_item() else {
                run.rest = None;
                break;
            };
            run.track();
            if !probation.is_over()
                && run.rest.is_some_and(|cursor| cursor < piece.end)
                && probation.fails(run.run.bytes(), item.is_ok(), &span)
            {
                guess.restart(boundary_from(&run.run, span.start + 1));
                run.jump(guess.start, piece.end);
                kept = (0, 0);
                continue;
            }
            if item.is_ok() && run.rest.is_none() {
                guess.restless.push(batch.tokens.len());
            }
            overtime += usize::from(span.end >= piece.end);
            batch.push(item, span);
        }
        if let Some(cursor) = run.rest {
            (guess.end, kept) = (cursor, (batch.tokens.len(), batch.errors.len()));
        }
    }
    guess.batch.tokens.truncate(kept.0);
    guess.batch.spans.truncate(kept.0);
    guess.batch.errors.truncate(kept.1);
    run.rest.is_some()
}

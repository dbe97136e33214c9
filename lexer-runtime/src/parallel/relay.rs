//! Shares the pieces among the threads, and passes the true run between them.
//!
//! No thread waits for another. One that has made a guess leaves it here, and then joins all
//! guesses whose turn has come, unless another thread has the true run and so will do that.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::guess::{Guess, Guesser};
use super::{Split, Tracked};
use crate::batch::{Batch, BatchOf};
use crate::position::Span;

pub(super) struct Relay<'a, R: Split, V> {
    cuts: &'a [usize],
    consume: &'a (dyn Fn(&mut BatchOf<R>) -> V + Sync),
    shared: Mutex<Shared<R, V>>,
}

struct Shared<R: Split, V> {
    /// The true run, unless a thread is joining a piece with it.
    truth: Option<Tracked<R>>,
    /// How many pieces have been handed out, and how many joined.
    claimed: usize,
    joined: usize,
    /// The latest offset where the true run has rested.
    reached: usize,
    guesses: BTreeMap<usize, Guess<R::Token, R::Error>>,
    spare: Vec<BatchOf<R>>,
    /// For each piece, those of its seam and of its guess.
    values: Vec<[Option<V>; 2]>,
}

impl<'a, R: Split<Token: Send, Error: Send> + Send, V: Send> Relay<'a, R, V> {
    /// Takes `run` through the pieces between `cuts`. It may have a few items left after that.
    pub fn run(
        run: R,
        cuts: &'a [usize],
        threads: usize,
        consume: &'a (dyn Fn(&mut BatchOf<R>) -> V + Sync),
    ) -> (R, Vec<V>) {
        let own = run.twin();
        let others: Vec<R> = (1..threads).map(|_| run.twin()).collect();
        let shared = Mutex::new(Shared {
            truth: Some(Tracked::new(run)),
            claimed: 0,
            joined: 0,
            reached: 0,
            guesses: BTreeMap::new(),
            spare: Vec::new(),
            values: cuts[1..].iter().map(|_| [None, None]).collect(),
        });
        let relay = Self { cuts, consume, shared };
        rayon_core::in_place_scope(|scope| {
            let relay = &relay;
            for twin in others {
                scope.spawn(move |_| relay.work(twin));
            }
            relay.work(own);
        });
        let Shared { truth, values, .. } =
            relay.shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        let truth = truth.expect("only a panic loses it, and the scope passes that on");
        (truth.run, values.into_iter().flatten().flatten().collect())
    }

    fn lock(&self) -> MutexGuard<'_, Shared<R, V>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, twin: R) {
        let (mut guesser, mut seam) = (Guesser::new(twin), Batch::new());
        while let Some((index, piece, batch)) = self.claim() {
            // The true run knows how the input starts, so the first piece needs no guess.
            let guess = if index == 0 { Guess::none(batch) } else { guesser.guess(piece, batch) };
            self.lock().guesses.insert(index, guess);
            while self.join_next(&mut seam).is_some() {}
        }
    }

    /// The next piece's number, the part of it that the true run has not passed, and a batch for it.
    fn claim(&self) -> Option<(usize, Span, BatchOf<R>)> {
        let mut shared = self.lock();
        let index = shared.claimed;
        let end = *self.cuts.get(index + 1)?;
        shared.claimed += 1;
        let start = self.cuts[index].max(shared.reached);
        Some((index, start..end, shared.spare.pop().unwrap_or_default()))
    }

    /// Joins and consumes the piece whose turn it is, if its guess and the true run are there.
    fn join_next(&self, seam: &mut BatchOf<R>) -> Option<()> {
        let (index, mut truth, mut guess) = {
            let shared = &mut *self.lock();
            shared.truth.as_ref()?;
            let guess = shared.guesses.remove(&shared.joined)?;
            (shared.joined, shared.truth.take()?, guess)
        };
        truth.join(&mut guess, self.cuts[index + 1], seam);
        {
            let mut shared = self.lock();
            shared.reached = truth.rest.unwrap_or(shared.reached);
            (shared.truth, shared.joined) = (Some(truth), index + 1);
        }
        let values = [seam, &mut guess.batch].map(|batch| {
            let value = (!batch.is_empty()).then(|| (self.consume)(batch));
            batch.clear();
            value
        });
        let mut shared = self.lock();
        shared.values[index] = values;
        shared.spare.push(guess.batch);
        Some(())
    }
}

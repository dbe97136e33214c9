//! Shares the pieces among the threads, and passes the true run between them.
//!
//! No thread waits for another. One that has made a guess leaves it here, and then joins all
//! guesses whose turn has come, unless another thread has the true run and so will do that. A
//! worker that is too far ahead ends its job, and the next join gives it a new one.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon_core::Scope;

use super::guess::{Guess, Guesser};
use super::{Split, Tracked};
use crate::batch::{Batch, BatchOf};

/// How many guesses for each thread may be waiting for their turn. This bounds the memory.
const LEAD: usize = 3;

pub(super) struct Relay<'a, R: Split, V> {
    cuts: &'a [usize],
    threads: usize,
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
    idle: Vec<Guesser<R>>,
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
        let own = Guesser::new(run.twin());
        let shared = Mutex::new(Shared {
            claimed: 0,
            joined: 0,
            reached: 0,
            guesses: BTreeMap::new(),
            spare: Vec::new(),
            idle: (1..threads).map(|_| Guesser::new(run.twin())).collect(),
            values: cuts[1..].iter().map(|_| [None, None]).collect(),
            truth: Some(Tracked::new(run)),
        });
        let relay = Self { cuts, threads, consume, shared };
        rayon_core::in_place_scope(|scope| {
            relay.wake(scope);
            relay.work(scope, own);
        });
        let Shared { truth, values, .. } =
            relay.shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        let truth = truth.expect("only a panic loses it, and the scope passes that on");
        (truth.run, values.into_iter().flatten().flatten().collect())
    }

    fn lock(&self) -> MutexGuard<'_, Shared<R, V>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake<'s>(&'s self, scope: &Scope<'s>) {
        let idle = core::mem::take(&mut self.lock().idle);
        for guesser in idle {
            scope.spawn(move |scope| self.work(scope, guesser));
        }
    }

    fn work<'s>(&'s self, scope: &Scope<'s>, mut guesser: Guesser<R>) {
        let mut seam = Batch::new();
        loop {
            let mut shared = self.lock();
            let index = shared.claimed;
            let Some(&[start, end]) = self.cuts[index..].first_chunk() else { return };
            if index - shared.joined >= LEAD * self.threads {
                return shared.idle.push(guesser);
            }
            shared.claimed += 1;
            let batch = shared.spare.pop().unwrap_or_default();
            // Only the true run knows how the input starts, and a long token may cover the piece.
            let is_useless = index == 0 || end <= shared.reached;
            drop(shared);
            let guess =
                if is_useless { Guess::none(batch) } else { guesser.guess(start..end, batch) };
            self.lock().guesses.insert(index, guess);
            while self.join_next(scope, &mut seam).is_some() {}
        }
    }

    /// Joins and consumes the piece whose turn it is, if its guess and the true run are there.
    fn join_next<'s>(&'s self, scope: &Scope<'s>, seam: &mut BatchOf<R>) -> Option<()> {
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
        self.wake(scope);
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

//! Splits one input over threads.
//!
//! A run is *at rest* when its cursor is all its state, so two runs that rest at the same offset
//! go on alike. Each thread lexes pieces of the input from guessed offsets (`guess`). The user's
//! own run then visits the pieces in order: it lexes until it rests where the guess did, takes the
//! remainder of the guess as its own, and jumps to its end (`join`). So a wrong guess costs time,
//! and nothing else.
//!
//! Every run sees the whole input and only moves forward through it, so each takes linear time,
//! however long the tokens are.

mod guess;
mod join;
mod probation;
mod relay;
mod split;

use alloc::vec::Vec;

use crate::batch::{self, Batch, BatchOf, Batched};
use relay::Relay;
pub use split::Stateless;

/// A run that [`Parallel`] can split: that of a lexer whose actions have no state.
#[diagnostic::on_unimplemented(
    message = "this run cannot be split over threads",
    label = "its lexer may have state",
    note = "`Parallel` takes the `tokens` of a `lexer!` whose `new` takes nothing, without conditions, indentation, `pre`, `post`, `trace` and `profile`, whose actions use no `self`, `more`, `stop`, `push_text` or `include`, and do not hand `lex` on",
    note = "or it takes the `lexer` of a token enum without extras and conditions"
)]
pub trait Split: Batched + Sized {
    /// Whether it has actions or callbacks that do more than build a token.
    #[doc(hidden)]
    const RUNS_CODE: bool;
    /// Whether a trace or a profile would show the guesses.
    #[doc(hidden)]
    const IS_WATCHED: bool = false;

    /// The input.
    #[doc(hidden)]
    fn bytes(&self) -> &[u8];
    /// Whether a token can start at `offset`.
    #[doc(hidden)]
    fn is_boundary(&self, offset: usize) -> bool;
    /// A new run on the same input.
    #[doc(hidden)]
    fn twin(&self) -> Self;
    /// The cursor, if the run is at rest right after an item that has taken input.
    #[doc(hidden)]
    fn rest(&self) -> Option<usize>;
    /// Moves the cursor of a run that is new or at rest. It is likely to stop at `goal`.
    #[doc(hidden)]
    fn jump(&mut self, offset: usize, goal: usize);
}

/// A shorter piece is not worth a thread.
const SHORTEST_PIECE: usize = 60 << 10;
/// The batch of a longer piece would not stay in the cache. Up to the next line, it is three blocks.
const LONGEST_PIECE: usize = 92 << 10;
/// Enough that the threads finish at about the same time.
const PIECES_A_THREAD: usize = 8;
/// How far a piece's start may move to follow a line end.
const LINE_SIGHT: usize = 1024;
/// The length of a batch that the user's run fills without help.
const BATCH_LEN: usize = 1024;

/// The rest of a run, to be lexed on the threads of rayon's current pool.
///
/// Its batches hold exactly the items and spans that `next` would give, in order. Where one ends
/// and the next begins can differ from call to call.
#[must_use = "nothing is lexed before `map` or `collect`"]
pub struct Parallel<R> {
    run: R,
    piece_len: Option<usize>,
}

impl<R> Parallel<R> {
    /// Takes over `run`, which is a lexer's `tokens` or a token enum's `lexer`.
    pub fn new(run: R) -> Self
    where
        R: Split,
    {
        Self { run, piece_len: None }
    }

    /// Sets about how many bytes a thread takes at a time.
    pub fn piece_len(self, len: usize) -> Self {
        Self { piece_len: Some(len.max(1)), ..self }
    }

    /// Gives each batch to `consume`, on some thread, and returns the values in the input's order.
    /// The batches' memory is used again, so this is quicker than [`Parallel::collect`].
    pub fn map<V: Send>(self, consume: impl Fn(&mut BatchOf<R>) -> V + Sync) -> Vec<V>
    where
        R: Split<Token: Send, Error: Send> + Send,
    {
        let Self { mut run, piece_len } = self;
        let threads = rayon_core::current_num_threads();
        let share = run.bytes().len() / (threads * PIECES_A_THREAD);
        let cuts = cuts(&run, piece_len.unwrap_or(share.clamp(SHORTEST_PIECE, LONGEST_PIECE)));
        let threads = threads.min(cuts.len().saturating_sub(2));

        let mut values = Vec::new();
        // An action may panic on text that only a wrong guess shows it, and that must be caught.
        let can_guess = cfg!(panic = "unwind") || !R::RUNS_CODE;
        if threads > 1 && can_guess && !R::IS_WATCHED {
            (run, values) = Relay::run(run, &cuts, threads, &consume);
        }
        let mut batch = Batch::new();
        while batch::fill(&mut run, &mut batch, BATCH_LEN) > 0 {
            values.push(consume(&mut batch));
        }
        values
    }

    /// All batches, in order.
    pub fn collect(self) -> Vec<BatchOf<R>>
    where
        R: Split<Token: Send, Error: Send> + Send,
    {
        self.map(core::mem::take)
    }
}

/// Where each piece starts, and then the end of input.
fn cuts(run: &impl Split, piece_len: usize) -> Vec<usize> {
    let (bytes, mut cuts) = (run.bytes(), alloc::vec![0]);
    let mut cut = 0;
    while bytes.len() - cut > piece_len {
        // The first piece has no guess, so it is as short as can be.
        cut += if cut == 0 { 1 } else { piece_len };
        let mut near = bytes[cut..].iter().take(LINE_SIGHT.min(piece_len));
        cut += near.position(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        cut = boundary_from(run, cut);
        cuts.push(cut);
    }
    if cut < bytes.len() {
        cuts.push(bytes.len());
    }
    cuts
}

/// The first offset from `offset` on where a token can start.
fn boundary_from(run: &impl Split, offset: usize) -> usize {
    let len = run.bytes().len();
    (offset..len).find(|&at| run.is_boundary(at)).unwrap_or(len)
}

/// A run, and where it rests.
struct Tracked<R> {
    run: R,
    /// The cursor, while the run is at rest.
    rest: Option<usize>,
    /// The address and length of the input. A callback can give its lexer another.
    input: (usize, usize),
}

impl<R: Split> Tracked<R> {
    fn new(run: R) -> Self {
        Self { rest: None, input: identity(run.bytes()), run }
    }

    /// To be called after the run has given items.
    #[inline]
    fn track(&mut self) {
        self.rest = self.run.rest().filter(|_| identity(self.run.bytes()) == self.input);
    }

    fn jump(&mut self, offset: usize, goal: usize) {
        self.run.jump(offset, goal);
        self.rest = Some(offset);
    }
}

#[inline]
fn identity(bytes: &[u8]) -> (usize, usize) {
    (bytes.as_ptr().addr(), bytes.len())
}

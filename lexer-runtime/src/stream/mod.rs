//! Runs over input that arrives in pieces.

mod lend;
mod parked;

use alloc::boxed::Box;
use alloc::string::String;
use core::borrow::BorrowMut;
use core::ops::Range;

use lend::Mode;
pub use lend::{Lends, Streams, act_spliced};
pub use parked::Parked;
use parked::Suspended;

use crate::batch::{self, Batch};
use crate::cursor::TokenSource;
use crate::driver::Driver;
use crate::driver::Slot;
use crate::error::{Error, Misuse};
use crate::input::{Chunk, Input, Pieces, Source};
use crate::position::Span;
use crate::rope::Rope;
use crate::run::{Copiers, Host, Item, Owning, Rules, Run, Spanned, State, parser_methods};
use crate::tables::RuleId;
use crate::text::Operations;

/// The tokens that one chunk makes certain: what `start`, `continue_` and `finish` return.
///
/// When it is dropped, the lexer keeps the run and all of the chunk that is not yet lexed.
pub type Chunks<'a, L, T, E = String> = Stream<L, Chunk<'a, <L as Rules>::Text>, T, E, &'a mut L>;

/// The tokens of input that arrives in pieces: in chunks, or from a reader.
///
/// `L` is the lexer and `S` the source. `T` is the lexer's `type Token`, with `'static` for its
/// lifetime, and `E` its `type Error`. Tokens that borrow are lent by [`Stream::next`]; if they do
/// not borrow, this is an [`Iterator`].
pub struct Stream<L, S, T, E = String, H = L>
where
    L: Streams<T, E>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    run: Run<'static, L, Streamed<S>, T, E, H>,
    /// The place in which the run goes back into the lexer at the end, if it does.
    #[expect(clippy::type_complexity, reason = "an alias would only be used here")]
    parking: Option<Box<Suspended<L::Text, L::Condition, T, E>>>,
}

/// The host of the text that `S` gives.
#[derive(Clone)]
pub struct Streamed<S>(S);

#[expect(private_interfaces, reason = "only this crate calls it")]
impl<L: Streams<T, E>, S: Source<L::Text>, T, E> Host<'static, L, T, E> for Streamed<S> {
    type Source = S;

    const IS_IN_MEMORY: bool = false;
    const IS_IN_PLACE: bool = false;
    const MAY_LEND: bool = L::Mode::MAY_LEND;
    const LOOK_BACK: usize = match (L::KEEPS_ALL, L::LOOKS_BACK) {
        (true, _) => usize::MAX,
        (_, looks_back) => looks_back as usize * crate::run::LOOK_BACK,
    };

    fn source(&mut self) -> &mut S {
        &mut self.0
    }

    #[inline(always)]
    fn text<'a>(&'a self, input: &'a Input<'static, L::Text>) -> &'a L::Text {
        self.0.lent().unwrap_or_else(|| input.text())
    }

    #[inline(always)]
    fn construct(
        &self,
        lexer: &L,
        rule: RuleId,
        input: &Input<'static, L::Text>,
        token: Range<usize>,
    ) -> Option<T> {
        let text = Host::<L, T, E>::text(self, input);
        lexer.construct(rule, text, token.start, token.end).map(L::Mode::keep)
    }

    #[inline(always)]
    fn act(
        &self,
        lexer: &mut L,
        rule: RuleId,
        state: &mut State<'static, L::Text, L::Condition, T, E>,
        slot: &mut Slot<Item<T, E>>,
    ) {
        state.scene(lexer.grammar(), self.0.lent()).act_kept(lexer, rule, L::Mode::keep, slot);
    }
}

impl<L, S, T, E, H> Stream<L, S, T, E, H>
where
    L: Streams<T, E>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    /// Begins a run. If it `parks`, it is one that `continue_` can go on with.
    #[doc(hidden)]
    pub fn start(mut holder: H, source: S, parks: bool) -> Self {
        let (lexer, mut driver) = (holder.borrow_mut(), Driver::new());
        *lexer.parked() = Parked::NONE;
        lexer.pre();
        if !L::PRE_WAITS {
            driver.begin_run(lexer.grammar());
        }
        let copiers: Copiers<T, E> = L::Mode::COPIERS;
        let parking =
            || Box::new(Suspended { state: Self::vacant(), copiers, is_finishing: false });
        let state = State::new(driver, Input::empty());
        Self { run: Run::new(state, Streamed(source), holder), parking: parks.then(parking) }
    }

    /// Goes on with the lexer's run.
    #[doc(hidden)]
    pub fn resume(mut holder: H, source: S) -> Self {
        let (parked, is_last) = (&mut holder.borrow_mut().parked().0, source.is_last());
        // What a run had queued before it failed comes first, with the error that ended it.
        let has_failed =
            |run: &Suspended<_, _, _, _>| run.state.driver.has_failed() && run.state.is_drained();
        let mut parking = parked.take_if(|run| (is_last || !run.is_finishing) && !has_failed(run));
        let state = match (&mut parking, parked.as_deref()) {
            (Some(run), _) => {
                run.is_finishing = is_last;
                core::mem::replace(&mut run.state, Self::vacant())
            }
            (None, Some(run)) if has_failed(run) => {
                State::refusing(Misuse::Ended, Some(&run.state))
            }
            (None, _) => State::refusing(Misuse::NotStarted, None),
        };
        Self { run: Run::new(state, Streamed(source), holder), parking }
    }

    fn vacant() -> State<'static, L::Text, L::Condition, T, E> {
        State::new(Driver::new(), Input::empty())
    }

    /// The next token or error, or `None` when the input so far holds no more.
    #[inline(always)]
    #[expect(clippy::should_implement_trait, reason = "it does, unless the tokens borrow")]
    pub fn next(&mut self) -> Option<Result<L::Token<'_>, Error<E>>> {
        Some(self.run.next()?.map(L::Mode::lend))
    }

    /// The next item, without moving on. Its action runs now, and again only if a parser changes
    /// the condition before taking it.
    pub fn peek(&mut self) -> Option<&Result<L::Token<'_>, Error<E>>> {
        self.run.peek().map(L::Mode::lend_ref)
    }

    /// The text of the last token or error.
    #[inline]
    pub fn slice(&self) -> &L::Text {
        self.run.slice().0
    }

    parser_methods!();
}

impl<'a, L: Streams<T, E>, R: Rope<Text = L::Text> + ?Sized, T, E> Stream<L, Pieces<'a, R>, T, E> {
    /// A run of `lexer` over all of `rope`. For a token enum, `lexer` is a [`Chunked`](crate::public::Chunked).
    pub fn over(lexer: L, rope: &'a R) -> Self {
        Self::start(lexer, Pieces::new(rope), false)
    }
}

impl<L, S, T, E, H> Stream<L, S, T, E, H>
where
    L: Streams<T, E, Mode = Owning>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    /// Replaces the contents of `batch` with what `count` calls of `next` would give. Returns the
    /// number of tokens and errors, which is less than `count` if the input so far holds no more,
    /// or if the reader has failed.
    #[inline]
    pub fn fill(&mut self, batch: &mut Batch<T, Error<E>>, count: usize) -> usize {
        batch::fill(&mut self.run, batch, count)
    }
}

impl<L, S, T, E, H> Iterator for Stream<L, S, T, E, H>
where
    L: Streams<T, E, Mode = Owning>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    type Item = Result<T, Error<E>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.run.next()
    }
}

impl<L, S, T, E, H> Iterator for Spanned<Stream<L, S, T, E, H>>
where
    L: Streams<T, E, Mode = Owning>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    type Item = (Result<T, Error<E>>, Span);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.run.next()?, self.0.span()))
    }
}

/// Only for a stream that owns its lexer: a cursor would take a chunk's end for the input's.
impl<L: Streams<T, E, Mode = Owning>, S: Source<L::Text>, T, E> TokenSource for Stream<L, S, T, E> {
    type Token = T;
    type Error = L::Reported;
    type Text = L::Text;
    type Condition = L::Condition;
    type State = L;
    type Run = Run<'static, L, Streamed<S>, T, E, L>;

    #[inline(always)]
    fn __run(&self) -> &Self::Run {
        &self.run
    }

    #[inline(always)]
    fn __run_mut(&mut self) -> &mut Self::Run {
        &mut self.run
    }

    fn __report(&self, error: Error<E>) -> Error<L::Reported> {
        L::report(error, self.slice().raw())
    }
}

impl<L: Streams<T, E> + Clone, S: Source<L::Text> + Clone, T, E> Clone for Stream<L, S, T, E> {
    fn clone(&self) -> Self {
        Self { run: self.run.duplicate(L::Mode::COPIERS), parking: self.parking.clone() }
    }
}

impl<L, S, T, E, H> Drop for Stream<L, S, T, E, H>
where
    L: Streams<T, E>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    fn drop(&mut self) {
        let Some(mut parking) = self.parking.take() else { return };
        if parking.is_finishing && self.run.state.is_done() {
            return;
        }
        self.run.suspend();
        core::mem::swap(&mut parking.state, &mut self.run.state);
        let (lexer, is_finishing) = (self.run.holder.borrow_mut(), parking.is_finishing);
        lexer.parked().0 = Some(parking);
        if !is_finishing {
            lexer.mid();
        }
    }
}

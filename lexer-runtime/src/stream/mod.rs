//! Runs over input that arrives in pieces, or into which actions splice text.

mod batch;
mod buffered;
mod input;
mod lend;
mod parked;
mod source;
mod steer;

use alloc::boxed::Box;
use alloc::string::String;
use core::borrow::{Borrow, BorrowMut};
use core::marker::PhantomData;

use buffered::{Buffered, Sources};
pub use lend::Lends;
use lend::Mode;
pub(crate) use lend::Streams;
pub use parked::Parked;
use parked::Run;
pub use source::Chunk;
#[cfg(feature = "std")]
pub use source::Reader;
use source::Source;

use crate::error::{Error, Misuse};
use crate::position::{Place, Span};
use crate::run::{Item, Lexicon, Owning, Runner, Spanned};
use crate::text::Operations;

/// The tokens that one chunk makes certain: what `start`, `continue_` and `finish` return.
///
/// When it is dropped, the lexer keeps the run and all of the chunk that is not yet lexed.
pub type Chunks<'a, L, T, E = String> = Stream<L, Chunk<'a, <L as Lexicon>::Text>, T, E, &'a mut L>;

/// The tokens of input that the run may have to hold on to: from chunks, from a reader, or in a
/// lexer that uses `push_text` or copies what it includes.
///
/// `L` is the lexer and `S` the source. `T` is the lexer's `type Token`, with `'static` for its
/// lifetime, and `E` its `type Error`. Tokens that borrow are lent by [`Stream::next`]; if they do
/// not borrow, this is an [`Iterator`].
pub struct Stream<L, S, T, E = String, H = L>
where
    L: Lends<T, E>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    /// Only `drop` takes it.
    run: Option<RunOf<L, T, E>>,
    source: S,
    /// Whether the run goes back into the lexer at the end.
    parks: bool,
    holder: H,
    lexer: PhantomData<fn() -> L>,
}

type RunOf<L, T, E> = Box<Run<<L as Lexicon>::Text, <L as Lexicon>::Condition, T, E>>;

const HAS_RUN: &str = "only `drop` takes the run";

impl<L, S, T, E, H> Stream<L, S, T, E, H>
where
    L: Streams<T, E>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    /// Begins a run. If it `parks`, it is one that `continue_` can go on with.
    #[doc(hidden)]
    pub fn start(mut holder: H, source: S, parks: bool) -> Self {
        let lexer = holder.borrow_mut();
        *lexer.parked() = Parked::default();
        let mut run = Self::new_run(Runner::new(lexer));
        if !L::PRE_WAITS {
            run.runner.state.begin();
        }
        Self { run: Some(run), source, parks, holder, lexer: PhantomData }
    }

    /// Goes on with the lexer's run.
    #[doc(hidden)]
    pub fn resume(mut holder: H, source: S) -> Self {
        let parked = &mut holder.borrow_mut().parked().0;
        let run = parked.take_if(|run| source.is_last() || !run.is_finishing);
        let parks = run.is_some();
        let mut run =
            run.unwrap_or_else(|| Self::new_run(Runner::refusing::<L>(Misuse::NotStarted)));
        run.is_finishing = source.is_last();
        Self { run: Some(run), source, parks, holder, lexer: PhantomData }
    }

    fn new_run(runner: Runner<L::Condition, T, E>) -> RunOf<L, T, E> {
        Box::new(Run {
            runner,
            sources: Sources::new(),
            copiers: L::Mode::COPIERS,
            is_finishing: false,
        })
    }

    #[inline(always)]
    fn next_kept(&mut self) -> Option<Item<T, E>> {
        let Run { runner, sources, .. } = &mut **self.run.as_mut()?;
        match runner.next_plain::<L, _>(&Buffered { sources, source: &mut self.source }) {
            Some(token) => Some(Ok(token)),
            None => self.next_other(),
        }
    }

    /// The supply is made again in here, or the caller's loop would store it for each token.
    #[inline(never)]
    fn next_other(&mut self) -> Option<Item<T, E>> {
        let Run { runner, sources, .. } = &mut **self.run.as_mut()?;
        let supply = &mut Buffered { sources, source: &mut self.source };
        runner.next_other(self.holder.borrow_mut(), supply)
    }

    /// The next token or error, or `None` when the input so far holds no more.
    #[inline(always)]
    #[expect(clippy::should_implement_trait, reason = "it does, unless the tokens borrow")]
    pub fn next(&mut self) -> Option<Result<L::Token<'_>, Error<E>>> {
        Some(self.next_kept()?.map(L::Mode::lend))
    }

    /// The next item, without moving on. Its action runs now, and again only if a parser changes
    /// the condition before taking it.
    pub fn peek(&mut self) -> Option<&Result<L::Token<'_>, Error<E>>> {
        let Run { runner, sources, .. } = &mut **self.run.as_mut()?;
        let item = runner
            .peek(self.holder.borrow_mut(), &mut Buffered { sources, source: &mut self.source })?;
        Some(L::Mode::lend_ref(item))
    }

    /// The byte offsets of the last token or error, in the whole input.
    #[inline(always)]
    pub fn span(&self) -> Span {
        self.run.as_ref().map_or(0..0, |run| run.runner.span.clone())
    }

    /// The text of the last token or error.
    #[inline]
    pub fn slice(&self) -> &L::Text {
        let Run { runner, sources, .. } = &**self.run.as_ref().expect(HAS_RUN);
        runner
            .range()
            .map_or(sources.frozen.borrow(), |range| sources.text(&self.source).part(range))
    }

    /// The line of the last token or error, from 1.
    #[inline]
    pub fn line(&mut self) -> usize {
        self.place().line
    }

    /// The column of the last token or error, from 1, in characters.
    #[inline]
    pub fn column(&mut self) -> usize {
        self.place().column
    }

    #[inline(always)]
    fn place(&mut self) -> Place {
        let Run { runner, sources, .. } = &mut **self.run.as_mut().expect(HAS_RUN);
        runner.place(sources.text(&self.source).raw())
    }

    /// The name of the included source that the last token or error is in.
    pub fn source_name(&self) -> Option<&str> {
        self.run.as_ref()?.runner.source_name()
    }

    /// The lexer, with its fields.
    pub fn lexer(&self) -> &L {
        self.holder.borrow()
    }

    /// The lexer, with its fields.
    pub fn lexer_mut(&mut self) -> &mut L {
        self.holder.borrow_mut()
    }

    /// Pairs each item with its span.
    pub fn spanned(self) -> Spanned<Self> {
        Spanned(self)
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
        self.next_kept()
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
        Some((self.0.next_kept()?, self.0.span()))
    }
}

impl<L: Lends<T, E> + Clone, S: Source<L::Text> + Clone, T, E> Clone for Stream<L, S, T, E> {
    fn clone(&self) -> Self {
        Self {
            run: self.run.clone(),
            source: self.source.clone(),
            holder: self.holder.clone(),
            ..*self
        }
    }
}

impl<L, S, T, E, H> Drop for Stream<L, S, T, E, H>
where
    L: Lends<T, E>,
    S: Source<L::Text>,
    H: BorrowMut<L>,
{
    fn drop(&mut self) {
        let Some(mut run) = self.run.take().filter(|_| self.parks) else { return };
        if run.is_finishing && run.runner.is_done() {
            return;
        }
        run.sources.take_over(&mut self.source, run.runner.state.engine.is_over);
        let (lexer, is_finishing) = (self.holder.borrow_mut(), run.is_finishing);
        lexer.parked().0 = Some(run);
        if !is_finishing {
            lexer.mid();
        }
    }
}

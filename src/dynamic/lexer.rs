//! Runs a grammar's actions behind the traits that the expansion of `lexer!` implements.

use core::convert::Infallible;
use core::fmt::{self, Debug, Formatter};
use std::io::Read;
use std::string::String;
use std::vec::Vec;

use lexer_runtime::private::{
    self as runtime, Actions, Chunk, Chunks, Context, Error, ErrorKind, InPlace, Item, Lends,
    Outcome, Owning, Parked, Reader, Rules, Slot, Stream, Text, Tokens, Wraps, eval,
};

use super::rule::{Action, Step};
use super::{Condition, Grammar};

/// A lexer that borrows a [`Grammar`]: what [`Grammar::lexer`] returns.
///
/// Two are equal if they have the same grammar, and their runs between chunks would go on alike.
pub struct Lexer<'g, K, X: Text + ?Sized = str> {
    grammar: &'g Grammar<K, X>,
    /// Those of `grammar`, one load nearer to the token loop.
    kinds: &'g [K],
    parked: Kept<K, X>,
}

type Kept<K, X> = Parked<X, Condition, K, String, fn(&()) -> K>;

impl<K: Clone, X: Text + ?Sized> Grammar<K, X> {
    /// A value like the struct of a [`lexer!`](crate::lexer), which can hold a run between chunks.
    #[inline]
    pub fn lexer(&self) -> Lexer<'_, K, X> {
        Lexer { grammar: self, kinds: &self.kinds, parked: Parked::NONE }
    }

    /// An iterator of the tokens of `input`, which goes on after errors.
    #[inline]
    pub fn tokens<'s>(
        &self,
        input: &'s (impl AsRef<X> + ?Sized),
    ) -> Tokens<'s, Lexer<'_, K, X>, K> {
        Tokens::new(self.lexer(), input.as_ref())
    }

    /// All tokens of `input`.
    ///
    /// # Errors
    ///
    /// The first error of the run.
    pub fn eval(&self, input: &(impl AsRef<X> + ?Sized)) -> Result<Vec<K>, Error> {
        eval(&mut self.lexer(), input.as_ref())
    }

    /// Lexes all that `reader` gives, in constant memory.
    pub fn read<R: Read>(&self, reader: R) -> Stream<Lexer<'_, K, X>, Reader<R>, K> {
        Stream::start(self.lexer(), Reader::new(reader, true), false)
    }
}

impl<K: Clone, X: Text + ?Sized> Lexer<'_, K, X> {
    /// Begins a run with its first chunk, which may end inside a character.
    pub fn start<'a>(&'a mut self, chunk: &'a (impl AsRef<[u8]> + ?Sized)) -> Chunks<'a, Self, K> {
        Stream::start(self, Chunk::new(chunk.as_ref(), false), true)
    }

    /// Goes on with the next chunk of the run that [`start`](Self::start) began.
    pub fn continue_<'a>(
        &'a mut self,
        chunk: &'a (impl AsRef<[u8]> + ?Sized),
    ) -> Chunks<'a, Self, K> {
        Stream::resume(self, Chunk::new(chunk.as_ref(), false))
    }

    /// Goes on with the run that [`start`](Self::start) began, with all that `reader` gives as its
    /// next chunk.
    pub fn continue_reading<R: Read>(
        &mut self,
        reader: R,
    ) -> Stream<Self, Reader<R>, K, String, &mut Self> {
        Stream::resume(self, Reader::new(reader, false))
    }

    /// Ends the run that [`start`](Self::start) began.
    pub fn finish(&mut self) -> Chunks<'_, Self, K> {
        Stream::resume(self, Chunk::new(&[], true))
    }
}

impl<K, X: Text + ?Sized> Clone for Lexer<'_, K, X> {
    fn clone(&self) -> Self {
        Self { parked: self.parked.clone(), ..*self }
    }
}

impl<K, X: Text + ?Sized> PartialEq for Lexer<'_, K, X> {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.grammar, other.grammar) && self.parked == other.parked
    }
}

impl<K, X: Text + ?Sized> Eq for Lexer<'_, K, X> {}

impl<K, X: Text + ?Sized> Debug for Lexer<'_, K, X> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lexer").field("grammar", self.grammar).field("run", &self.parked).finish()
    }
}

/// An item on its way to a run's queue.
pub struct Wrapped<K>(Item<K, String>);

impl<K> Wraps<K> for Wrapped<K> {
    fn wrap(kind: K) -> Self {
        Self(Ok(kind))
    }
}

impl<K, X: Text + ?Sized> Rules for Lexer<'_, K, X> {
    type Text = X;
    type Condition = Condition;
    type Mode = Owning;
    type Texts = InPlace;
    type Wrapped<'s> = Wrapped<K>;
    type Saved = ();

    const CONSTRUCTORS: u16 = lexer_compiler::grammar::Grammar::MOST_RULES as u16;
    const NOTES_OPENERS: bool = true;
    const ASKS: runtime::Asks = runtime::Asks::NONE;

    #[inline(always)]
    fn grammar<'a>(&self) -> &'a runtime::Grammar
    where
        Self: 'a,
    {
        self.grammar.runtime.get()
    }

    #[inline(always)]
    fn constructors(&self) -> u16 {
        self.kinds.len() as u16
    }

    fn unclosed(&self, id: u16) -> ErrorKind<Infallible> {
        ErrorKind::UnclosedDynamic(self.grammar.conditions.list[usize::from(id)].name.clone())
    }
}

impl<'s, K: Clone, X: Text + ?Sized> Actions<'s, K> for Lexer<'_, K, X> {
    #[inline(always)]
    fn construct(&self, rule: u16, _: &'s X, _: usize, _: usize) -> Option<K> {
        Some(self.kinds[usize::from(rule)].clone())
    }

    // In line, all kinds of steps would take the registers of the caller's loop over plain kinds.
    #[inline(never)]
    fn act(&mut self, rule: u16, mut lex: Context<'_, 's, Self>, slot: &mut Slot<Item<K, String>>) {
        let Some(action) = self.grammar.actions.get(usize::from(rule)) else {
            return lex.__unmatched(slot);
        };
        let outcome = perform(action, &mut lex, slot);
        lex.__finish(outcome, slot, true);
    }

    fn wrap(item: Item<K, String>) -> Wrapped<K> {
        Wrapped(item)
    }

    fn unwrap(item: Wrapped<K>) -> Item<K, String> {
        item.0
    }

    fn copy_token(kind: &K) -> Option<K> {
        Some(kind.clone())
    }

    fn copy_error(error: &String) -> Option<String> {
        Some(error.clone())
    }
}

#[inline(always)]
fn perform<K: Clone, X: Text + ?Sized>(
    action: &Action<K, Condition>,
    lex: &mut Context<'_, '_, Lexer<'_, K, X>>,
    slot: &mut Slot<Item<K, String>>,
) -> Outcome {
    for step in &action.steps {
        match *step {
            Step::Begin(condition) => lex.begin(condition),
            Step::Nest => lex.begin(lex.condition()),
            Step::End => lex.end(),
            Step::Switch(condition) => lex.switch(condition),
            Step::Reset => lex.reset(),
            Step::More => lex.more(),
            Step::Less(len) => lex.less(len),
            Step::Unput(count) => lex.unput(count),
            Step::Emit(ref kind) => lex.emit(kind.clone()),
            Step::Stop => lex.stop(),
        }
    }
    let kind = action.kind.clone();
    if action.rejects {
        kind.into_iter().for_each(|kind| lex.emit(kind));
        return Outcome::Reject;
    }
    slot.optional(kind)
}

impl<K, X: Text + ?Sized> Lends<K, String> for Lexer<'_, K, X> {
    type Token<'s> = K;
    type Reported = String;

    const PRE_WAITS: bool = false;

    fn report(error: Error, _: &[u8]) -> Error {
        error
    }

    fn parked(&mut self) -> &mut Kept<K, X> {
        &mut self.parked
    }

    fn shorten<'short, 'long: 'short>(kind: Self::Token<'long>) -> Self::Token<'short> {
        kind
    }

    fn shorten_ref<'short, 'long: 'short>(
        item: &'short Result<Self::Token<'long>, Error>,
    ) -> &'short Result<Self::Token<'short>, Error> {
        item
    }
}

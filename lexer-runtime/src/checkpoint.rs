//! The state of a run between two tokens, for both front ends.

use alloc::boxed::Box;
use core::fmt::{self, Debug, Formatter};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use crate::derive::source::Source;
use crate::derive::{Lex, Lexer};
use crate::driver::{Carried, Driver, Opened};
use crate::grammar::Condition;
use crate::position::Place;
use crate::run::{Actions, Excerpt, ExcerptRun, Memory, Rules, Run, State, Tokens};
use crate::text::Operations;

/// The state of a run of the lexer `L` between two tokens: its conditions, its indentation and its
/// fields. It holds no offsets, so equal checkpoints lex the same text alike, wherever that lies.
#[derive(Clone)]
pub struct Checkpoint<L> {
    pub(crate) carried: Carried,
    pub(crate) fields: L,
    opened: Option<Box<Opened>>,
    /// Whether actions may ask for the openers. If not, those only place the error for an unclosed condition.
    asks_openers: bool,
    has_finished: bool,
}

impl<L> Checkpoint<L> {
    /// A checkpoint that knows no openers.
    pub(crate) fn new(carried: Carried, fields: L) -> Self {
        Self { carried, fields, opened: None, asks_openers: false, has_finished: false }
    }

    fn asked_openers(&self) -> Option<&Opened> {
        self.opened.as_deref().filter(|_| self.asks_openers)
    }
}

impl<L: Rules> Checkpoint<L> {
    /// The lexer, with its fields.
    pub fn lexer(&self) -> &L {
        &self.fields
    }

    /// The top of the condition stack.
    pub fn condition(&self) -> L::Condition {
        L::Condition::ALL[usize::from(self.carried.condition())]
    }

    /// A run that goes on from this state at the byte `offset` of `text`. Assertions, lines and
    /// columns see the text before that.
    ///
    /// # Panics
    /// If `offset` is past the text or inside a character.
    #[track_caller]
    pub fn resume<'s, T, E>(&self, text: &'s L::Text, offset: usize) -> Tokens<'s, L, T, E>
    where
        L: Actions<'s, T, E> + Clone,
    {
        assert!(text.can_cut_at(offset), "{BAD_OFFSET}");
        let lexer = self.fields.clone();
        let mut driver =
            Driver::resumed(lexer.grammar(), &self.carried, (text.raw(), 0), offset, None);
        if let Some(opened) = &self.opened {
            driver.reopen(opened, &|span| {
                span.start <= span.end && text.can_cut_at(span.start) && text.can_cut_at(span.end)
            });
        }
        let mut run = Run::new(State::resumed::<L>(driver, text), Memory, lexer);
        *run.has_finished() = self.has_finished;
        Tokens { run }
    }
}

impl<L: Rules + Clone> Checkpoint<L> {
    /// A run that goes on from this state at the document's `offset`, which is at `place`.
    pub(crate) fn resume_on<'t, T, E>(
        &self,
        excerpt: Excerpt<'t, L::Text>,
        offset: usize,
        place: Place,
    ) -> ExcerptRun<'t, L, T, E>
    where
        L: Actions<'t, T, E>,
    {
        ExcerptRun::on_excerpt(excerpt, &self.carried, self.fields.clone(), offset, place)
    }
}

const BAD_OFFSET: &str = "`resume` was given an offset past the text or inside a character";

impl<'s, L: Actions<'s, T, E> + Clone, T, E> Tokens<'s, L, T, E> {
    /// The state after the last item, to [resume](Checkpoint::resume) at the end of that item's span.
    ///
    /// There is none while an item is peeked or queued, while `more` holds text, in pushed or included
    /// text, and after an item that does not end at the cursor.
    pub fn checkpoint(&self) -> Option<Checkpoint<L>> {
        let (run, state) = (&self.run, &self.run.state);
        let (carried, offset) = run.carried()?;
        (offset == run.span().end).then(|| Checkpoint {
            opened: state.driver.opened(offset).map(Box::new),
            asks_openers: L::LOOKS_BACK,
            has_finished: state.is_done(),
            ..Checkpoint::new(carried, run.holder.clone())
        })
    }
}

impl<L: PartialEq> PartialEq for Checkpoint<L> {
    fn eq(&self, other: &Self) -> bool {
        (&self.carried, self.has_finished) == (&other.carried, other.has_finished)
            && self.fields == other.fields
            && self.asked_openers() == other.asked_openers()
    }
}

impl<L: Eq> Eq for Checkpoint<L> {}

impl<L: Hash> Hash for Checkpoint<L> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.carried, &self.fields).hash(hasher);
    }
}

impl<L: Debug> Debug for Checkpoint<L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("fields", &self.fields).finish_non_exhaustive()
    }
}

/// The state of a [`Lexer`] between two tokens: its conditions and its extras `X`. `T` is the token
/// enum, with `'static` for its lifetime. Equal checkpoints lex the same text alike, wherever that lies.
pub struct LexerCheckpoint<T, X = ()>(Checkpoint<X>, PhantomData<fn() -> T>);

impl<'s, T: Lex<'s, Extras: Clone>> Lexer<'s, T> {
    /// The state after the last item, to [resume](LexerCheckpoint::resume) at the end of that item's span.
    ///
    /// There is none while an enum that the lexer has morphed away from has conditions open.
    pub fn checkpoint(&self) -> Option<LexerCheckpoint<T::__On<'static>, T::Extras>> {
        let (bytes, cursor) = (self.source().__bytes(), self.driver.token().end);
        let carried = self.driver.carried(T::__grammar(), bytes, cursor)?;
        Some(LexerCheckpoint(Checkpoint::new(carried, self.extras.clone()), PhantomData))
    }
}

impl<T, X> LexerCheckpoint<T, X> {
    /// The state that callbacks share.
    pub fn extras(&self) -> &X {
        &self.0.fields
    }

    /// A lexer that goes on from this state at the byte `offset` of `source`. Assertions, lines and
    /// columns see the text before that.
    ///
    /// # Panics
    /// If `offset` is past the text or inside a character.
    #[track_caller]
    pub fn resume<'old, 's>(
        &self,
        source: &'s <T::__On<'s> as Lex<'s>>::Source,
        offset: usize,
    ) -> Lexer<'s, T::__On<'s>>
    where
        T: Lex<'old>,
        T::__On<'s>: Lex<'s, Extras = X>,
        X: Clone,
    {
        assert!(source.is_boundary(offset), "{BAD_OFFSET}");
        let driver =
            Driver::resumed(T::__grammar(), &self.0.carried, (source.__bytes(), 0), offset, None);
        Lexer::with_driver(source, self.0.fields.clone(), driver)
    }
}

impl<T, X: Clone> Clone for LexerCheckpoint<T, X> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T, X: PartialEq> PartialEq for LexerCheckpoint<T, X> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T, X: Eq> Eq for LexerCheckpoint<T, X> {}

impl<T, X: Hash> Hash for LexerCheckpoint<T, X> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<T, X: Debug> Debug for LexerCheckpoint<T, X> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("LexerCheckpoint").field("extras", self.extras()).finish_non_exhaustive()
    }
}

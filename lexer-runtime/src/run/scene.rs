//! How the text at hand gets to an action, and how what the action makes of it is kept.

use alloc::borrow::Cow;
use core::cell::Cell;
use core::marker::PhantomData;
use core::ops::Range;

use super::State;
use super::context::{Calls, Context, Outbox};
use super::listing::Listing;
use super::queue::Queue;
use super::rules::{Actions, Item, Rules, Texts};
use crate::driver::{Driver, Slot};
use crate::error::Fault;
use crate::grammar::Grammar;
use crate::input::{Feed, Input, Insertion, Source};
use crate::position::Site;
use crate::reads::Reads;
use crate::tables::RuleId;
use crate::text::Text;

/// How much text before its token a run keeps for `emit_at` and `error_at`.
pub(crate) const LOOK_BACK: usize = 4096;

/// Where the text of a run of `L` lies, whose items are kept for `'s`. No other crate can name this.
#[expect(private_interfaces, reason = "only this crate calls it")]
pub trait Host<'s, L: Rules, T, E> {
    type Source: Source<L::Text>;

    /// Whether the run's own input is all in memory, and whether all its text then stays where it lies.
    const IS_IN_MEMORY: bool;
    const IS_IN_PLACE: bool;
    /// Whether a chunk may be lexed where it lies.
    const MAY_LEND: bool;
    /// How many bytes before the token actions may ask about.
    const LOOK_BACK: usize = if L::LOOKS_BACK { LOOK_BACK } else { 0 };

    fn source(&mut self) -> &mut Self::Source;

    /// The text at hand.
    fn text<'a>(&'a self, input: &'a Input<'s, L::Text>) -> &'a L::Text;

    /// Whether it keeps back the input after the text at hand, so that a run that needs it must pause.
    #[inline(always)]
    fn withholds(&self, _: &Input<'s, L::Text>) -> bool {
        false
    }

    fn construct(
        &self,
        lexer: &L,
        rule: RuleId,
        input: &Input<'s, L::Text>,
        token: Range<usize>,
    ) -> Option<T>;

    fn act(
        &self,
        lexer: &mut L,
        rule: RuleId,
        state: &mut State<'s, L::Text, L::Condition, T, E>,
        slot: &mut Slot<Item<T, E>>,
    );
}

/// All of a run that an action works on. The text lives for `'t`, and items are kept for `'s`.
pub struct Scene<'r, 't, 's, L: Rules, T, E> {
    text: &'t L::Text,
    driver: &'r mut Driver,
    grammar: &'r Grammar,
    queue: &'r mut Queue<'s, L::Text, T, E>,
    listing: &'r mut Listing<L::Condition>,
    is_complete: bool,
    is_whole: bool,
    reads: Option<&'r Reads>,
}

impl<'s, X: Text + ?Sized, C, T, E> State<'s, X, C, T, E> {
    /// The scene on the text that the run holds, or else on the text that is `lent` to it.
    #[inline(always)]
    pub(crate) fn scene<'r, L: Rules<Text = X, Condition = C>>(
        &'r mut self,
        grammar: &'r Grammar,
        lent: Option<&'r X>,
    ) -> Scene<'r, 'r, 's, L, T, E> {
        let Self { queue, driver, input, listing, .. } = self;
        let (text, is_complete) = (lent.unwrap_or_else(|| input.text()), input.is_complete());
        Scene {
            text,
            driver,
            grammar,
            queue,
            listing,
            is_complete,
            is_whole: input.is_whole(),
            reads: None,
        }
    }

    /// Runs `rule` on text that lives as long as the input. See [`Context`] for what is `known` of that.
    #[inline(always)]
    pub(super) fn act_in_place<L: Actions<'s, T, E, Text = X, Condition = C>>(
        &mut self,
        lexer: &mut L,
        rule: RuleId,
        known: [bool; 2],
        reads: Option<&Reads>,
        slot: &mut Slot<Item<T, E>>,
    ) {
        let (Self { queue, driver, input, listing, .. }, grammar) = (self, lexer.grammar());
        lexer.act(
            rule,
            context(input.in_place(), (driver, grammar), queue, listing, known, reads, rule),
            slot,
        );
    }
}

impl<'r, 't, 's, L: Rules, T, E> Scene<'r, 't, 's, L, T, E> {
    /// The same scene in a document's run.
    #[inline(always)]
    pub(super) fn tracked(
        self,
        [is_complete, is_whole]: [bool; 2],
        reads: Option<&'r Reads>,
    ) -> Self {
        Self { is_complete, is_whole, reads, ..self }
    }

    /// Runs `rule`, whose tokens are of type `U`, and has `keep` make those outlive the text.
    #[inline(always)]
    pub(crate) fn act_kept<U>(
        self,
        lexer: &mut L,
        rule: RuleId,
        keep: impl Fn(U) -> T + Copy,
        slot: &mut Slot<Item<T, E>>,
    ) where
        L: Actions<'t, U, E>,
    {
        let Self { text, driver, grammar, queue, listing, is_complete, is_whole, reads } = self;
        let outbox = &mut Kept { queue, keep, token: PhantomData };
        let lex =
            context(text, (driver, grammar), outbox, listing, [is_complete, is_whole], reads, rule);
        let mut own = Slot::new();
        lexer.act(rule, lex, &mut own);
        if own.is_filled() {
            slot.put(own.into_item().map(|item| item.map(keep)));
        }
    }
}

#[inline(always)]
fn context<'r, 't, L: Rules>(
    text: &'t L::Text,
    (driver, grammar): (&'r mut Driver, &'r Grammar),
    outbox: &'r mut dyn Outbox<'t, L>,
    listing: &'r mut Listing<L::Condition>,
    [is_complete, is_whole]: [bool; 2],
    reads: Option<&'r Reads>,
    rule: RuleId,
) -> Context<'r, 't, L> {
    let (token, lines, calls) = (driver.token(), Cell::new(None), Calls::default());
    Context {
        text,
        driver,
        grammar,
        outbox,
        listing,
        is_complete,
        is_whole,
        rule,
        token,
        sight: 0,
        lines,
        calls,
        reads,
    }
}

impl<'s, L: Actions<'s, T, E>, T, E> Outbox<'s, L> for Queue<'s, L::Text, T, E> {
    fn push(&mut self, item: L::Wrapped<'s>, range: Range<usize>, site: Option<Site>) {
        Queue::push(self, L::unwrap(item), range, site);
    }

    fn insert(&mut self, insertion: Insertion<'s, L::Text>) {
        self.lists().insertions.push(insertion);
    }
}

/// A queue that outlives the text.
struct Kept<'q, 's, X: Text + ?Sized, T, E, U, K> {
    queue: &'q mut Queue<'s, X, T, E>,
    keep: K,
    token: PhantomData<fn(U)>,
}

impl<'t, L: Actions<'t, U, E>, T, E, U, K: Fn(U) -> T> Outbox<'t, L>
    for Kept<'_, '_, L::Text, T, E, U, K>
{
    fn push(&mut self, item: L::Wrapped<'t>, range: Range<usize>, site: Option<Site>) {
        self.queue.push(L::unwrap(item).map(&self.keep), range, site);
    }

    fn insert(&mut self, insertion: Insertion<'t, L::Text>) {
        self.queue.lists().insertions.push(match insertion {
            Insertion::Push(at, text) => Insertion::Push(at, text),
            Insertion::Include(name, text) => {
                Insertion::Include(name, Cow::Owned(text.into_owned()))
            }
        });
    }
}

/// The host of an input in memory.
#[derive(Clone)]
pub struct Memory;

impl<X: Text + ?Sized> Source<X> for Memory {
    fn fill(&mut self, _: Feed<'_, X>) -> Result<bool, Fault> {
        Ok(false)
    }

    fn is_last(&self) -> bool {
        true
    }
}

#[expect(private_interfaces, reason = "only this crate calls it")]
impl<'s, L: Actions<'s, T, E>, T, E> Host<'s, L, T, E> for Memory {
    type Source = Self;

    const IS_IN_MEMORY: bool = true;
    const IS_IN_PLACE: bool = !L::Texts::ARE_SPLICED;
    const MAY_LEND: bool = false;

    fn source(&mut self) -> &mut Self {
        self
    }

    #[inline(always)]
    fn text<'a>(&'a self, input: &'a Input<'s, L::Text>) -> &'a L::Text {
        if L::Texts::ARE_SPLICED { input.text() } else { input.in_place() }
    }

    /// Tokens that can be spliced do not borrow, so their constructors read no text.
    #[inline(always)]
    fn construct(
        &self,
        lexer: &L,
        rule: RuleId,
        input: &Input<'s, L::Text>,
        token: Range<usize>,
    ) -> Option<T> {
        lexer.construct(rule, input.in_place(), token.start, token.end)
    }

    #[inline(always)]
    fn act(
        &self,
        lexer: &mut L,
        rule: RuleId,
        state: &mut State<'s, L::Text, L::Condition, T, E>,
        slot: &mut Slot<Item<T, E>>,
    ) {
        if L::Texts::ARE_SPLICED {
            return lexer.act_spliced(rule, state.scene(lexer.grammar(), None), slot);
        }
        state.act_in_place(lexer, rule, [true, !L::INCLUDES || state.input.is_whole()], None, slot);
    }
}

//! What a parser needs of a run: to look ahead in it, and to take that back.

use core::borrow::Borrow;

use crate::driver::{Change, Driver, Snapshot};
use crate::error::{Error, Fault, Locator};
use crate::grammar::Condition;
use crate::position::{Site, Span};
use crate::tables::ConditionId;
use crate::text::Text;

/// A run that can take items back. No other crate can name this.
pub trait Rewind {
    type Token;
    type Error;
    type Text: Text + ?Sized;
    type Condition: Condition;
    type State;
    /// The [`Note`] of an item.
    type Note: Default + Clone;
    /// What it takes to undo an item, beside its [`Mark`].
    type Changes: Default + Clone;

    /// Whether a change of condition can change an item. If not, items need no marks.
    const REWINDS: bool;

    fn pull(&mut self) -> Option<Result<Self::Token, Error<Self::Error>>>;

    /// The next item, which `mark` and `changes` can then undo. `first` is the
    /// [`needed_from`](Mark::needed_from) of the first earlier item that can still be undone.
    fn pull_marked(
        &mut self,
        mark: &mut Mark,
        changes: &mut Self::Changes,
        first: Option<usize>,
    ) -> Option<Result<Self::Token, Error<Self::Error>>>;

    /// Takes back the latest item. Unless it `is_first`, the one before it will be taken back too.
    fn undo(&mut self, mark: &mut Mark, changes: &mut Self::Changes, is_first: bool);

    /// Changes the condition stack, as if the token at `opener` had.
    fn steer(&mut self, change: Change<Self::Condition>, opener: Site) -> Result<(), Fault>;

    /// Whether the run holds an item, or a mark, from a `peek` of its own.
    fn has_peeked(&self) -> bool {
        false
    }

    /// The span of the latest item.
    fn last_span(&self) -> Span;

    /// Makes `note` that of the latest item, or of the end.
    fn describe(&mut self, note: &mut Self::Note);

    fn text(note: &Self::Note) -> &Self::Text;
    fn span(note: &Self::Note) -> Span;
    /// The site of an item, which may not be counted.
    fn site(note: &Self::Note) -> Site;
    /// The site of an item, with its line.
    fn locate(&mut self, note: &mut Self::Note) -> Site;

    fn condition(&self) -> Self::Condition;
    fn state(&self) -> &Self::State;
    fn state_mut(&mut self) -> &mut Self::State;
}

/// What it takes to undo an action.
#[derive(Clone, Copy)]
pub struct Effects {
    /// It may do more to the run than move the cursor past its match.
    pub steers: bool,
    /// It may change fields.
    pub writes: bool,
    /// One of those cannot be cloned.
    pub is_lost: bool,
}

impl Effects {
    /// Those of an action that only builds a token.
    pub const NONE: Self = Self { steers: false, writes: false, is_lost: false };
}

/// The run before one item.
#[derive(Clone, Default)]
pub struct Mark {
    /// The bookmark of the cursor. An item that an earlier action has queued has none, so it stays or
    /// goes with that action.
    pub(crate) cursor: Option<usize>,
    /// The bookmark from which the run's own input was still needed.
    pub(crate) needed_from: usize,
    /// How many of the changes to the text were those that the action before had asked for.
    pub(crate) owed: usize,
    /// Whether the item's actions may have changed fields, and whether one of those was not saved.
    pub(crate) writes: bool,
    pub(crate) is_lost: bool,
    /// None while the item has only moved the cursor.
    snapshot: Option<Snapshot>,
}

impl Mark {
    /// Makes it ready for another item, and says whether the last one may have had changes.
    #[inline(always)]
    pub(crate) fn clear(&mut self) -> bool {
        let had_changes = self.writes | self.snapshot.is_some() | (self.owed > 0);
        if had_changes {
            (self.snapshot, self.owed, self.writes, self.is_lost) = (None, 0, false, false);
        }
        self.cursor = None;
        had_changes
    }

    #[inline(always)]
    pub(crate) fn note(&mut self, effects: Effects) {
        (self.writes, self.is_lost) =
            (self.writes | effects.writes, self.is_lost | effects.is_lost);
    }

    /// The item is about to do more than move the cursor. See [`Driver::snapshot`] for `moving`.
    #[inline]
    pub(crate) fn take_snapshot(&mut self, driver: &mut Driver, moving: Option<&[u8]>) {
        if let (None, Some(cursor)) = (&self.snapshot, self.cursor) {
            self.snapshot = Some(driver.snapshot(cursor, moving));
        }
    }

    /// The condition before the item, if the item may have changed it.
    pub(crate) fn condition(&self) -> Option<ConditionId> {
        self.snapshot.as_ref().map(Snapshot::condition)
    }

    pub(crate) fn restore(&self, driver: &mut Driver) {
        if let Some(cursor) = self.cursor {
            driver.restore(self.snapshot.clone(), cursor);
        }
    }
}

/// An item's text and site. A cursor uses each note many times.
pub struct Note<'s, X: Text + ?Sized> {
    /// The input in memory that the item lies in. Only its span is then known of its site.
    input: Option<&'s X>,
    site: Site,
    /// Its text, if the run's may move on.
    copy: X::Owned,
    /// For an input that the run has left.
    locator: Option<alloc::boxed::Box<Locator<'s>>>,
}

impl<'s, X: Text + ?Sized> Note<'s, X> {
    #[inline(always)]
    pub(crate) fn set_in(&mut self, input: &'s X, span: Span) {
        (self.input, self.site.span) = (Some(input), span);
    }

    pub(crate) fn set_copy(&mut self, text: &X, site: Site) {
        X::retain(&mut self.copy, 0..0);
        text.append_to(&mut self.copy);
        (self.input, self.site) = (None, site);
    }

    #[inline(always)]
    pub(crate) fn text(&self) -> &X {
        self.input.map_or(self.copy.borrow(), |input| input.part(self.span()))
    }

    #[inline(always)]
    pub(crate) fn span(&self) -> Span {
        self.site.span.start..self.site.span.end
    }

    pub(crate) fn site(&self) -> Site {
        if self.input.is_some() {
            Site { span: self.span(), ..Site::default() }
        } else {
            self.site.clone()
        }
    }

    /// The site with its line. `driver` counts that if the item lies in its `whole` input.
    pub(crate) fn locate(&mut self, driver: &mut Driver, whole: Option<&X>) -> Site {
        let (Some(input), span) = (self.input, self.span()) else { return self.site.clone() };
        if whole.is_some_and(|whole| core::ptr::eq(whole, input)) {
            return driver.site(input.raw(), X::IS_TEXT, span);
        }
        self.locator.take_if(|locator| !locator.is_for(input.raw()));
        self.locator.get_or_insert_with(|| Locator::new(input).into()).site(span)
    }
}

impl<X: Text + ?Sized> Default for Note<'_, X> {
    fn default() -> Self {
        Self { input: None, site: Site::START, copy: Default::default(), locator: None }
    }
}

impl<X: Text + ?Sized> Clone for Note<'_, X> {
    fn clone(&self) -> Self {
        let (site, copy, locator) = (self.site.clone(), self.copy.clone(), self.locator.clone());
        Self { input: self.input, site, copy, locator }
    }
}

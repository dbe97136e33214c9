//! What a run holds beside its driver: items that are not out yet, and where the last one lies.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

use super::Item;
use crate::cursor::Mark;
use crate::error::{Error, Fault, Misuse};
use crate::input::{Insertion, Undo};
use crate::position::Site;
use crate::text::Text;

/// Where an item lies.
pub struct Shown<'s, X: Text + ?Sized> {
    /// Its offsets in the text at hand.
    pub(super) range: Range<usize>,
    /// Its site, if that is not just the one of `range`. It may not be counted yet.
    pub(super) site: Option<Site>,
    /// Its text, once the text at hand has changed.
    pub(super) text: Option<Cow<'s, X>>,
}

impl<X: Text + ?Sized> Shown<'_, X> {
    pub(super) fn at(range: Range<usize>, site: Option<Site>) -> Self {
        Self { range, site, text: None }
    }
}

impl<X: Text + ?Sized> Clone for Shown<'_, X> {
    fn clone(&self) -> Self {
        Self { range: self.range.clone(), site: self.site.clone(), text: self.text.clone() }
    }
}

/// Few runs queue anything, and the others are quicker to set up and to drop without the lists.
pub struct Queue<'s, X: Text + ?Sized, T, E>(pub(super) Option<Box<Lists<'s, X, T, E>>>);

pub(super) struct Lists<'s, X: Text + ?Sized, T, E> {
    pub items: VecDeque<(Item<T, E>, Shown<'s, X>)>,
    /// What the last action has asked for. That is done once its items are out.
    pub insertions: Vec<Insertion<'s, X>>,
    /// The last item, and the driver's own token, while those differ. The driver then has the item's
    /// span for its token, so that `span` has nothing to test.
    pub shown: Option<(Shown<'s, X>, Range<usize>)>,
    /// The last item, while `peek` looks for the next.
    pub before_peek: Option<Shown<'s, X>>,
    /// The way back over what `peek` has looked at. It has an item if `items` has one.
    pub peeked: Option<Box<(Mark, Vec<Undo<'s, X>>)>>,
    pub has_peeked: bool,
    /// The last token of a constructor that `peek` has shown. The run builds its own when it gets there.
    pub glimpse: Option<Item<T, E>>,
}

pub(crate) type Copiers<T, E> = (fn(&T) -> Option<T>, fn(&E) -> Option<E>);

impl<'s, X: Text + ?Sized, T, E> Queue<'s, X, T, E> {
    #[inline(always)]
    pub(super) fn lists(&mut self) -> &mut Lists<'s, X, T, E> {
        self.0.get_or_insert_with(
            #[cold]
            #[inline(never)]
            || {
                let (items, insertions) = (VecDeque::new(), Vec::new());
                let (shown, before_peek, peeked, glimpse) = (None, None, None, None);
                Box::new(Lists {
                    items,
                    insertions,
                    shown,
                    before_peek,
                    peeked,
                    has_peeked: false,
                    glimpse,
                })
            },
        )
    }

    #[inline(always)]
    pub(super) fn has_items(&self) -> bool {
        self.0.as_ref().is_some_and(|lists| !lists.items.is_empty())
    }

    /// Where the last item lies, unless that is the driver's token.
    #[inline(always)]
    pub(super) fn shown(&self) -> Option<&Shown<'s, X>> {
        self.0.as_ref()?.shown.as_ref().map(|(shown, _)| shown)
    }

    pub(super) fn push(&mut self, item: Item<T, E>, range: Range<usize>, site: Option<Site>) {
        self.lists().items.push_back((item, Shown::at(range, site)));
    }

    /// A clone. An item that cannot be cloned becomes an error at the site that `site` gives it.
    pub(super) fn duplicate(
        &self,
        (copy_token, copy_error): Copiers<T, E>,
        site: impl Fn(&Shown<'s, X>) -> Site,
    ) -> Self {
        let copy = |(item, shown): &(Item<T, E>, Shown<'s, X>)| {
            let copy = match item {
                Ok(token) => copy_token(token).map(Ok),
                Err(error) => error.try_clone(copy_error).map(Err),
            };
            let lost = || Err(Error::from_fault(Fault::Misuse(Misuse::NotClone), site(shown)));
            (copy.unwrap_or_else(lost), shown.clone())
        };
        Self(self.0.as_deref().map(|lists| {
            Box::new(Lists {
                items: lists.items.iter().map(copy).collect(),
                insertions: lists.insertions.clone(),
                shown: lists.shown.clone(),
                before_peek: lists.before_peek.clone(),
                peeked: lists.peeked.clone(),
                has_peeked: lists.has_peeked,
                glimpse: None,
            })
        }))
    }
}

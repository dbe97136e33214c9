//! Joins the pieces of a rope, since a run needs its text in one.

use core::borrow::Borrow;
use core::ops::Range;

use crate::rope::{self, Rope};
use crate::run::Excerpt;
use crate::text::Text;

/// A copy of the part of a rope that is being lexed, or of all of it.
pub(super) struct TextCopy<X: Text + ?Sized> {
    text: X::Owned,
    /// Whether actions may read anywhere, so that it must hold all the text, and whether it does.
    needs_all: bool,
    has_all: bool,
}

impl<X: Text + ?Sized> TextCopy<X> {
    pub fn new(needs_all: bool) -> Self {
        Self { text: X::Owned::default(), needs_all, has_all: false }
    }

    /// `text` has `new_len` bytes in place of `old`.
    pub fn edit<R: Rope<Text = X> + ?Sized>(
        &mut self,
        text: &R,
        old: Range<usize>,
        new_len: usize,
    ) {
        if self.has_all {
            let mut new = X::Owned::default();
            rope::copy(text, old.start..old.start + new_len, |piece| piece.append_to(&mut new));
            X::replace(&mut self.text, old, new.borrow());
        }
    }

    /// An excerpt of `text` that holds at least `range`.
    pub fn excerpt<'t, R: Rope<Text = X> + ?Sized>(
        &'t mut self,
        text: &'t R,
        range: Range<usize>,
    ) -> Excerpt<'t, X> {
        if let Some(whole) = text.as_whole() {
            return Excerpt::new(whole, 0, true);
        }
        let mut held = 0..text.byte_len();
        if !self.has_all {
            X::retain(&mut self.text, 0..0);
            let range = if self.needs_all { held } else { range };
            held = rope::copy(text, range, |piece| piece.append_to(&mut self.text));
            self.has_all = self.needs_all;
        }
        Excerpt::new(self.text.borrow(), held.start, held.end == text.byte_len())
    }
}

impl<X: Text + ?Sized> Clone for TextCopy<X> {
    fn clone(&self) -> Self {
        Self::new(self.needs_all)
    }
}

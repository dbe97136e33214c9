//! Keeps a text's tokens at hand while it is edited.
//!
//! A document holds no tokens, only a checkpoint about every kilobyte. `segments` knows what lies
//! between those and what an edit makes stale, `relex` lexes one of them again, and `tokens` runs from
//! the nearest. `lines` counts positions, and `copy` joins the pieces of a rope.

mod copy;
mod error;
mod lines;
mod relex;
mod segments;
mod tokens;
mod tree;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};
use core::marker::PhantomData;
use core::ops::Range;

use copy::TextCopy;
pub use error::EditError;
use lines::LineIndex;
pub use lines::{Position, Unit};
use segments::{LOOK_BEHIND, Segments};
pub use tokens::DocumentTokens;

use crate::checkpoint::Checkpoint;
use crate::driver::Carried;
use crate::rope::{self, Rope};
use crate::run::Rules;
use crate::shared::Shared;
use crate::stream::Streams;

/// The usual distance between checkpoints. An edit and a query each lex about so many bytes.
const SPACING: usize = 1024;
/// An edit lexes so many segments at most, beside its new text.
const BUDGET: usize = 16;

type Saved<L> = Shared<Checkpoint<L>>;

/// Gives the tokens of any part of a text, and after an edit lexes only what that has touched.
///
/// The caller owns the text, which is a string or any other [`Rope`], and hands it to each call. `L`
/// is a lexer that is `Clone` and `PartialEq`, or [`Chunked`](crate::public::Chunked) for a token
/// enum. `T` is its token, with `'static` for its lifetime, and `E` its error.
pub struct Document<L: Rules, T, E = String> {
    len: usize,
    spacing: usize,
    segments: Segments<Saved<L>>,
    recent: Vec<Saved<L>>,
    lines: LineIndex,
    copy: TextCopy<L::Text>,
    items: PhantomData<fn() -> (T, E)>,
}

impl<L: Streams<T, E> + Clone + PartialEq, T, E> Document<L, T, E> {
    /// Lexes all of `text` once.
    pub fn new<R: Rope<Text = L::Text> + ?Sized>(lexer: L, text: &R) -> Self {
        Self::with_spacing(lexer, text, SPACING)
    }

    /// The same with a checkpoint about every `spacing` bytes, so that short texts test all paths.
    #[doc(hidden)]
    pub fn with_spacing<R: Rope<Text = L::Text> + ?Sized>(
        mut lexer: L,
        text: &R,
        spacing: usize,
    ) -> Self {
        let (len, spacing) = (text.byte_len(), spacing.max(1));
        *lexer.parked() = crate::stream::Parked::NONE;
        lexer.pre();
        let first = Checkpoint::new(Carried::first(lexer.grammar()), lexer);
        let mut document = Self {
            len,
            spacing,
            segments: Segments::new(Shared::new(first), len),
            recent: Vec::new(),
            lines: LineIndex::new(2 * spacing),
            // Only all the text tells whether a span that an action names is valid.
            copy: TextCopy::new(L::ASKS.rest || L::LOOKS_BACK && L::ASKS.position),
            items: PhantomData,
        };
        document.lines.edit(text, 0..0, len);
        document.lex_through(text, len);
        document
    }

    /// Says that `text` now has `new_len` bytes in place of the bytes `old_range`.
    ///
    /// Returns a range of the new text. The items that do not [overlap](Self::tokens) it are as
    /// before, though those after it have moved.
    ///
    /// # Panics
    /// If [`try_edit`](Self::try_edit) would give an error.
    #[track_caller]
    pub fn edit<R: Rope<Text = L::Text> + ?Sized>(
        &mut self,
        text: &R,
        old_range: Range<usize>,
        new_len: usize,
    ) -> Range<usize> {
        match self.try_edit(text, old_range, new_len) {
            Ok(changed) => changed,
            Err(error) => panic!("{error}"),
        }
    }

    /// Like [`edit`](Self::edit), but an edit that does not fit gives an error and changes nothing.
    pub fn try_edit<R: Rope<Text = L::Text> + ?Sized>(
        &mut self,
        text: &R,
        old_range: Range<usize>,
        new_len: usize,
    ) -> Result<Range<usize>, EditError> {
        EditError::check(text, self.len, old_range.clone(), new_len)?;
        let (new_end, old) = (old_range.start + new_len, old_range);
        // From here on the old tokens were not known, so nothing shows that they have stayed.
        let unknown =
            self.segments.first_stale().map(|start| match start > old.end + LOOK_BEHIND {
                true => start - old.end + new_end,
                false => 0,
            });
        let was_sealed = self.is_sealed();
        self.len = text.byte_len();
        self.copy.edit(text, old.clone(), new_len);
        let lines_to = if self.lines.edit(text, old.clone(), new_len) { usize::MAX } else { 0 };
        // A line that ends right after the edit may have gained or lost that end.
        let after = self.len.min(new_end + 1);
        let columns_to =
            if self.segments.asks_columns() { self.lines.next_line(text, after) + 1 } else { 0 };
        self.segments.edit(old, new_len, [usize::MAX, lines_to, columns_to]);
        let changed = self.catch_up(text, unknown, new_len);
        Ok(if was_sealed && self.is_sealed() { changed } else { 0..self.len })
    }

    /// Lexes the stale segments before `unknown`, as far as the budget goes, and returns the range
    /// in which items may have changed.
    fn catch_up<R: Rope<Text = L::Text> + ?Sized>(
        &mut self,
        text: &R,
        unknown: Option<usize>,
        new_len: usize,
    ) -> Range<usize> {
        let (mut budget, known) =
            (BUDGET * self.spacing + 2 * new_len, unknown.unwrap_or(usize::MAX));
        let (mut start, mut end) = (self.len, 0);
        let mut is_in_step = false;
        while let Some(stale) = self.segments.first_stale() {
            start = start.min(stale);
            if stale >= known {
                break;
            }
            let relexed = self.relex(text, stale, &mut budget);
            is_in_step = relexed
                .as_ref()
                .is_some_and(|(lexed, is_in_step)| *is_in_step && lexed.end <= known);
            let Some((lexed, _)) = relexed else { break };
            (start, end) = (start.min(lexed.start), lexed.end);
        }
        if !is_in_step || L::ASKS.position && unknown.is_some() {
            start..self.len
        } else {
            // With a character more, it takes in the empty items at the end of the last segment.
            start..rope::copy(text, end..end + 1, |_| {}).end.min(self.len)
        }
    }

    /// Whether no item of the first stale segment or a later one can start before that segment.
    fn is_sealed(&self) -> bool {
        self.segments.first_stale().is_none_or(|start| {
            let Checkpoint { carried, fields, .. } = &*self.segments.at(start).1.checkpoint;
            !(L::ASKS.any_span || L::ASKS.closes && carried.has_opener(fields.grammar()))
        })
    }

    /// Lexes the stale segments until all items that start by `offset` are known.
    fn lex_through<R: Rope<Text = L::Text> + ?Sized>(&mut self, text: &R, offset: usize) {
        while let Some(stale) =
            self.segments.first_stale().filter(|&start| start <= offset || !self.is_sealed())
        {
            self.relex(text, stale, &mut { usize::MAX });
        }
    }
}

impl<L: Rules, T, E> Document<L, T, E> {
    /// The line and column of the byte `offset`. One that lies past the text counts as its end, and
    /// one inside a character as that character's start.
    ///
    /// # Panics
    /// If `text` has another length than the document's.
    #[track_caller]
    pub fn position<R: Rope<Text = L::Text> + ?Sized>(
        &self,
        text: &R,
        offset: usize,
        unit: Unit,
    ) -> Position {
        self.assert_is_own(text);
        self.lines.position(text, offset, unit)
    }

    /// The byte offset of `position`. A line past the text counts as the text's end, a column past its
    /// line as that line's end, and one inside a character as that character's start.
    ///
    /// # Panics
    /// If `text` has another length than the document's.
    #[track_caller]
    pub fn offset<R: Rope<Text = L::Text> + ?Sized>(
        &self,
        text: &R,
        position: Position,
        unit: Unit,
    ) -> usize {
        self.assert_is_own(text);
        self.lines.offset(text, position, unit)
    }

    /// The number of lines, which is one more than the number of line ends.
    pub fn line_count(&self) -> usize {
        self.lines.line_count()
    }

    #[track_caller]
    fn assert_is_own<R: Rope + ?Sized>(&self, text: &R) {
        let (found, expected) = (text.byte_len(), self.len);
        assert!(
            found == expected,
            "the text has {found} bytes, but the document has {expected}: tell it of each edit"
        );
    }
}

impl<L: Rules, T, E> Clone for Document<L, T, E> {
    fn clone(&self) -> Self {
        let (segments, recent) = (self.segments.clone(), self.recent.clone());
        Self { segments, recent, lines: self.lines.clone(), copy: self.copy.clone(), ..*self }
    }
}

impl<L: Rules, T, E> Debug for Document<L, T, E> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("len", &self.len).finish_non_exhaustive()
    }
}

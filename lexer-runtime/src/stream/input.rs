//! The text that a run holds of one source: a buffer that is being lexed, and what is to follow.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use core::borrow::Borrow;

use smallvec::SmallVec;

use crate::error::Malformed;
use crate::position::Edit;
use crate::run::State;
use crate::text::Text;

/// The most to add to the buffer at a time, so that it stays in the cache. With the start of a
/// token before it, this is just under two of the scanner's blocks.
pub(super) const STEP: usize = 62 << 10;
/// The least. A push takes the rest of the buffer out again, so steps start small after one.
pub(super) const FIRST_STEP: usize = 128;

/// Text that is not in the buffer yet.
#[derive(Clone)]
enum Piece<O> {
    Text { text: O, from: usize, is_pushed: bool },
    Flaw { flaw: Malformed, len: usize },
}

pub(crate) struct Input<X: Text + ?Sized> {
    /// Shared with clones of the run, and with the tokens that they keep.
    buffer: Option<Arc<X::Owned>>,
    pending: VecDeque<Piece<X::Owned>>,
    step: usize,
    /// Bytes that a dropped chunk left behind, which come after `pending`.
    pub(super) backlog: VecDeque<u8>,
    /// The start of a character whose rest has not arrived.
    partial: SmallVec<[u8; 8]>,
    /// Whether nothing comes after `pending`.
    pub(super) is_closed: bool,
}

impl<X: Text + ?Sized> Clone for Input<X> {
    fn clone(&self) -> Self {
        Self {
            buffer: self.buffer.clone(),
            pending: self.pending.clone(),
            backlog: self.backlog.clone(),
            partial: self.partial.clone(),
            ..*self
        }
    }
}

impl<X: Text + ?Sized> Input<X> {
    /// An input that is to come, or one that is just `whole`.
    pub(super) fn new(whole: Option<X::Owned>) -> Self {
        Self {
            is_closed: whole.is_some(),
            buffer: whole.map(Arc::new),
            pending: VecDeque::new(),
            step: FIRST_STEP,
            backlog: VecDeque::new(),
            partial: SmallVec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn text(&self) -> &X {
        self.buffer.as_deref().map_or(X::EMPTY, Borrow::borrow)
    }

    #[inline(always)]
    pub(super) fn is_complete(&self) -> bool {
        self.is_closed && self.pending.is_empty()
    }

    pub(super) fn has_partial(&self) -> bool {
        !self.partial.is_empty()
    }

    fn len(&self) -> usize {
        self.text().raw().len()
    }

    fn buffer(&mut self) -> &mut X::Owned {
        Arc::make_mut(self.buffer.get_or_insert_default())
    }

    /// Makes `text` the whole buffer.
    pub(super) fn replace(&mut self, text: &X) {
        X::retain(self.buffer(), 0..0);
        text.append_to(self.buffer());
    }

    /// Drops the text before `keep`, if that is enough to pay for moving the rest.
    pub(super) fn discard(&mut self, state: &mut State, keep: usize) {
        let len = self.len();
        if keep > 0 && keep >= len - keep {
            state.shift(self.text().raw(), keep);
            X::retain(self.buffer(), keep..len);
        }
    }

    /// Notes the `len` bytes that are about to be added as an edit of `source_len` bytes.
    fn add_edit(&self, state: &mut State, len: usize, source_len: usize, flaw: Option<Malformed>) {
        let (at, offset) = (self.len(), state.map.offset(self.len()));
        state.add_edit(Edit { range: at..at + len, source: offset..offset + source_len, flaw });
    }

    /// Adds the stand-in for `len` malformed bytes.
    pub(super) fn add_flaw(&mut self, state: &mut State, flaw: Malformed, len: usize) {
        self.add_edit(state, X::REPLACEMENT.raw().len(), len, Some(flaw));
        X::REPLACEMENT.append_to(self.buffer());
    }

    fn add_invalid(&mut self, state: &mut State, bytes: &[u8]) {
        let offset = state.map.offset(self.len());
        let marked_as = matches!(bytes, [0xFF, 0xFE] | [0xFE, 0xFF]).then_some("UTF-16 or UTF-32");
        self.add_flaw(state, Malformed { encoding: "UTF-8", offset, marked_as }, bytes.len());
    }

    /// Adds bytes that follow all that the buffer has had.
    pub(super) fn add_bytes(&mut self, state: &mut State, mut bytes: &[u8]) {
        while self.has_partial()
            && let [first, rest @ ..] = bytes
        {
            let mut joined = core::mem::take(&mut self.partial);
            joined.push(*first);
            self.add_bytes(state, &joined);
            bytes = rest;
        }
        while !bytes.is_empty() {
            let (text, invalid) = X::validate(bytes);
            text.append_to(self.buffer());
            let rest = &bytes[text.raw().len()..];
            let invalid = match rest {
                // A byte-order mark of another encoding is one error, however it is cut.
                [0xFE | 0xFF] if state.map.offset(self.len()) == 0 => None,
                [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] if state.map.offset(self.len()) == 0 => Some(2),
                _ => invalid,
            };
            let Some(invalid) = invalid else { return self.partial.extend_from_slice(rest) };
            self.add_invalid(state, &rest[..invalid]);
            bytes = &rest[invalid..];
        }
    }

    /// Gives up on a character whose rest will not come.
    pub(super) fn flush_partial(&mut self, state: &mut State) {
        if self.has_partial() {
            let partial = core::mem::take(&mut self.partial);
            self.add_invalid(state, &partial);
        }
    }

    /// Whether it holds text that is not in the buffer.
    pub(super) fn has_more(&self) -> bool {
        !self.pending.is_empty() || !self.backlog.is_empty()
    }

    /// Adds some of that text.
    pub(super) fn feed(&mut self, state: &mut State) {
        if self.pending.is_empty() {
            let mut backlog = core::mem::take(&mut self.backlog);
            let len = backlog.as_slices().0.len().min(STEP);
            self.add_bytes(state, &backlog.as_slices().0[..len]);
            backlog.drain(..len);
            self.backlog = backlog;
            return;
        }
        let goal = self.len() + self.step;
        self.step = STEP.min(2 * self.step);
        while self.len() < goal
            && let Some(piece) = self.pending.pop_front()
        {
            match piece {
                Piece::Flaw { flaw, len } => self.add_flaw(state, flaw, len),
                Piece::Text { text, from, is_pushed } => {
                    let (all, len) = (text.borrow(), text.borrow().raw().len());
                    let to = (from + goal - self.len()..len)
                        .find(|&at| all.can_cut_at(at))
                        .unwrap_or(len);
                    if is_pushed && to > from {
                        self.add_edit(state, to - from, 0, None);
                    }
                    all.part(from..to).append_to(self.buffer());
                    if to < len {
                        self.pending.push_front(Piece::Text { text, from: to, is_pushed });
                    }
                }
            }
        }
    }

    /// Puts `text` at the offset `at`, by moving all that follows back out of the buffer.
    pub(super) fn push(&mut self, state: &mut State, at: usize, text: X::Owned) {
        let buffer = self.buffer.as_deref().map_or(X::EMPTY, Borrow::borrow);
        let piece = |from: usize, to, is_pushed| Piece::Text {
            text: buffer.part(from..to).to_owned(),
            from: 0,
            is_pushed,
        };
        let mut end = buffer.raw().len();
        for Edit { range, source, flaw } in state.map.edits_from(at).iter().rev() {
            if range.end < end {
                self.pending.push_front(piece(range.end, end, false));
            }
            end = range.start.max(at);
            self.pending.push_front(match *flaw {
                Some(flaw) => Piece::Flaw { flaw, len: source.len() },
                None => piece(end, range.end, true),
            });
        }
        if at < end {
            self.pending.push_front(piece(at, end, false));
        }
        self.pending.push_front(Piece::Text { text, from: 0, is_pushed: true });
        state.cut_back(buffer.raw(), at);
        X::retain(self.buffer(), 0..at);
        self.step = FIRST_STEP;
    }

    /// Takes out the `len` bytes that were pushed at `at`, and leaves the buffer at least that long.
    pub(super) fn unpush(&mut self, state: &mut State, at: usize, mut len: usize) {
        while self.len() < at && !self.pending.is_empty() {
            self.feed(state);
        }
        state.engine.reading.matcher.move_to(at);
        self.push(state, at, Default::default());
        while len > 0
            && let Some(Piece::Text { text, from, .. }) = self.pending.front_mut()
        {
            let left = Borrow::<X>::borrow(text).raw().len() - *from;
            if left > len {
                *from += len;
                break;
            }
            len -= left;
            self.pending.pop_front();
        }
    }
}

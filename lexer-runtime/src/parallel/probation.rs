//! Judges from its first items whether a guess has started inside a string.
//!
//! Such a run takes the gaps between strings for strings, and where strings are all there is, as in
//! minified JSON, it never falls in step. What gives it away is that it cannot read the true
//! strings. Its next longer token is then likely a gap, and to start inside that puts it right.

use crate::position::Span;

/// A guess has passed after so many items without a doubt.
const ITEMS: usize = 32;
/// Input that really is full of errors costs at most this many new starts for each piece.
const RESTARTS: usize = 32;

pub(super) struct Probation {
    items: usize,
    restarts: usize,
    is_doubtful: bool,
    /// The end of the latest token that was a single letter.
    letter_end: Option<usize>,
}

impl Probation {
    pub fn new() -> Self {
        Self { items: 0, restarts: 0, is_doubtful: false, letter_end: None }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.restarts >= RESTARTS || self.items >= ITEMS && !self.is_doubtful
    }

    /// Notes the item at `span`, and says whether to start again inside it.
    pub fn fails(&mut self, bytes: &[u8], is_token: bool, span: &Span) -> bool {
        if self.is_doubtful && is_token && span.len() > 1 {
            *self = Self { restarts: self.restarts + 1, ..Self::new() };
            return true;
        }
        // A rule for any character hides the errors, but it takes a word letter by letter.
        let is_letter = matches!(bytes[span.clone()], [byte] if byte.is_ascii_alphabetic());
        self.is_doubtful |= !is_token || is_letter && self.letter_end == Some(span.start);
        self.letter_end = is_letter.then_some(span.end);
        self.items += 1;
        false
    }
}

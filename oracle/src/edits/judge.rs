//! What a document must say, worked out from the items of fresh runs.

use std::fmt::Debug;
use std::ops::Range;

/// Whether an item at `span` belongs to `range`, in a text of `len` bytes.
pub fn overlaps(span: &Range<usize>, range: &Range<usize>, len: usize) -> bool {
    match span.is_empty() {
        true => range.contains(&span.start) || span.start == len && range.end == len,
        false => range.start < span.end && span.start < range.end,
    }
}

/// The first place in which two lists differ.
pub fn compare<T: PartialEq + Debug>(got: &[T], expected: &[T]) -> Result<(), String> {
    match (0..got.len().max(expected.len())).find(|&at| got.get(at) != expected.get(at)) {
        Some(at) => Err(format!(
            "at {at}, expected {:?}\n          got {:?}",
            expected.get(at),
            got.get(at)
        )),
        None => Ok(()),
    }
}

/// An edit, in a text that has `len` bytes after it.
#[derive(Clone, Debug)]
pub struct Edit {
    pub old: Range<usize>,
    pub new_len: usize,
    pub len: usize,
}

impl Edit {
    /// Checks that the items outside `changed` are as they were, apart from moving with their text.
    pub fn check_range<T: PartialEq + Debug>(
        &self,
        changed: &Range<usize>,
        [before, after]: [Vec<(T, Range<usize>)>; 2],
    ) -> Result<(), String> {
        let new_end = self.old.start + self.new_len;
        if changed.start > self.old.start || !(new_end..=self.len).contains(&changed.end) {
            return Err(format!("the range {changed:?} does not hold the edit"));
        }
        // Items before the range count from the text's start, and those after it from its end.
        let outside = |items: Vec<(T, Range<usize>)>, len: usize| {
            let range = changed.start..len - (self.len - changed.end);
            let others = items.into_iter().filter(|(_, span)| !overlaps(span, &range, len));
            Vec::from_iter(others.map(|(item, span)| match span.start < range.start {
                true => (item, "before", span),
                false => (item, "after", len - span.start..len - span.end),
            }))
        };
        let old_len = self.len - self.new_len + self.old.len();
        compare(&outside(after, self.len), &outside(before, old_len))
            .map_err(|text| format!("an item outside {changed:?} has changed: {text}"))
    }
}

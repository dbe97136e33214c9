//! All that a run shows, in the form in which two runs are compared.

use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub items: Vec<Item>,
    pub calls: Vec<Call>,
}

/// A token or an error.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub what: What,
    pub span: Range<usize>,
    /// Line and column.
    pub place: (usize, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum What {
    /// The token of this rule.
    Token(usize),
    /// The error of this rule's action.
    Error(usize),
    /// An error from `error_at`.
    Message,
    Unmatched,
    Unfinished,
    Unclosed(&'static str),
    Indentation,
    Margin(char),
    Misuse,
    /// An error that no run of the model has.
    Other(String),
}

/// What an action saw as it began, and then read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub rule: usize,
    pub span: Range<usize>,
    pub place: (usize, usize),
    /// The length of the text, which pushed text makes longer than the span.
    pub len: usize,
    /// The depth of the condition stack, and its top.
    pub stack: (usize, usize),
    /// As offsets in the text.
    pub groups: Vec<Option<Range<usize>>>,
    pub read: Vec<u8>,
}

impl Call {
    pub fn read_span(&mut self, span: Option<Range<usize>>) {
        self.read.extend(format!("{span:?}").bytes());
    }
}

impl Record {
    /// The first place in which this differs from `expected`.
    pub fn difference(&self, expected: &Self) -> Option<String> {
        fn first<T: PartialEq + std::fmt::Debug>(got: &[T], expected: &[T]) -> Option<String> {
            let at = (0..got.len().max(expected.len())).find(|&i| got.get(i) != expected.get(i))?;
            Some(format!(
                "at {at}, expected {:?}\n          got {:?}",
                expected.get(at),
                got.get(at)
            ))
        }
        first(&self.items, &expected.items).or_else(|| first(&self.calls, &expected.calls))
    }
}

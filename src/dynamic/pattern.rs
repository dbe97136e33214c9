//! What a rule matches, as its author has written it.

use std::string::String;
use std::vec::Vec;

/// What a rule or its context matches. [`regex`], [`literal`], [`other`] and [`eof`] make one.
#[derive(Clone, Debug)]
pub struct Pattern(pub(super) Form);

#[derive(Clone, Debug)]
pub(super) enum Form {
    Regex(String),
    Literal(Vec<u8>),
    Other,
    Eof,
}

/// A regex, which means what it does in [`lexer!`](crate::lexer).
pub fn regex(regex: impl Into<String>) -> Pattern {
    Pattern(Form::Regex(regex.into()))
}

/// Exactly this text, or these bytes.
pub fn literal(text: impl AsRef<[u8]>) -> Pattern {
    Pattern(Form::Literal(text.as_ref().into()))
}

/// One character that no other rule takes, wherever this rule is in the order.
pub fn other() -> Pattern {
    Pattern(Form::Other)
}

/// The end of input.
pub fn eof() -> Pattern {
    Pattern(Form::Eof)
}

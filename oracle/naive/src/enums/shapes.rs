//! Every type of value that a callback can give, and what each of its values means.

use Answer::{Emit, Fail, Other, Refuse, Skip};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    /// The rule's own variant.
    Emit,
    /// The variant `Other`.
    Other,
    Skip,
    /// The callback's own error.
    Fail,
    /// The enum's error.
    Refuse,
}

/// What a rule stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    Unit,
    /// A variant with a `u64`.
    Field,
    Skip,
}

/// A return type and its values, as Rust. `value` is a `u64`, and `$` the enum.
#[derive(Debug, PartialEq)]
pub struct Shape {
    pub owner: Owner,
    pub output: &'static str,
    pub values: &'static [(Answer, &'static str)],
}

const fn shape(
    owner: Owner,
    output: &'static str,
    values: &'static [(Answer, &'static str)],
) -> Shape {
    Shape { owner, output, values }
}

const ERR: (Answer, &str) = (Fail, "Err(value)");
const FILTERED: (Answer, &str) = (Skip, "FilterResult::Skip");
const FAILED: (Answer, &str) = (Fail, "FilterResult::Error(value)");

pub const SHAPES: &[Shape] = &[
    shape(Owner::Field, "u64", &[(Emit, "value")]),
    shape(Owner::Unit, "()", &[(Emit, "()")]),
    shape(Owner::Skip, "()", &[(Skip, "()")]),
    shape(Owner::Field, "Option<u64>", &[(Emit, "Some(value)"), (Refuse, "None")]),
    shape(Owner::Unit, "bool", &[(Emit, "true"), (Refuse, "false")]),
    shape(Owner::Skip, "Skip", &[(Skip, "Skip")]),
    shape(Owner::Field, "Result<u64, u64>", &[(Emit, "Ok(value)"), ERR]),
    shape(Owner::Unit, "Option<()>", &[(Emit, "Some(())"), (Refuse, "None")]),
    shape(Owner::Skip, "bool", &[(Skip, "true"), (Refuse, "false")]),
    shape(Owner::Field, "Filter<u64>", &[(Emit, "Filter::Emit(value)"), (Skip, "Filter::Skip")]),
    shape(Owner::Unit, "Skip", &[(Skip, "Skip")]),
    shape(Owner::Skip, "Result<(), u64>", &[(Skip, "Ok(())"), ERR]),
    shape(
        Owner::Field,
        "FilterResult<u64, u64>",
        &[(Emit, "FilterResult::Emit(value)"), FILTERED, FAILED],
    ),
    shape(Owner::Unit, "$", &[(Other, "$::Other")]),
    shape(Owner::Skip, "Result<Skip, u64>", &[(Skip, "Ok(Skip)"), ERR]),
    shape(Owner::Unit, "Result<(), u64>", &[(Emit, "Ok(())"), ERR]),
    shape(Owner::Unit, "Result<Skip, u64>", &[(Skip, "Ok(Skip)"), ERR]),
    shape(Owner::Unit, "Result<$, u64>", &[(Other, "Ok($::Other)"), ERR]),
    shape(Owner::Unit, "Filter<()>", &[(Emit, "Filter::Emit(())"), (Skip, "Filter::Skip")]),
    shape(Owner::Unit, "Filter<$>", &[(Other, "Filter::Emit($::Other)"), (Skip, "Filter::Skip")]),
    shape(
        Owner::Unit,
        "FilterResult<(), u64>",
        &[(Emit, "FilterResult::Emit(())"), FILTERED, FAILED],
    ),
    shape(
        Owner::Unit,
        "FilterResult<$, u64>",
        &[(Other, "FilterResult::Emit($::Other)"), FILTERED, FAILED],
    ),
];

impl Shape {
    /// The answer of a callback whose script has given it `value`.
    pub fn answer(&self, value: u64) -> Answer {
        self.values[(value % self.values.len() as u64) as usize].0
    }
}

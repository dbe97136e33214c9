//! Warnings about a grammar that compiles but will not do what was meant.
//!
//! Every build pays for these, so each first makes a cheap test, and builds its proof only when that
//! fails. A warning that cannot be sure stays silent.

mod conditions;
mod flex;
mod greedy;
mod line_start;
mod literal;
mod subject;
mod unreachable;

pub use flex::flex_syntax;
pub use literal::regex_in_literal;
pub use subject::Subject;

pub use crate::warning::Warning;

/// The warnings that the source does not switch off.
pub fn review(subject: Subject<'_>) -> Vec<Warning> {
    let mut warnings = Vec::new();
    unreachable::check(subject, &mut warnings);
    conditions::check(subject, &mut warnings);
    greedy::check(subject, &mut warnings);
    line_start::check(subject, &mut warnings);
    warnings
}

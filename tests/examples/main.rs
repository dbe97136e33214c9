//! The examples, run as a user runs them.

mod events;
mod highlight;
mod php;
mod program;
mod python;
mod small;
mod streams;
mod tokenize;

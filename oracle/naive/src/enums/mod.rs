//! Random token enums with callbacks, and what they mean.
//!
//! An enum has to go through rustc, so there are few. Their callbacks take their orders from a
//! [`script::Script`] in the extras, which gives each enum many behaviours.

pub mod draw;
pub mod model;
pub mod script;
pub mod shapes;
pub mod source;
pub mod spec;

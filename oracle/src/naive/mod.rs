//! Random grammars, and what they mean. Nothing here uses lexlane.

pub mod draw;
pub mod expr;
pub mod matcher;
pub mod model;
pub mod quoted;
pub mod random;
pub mod record;
pub mod source;
pub mod spec;

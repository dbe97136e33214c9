//! Random grammars, and what they mean. Nothing here uses lexlane.

pub mod draw;
pub mod enums;
pub mod expr;
pub mod matcher;
pub mod model;
pub mod offer;
pub mod position;
pub mod quoted;
pub mod random;
pub mod record;
pub mod source;
pub mod spec;

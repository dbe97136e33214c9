//! Grammars that are built at run time, from patterns that need not be trusted.
//!
//! ```
//! use lexlane::dynamic::{Builder, literal, regex};
//!
//! let mut rules = Builder::new();
//! rules.token(literal("let"), "key word");
//! rules.token(regex("[a-z]+"), "name");
//! rules.skip(regex(r"\s+"));
//! let grammar = rules.build()?;
//!
//! assert_eq!(grammar.eval("let letter")?, ["key word", "name"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The manual's page for it is `docs/dynamic.md`.

mod builder;
mod compile;
mod condition;
mod error;
mod grammar;
mod lexer;
mod pattern;
mod rule;

pub use builder::Builder;
pub use condition::Condition;
pub use error::{BuildError, Part};
pub use grammar::Grammar;
pub use lexer::Lexer;
pub use pattern::{Pattern, eof, literal, other, regex};
pub use rule::Rule;

//! Replaces the names in a lexer's patterns by their definitions, as `lexer!` will.

use std::collections::HashMap;

use lexer_compiler::pattern;

use crate::lexer::{Lexer, Pattern};

pub struct Definitions<'a>(HashMap<&'a str, &'a Pattern>);

impl<'a> Definitions<'a> {
    pub fn new(lexer: &'a Lexer) -> Self {
        Self(lexer.definitions.iter().map(|each| (each.name.as_str(), &each.pattern)).collect())
    }

    /// `pattern` as a regex without names.
    pub fn expand(&self, pattern: &Pattern) -> String {
        match pattern {
            Pattern::Literal(bytes) => pattern::escape(bytes, false),
            Pattern::Name(name) => self.expand(self.0[name.as_str()]),
            Pattern::Regex(regex) => {
                let (mut expanded, mut copied) = (String::new(), 0);
                for range in pattern::references(regex) {
                    let definition = self.0[&regex[range.start + 1..range.end - 1]];
                    expanded +=
                        &format!("{}(?:{})", &regex[copied..range.start], self.expand(definition));
                    copied = range.end;
                }
                expanded + &regex[copied..]
            }
            Pattern::Other | Pattern::Eof => unreachable!("these are whole rules"),
        }
    }
}

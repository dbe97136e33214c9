//! Gives flex's names the form that Rust has for their kind, and keeps different ones apart.

use std::collections::{HashMap, HashSet};

use heck::{ToSnakeCase, ToUpperCamelCase};

/// Rust's key words, and the words that mean something at the start of an item of `lexer!`.
const RESERVED_FOR_DEFINITIONS: &str = "abstract as async await become box break const continue \
    crate do dyn else enum extern false final fn for gen if impl in let loop macro match mod move \
    mut override priv pub ref return self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield \
    before dedent eof exclusive inclusive indent mid needs nodent post pre";
/// In an action, a condition hides the value that has its name.
const RESERVED_FOR_CONDITIONS: &str = "Self Some None Ok Err";

/// The names of one kind.
pub struct Names {
    convert: fn(&str) -> String,
    /// Put before a name that would not start with a letter.
    lead: char,
    reserved: &'static str,
    taken: HashSet<String>,
    /// For each converted name, the number that it was last given.
    counts: HashMap<String, usize>,
}

impl Names {
    fn new(convert: fn(&str) -> String, lead: char, reserved: &'static str) -> Self {
        Self { convert, lead, reserved, taken: HashSet::new(), counts: HashMap::new() }
    }

    pub fn of_definitions() -> Self {
        Self::new(str::to_snake_case, 'n', RESERVED_FOR_DEFINITIONS)
    }

    pub fn of_conditions() -> Self {
        Self::new(str::to_upper_camel_case, 'N', RESERVED_FOR_CONDITIONS)
    }

    pub fn of_variants() -> Self {
        Self::new(str::to_upper_camel_case, 'N', "Self")
    }

    /// A name like `original` that this has not given before.
    pub fn fresh(&mut self, original: &str) -> String {
        let mut base = (self.convert)(original);
        if !base.starts_with(|first: char| first.is_ascii_alphabetic()) {
            base.insert(0, self.lead);
        }
        let is_reserved = self.reserved.split(' ').any(|word| word == base);
        let mut name = if is_reserved { format!("{base}_") } else { base.clone() };
        let count = self.counts.entry(base.clone()).or_insert(1);
        while !self.taken.insert(name.clone()) {
            *count += 1;
            name = format!("{base}{count}");
        }
        name
    }
}

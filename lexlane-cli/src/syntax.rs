//! A flex file as it was written, with its names resolved and its patterns parsed.

use std::ops::Range;

use lexer_compiler::grammar::{Condition, ConditionId};

use crate::regex::Regex;

#[derive(Default)]
pub struct File {
    pub options: Options,
    /// `INITIAL` comes first.
    pub conditions: Vec<Condition>,
    /// The line that declares each condition.
    pub condition_lines: Vec<usize>,
    pub definitions: Vec<Definition>,
    pub rules: Vec<Rule>,
    /// All that the file holds, in the order of writing.
    pub items: Vec<Item>,
}

/// The options that change what a scanner matches.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub ignore_case: bool,
    /// `nodefault`: input that no rule matches is an error, and not copied to the output.
    pub has_no_default: bool,
    pub is_seven_bit: bool,
    /// Definitions are expanded without parentheses, and a count is as in POSIX.
    pub is_lex_compatible: bool,
    /// A count repeats all that comes before it: `ab{2}` is `abab`.
    pub is_posix_compatible: bool,
}

pub enum Item {
    Blank,
    /// C code or comments of the first section.
    Prologue(Code),
    /// A `%s` or `%x` line, with its places in [`File::conditions`].
    Conditions(Range<usize>),
    Definition(usize),
    /// C code or comments before and between the rules.
    Code(Code),
    /// The start of a scope.
    Open(Prefix),
    Close,
    Rule(usize),
    /// The third section.
    Epilogue(Code),
}

/// C, with an escape for each byte that is not UTF-8.
#[derive(Clone)]
pub struct Code {
    pub line: usize,
    pub text: String,
}

pub struct Definition {
    pub line: usize,
    pub name: String,
    pub text: Vec<u8>,
    /// `None` unless the text is a whole pattern without an anchor or a context.
    pub regex: Option<Regex>,
}

/// The conditions that are written before a rule or a scope.
#[derive(Clone, PartialEq)]
pub enum Prefix {
    None,
    All,
    Named(Vec<ConditionId>),
}

pub struct Rule {
    pub line: usize,
    pub prefix: Prefix,
    /// Those of its prefix and its scopes, in order. Without any, this is empty.
    pub conditions: Vec<ConditionId>,
    /// `None` for `<<EOF>>`.
    pub pattern: Option<Pattern>,
    /// The action, or what stands after the `|`.
    pub code: Code,
    /// Whether the action is `|`.
    pub shares_next_action: bool,
    /// Whether flex takes it for a rule after a `|`, as it does until an action without `%{`.
    pub is_after_bar: bool,
}

pub struct Pattern {
    pub starts_line: bool,
    pub head: Regex,
    /// What must follow. `$` is a line feed here.
    pub context: Option<Regex>,
}

impl Code {
    pub fn new(line: usize, bytes: &[u8]) -> Self {
        let chunks = bytes.utf8_chunks();
        let parts =
            chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()));
        Self { line, text: parts.collect() }
    }
}

impl File {
    /// The C code of all three sections.
    pub fn all_code(&self) -> impl Iterator<Item = &Code> {
        self.items.iter().filter_map(|item| match item {
            Item::Prologue(code) | Item::Code(code) | Item::Epilogue(code) => Some(code),
            Item::Rule(index) => Some(&self.rules[*index].code),
            _ => None,
        })
    }
}

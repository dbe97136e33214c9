//! Warnings as values: their names, their places, and how they are switched off.

#[derive(Clone, Debug)]
pub struct Warning {
    pub lint: Lint,
    pub place: Place,
    /// What is wrong, and on a second line what to do.
    pub text: String,
}

/// Where something was written.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub file: String,
    pub line: u32,
    /// A number of the front end's choice, by which it finds the exact spot of a warning.
    pub id: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lint {
    UnreachableRule,
    UnreachableCondition,
    BeginWithoutEnd,
    UnusedDefinition,
    RegexInLiteral,
    GreedyDot,
    SwallowedLineStart,
    FlexSyntax,
}

impl Lint {
    /// In the order of the variants.
    pub const NAMES: [&str; 8] = [
        "unreachable_rule",
        "unreachable_condition",
        "begin_without_end",
        "unused_definition",
        "regex_in_literal",
        "greedy_dot",
        "swallowed_line_start",
        "flex_syntax",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A set of warnings that are switched off.
#[derive(Clone, Copy, Default)]
pub struct Allowed(u8);

impl Allowed {
    pub const ALL: Self = Self(u8::MAX);

    pub fn has(self, lint: Lint) -> bool {
        self.0 >> lint as u8 & 1 == 1
    }

    pub fn with(self, lint: Lint) -> Self {
        Self(self.0 | 1 << lint as u8)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The warning that `name` stands for.
    pub fn named(name: &str) -> Option<Self> {
        Lint::NAMES.iter().position(|&known| name == known).map(|bit| Self(1 << bit))
    }
}

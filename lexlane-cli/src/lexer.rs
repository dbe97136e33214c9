//! The `lexer!` that a flex file becomes. Its names and patterns are those that are printed.

use std::fmt;
use std::ops::Range;

use lexer_compiler::grammar::{Condition, ConditionId};

use crate::Message;
pub use crate::syntax::{Code, Prefix};

#[derive(Default)]
pub struct Lexer {
    pub ignore_case: bool,
    /// `Initial` comes first.
    pub conditions: Vec<Condition>,
    /// What the flex file calls each condition.
    pub flex_names: Vec<String>,
    /// The line of the flex file that declares each condition.
    pub condition_lines: Vec<usize>,
    /// The variants of the token enum, as they are declared.
    pub variants: Vec<String>,
    pub definitions: Vec<Definition>,
    pub rules: Vec<Rule>,
    pub actions: Vec<Action>,
    /// The body of the `lexer!`, in order.
    pub items: Vec<Item>,
    /// The comments that the file starts with.
    pub header: Vec<String>,
    /// The C code of the first and the third section.
    pub appendix: Vec<Code>,
    /// Where the lexer can differ from flex's scanner, apart from unfinished actions.
    pub notes: Vec<Message>,
}

pub enum Item {
    Blank,
    Comment(String),
    Conditions(Range<usize>),
    Definition(usize),
    Open(Prefix),
    Close,
    Rule(usize),
}

pub struct Definition {
    pub name: String,
    pub pattern: Pattern,
}

/// Displays as it is written in `lexer!`.
#[derive(Clone, PartialEq)]
pub enum Pattern {
    Literal(Vec<u8>),
    Regex(String),
    Name(String),
    /// `_`.
    Other,
    Eof,
}

pub struct Rule {
    pub prefix: Prefix,
    /// Where it is active, by its prefix and its scopes or for the lack of any.
    pub conditions: Vec<ConditionId>,
    pub alternatives: Vec<Alternative>,
    pub context: Option<Pattern>,
    /// Its place in [`Lexer::actions`]. Neighbouring rules can share one.
    pub action: usize,
}

pub struct Alternative {
    pub pattern: Pattern,
    /// That of its rule in the flex file. The rules that flex only implies have none.
    pub line: Option<usize>,
    /// Whether flex may end the token later than the context allows.
    pub has_dangerous_context: bool,
}

#[derive(Default)]
pub struct Action {
    /// All that it does if it is translated, and otherwise what it does outside any branch.
    pub steps: Vec<Step>,
    /// The comments of a translated action, and those after a `|`.
    pub comment: String,
    pub unfinished: Option<Unfinished>,
}

/// An action that is left to the user.
pub struct Unfinished {
    pub code: Code,
    pub can_reject: bool,
}

/// One of flex's calls, or a `return`.
#[derive(Clone, PartialEq)]
pub enum Step {
    Switch(ConditionId),
    /// Without a condition, it pushes the current one again.
    Push(Option<ConditionId>),
    Pop,
    /// `yyless(n)`.
    Keep(usize),
    /// `yyless(yyleng - n)`.
    GiveBack(usize),
    More,
    Echo,
    Reject,
    Stop,
    /// The token, as a Rust expression.
    Return(String),
}

impl Lexer {
    pub fn name(&self, condition: ConditionId) -> &str {
        &self.conditions[condition.index()].name
    }

    /// `step` as a Rust expression.
    pub fn spell(&self, step: &Step) -> String {
        match step {
            Step::Switch(condition) => format!("lex.switch({})", self.name(*condition)),
            Step::Push(Some(condition)) => format!("lex.begin({})", self.name(*condition)),
            Step::Push(None) => "lex.begin(lex.condition())".into(),
            Step::Pop => "lex.end()".into(),
            Step::Keep(len) => format!("lex.less({len})"),
            Step::GiveBack(0) => "lex.less(lex.text().len())".into(),
            Step::GiveBack(len) => format!("lex.less(lex.text().len() - {len})"),
            Step::More => "lex.more()".into(),
            Step::Echo => "self.echo(lex.text())?".into(),
            Step::Reject => "reject!()".into(),
            Step::Stop => "lex.stop()".into(),
            Step::Return(token) => token.clone(),
        }
    }

    /// The steps of all translated actions.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        let finished = self.actions.iter().filter(|action| action.unfinished.is_none());
        finished.flat_map(|action| &action.steps)
    }

    pub fn unfinished(&self) -> impl Iterator<Item = &Unfinished> {
        self.actions.iter().filter_map(|action| action.unfinished.as_ref())
    }

    /// Every pattern of a definition or a rule.
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        let of_rules = self.rules.iter().flat_map(|rule| {
            rule.alternatives.iter().map(|alternative| &alternative.pattern).chain(&rule.context)
        });
        self.definitions.iter().map(|definition| &definition.pattern).chain(of_rules)
    }
}

impl Rule {
    /// `alternative` with the rule's context, as it is written.
    pub fn label(&self, alternative: &Alternative) -> String {
        match &self.context {
            Some(context) => format!("{} / {context}", alternative.pattern),
            None => alternative.pattern.to_string(),
        }
    }
}

impl Alternative {
    /// The line for a message about it.
    pub fn line_to_blame(&self) -> usize {
        self.line.unwrap_or(1)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal(bytes) => match str::from_utf8(bytes) {
                Ok(text) => write!(f, "{text:?}"),
                Err(_) => write!(f, "b\"{}\"", bytes.escape_ascii()),
            },
            Self::Regex(regex) => {
                let hashes =
                    |after: &str| 1 + after.bytes().take_while(|&byte| byte == b'#').count();
                let fence = "#".repeat(regex.split('"').skip(1).map(hashes).max().unwrap_or(0));
                write!(f, "r{fence}\"{regex}\"{fence}")
            }
            Self::Name(name) => f.write_str(name),
            Self::Other => f.write_str("_"),
            Self::Eof => f.write_str("eof"),
        }
    }
}

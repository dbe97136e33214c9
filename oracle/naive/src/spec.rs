//! A lexer as data: rules whose actions are short scripts.

use super::expr::{Expr, Symbol};

#[derive(Clone, Debug)]
pub struct Spec {
    pub is_text: bool,
    pub first_match: bool,
    /// Whether each condition is exclusive. The first is `Initial`.
    pub exclusive: Vec<bool>,
    pub rules: Vec<Rule>,
    /// The symbols that its patterns are made of.
    pub symbols: Vec<Symbol>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub conditions: Vec<usize>,
    pub trigger: Trigger,
    /// Its groups are `g0` up to this number.
    pub groups: usize,
    pub is_blank: bool,
    pub guard: Option<Guard>,
    pub steps: Vec<Step>,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Trigger {
    Pattern(Expr, Context),
    Event(Event),
}

#[derive(Clone, Debug)]
pub enum Context {
    None,
    Before(Expr),
    NotBefore(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Eof,
    Indent,
    Dedent,
    Nodent,
}

/// Each holds where its quantity is a multiple of its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    /// The text's length in bytes.
    Len(usize),
    Column(usize),
    /// The number of calls in the record, which is a field of the lexer.
    Calls(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Begin(usize),
    Switch(usize),
    End,
    Reset,
    Close,
    /// Adds the opener's span to what the call has read.
    Opener,
    /// Rejects unless the text's length in bytes is a multiple of this. With 0, always rejects.
    RejectUnless(usize),
    Input(usize),
    Peek(usize),
    /// Moves on by this many bytes, which may be a misuse.
    Bump(usize),
    Remainder,
    /// Gives this many characters back, if the text has more.
    Unput(usize),
    /// `less`, to the first character.
    Less,
    More,
    Emit,
    /// Emits a token whose span lacks the text's first character.
    EmitAt,
    SetLine(usize),
    /// Pushes this symbol, if the span has at least two bytes.
    Push(Symbol),
    PauseIndent,
    ResumeIndent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Nothing,
    Token,
    Error,
    /// An error whose span lacks the text's first character.
    ErrorAt,
}

/// How a run begins: `pre` switches to `condition` and reads `lead` characters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Opening {
    pub condition: usize,
    pub lead: usize,
}

pub const CONDITIONS: [&str; 4] = ["Initial", "A", "B", "C"];

impl Guard {
    pub fn holds(self, len: usize, column: usize, calls: usize) -> bool {
        match self {
            Self::Len(count) => len.is_multiple_of(count),
            Self::Column(count) => column.is_multiple_of(count),
            Self::Calls(count) => calls.is_multiple_of(count),
        }
    }

    fn source(self) -> String {
        match self {
            Self::Len(count) => format!("lex.text().len().is_multiple_of({count})"),
            Self::Column(count) => format!("lex.column().is_multiple_of({count})"),
            Self::Calls(count) => format!("self.calls.len().is_multiple_of({count})"),
        }
    }
}

impl Rule {
    /// Whether it only gives a token or nothing. Such an action is not in the record.
    pub fn is_bare(&self) -> bool {
        matches!(self.trigger, Trigger::Pattern(..))
            && self.steps.is_empty()
            && self.groups == 0
            && self.guard.is_none()
            && matches!(self.value, Value::Nothing | Value::Token)
    }

    /// How many characters its action may read ahead. A `bump` can pass them.
    pub fn needs(&self) -> usize {
        let count = |step: &Step| match step {
            Step::Input(count) | Step::Peek(count) => *count,
            Step::Bump(_) | Step::Remainder => 2,
            _ => 0,
        };
        self.steps.iter().map(count).sum()
    }

    /// All that stands before `needs`.
    pub fn heading(&self) -> String {
        let conditions = Vec::from_iter(self.conditions.iter().map(|&id| CONDITIONS[id]));
        let trigger = match &self.trigger {
            Trigger::Event(event) => format!("{event:?}").to_lowercase(),
            Trigger::Pattern(head, context) => {
                let context = match context {
                    Context::None => String::new(),
                    Context::Before(tail) => format!(" / r\"{}\"", tail.regex()),
                    Context::NotBefore(tail) => format!(" / !r\"{}\"", tail.regex()),
                };
                let raw = if head.is_nothing() { "" } else { "r" };
                format!("{raw}\"{}\"{context}", head.regex())
            }
        };
        let blank = if self.is_blank { "#[blank] " } else { "" };
        let guard = self.guard.map_or(String::new(), |guard| format!(" if {}", guard.source()));
        format!("{blank}<{}> {trigger}{guard}", conditions.join(", "))
    }
}

impl Spec {
    /// The bytes of an input.
    pub fn encode(&self, symbols: &[Symbol]) -> Vec<u8> {
        match self.is_text {
            true => String::from_iter(symbols.iter().filter_map(|&s| char::from_u32(s))).into(),
            false => symbols.iter().map(|&symbol| symbol as u8).collect(),
        }
    }

    /// This grammar with the patterns that `lexer!` makes of its own.
    pub fn as_matched(&self) -> Self {
        let mut spec = self.clone();
        for rule in spec.rules.iter_mut().filter(|_| self.is_text) {
            match &mut rule.trigger {
                Trigger::Pattern(last, Context::None)
                | Trigger::Pattern(_, Context::Before(last)) => {
                    last.stop_before_return();
                }
                Trigger::Pattern(head, Context::NotBefore(tail)) => {
                    head.stop_before_return();
                    tail.stop_before_return();
                }
                Trigger::Event(_) => {}
            }
        }
        spec
    }

    pub fn has_layout(&self, condition: usize) -> bool {
        self.rules.iter().any(|rule| {
            matches!(rule.trigger, Trigger::Event(event) if event != Event::Eof)
                && rule.conditions.contains(&condition)
        })
    }

    pub fn pushes(&self) -> bool {
        self.rules.iter().flat_map(|rule| &rule.steps).any(|step| matches!(step, Step::Push(_)))
    }
}

impl std::fmt::Display for Spec {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { is_text, first_match, exclusive, .. } = self;
        writeln!(f, "is_text: {is_text}, first_match: {first_match}, exclusive: {exclusive:?}")?;
        self.rules.iter().enumerate().try_for_each(|(index, rule)| {
            writeln!(f, "{index:2}: {} => {:?} {:?}", rule.heading(), rule.steps, rule.value)
        })
    }
}

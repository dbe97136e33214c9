//! The actions of a real lexer, for the rules of any table.
//!
//! `jobs/helpers.rs` has the helpers and the `State` that they name.

use crate::table::{Form, Rule};

#[derive(Clone, Copy, PartialEq)]
pub enum Actions {
    Constants,
    /// Tokens carry their text, or what a helper makes of it.
    Values,
    /// Beside the values, each action writes a field, and brackets push and pop a condition.
    State,
    /// As `State`, with a stack in the extras, since logos has no conditions.
    StateWithoutConditions,
}

/// The type of a token's value, and the helper that makes it of the text, if it takes one.
fn payload(rule: &Rule) -> Option<(&'static str, &'static str)> {
    match (rule.form, rule.kind().as_str()) {
        (Form::Literal | Form::Word | Form::Skip, _) | (_, "Newline" | "Other") => None,
        (_, "Name" | "Lifetime") => Some(("&'s str", "")),
        (_, "Int" | "Hex" | "Float" | "Decimal" | "Number" | "Parameter") => {
            Some(("u64", "number"))
        }
        _ => Some(("Cow<'s, str>", "unquote")),
    }
}

/// The arm of a `match` that reads the value of this rule's token.
pub fn consumer_arm(rule: &Rule) -> Option<String> {
    let read = if payload(rule)?.0 == "u64" { "*value" } else { "value.len() as u64" };
    Some(format!("Kind::{}(value) => {read},", rule.kind()))
}

impl Actions {
    pub fn named(name: &str) -> Self {
        match name {
            "values" => Self::Values,
            "state" => Self::State,
            "state-without-conditions" => Self::StateWithoutConditions,
            _ => Self::Constants,
        }
    }

    fn payload(self, rule: &Rule) -> Option<(&'static str, &'static str)> {
        payload(rule).filter(|_| self != Self::Constants)
    }

    /// The statements that come before the value. `id` tells the rule from all others.
    fn effects(self, rule: &Rule, id: usize, state: &str, nested: &str) -> String {
        let (push, pop) = match self {
            Self::Constants | Self::Values => return String::new(),
            Self::State => (
                format!("lex.begin({nested});"),
                format!("if lex.condition() == {nested} {{ lex.end(); }}"),
            ),
            Self::StateWithoutConditions => {
                (format!("{state}.open.push(0);"), format!("{state}.open.pop();"))
            }
        };
        let more = match (rule.form, rule.pattern.as_str()) {
            (Form::Literal, "(" | "{") => push,
            (Form::Literal, ")" | "}") => pop,
            _ if rule.kind() == "Name" => format!("{state}.names += 1;"),
            _ => String::new(),
        };
        format!("{state}.last = {id}; {more}")
    }

    pub fn variant(self, rule: &Rule) -> String {
        rule.kind() + &self.payload(rule).map_or(String::new(), |(value, _)| format!("({value})"))
    }

    /// The rule's action in `lexer!`.
    pub fn action(self, rule: &Rule, id: usize) -> String {
        let value = match self.payload(rule) {
            None => String::new(),
            Some((_, "")) => "(lex.text())".into(),
            Some((_, helper)) => format!("({helper}(lex.text()))"),
        };
        let token = format!("Kind::{}{value}", rule.kind());
        match self.effects(rule, id, "self.state", "Nested") {
            effects if effects.is_empty() => token,
            effects => format!("{{ {effects} {token} }}"),
        }
    }

    /// The rule's callback in a derive, if it needs one.
    pub fn callback(self, rule: &Rule, id: usize) -> Option<String> {
        let effects = self.effects(rule, id, "lex.extras", "KindCondition::Nested");
        let value = match self.payload(rule) {
            None | Some((_, "")) if effects.is_empty() => return None,
            None => String::new(),
            Some((_, "")) => "lex.slice()".into(),
            Some((_, helper)) => format!("{helper}(lex.slice())"),
        };
        Some(format!("|lex| {{ {effects} {value} }}"))
    }
}

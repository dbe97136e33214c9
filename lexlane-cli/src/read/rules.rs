//! The second section: rules, scopes, and the C code between them.

use lexer_compiler::grammar::{ConditionId, Grammar};
use lexer_compiler::text::unknown;

use super::input::is_blank;
use super::pattern::{self, reference_in};
use super::{Reader, Result, code};
use crate::Message;
use crate::syntax::{Code, Item, Prefix, Rule};

const DEEPEST_SCOPE: usize = 64;
/// A rule can become two patterns, and the translation adds two of its own.
const MOST_RULES: usize = Grammar::MOST_RULES / 2 - 1;

struct Scope {
    line: usize,
    /// Braces without a prefix mean nothing, so they get no items.
    has_prefix: bool,
    /// With those of the scopes around it.
    conditions: Vec<ConditionId>,
}

impl Reader {
    /// Reads up to the second `%%`, or to the end of the file.
    pub fn rules(&mut self) -> Result<()> {
        self.leading_code()?;
        let mut scopes: Vec<Scope> = Vec::new();
        loop {
            let mut starts_line = self.skip_to_pattern()?;
            if self.ends_section() {
                let unclosed =
                    |scope: Scope| Message::new(scope.line, "this scope is never closed");
                return scopes.pop().map(unclosed).map_or(Ok(()), Err);
            }
            if self.input.eat("}") {
                let scope =
                    scopes.pop().ok_or_else(|| self.input.error("this `}` closes no scope"))?;
                self.file.items.extend(scope.has_prefix.then_some(Item::Close));
                continue;
            }
            let (line, mut prefix) = (self.input.line(), Prefix::None);
            if starts_line && self.sees_prefix() {
                prefix = self.prefix()?;
                starts_line = self.input.sees("^") || self.skip_to_pattern()?;
                if self.ends_section() || starts_line && self.sees_prefix() {
                    return Err(Message::new(line, "no rule follows these conditions"));
                }
            }
            let conditions = self.conditions_of(&prefix, scopes.last());
            if self.opens_scope() {
                if scopes.len() == DEEPEST_SCOPE {
                    return Err(self
                        .input
                        .error(format!("scopes nest more than {DEEPEST_SCOPE} deep")));
                }
                self.input.take(1);
                let has_prefix = prefix != Prefix::None;
                scopes.push(Scope { line, has_prefix, conditions });
                self.file.items.extend(has_prefix.then_some(Item::Open(prefix)));
            } else {
                self.rule(prefix, conditions, starts_line)?;
            }
        }
    }

    fn ends_section(&self) -> bool {
        self.input.rest().is_empty() || self.input.starts_line() && self.input.sees("%%")
    }

    fn sees_prefix(&self) -> bool {
        self.input.sees("<") && !self.input.sees("<<EOF>>")
    }

    fn opens_scope(&self) -> bool {
        self.input.sees("{") && reference_in(self.input.rest()).is_none()
    }

    /// Reads what comes before the first rule, where every indented line is C.
    fn leading_code(&mut self) -> Result<()> {
        loop {
            let item = match self.input.past_blanks() {
                (_, [b'\n', ..]) => {
                    self.input.take_line();
                    Item::Blank
                }
                (1.., _) => Item::Code(self.indented_code()),
                (_, [b'%', b'{', ..]) => Item::Code(code::block(&mut self.input)?),
                (_, [b'%', b'}', ..]) => {
                    Item::Code(Code::new(self.input.line(), &self.input.take_line()[2..]))
                }
                _ => return Ok(()),
            };
            self.file.items.push(item);
        }
    }

    /// Passes over white space and code, and says whether only blanks stand before the cursor on
    /// its line. After a prefix or a scope's brace, a blank starts code, as it does after a pattern.
    fn skip_to_pattern(&mut self) -> Result<bool> {
        loop {
            let starts_line = self.input.starts_line();
            let is_spaced = !self.input.take_while(is_blank).is_empty();
            let awaits_action = self.file.rules.last().is_some_and(|rule| rule.shares_next_action);
            if awaits_action && !starts_line && (is_spaced || self.input.sees("\n")) {
                return Err(self
                    .input
                    .error("the action `|` needs a rule next, in the same scope"));
            }
            let code = match self.input.rest() {
                [b'\n', ..] => {
                    self.input.take(1);
                    self.file.items.extend(starts_line.then_some(Item::Blank));
                    continue;
                }
                [b'%', b'{', ..] if starts_line || is_spaced => {
                    code::percent_action(&mut self.input)?
                }
                [b'/', b'*', ..] if !is_spaced => {
                    return Err(self.input.error("a comment among the rules must be indented"));
                }
                _ if is_spaced && (!starts_line || self.input.sees("/*")) => {
                    code::action(&mut self.input)?
                }
                _ => return Ok(starts_line),
            };
            self.file.items.push(Item::Code(code));
        }
    }

    fn prefix(&mut self) -> Result<Prefix> {
        self.input.take(1);
        self.skip_line_breaks();
        let mut prefix = Prefix::All;
        if !self.input.eat("*") {
            let mut named = vec![self.condition()?];
            while self.input.eat(",") {
                named.push(self.condition()?);
            }
            prefix = Prefix::Named(named);
        }
        self.skip_line_breaks();
        if self.input.eat(">") {
            Ok(prefix)
        } else {
            Err(self.input.expected("`>`, to end the conditions"))
        }
    }

    /// A prefix can go on in another line, but has no other white space.
    fn skip_line_breaks(&mut self) {
        if self.input.past_blanks().1.starts_with(b"\n") {
            self.input.take_while(|byte| is_blank(byte) || byte == b'\n');
        }
    }

    fn condition(&mut self) -> Result<ConditionId> {
        self.skip_line_breaks();
        let name =
            self.input.take_name().ok_or_else(|| self.input.expected("the name of a condition"))?;
        let Some(&id) = self.conditions.get(&name) else {
            let known = self.file.conditions.iter().map(|condition| condition.name.as_str());
            let advice = format!("declare it with `%x {name}` or `%s {name}`");
            return Err(self.input.error(unknown("condition", &name, known, &advice)));
        };
        self.skip_line_breaks();
        Ok(id)
    }

    fn conditions_of(&self, prefix: &Prefix, scope: Option<&Scope>) -> Vec<ConditionId> {
        let mut conditions = scope.map(|scope| scope.conditions.clone()).unwrap_or_default();
        match prefix {
            Prefix::None => {}
            Prefix::All => {
                conditions.extend((0..self.file.conditions.len() as u16).map(ConditionId))
            }
            Prefix::Named(named) => conditions.extend(named),
        }
        conditions.sort();
        conditions.dedup();
        conditions
    }

    fn rule(
        &mut self,
        prefix: Prefix,
        conditions: Vec<ConditionId>,
        starts_line: bool,
    ) -> Result<()> {
        let (input, file) = (&mut self.input, &mut self.file);
        let line = input.line();
        if file.rules.len() == MOST_RULES {
            return Err(input.error(format!("a file can have at most {MOST_RULES} rules")));
        }
        let pattern = match input.eat("<<EOF>>") {
            true => None,
            false => Some(pattern::read(input, file, &mut self.expansions, starts_line)?),
        };
        if input.take_while(is_blank).is_empty() && !input.sees("\n") {
            return Err(input.expected("white space and an action"));
        }
        let shares_next_action = input.eat("|");
        let is_after_bar = self.is_after_bar;
        self.is_after_bar = shares_next_action || is_after_bar && input.sees("%{");
        let code = match input.rest() {
            _ if shares_next_action => Code::new(input.line(), input.take_line()),
            [b'%', b'{', ..] => code::percent_action(input)?,
            _ => code::action(input)?,
        };
        file.items.push(Item::Rule(file.rules.len()));
        file.rules.push(Rule {
            line,
            prefix,
            conditions,
            pattern,
            code,
            shares_next_action,
            is_after_bar,
        });
        Ok(())
    }
}

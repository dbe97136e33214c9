//! Matches an input with a lexer's rules, on the runtime that `lexer!` has.

use std::ops::Range;

use lexer_compiler::grammar::{ConditionId, Options};
use lexlane::dynamic::{self, Builder, Grammar};
use lexlane::{Condition, ErrorKind, Limit, Misuse};

use crate::definitions::Definitions;
use crate::lexer::{Alternative, Pattern, Rule, Step};
use crate::{Compiled, Message};

/// Matches in a row that read nothing new. flex would go on for ever.
const MOST_STALLS: usize = 1000;

pub struct Match<'a> {
    pub condition: ConditionId,
    /// The text that the action sees, with what `yymore` has kept.
    pub span: Range<usize>,
    /// `None` for a byte that no rule matches.
    pub origin: Option<(&'a Rule, &'a Alternative)>,
}

pub struct Matcher<'a> {
    compiled: &'a Compiled<'a>,
    /// Each action first emits the place of its rule in [`Compiled::origins`].
    grammar: Grammar<usize, [u8]>,
}

impl<'a> Matcher<'a> {
    pub fn new(compiled: &'a Compiled<'a>) -> Result<Self, Message> {
        let (lexer, mut rules) = (compiled.lexer, Builder::bytes());
        rules.max_states(Options::MOST_STATES).max_stalls(MOST_STALLS);
        if lexer.ignore_case {
            rules.ignore_case();
        }
        for (id, condition) in compiled.grammar.condition_ids().zip(&lexer.conditions).skip(1) {
            let declare =
                if condition.is_exclusive { Builder::exclusive } else { Builder::inclusive };
            declare(&mut rules, name(id));
        }
        let (definitions, mut lines) = (Definitions::new(lexer), Vec::new());
        let pattern = |pattern: &Pattern| match pattern {
            Pattern::Other => dynamic::other(),
            Pattern::Eof => dynamic::eof(),
            pattern => dynamic::regex(definitions.expand(pattern)),
        };
        for (index, &(written, alternative)) in compiled.origins.iter().enumerate() {
            // The builder refuses a dead rule, where `lexer!` only warns.
            let is_empty = written.context.is_none()
                && alternative.pattern != Pattern::Eof
                && !compiled.grammar.rules[index].trigger.takes_text();
            if is_empty || written.conditions.is_empty() {
                continue;
            }
            let (rule, line) =
                (rules.skip(pattern(&alternative.pattern)), alternative.line_to_blame());
            rule.label(format!("the rule on line {line}")).emit(index);
            rule.within(written.conditions.iter().copied().map(name));
            if let Some(context) = &written.context {
                rule.before(pattern(context));
            }
            add_steps(rule, &lexer.actions[written.action].steps);
            lines.push(line);
        }
        let grammar = rules.build().map_err(|error| {
            Message::new(error.rule().map_or(1, |rule| lines[rule]), error.message())
        })?;
        Ok(Self { compiled, grammar })
    }

    /// Gives `visit` each match from `condition` on, until it returns `false`. The error is that
    /// of an action which cannot work.
    pub fn run(
        &self,
        condition: ConditionId,
        input: &[u8],
        mut visit: impl FnMut(Match<'a>) -> bool,
    ) -> Result<(), String> {
        let mut run = self.grammar.tokens(input);
        run.switch(self.grammar.condition(&name(condition)).ok_or("there is no such condition")?);
        loop {
            let condition = ConditionId(run.condition().index());
            let origin = match run.next().map(|item| item.map_err(lexlane::Error::into_kind)) {
                None => return Ok(()),
                Some(Ok(index)) => Some(self.compiled.origins[index]),
                Some(Err(ErrorKind::UnmatchedByte(_))) => None,
                Some(Err(error)) => return Err(in_flexs_words(&error)),
            };
            if !visit(Match { condition, span: run.span(), origin }) {
                return Ok(());
            }
            if let Some((rule, _)) = origin {
                check_less(&self.compiled.lexer.actions[rule.action].steps, run.span().len())?;
            }
        }
    }
}

/// What the builder calls a condition. Its own name can be longer than the builder allows.
fn name(condition: ConditionId) -> String {
    if condition == ConditionId::INITIAL { "Initial".into() } else { condition.0.to_string() }
}

fn add_steps(rule: &mut dynamic::Rule<usize>, steps: &[Step]) {
    for step in steps {
        match *step {
            Step::Switch(condition) => rule.switch(name(condition)),
            Step::Push(Some(condition)) => rule.begin(name(condition)),
            Step::Push(None) => rule.nest(),
            Step::Pop => rule.end(),
            Step::Keep(len) => rule.less(len),
            Step::GiveBack(count) => rule.unput(count),
            Step::More => rule.more(),
            Step::Stop => rule.stop(),
            Step::Reject => rule.reject(),
            Step::Echo | Step::Return(_) => continue,
        };
    }
}

/// Checks that each `yyless` stays in a text that first has `len` bytes. `unput` would not say.
fn check_less(steps: &[Step], mut len: usize) -> Result<(), String> {
    for step in steps {
        len = match *step {
            Step::Keep(count) | Step::GiveBack(count) if count > len => {
                return Err(format!("`yyless` goes outside the text, which has {len} bytes"));
            }
            Step::Keep(count) => count,
            Step::GiveBack(count) => len - count,
            _ => len,
        };
    }
    Ok(())
}

fn in_flexs_words(error: &ErrorKind) -> String {
    match error {
        ErrorKind::Limit(Limit::MaxStalls, _) => "the rules make no progress here".into(),
        ErrorKind::Misuse(Misuse::EndOfLastCondition) => {
            "`yy_pop_state` finds no condition to return to".into()
        }
        other => other.to_string(),
    }
}

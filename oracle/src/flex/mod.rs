//! Compares what `lexlane from-flex` makes of a flex file with the scanner that flex makes of it.
//! All of this needs flex and a C compiler.

pub mod draw;
mod inputs;
pub mod scanner;

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use lexer_compiler::grammar::ConditionId;
use lexlane_cli::lexer::{Action, Pattern};
use lexlane_cli::run::Matcher;
use lexlane_cli::{Compiled, Unknown};
use scanner::{Found, Scanner};

use crate::naive::random::Random;

/// How much agreed.
#[derive(Default)]
pub struct Agreement {
    pub conditions: usize,
    pub inputs: usize,
    pub matches: usize,
    /// The inputs on which flex took context into a token, at a rule that `from-flex` has a note for.
    pub dangerous: usize,
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { conditions, inputs, matches, dangerous } = self;
        write!(f, "{matches} matches agree, on {inputs} inputs in {conditions} conditions")?;
        if *dangerous > 0 {
            write!(f, "; {dangerous} inputs differ at a dangerous context, as noted")?;
        }
        Ok(())
    }
}

pub enum Failure {
    /// The automaton passes lexlane's limits, as that of a random file can.
    TooLarge(String),
    /// The first difference, or the complaint of a tool.
    Other(String),
}

impl From<String> for Failure {
    fn from(text: String) -> Self {
        Self::Other(text)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::TooLarge(text) | Self::Other(text)) = self;
        f.write_str(text)
    }
}

/// Compares the rule and the length of each match, without any action, on about `most_inputs`
/// inputs at most. flex's files go to `folder`.
pub fn compare(source: &[u8], most_inputs: usize, folder: &Path) -> Result<Agreement, Failure> {
    let scanner = Scanner::build(source, folder)?;
    let refusal = |error: lexlane_cli::Message| format!("line {}: {}", error.line, error.text);
    let mut lexer = lexlane_cli::load(source).map_err(refusal)?;
    lexer.actions.fill_with(Action::default);
    let compiled =
        lexlane_cli::compile(&lexer, Unknown::Code).map_err(refusal).map_err(Failure::TooLarge)?;
    let mut inputs = inputs::draw(&compiled, most_inputs, &mut Random(0));
    if !scanner.reads_nul {
        inputs.iter_mut().for_each(|(_, input)| input.retain(|&byte| byte != 0));
    }
    let matcher = Matcher::new(&compiled).map_err(refusal).map_err(Failure::TooLarge)?;
    let numbers = Numbers::new(&compiled);
    let mut agreement = Agreement {
        conditions: lexer.conditions.len(),
        inputs: inputs.len(),
        ..Agreement::default()
    };
    for ((condition, input), expected) in inputs.iter().zip(scanner.run(&inputs)?) {
        let got = numbers.matches(&matcher, *condition, input)?;
        let same =
            got.iter().zip(&expected).take_while(|((got, _), expected)| got == *expected).count();
        agreement.matches += same;
        match (got.get(same), expected.get(same)) {
            (None, None) => {}
            (
                Some(&(Found::Rule { number, len }, true)),
                Some(&Found::Rule { number: its, len: longer }),
            ) if number == its && longer > len => agreement.dangerous += 1,
            (got, expected) => {
                let (name, input) = (&lexer.flex_names[condition.index()], input.escape_ascii());
                let [got, expected] =
                    [got.map(|got| &got.0), expected].map(|found| numbers.describe(found));
                return Err(Failure::Other(format!(
                    "in {name}, match {} of \"{input}\" is {got}, but for flex {expected}",
                    same + 1
                )));
            }
        }
    }
    Ok(agreement)
}

/// The lines of the rules in flex's order, by which they get flex's numbers.
struct Numbers {
    rules: Vec<usize>,
    /// Those of the `<<EOF>>` rules that are the first of some condition.
    eof_rules: Vec<usize>,
}

impl Numbers {
    fn new(compiled: &Compiled<'_>) -> Self {
        let (mut rules, mut eof_rules, mut has_eof) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for (rule, alternative) in &compiled.origins {
            if alternative.pattern != Pattern::Eof {
                rules.extend(alternative.line);
            } else if rule.conditions.iter().filter(|&&each| has_eof.insert(each)).count() > 0 {
                eof_rules.extend(alternative.line);
            }
        }
        Self { rules: Vec::from_iter(rules), eof_rules: Vec::from_iter(eof_rules) }
    }

    /// lexlane's matches, as [`Scanner::run`] gives flex's. Each says if its context is dangerous.
    fn matches(
        &self,
        matcher: &Matcher<'_>,
        condition: ConditionId,
        input: &[u8],
    ) -> Result<Vec<(Found, bool)>, String> {
        let (mut all, mut end) = (Vec::new(), Some(Found::Eof { number: 0 }));
        matcher.run(condition, input, |found| {
            let alternative = found.origin.map(|(_, alternative)| alternative);
            let number = |lines: &[usize]| Some(1 + lines.binary_search(&alternative?.line?).ok()?);
            if alternative.is_some_and(|alternative| alternative.pattern == Pattern::Eof) {
                end = Some(Found::Eof { number: number(&self.eof_rules).unwrap_or(0) });
                return false;
            }
            let (number, len) =
                (number(&self.rules).unwrap_or(self.rules.len() + 1), found.span.len());
            all.push((
                Found::Rule { number, len },
                alternative.is_some_and(|each| each.has_dangerous_context),
            ));
            end.take_if(|_| len == 0).is_none()
        })?;
        all.extend(end.map(|end| (end, false)));
        Ok(all)
    }

    fn describe(&self, found: Option<&Found>) -> String {
        let rule = |lines: &[usize], number: usize| match lines.get(number.wrapping_sub(1)) {
            Some(line) => format!("the rule on line {line}"),
            None => "the default rule".into(),
        };
        match found {
            None => "missing".into(),
            Some(&Found::Rule { number, len }) => {
                format!("{len} bytes by {}", rule(&self.rules, number))
            }
            Some(&Found::Eof { number }) => format!("the end by {}", rule(&self.eof_rules, number)),
        }
    }
}

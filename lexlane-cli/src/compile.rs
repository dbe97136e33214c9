//! Gives a lexer's patterns to the grammar compiler, as `lexer!` will once they are printed.

use lexer_compiler::automaton::{self, Automata, TooLarge};
use lexer_compiler::grammar::{self, Context, Grammar, Options, Special, Trigger};
use lexer_compiler::lint::{self, Subject, Warning};
use lexer_compiler::pattern::{self, Case, Flags};
use lexer_compiler::source::{self, Place, Source, Written};
use lexer_compiler::warning::{Allowed, Lint};
use regex_syntax::hir::{Dot, Hir};

use crate::Message;
use crate::definitions::Definitions;
use crate::lexer::{Action, Alternative, Lexer, Pattern, Rule, Step};

pub struct Compiled<'a> {
    pub lexer: &'a Lexer,
    pub grammar: Grammar,
    pub automata: Automata,
    /// What each rule of the grammar stands for.
    pub origins: Vec<(&'a Rule, &'a Alternative)>,
    pub warnings: Vec<Warning>,
    /// Whether the lexer must raise `max_states`.
    pub is_large: bool,
}

/// What an unfinished action is taken for, which decides the warnings.
#[derive(Clone, Copy, PartialEq)]
pub enum Unknown {
    /// Its C code, which may reject or change the condition.
    Code,
    /// The `todo!()` that `lexer!` sees in its place.
    Todo,
}

pub fn compile(lexer: &Lexer, unknown: Unknown) -> Result<Compiled<'_>, Message> {
    let patterns = Patterns::new(lexer);
    let (mut rules, mut origins, mut source) = (Vec::new(), Vec::new(), Source::default());
    source.conditions =
        lexer.condition_lines.iter().map(|&line| (place(line), Allowed::default())).collect();
    for (index, rule) in lexer.rules.iter().enumerate() {
        let action = &lexer.actions[rule.action];
        let (can_reject, steps) = match (&action.unfinished, unknown) {
            (None, _) => (action.steps.contains(&Step::Reject), condition_steps(action)),
            (Some(unfinished), Unknown::Code) => {
                (unfinished.can_reject, vec![source::Step::Unknown])
            }
            (Some(_), Unknown::Todo) => (false, Vec::new()),
        };
        for alternative in &rule.alternatives {
            let line = alternative.line_to_blame();
            let trigger = patterns.trigger(rule, alternative).map_err(|cause| {
                Message::new(line, format!("lexlane cannot compile this pattern: {cause}"))
            })?;
            rules.push(grammar::Rule {
                is_skip: action.steps.is_empty() && action.unfinished.is_none(),
                can_reject,
                ..grammar::Rule::new(trigger, rule.conditions.clone(), origins.len() as u16)
            });
            let allowed = match alternative.pattern {
                Pattern::Other => Allowed::default().with(Lint::UnreachableRule),
                _ => Allowed::default(),
            };
            let text = rule.label(alternative);
            let steps = steps.iter().map(|&step| (step, place(line))).collect();
            source.pattern_of.push(origins.len());
            source.patterns.push(Written {
                place: place(line),
                text,
                allowed,
                action: index,
                steps,
            });
            origins.push((rule, alternative));
        }
    }
    // The macro numbers the rules otherwise, and so its count of states can differ a little.
    let max_states = Some(Options::USUAL_STATES / 2);
    let options = Options { is_text: false, max_states, ..Options::DEFAULT };
    let mut grammar = Grammar { options, conditions: lexer.conditions.clone(), rules };
    let automata = build(&grammar).or_else(|_| {
        grammar.options.max_states = Some(Options::MOST_STATES);
        build(&grammar)
    });
    let automata = automata.map_err(|too_large| {
        let text = too_large.explain(&|rule| source.mention(rule, too_large.rule));
        Message::new(origins[too_large.rule.index()].1.line_to_blame(), text)
    })?;
    let mut warnings =
        lint::review(Subject { grammar: &grammar, automata: &automata, source: &source });
    warnings.sort_by_key(|warning| warning.place.line);
    let is_large = grammar.options.max_states > max_states;
    Ok(Compiled { lexer, grammar, automata, origins, warnings, is_large })
}

fn build(grammar: &Grammar) -> Result<Automata, TooLarge> {
    let automata = automaton::explore(grammar)?;
    automaton::assemble(grammar, &automata)?;
    Ok(automata)
}

fn place(line: usize) -> Place {
    Place { line: line as u32, ..Place::default() }
}

fn condition_steps(action: &Action) -> Vec<source::Step> {
    let convert = |step: &Step| match *step {
        Step::Switch(condition) => Some(source::Step::Switch(Some(condition))),
        Step::Push(condition) => Some(source::Step::Begin(condition)),
        Step::Pop => Some(source::Step::End),
        _ => None,
    };
    action.steps.iter().filter_map(convert).collect()
}

struct Patterns<'a> {
    definitions: Definitions<'a>,
    flags: Flags,
}

impl<'a> Patterns<'a> {
    fn new(lexer: &'a Lexer) -> Self {
        let case = if lexer.ignore_case { Case::Any } else { Case::Exact };
        Self {
            definitions: Definitions::new(lexer),
            flags: Flags { case, ..Flags::of_lexer(false) },
        }
    }

    fn trigger(&self, rule: &Rule, alternative: &Alternative) -> Result<Trigger, String> {
        let context = rule.context.as_ref().map(|context| self.hir(context)).transpose()?;
        let head = match &alternative.pattern {
            Pattern::Eof => return Ok(Trigger::Special(Special::Eof)),
            Pattern::Other => Hir::dot(Dot::AnyByte),
            pattern => self.hir(pattern)?,
        };
        Ok(Trigger::Pattern(head, context.map_or(Context::None, Context::Before)))
    }

    fn hir(&self, pattern: &Pattern) -> Result<Hir, String> {
        pattern::parse(&self.definitions.expand(pattern), self.flags)
            .map_err(|mistake| mistake.text)
    }
}

//! Prints a lexer as a Rust module.

use std::collections::HashSet;

use lexer_compiler::grammar::Options;
use lexer_compiler::lint::{flex_syntax, regex_in_literal};
use lexer_compiler::pattern::references;
use lexer_compiler::warning::Lint;

use crate::lexer::{Item, Lexer, Pattern, Prefix, Rule, Step};
use crate::{Compiled, Message, Unknown, c, compile};

const WIDTH: usize = 100;
const INDENT: &str = "    ";
const ECHO: &str = "\
impl Scanner {
    /// flex's `ECHO`.
    fn echo(&mut self, text: &[u8]) -> std::io::Result<()> {
        std::io::Write::write_all(&mut std::io::stdout(), text)
    }
}";

/// The module for the flex file that is called `name`.
pub fn write(lexer: &Lexer, name: &str) -> Result<String, Message> {
    let compiled = compile(lexer, Unknown::Todo)?;
    let mut out = Writer { lexer, text: String::new(), depth: 0, wants_blank: false };
    out.comment(&format!("Translated from {name} by `lexlane from-flex`."));
    out.blank();
    lexer.header.iter().for_each(|text| out.comment(text));
    out.blank();
    out.token_enum();
    out.open("lexlane::lexer! {");
    out.declare_struct(&compiled);
    lexer.items.iter().for_each(|item| out.item(item));
    out.close();
    if lexer.steps().any(|step| *step == Step::Echo) {
        out.blank();
        ECHO.lines().for_each(|line| out.line(line));
    }
    for code in &lexer.appendix {
        out.blank();
        let line = code.line + code.text.bytes().take_while(|&byte| byte == b'\n').count();
        out.comment(&format!(
            "The C code from line {line} on:\n\n{}",
            c::dedent(&format!("\n{}", code.text))
        ));
    }
    Ok(out.text)
}

struct Writer<'a> {
    lexer: &'a Lexer,
    text: String,
    depth: usize,
    wants_blank: bool,
}

impl Writer<'_> {
    fn line(&mut self, line: &str) {
        if std::mem::take(&mut self.wants_blank) {
            self.text.push('\n');
        }
        self.text += &format!("{}{line}\n", INDENT.repeat(self.depth));
    }

    /// Puts one blank line before the next line, unless that closes a block.
    fn blank(&mut self) {
        self.wants_blank = true;
    }

    fn open(&mut self, line: &str) {
        self.line(line);
        self.depth += 1;
    }

    fn close(&mut self) {
        (self.depth, self.wants_blank) = (self.depth - 1, false);
        self.line("}");
    }

    fn fits(&self, line: &str) -> bool {
        INDENT.len() * self.depth + line.len() <= WIDTH
    }

    fn comment(&mut self, text: &str) {
        text.lines().for_each(|line| self.line(&comment(line)));
    }

    fn token_enum(&mut self) {
        if !self.lexer.variants.is_empty() {
            self.line("#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]");
            self.open("pub enum Token {");
            self.lexer.variants.iter().for_each(|variant| self.line(&format!("{variant},")));
            self.close();
            self.blank();
        }
    }

    fn declare_struct(&mut self, compiled: &Compiled<'_>) {
        let mut options = "bytes".to_string();
        if self.lexer.ignore_case {
            options += ", ignore_case";
        }
        if compiled.is_large {
            options += &format!(", max_states = {}", Options::MOST_STATES);
        }
        self.line(&format!("#[lexlane({options})]"));
        let lints = lints(compiled);
        if !lints.is_empty() {
            self.line(&format!("#[allow({})]", lints.join(", ")));
        }
        self.line("pub struct Scanner;");
        if !self.lexer.variants.is_empty() {
            self.line("type Token = Token;");
        }
        self.blank();
    }

    fn item(&mut self, item: &Item) {
        let lexer = self.lexer;
        match item {
            Item::Blank => self.blank(),
            Item::Comment(text) => self.comment(text),
            Item::Conditions(range) => {
                let conditions = &lexer.conditions[range.clone()];
                let kind = if conditions[0].is_exclusive { "exclusive" } else { "inclusive" };
                let names: Vec<_> =
                    conditions.iter().map(|condition| condition.name.as_str()).collect();
                self.line(&format!("{kind} {};", names.join(", ")));
            }
            Item::Definition(index) => {
                let definition = &lexer.definitions[*index];
                self.line(&format!("let {} = {};", definition.name, definition.pattern));
            }
            Item::Open(prefix) => self.open(&format!("{}{{", self.prefix(prefix))),
            Item::Close => self.close(),
            Item::Rule(index) => self.rule(&lexer.rules[*index], lexer.rules.get(index + 1)),
        }
    }

    fn prefix(&self, prefix: &Prefix) -> String {
        match prefix {
            Prefix::None => String::new(),
            Prefix::All => "<*> ".into(),
            Prefix::Named(named) => {
                format!(
                    "<{}> ",
                    named.iter().map(|&id| self.lexer.name(id)).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }

    fn rule(&mut self, rule: &Rule, next: Option<&Rule>) {
        let action = &self.lexer.actions[rule.action];
        let shares_next = next.is_some_and(|next| next.action == rule.action);
        let note = if shares_next { "" } else { action.comment.as_str() };
        let steps: Vec<_> = action.steps.iter().map(|step| self.lexer.spell(step)).collect();
        let body = match &steps[..] {
            [] => "(),".into(),
            [step] => format!("{step},"),
            _ => format!("{{ {} }}", steps.join("; ")),
        };
        let mut heads = self.heads(rule);
        let last = heads.pop().unwrap_or_default();
        let line = format!("{last} => {body}");
        let commented = format!("{line} {}", comment(note));
        if action.unfinished.is_none() && note.lines().count() == 1 && self.fits(&commented) {
            return heads.iter().chain([&commented]).for_each(|line| self.line(line));
        }
        self.comment(note);
        heads.iter().for_each(|line| self.line(line));
        if action.unfinished.is_none() && (steps.len() < 2 || self.fits(&line)) {
            return self.line(&line);
        }
        self.open(&format!("{last} => {{"));
        match &action.unfinished {
            Some(_) if shares_next => self.comment("As in the next rule."),
            Some(unfinished) => self.comment(&c::dedent(c::unbraced(&unfinished.code.text))),
            None => steps.join(";\n").lines().for_each(|line| self.line(line)),
        }
        if action.unfinished.is_some() {
            self.line("todo!()");
        }
        self.close();
    }

    /// The lines of a rule up to its `=>`.
    fn heads(&self, rule: &Rule) -> Vec<String> {
        let mut heads: Vec<_> =
            rule.alternatives.iter().map(|each| each.pattern.to_string()).collect();
        heads[0].insert_str(0, &self.prefix(&rule.prefix));
        heads[1..].iter_mut().for_each(|head| head.insert_str(0, "| "));
        if let (Some(last), Some(context)) = (heads.last_mut(), &rule.context) {
            *last += &format!(" / {context}");
        }
        let joined = heads.join(" ");
        if self.fits(&joined) { vec![joined] } else { heads }
    }
}

/// One line of the user's text as a comment. The space keeps it from being a doc comment, and the
/// escapes from ending early, from upsetting rustc and from acting on a terminal.
fn comment(line: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let show = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() };
    format!("// {}", line.chars().map(show).collect::<String>()).trim_end().into()
}

/// The names of the warnings that `lexer!` would give, although it does what the flex file does.
fn lints(compiled: &Compiled<'_>) -> Vec<&'static str> {
    let lexer = compiled.lexer;
    let (mut used, mut has_regex_in_literal, mut has_flex_syntax) = (HashSet::new(), false, false);
    for pattern in lexer.patterns() {
        match pattern {
            Pattern::Name(name) => used.extend([name.as_str()]),
            Pattern::Regex(regex) => {
                used.extend(
                    references(regex).into_iter().map(|at| &regex[at.start + 1..at.end - 1]),
                );
                has_flex_syntax |= flex_syntax(regex, false).is_some();
            }
            Pattern::Literal(bytes) => {
                has_regex_in_literal |= regex_in_literal(bytes, str::to_string).is_some()
            }
            Pattern::Other | Pattern::Eof => {}
        }
    }
    // The macro gives these itself, and not the compiler.
    let of_spelling = [
        (
            Lint::UnusedDefinition,
            lexer.definitions.iter().any(|each| !used.contains(each.name.as_str())),
        ),
        (Lint::RegexInLiteral, has_regex_in_literal),
        (Lint::FlexSyntax, has_flex_syntax),
    ];
    let of_spelling = of_spelling.into_iter().filter_map(|(lint, fires)| fires.then_some(lint));
    let mut names: Vec<_> = compiled
        .warnings
        .iter()
        .map(|warning| warning.lint)
        .chain(of_spelling)
        .map(Lint::name)
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

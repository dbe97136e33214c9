//! Resolves `let` definitions, and turns patterns into HIR.
//!
//! `{name}` is replaced in the regex's text, so a definition takes on the flags around its use.
//! A broken definition is reported once, and the rules that use it are dropped without a word.

use lexer_compiler::lint::{flex_syntax, regex_in_literal};
use lexer_compiler::pattern::{self, Flags, Lack, Mistake, references};
use lexer_compiler::text::unknown;
use lexer_compiler::warning::{Allowed, Lint};
use proc_macro2::Span;
use regex_syntax::hir::{Dot, Hir};
use syn::ext::IdentExt;

use super::syntax::{Definition, Form, Pattern};
use crate::messages::Messages;

/// The names of the rules that have no pattern.
pub const SPECIALS: [&str; 4] = ["eof", "indent", "dedent", "nodent"];
/// Definitions that each use the one before twice would otherwise grow without bound.
const LONGEST_REGEX: usize = 1 << 20;
const DEEPEST: usize = 200;

pub struct Definitions<'a> {
    entries: Vec<Entry<'a>>,
    flags: Flags,
    /// The definitions that are being resolved, outermost first.
    open: Vec<usize>,
}

struct Entry<'a> {
    name: String,
    definition: &'a Definition,
    is_used: bool,
    /// Its alternatives, without names in them, once it is resolved; `Some(None)` if it is broken.
    resolved: Option<Option<Vec<Form>>>,
}

impl<'a> Definitions<'a> {
    pub fn new(definitions: &'a [Definition], flags: Flags, messages: &mut Messages) -> Self {
        let mut all = Self { entries: Vec::new(), flags, open: Vec::new() };
        for definition @ Definition { name: ident, patterns, allowed } in definitions {
            check_spelling(patterns, *allowed, flags.is_text, messages);
            let name = ident.unraw().to_string();
            if SPECIALS.contains(&name.as_str()) {
                messages.error(
                    ident.span(),
                    format!("`{name}` is a rule of its own; give this definition another name"),
                );
            } else if all.entries.iter().any(|entry| entry.name == name) {
                messages.error(
                    ident.span(),
                    format!("`{name}` is defined twice; rename one, or join them with `|`"),
                );
            } else {
                all.entries.push(Entry {
                    name,
                    definition,
                    is_used: false,
                    resolved: patterns.is_empty().then_some(None),
                });
            }
        }
        for index in 0..all.entries.len() {
            all.resolve(index, messages);
        }
        all
    }

    /// The alternatives that `pattern` stands for. It `is_last` unless a context must follow.
    pub fn compile(
        &mut self,
        pattern: &Pattern,
        is_last: bool,
        messages: &mut Messages,
    ) -> Option<Vec<Hir>> {
        let forms = self.expand(pattern, messages)?;
        let flags = if is_last { self.flags } else { self.flags.before_context() };
        forms.iter().map(|form| self.hir(form, flags, pattern, messages)).collect()
    }

    /// Call this after all rules are compiled.
    pub fn check_uses(&self, messages: &mut Messages) {
        for Entry { name, definition, .. } in self.entries.iter().filter(|entry| !entry.is_used) {
            if !name.starts_with('_') && !definition.allowed.has(Lint::UnusedDefinition) {
                let text = format!(
                    "the definition `{name}` is never used\n\
                     a regex uses it as `r\"{{{name}}}\"`, but not inside `[..]` or in a plain string"
                );
                messages.warn(Lint::UnusedDefinition, definition.name.span(), text);
            }
        }
    }

    /// `form` is `pattern`, or one of its alternatives, with its names expanded.
    fn hir(
        &self,
        form: &Form,
        flags: Flags,
        pattern: &Pattern,
        messages: &mut Messages,
    ) -> Option<Hir> {
        let result = match form {
            Form::Literal(bytes) => pattern::literal(bytes, flags)
                .ok_or_else(|| format!("this literal is not UTF-8; {}", remedy(Lack::Bytes))),
            Form::Regex(regex) => pattern::parse(regex, flags)
                .map_err(|mistake| self.explain(&mistake, regex, pattern)),
            _ => Ok(Hir::dot(if self.flags.is_text { Dot::AnyChar } else { Dot::AnyByte })),
        };
        result.map_err(|text: String| messages.error(pattern.span, text)).ok()
    }

    /// Shows the mistake in the regex as it was written, if it is there without the definitions.
    fn explain(&self, mistake: &Mistake, expanded: &str, pattern: &Pattern) -> String {
        if let Form::Regex(written) = &pattern.form {
            let mut blanked = written.clone();
            for range in references(written) {
                blanked.replace_range(range.clone(), &format!("({})", "x".repeat(range.len() - 2)));
            }
            if let Err(mistake) = pattern::parse(&blanked, self.flags) {
                return mistake.show(written, remedy);
            }
        }
        mistake.show(expanded, remedy)
    }

    fn resolve(&mut self, index: usize, messages: &mut Messages) -> Option<Vec<Form>> {
        if self.entries[index].resolved.is_none() {
            self.open.push(index);
            let patterns = &self.entries[index].definition.patterns;
            let check = |pattern: &Pattern| {
                let forms = self.expand(pattern, messages)?;
                let is_checked = matches!(pattern.form, Form::Name(_));
                (is_checked || self.hir(&forms[0], self.flags, pattern, messages).is_some())
                    .then_some(forms)
            };
            let parts: Vec<_> = patterns.iter().map(check).collect();
            let forms = parts.into_iter().collect::<Option<Vec<_>>>().map(|parts| parts.concat());
            self.open.pop();
            self.entries[index].resolved = Some(forms.filter(|forms| {
                let len = forms.iter().map(|form| 8 + self.spell(form).len()).sum();
                is_short(len, patterns[0].span, messages)
            }));
        }
        self.entries[index].resolved.clone().flatten()
    }

    fn look_up(&mut self, name: &str, span: Span, messages: &mut Messages) -> Option<Vec<Form>> {
        let Some(index) = self.entries.iter().position(|entry| entry.name == name) else {
            let known = self.entries.iter().map(|entry| entry.name.as_str());
            let text = if SPECIALS.contains(&name) {
                format!(
                    r"`{name}` is a rule of its own, and cannot be part of a pattern; `\z` matches the end of input"
                )
            } else {
                unknown(
                    "definition",
                    name,
                    known.chain(SPECIALS),
                    &format!(r#"define it with `let {name} = r"..";`"#),
                )
            };
            messages.error(span, text);
            return None;
        };
        self.entries[index].is_used = true;
        if let Some(first) = self.open.iter().position(|&open| open == index) {
            let circle: Vec<_> = self.open[first..]
                .iter()
                .chain([&index])
                .map(|&i| self.entries[i].name.as_str())
                .collect();
            let advice = "a pattern cannot nest, but a condition can, with `begin` and `end`";
            messages.error(
                span,
                format!("`{name}` is defined by itself ({}); {advice}", circle.join(" -> ")),
            );
            return None;
        }
        if self.open.len() > DEEPEST {
            messages.error(span, format!("definitions nest more than {DEEPEST} deep here"));
            return None;
        }
        self.resolve(index, messages)
    }

    fn expand(&mut self, pattern: &Pattern, messages: &mut Messages) -> Option<Vec<Form>> {
        let regex = match &pattern.form {
            Form::Name(name) => return self.look_up(name, pattern.span, messages),
            Form::Regex(regex) => regex,
            form => return Some(vec![form.clone()]),
        };
        let (mut expanded, mut copied) = (String::new(), 0);
        for range in references(regex) {
            let forms =
                self.look_up(&regex[range.start + 1..range.end - 1], pattern.span, messages)?;
            let branches: Vec<_> = forms.iter().map(|form| self.spell(form)).collect();
            expanded += &format!("{}(?:{})", &regex[copied..range.start], branches.join("|"));
            copied = range.end;
            is_short(expanded.len(), pattern.span, messages).then_some(())?;
        }
        Some(vec![Form::Regex(expanded + &regex[copied..])])
    }

    /// `form` as a part of a regex.
    fn spell(&self, form: &Form) -> String {
        match form {
            Form::Literal(bytes) => pattern::escape(bytes, self.flags.is_unicode),
            // A comment under `(?x)` runs to the end of the line, so the line ends here.
            Form::Regex(regex) if regex.contains('#') && regex.contains("(?") => {
                format!("(?:{regex}(?x)\n)")
            }
            Form::Regex(regex) if regex.contains("(?") => format!("(?:{regex})"),
            Form::Regex(regex) => regex.clone(),
            _ => "(?s:.)".into(),
        }
    }
}

fn remedy(lack: Lack) -> &'static str {
    match lack {
        Lack::Bytes => "to lex bytes, put `#[lexlane(bytes)]` on the struct",
        Lack::Context => r#"write what must follow as a context, after a slash: `r"a" / r"b"`"#,
        Lack::NegativeContext => {
            r#"write what must not follow as a context, after a slash: `r"a" / !r"b"`"#
        }
    }
}

/// Warns of literals that were meant as regexes, and of regexes that were written for flex.
pub fn check_spelling(
    patterns: &[Pattern],
    allowed: Allowed,
    is_text: bool,
    messages: &mut Messages,
) {
    for pattern in patterns {
        let (lint, text) = match &pattern.form {
            Form::Literal(text) => (
                Lint::RegexInLiteral,
                regex_in_literal(text, |raw| format!("a raw string: `{raw}`")),
            ),
            Form::Regex(regex) => (Lint::FlexSyntax, flex_syntax(regex, is_text)),
            _ => continue,
        };
        if let Some(text) = text.filter(|_| !allowed.has(lint)) {
            messages.warn(lint, pattern.span, text);
        }
    }
}

fn is_short(len: usize, span: Span, messages: &mut Messages) -> bool {
    if len > LONGEST_REGEX {
        messages.error(
            span,
            format!("with its definitions, this pattern is longer than {LONGEST_REGEX} bytes"),
        );
    }
    len <= LONGEST_REGEX
}

//! From the patterns of a token enum to their HIR and their default priorities.

use lexer_compiler::pattern::{self, Case, Flags, Lack, Mistake};
use lexer_compiler::text::unknown;
use proc_macro2::Ident;
use regex_syntax::hir::{Hir, HirKind};

use super::syntax::Text;
use crate::messages::Messages;

/// Subpatterns that each use the last one twice would otherwise fill the memory.
const LONGEST: usize = 1 << 20;

pub struct Patterns {
    is_text: bool,
    /// Each name with its group, or with `None` if a mistake in it has been reported.
    subpatterns: Vec<(String, Option<String>)>,
}

impl Patterns {
    pub fn new(subpatterns: &[(Ident, Text)], is_text: bool, messages: &mut Messages) -> Self {
        let mut patterns = Self { is_text, subpatterns: Vec::new() };
        for (name, text) in subpatterns {
            if patterns.subpatterns.iter().any(|(other, _)| name == other) {
                let text = format!("the subpattern `{name}` is defined twice; remove one");
                messages.error(name.span(), text);
            }
            let group = patterns.expand(text, messages).filter(|regex| {
                let parsed = pattern::parse(regex, patterns.flags(text, Case::Exact));
                parsed.map_err(|mistake| report(&mistake, regex, text, messages)).is_ok()
            });
            let flag = if text.is_unicode { "u" } else { "-u" };
            let group = group.map(|regex| format!("(?{flag}:{regex})"));
            patterns.subpatterns.push((name.to_string(), group));
        }
        patterns
    }

    fn flags(&self, text: &Text, case: Case) -> Flags {
        Flags {
            is_text: self.is_text,
            is_unicode: text.is_unicode,
            case,
            is_multi_line: false,
            stops_before_return: false,
        }
    }

    pub fn token(&self, text: &Text, case: Case, messages: &mut Messages) -> Option<Hir> {
        let hir = pattern::literal(&text.bytes, self.flags(text, case));
        if hir.is_none() {
            messages.error(text.span, format!("this token is not UTF-8; {BYTES}"));
        }
        hir
    }

    pub fn regex(&self, text: &Text, case: Case, messages: &mut Messages) -> Option<Hir> {
        let regex = self.expand(text, messages)?;
        let hir = pattern::parse(&regex, self.flags(text, case));
        hir.map_err(|mistake| report(&mistake, &regex, text, messages)).ok()
    }

    /// The regex with each `(?&name)` replaced.
    fn expand(&self, text: &Text, messages: &mut Messages) -> Option<String> {
        let regex = match str::from_utf8(&text.bytes) {
            Ok(regex) if text.is_unicode => regex.to_owned(),
            _ => pattern::spell(&text.bytes),
        };
        let (mut expanded, mut rest) = (String::new(), regex.as_str());
        while let Some((before, after)) = rest.split_once("(?&") {
            expanded += before;
            let is_escaped = (before.len() - before.trim_end_matches('\\').len()) % 2 == 1;
            let len = after.find(|c: char| c != '_' && !c.is_alphanumeric()).unwrap_or(0);
            let (name, closed) = (&after[..len], after[len..].strip_prefix(')'));
            let Some(after) = closed.filter(|_| len > 0 && !is_escaped) else {
                expanded += "(?&";
                rest = after;
                continue;
            };
            let Some((_, group)) = self.subpatterns.iter().find(|(other, _)| other == name) else {
                let known = self.subpatterns.iter().map(|(name, _)| name.as_str());
                let advice =
                    format!("define it first, with `#[lexlane(subpattern {name} = \"..\")]`");
                messages.error(text.span, unknown("subpattern", name, known, &advice));
                return None;
            };
            expanded += group.as_ref()?;
            rest = after;
            if expanded.len() > LONGEST {
                let limit =
                    format!("with its subpatterns, this regex is over {LONGEST} bytes long");
                messages.error(text.span, limit);
                return None;
            }
        }
        Some(expanded + rest)
    }
}

const BYTES: &str = "to lex bytes, write `#[lexlane(utf8 = false)]` on the enum";

fn report(mistake: &Mistake, regex: &str, text: &Text, messages: &mut Messages) {
    let remedy = |lack| match lack {
        Lack::Bytes => BYTES,
        Lack::Context => "to say what must follow, add `before = \"..\"` to the rule",
        Lack::NegativeContext => {
            "to say what must not follow, add `not_before = \"..\"` to the rule"
        }
    };
    messages.error(text.span, mistake.show(regex, remedy));
}

/// Two for each character that the shortest match has.
pub fn priority(hir: &Hir) -> usize {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => 0,
        HirKind::Literal(literal) => {
            2 * str::from_utf8(&literal.0).map_or(literal.0.len(), |text| text.chars().count())
        }
        HirKind::Class(_) => 2,
        HirKind::Repetition(repeat) => priority(&repeat.sub).saturating_mul(repeat.min as usize),
        HirKind::Capture(group) => priority(&group.sub),
        HirKind::Concat(parts) => parts.iter().map(priority).fold(0, usize::saturating_add),
        HirKind::Alternation(branches) => branches.iter().map(priority).min().unwrap_or(0),
    }
}

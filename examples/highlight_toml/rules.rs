//! Reads a grammar from TOML. `ocaml.toml` shows the format.

use std::error::Error;

use lexlane::Locator;
use lexlane::dynamic::{Builder, Grammar, eof, other, regex};
use serde::Deserialize;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    conditions: Vec<String>,
    rule: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    regex: Spanned<String>,
    before: Option<String>,
    within: Option<Vec<String>>,
    class: Option<Class>,
    then: Option<Then>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Then {
    Begin(String),
    Switch(String),
    End,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Comment,
    String,
    Special,
    Keyword,
    Number,
}

impl Class {
    /// What the style sheet calls it.
    pub fn name(self) -> Option<&'static str> {
        Some(["comment", "string", "special", "keyword", "number"][self as usize])
    }
}

pub fn grammar(toml: &str) -> Result<Grammar<Class>, Box<dyn Error>> {
    let file: File = toml::from_str(toml)?;
    let (mut rules, mut locator) = (Builder::new(), Locator::new(toml));
    for name in file.conditions {
        rules.exclusive(name);
    }
    for written in file.rule {
        let line = locator.error::<()>(written.regex.span(), "").line();
        let pattern = regex(written.regex.into_inner());
        let rule = match written.class {
            Some(class) => rules.token(pattern, class),
            None => rules.skip(pattern),
        };
        rule.label(format!("the rule on line {line}"));
        if let Some(context) = written.before {
            rule.before(regex(context));
        }
        if let Some(conditions) = written.within {
            rule.within(conditions);
        }
        match written.then {
            Some(Then::Begin(condition)) => rule.begin(condition),
            Some(Then::Switch(condition)) => rule.switch(condition),
            Some(Then::End) => rule.end(),
            None => rule,
        };
    }
    // Text that no rule takes stays plain, and a file may end anywhere.
    rules.skip(other()).everywhere();
    rules.skip(eof()).everywhere();
    Ok(rules.build()?)
}

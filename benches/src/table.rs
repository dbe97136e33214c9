//! A rule table from `grammars/`: one list of rules that is written out for every generator.
//! The package's README gives the format.

use crate::system::{self, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Literal,
    /// A literal in any letter case.
    Word,
    Token,
    Skip,
}

pub struct Rule {
    pub form: Form,
    /// What `except` calls the rule: its given name, or the literal itself.
    name: String,
    pub pattern: String,
}

impl Rule {
    /// The name of the rule's variant in Rust and of its constant in C.
    pub fn kind(&self) -> String {
        match self.form {
            Form::Token | Form::Skip => self.name.clone(),
            Form::Literal | Form::Word => {
                self.name.bytes().fold("Literal".into(), |name, byte| format!("{name}{byte:02X}"))
            }
        }
    }
}

pub enum Entry {
    Rule(Rule),
    /// A kind of token that only verbatim lines and templates give out.
    Kind(String),
    /// A line for one slot of the templates, in that generator's own syntax.
    Verbatim {
        slot: String,
        text: String,
    },
}

impl Entry {
    pub fn kind(&self) -> Option<String> {
        match self {
            Entry::Rule(rule) if rule.form != Form::Skip => Some(rule.kind()),
            Entry::Kind(name) => Some(name.clone()),
            _ => None,
        }
    }
}

/// The entries of a table. Of two rules that match the same text, the earlier wins.
pub fn load(name: &str) -> Result<Vec<Entry>> {
    let path = system::sources().join(format!("grammars/{name}.rules"));
    let mut entries = Vec::new();
    for (index, line) in system::read(&path)?.lines().enumerate() {
        let place = |message| format!("{}:{}: {message}", path.display(), index + 1);
        entries.extend(parse(line).map_err(place)?);
    }
    Ok(entries)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn parse(line: &str) -> Result<Vec<Entry>> {
    let (directive, rest) = first_word(line);
    let (name, text) = first_word(rest);
    let rule = |form, name: &str, pattern: &str| {
        Entry::Rule(Rule { form, name: name.into(), pattern: pattern.into() })
    };
    let words = rest.split_whitespace();
    Ok(match directive {
        "" | "#" => vec![],
        "literals" => words.map(|word| rule(Form::Literal, word, word)).collect(),
        "words" => words.map(|word| rule(Form::Word, word, word)).collect(),
        "token" => vec![rule(Form::Token, name, text)],
        "skip" => vec![rule(Form::Skip, name, text)],
        "kinds" => words.map(|word| Entry::Kind(word.into())).collect(),
        "in" => vec![Entry::Verbatim { slot: name.into(), text: text.into() }],
        "use" => without(load(name)?, text.trim_start_matches("except"))?,
        _ => return Err(format!("unknown directive `{directive}`")),
    })
}

fn without(mut entries: Vec<Entry>, names: &str) -> Result<Vec<Entry>> {
    for name in names.split_whitespace() {
        let named = |entry: &Entry| matches!(entry, Entry::Rule(rule) if rule.name == name);
        entries.remove(entries.iter().position(named).ok_or(format!("no rule `{name}`"))?);
    }
    Ok(entries)
}

//! Writes the source of one contender from a template, a rule table and a job.

use crate::byte_pattern;
use crate::row::{Side, Tool};
use crate::system::{self, Result};
use crate::table::{self, Entry, Form, Rule};

/// For a tool in Rust, this is a module in which `tokens!(text)` starts the lexer.
pub fn source(side: &Side, tool: Tool) -> Result<String> {
    let read = |path: String| system::read(&system::sources().join(path));
    let template = |file| {
        let text = read(format!("templates/{}/{file}", side.template))?;
        let text = text.replace("$PROJECT", &system::project().to_string_lossy());
        fill(&text, &table::load(side.table)?)
    };
    let module = |lexer: String, start: &str| {
        let job = read(format!("jobs/{}.rs", side.job))?;
        Ok(format!(
            "{lexer}\nmacro_rules! tokens {{ ($text:expr) => {{ {start}($text) }}; }}\n\n{job}"
        ))
    };
    let derive =
        || module(format!("use lexlane::Lex;\n\n{}", template("enum.rs.in")?), "Kind::lexer");
    match tool {
        Tool::Lexer | Tool::OnePass => module(template("lexer.rs.in")?, "Scanner::new().tokens"),
        Tool::Derive => derive(),
        Tool::Logos => derive().map(|text| swap_for_logos(&text)),
        Tool::Re2cGotos | Tool::Re2cBitmaps => template("scanner.re"),
        Tool::Flex | Tool::FlexCompressed => template("scanner.l"),
    }
}

fn swap_for_logos(text: &str) -> String {
    text.replace("lexlane", "logos").replace("::Lex;", "::Logos;").replace("(Lex", "(Logos")
}

/// A line that ends in `@slot` is repeated for each entry that has something for that slot.
fn fill(template: &str, entries: &[Entry]) -> Result<String> {
    let is_slot = |word: &str| word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-');
    let mut text = String::new();
    for line in template.lines() {
        let Some((prefix, slot)) = line.rsplit_once('@').filter(|(_, slot)| is_slot(slot)) else {
            text += &format!("{line}\n");
            continue;
        };
        for (index, entry) in entries.iter().enumerate() {
            if let Some(line) = entry_line(entry, slot, entries.len() - index)? {
                text += &format!("{prefix}{line}\n");
            }
        }
    }
    Ok(text)
}

fn entry_line(entry: &Entry, slot: &str, priority: usize) -> Result<Option<String>> {
    Ok(match (entry, slot) {
        (Entry::Verbatim { slot: wanted, text }, _) => (wanted == slot).then(|| text.clone()),
        (_, "kinds") => entry.kind().map(|kind| kind + ","),
        (Entry::Rule(rule), "lexer") => Some(macro_rule(rule)),
        (Entry::Rule(rule), "variants" | "skips") => {
            ((rule.form == Form::Skip) == (slot == "skips")).then(|| attribute(rule, priority))
        }
        (Entry::Rule(rule), "re2c") => Some(c_rule(rule, "NEXT;")?),
        (Entry::Rule(rule), "flex") => Some(c_rule(rule, "")?),
        _ => None,
    })
}

fn raw_string(text: &str) -> String {
    format!("r##\"{text}\"##")
}

fn macro_rule(rule: &Rule) -> String {
    let pattern = match rule.form {
        Form::Literal => format!("{:?}", rule.pattern),
        Form::Word => raw_string(&format!("(?i){}", rule.pattern)),
        _ if rule.pattern == "(?s:.)" => "_".into(),
        _ => raw_string(&rule.pattern),
    };
    let action =
        if rule.form == Form::Skip { "()".into() } else { format!("Kind::{}", rule.kind()) };
    format!("{pattern} => {action},")
}

fn attribute(rule: &Rule, priority: usize) -> String {
    let (arguments, kind) =
        (format!("{}, priority = {priority}", raw_string(&rule.pattern)), rule.kind());
    match rule.form {
        Form::Literal => format!("#[token({arguments})] {kind},"),
        Form::Word => format!("#[token({arguments}, ignore(case))] {kind},"),
        Form::Token => format!("#[regex({arguments}, allow_greedy = true)] {kind},"),
        Form::Skip => format!("#[lexlane(skip({arguments}, allow_greedy = true))]"),
    }
}

fn c_rule(rule: &Rule, then: &str) -> Result<String> {
    let pattern = match rule.form {
        Form::Literal => byte_pattern::literal(rule.pattern.as_bytes()),
        Form::Word => byte_pattern::word(&rule.pattern),
        Form::Token | Form::Skip => byte_pattern::regex(&rule.pattern)?,
    };
    let emit =
        if rule.form == Form::Skip { String::new() } else { format!("EMIT({});", rule.kind()) };
    Ok(format!("{pattern} {{ {emit} {then} }}"))
}

//! Writes the source of one contender: its files in a row, with their slots filled from a rule table.

use crate::actions::{self, Actions};
use crate::byte_pattern;
use crate::contender::{Contender, Tool};
use crate::system::{self, Result};
use crate::table::{self, Entry, Form, Rule};

/// The pattern of a table's rule for any other character.
const ANY: &str = "(?s:.)";

pub fn source(contender: &Contender) -> Result<String> {
    let read = |file: &String| system::read(&system::sources().join(file));
    let mut text = contender.files.iter().map(read).collect::<Result<Vec<_>>>()?.join("\n");
    if let Some(table) = contender.table {
        text = fill(&text, &table::load(table)?)?;
    }
    if contender.tool == Tool::Logos {
        text = text
            .replace("lexlane", "logos")
            .replace("::Lex;", "::Logos;")
            .replace("(Lex", "(Logos");
    }
    Ok(text.replace("$PROJECT", &system::project().to_string_lossy()))
}

/// A line that ends in `@slot` is repeated for each entry that has something for that slot.
fn fill(template: &str, entries: &[Entry]) -> Result<String> {
    let is_slot =
        |word: &str| word.bytes().all(|b| b.is_ascii_alphanumeric() || b"-:".contains(&b));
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
        (Entry::Rule(rule), "words") => {
            (rule.form == Form::Word).then(|| format!("{:?},", rule.pattern))
        }
        (Entry::Rule(rule), "re2c") => Some(c_rule(rule, "NEXT;")?),
        (Entry::Rule(rule), "flex") => Some(c_rule(rule, "")?),
        (Entry::Rule(rule), _) => rust_line(rule, slot, priority),
        (Entry::Kind(_), _) => None,
    })
}

/// A slot such as `lexer:state` names the rules' actions after its colon.
fn rust_line(rule: &Rule, slot: &str, priority: usize) -> Option<String> {
    let (slot, actions) = slot.split_once(':').unwrap_or((slot, ""));
    let actions = Actions::named(actions);
    match (slot, rule.form == Form::Skip) {
        ("lexer", true) => Some(macro_rule(rule, "()")),
        ("lexer", false) => Some(macro_rule(rule, &actions.action(rule, priority))),
        ("builder", _) => Some(builder_rule(rule)),
        ("regexes", true) => Some(format!("({}, None),", raw_string(&regex(rule)))),
        ("regexes", false) => {
            Some(format!("({}, Some(Kind::{})),", raw_string(&regex(rule)), rule.kind()))
        }
        ("word-rules", _) if rule.form == Form::Word => {
            Some(macro_rule(rule, &format!("Token::Keyword(Keyword::{})", rule.kind())))
        }
        ("word-kinds", _) if rule.form == Form::Word => Some(rule.kind() + ","),
        ("skips", true) | ("variants", false) => Some(attribute(rule, priority, actions)),
        ("kinds", false) => Some(actions.variant(rule) + ","),
        ("payloads", false) => actions::consumer_arm(rule),
        _ => None,
    }
}

fn raw_string(text: &str) -> String {
    format!("r##\"{text}\"##")
}

fn macro_rule(rule: &Rule, action: &str) -> String {
    let pattern = match rule.form {
        Form::Literal => format!("{:?}", rule.pattern),
        _ if rule.pattern == ANY => "_".into(),
        _ => raw_string(&regex(rule)),
    };
    format!("{pattern} => {action},")
}

fn builder_rule(rule: &Rule) -> String {
    let pattern = match rule.form {
        Form::Literal => format!("literal({:?})", rule.pattern),
        _ if rule.pattern == ANY => "other()".into(),
        _ => format!("regex({})", raw_string(&regex(rule))),
    };
    match rule.form {
        Form::Skip => format!("rules.skip({pattern});"),
        _ => format!("rules.token({pattern}, Kind::{});", rule.kind()),
    }
}

fn regex(rule: &Rule) -> String {
    match rule.form {
        Form::Literal => regex_syntax::escape(&rule.pattern),
        Form::Word => format!("(?i){}", rule.pattern),
        Form::Token | Form::Skip => rule.pattern.clone(),
    }
}

fn attribute(rule: &Rule, priority: usize, actions: Actions) -> String {
    let callback = actions.callback(rule, priority).map_or(String::new(), |code| code + ", ");
    let arguments = format!("{}, {callback}priority = {priority}", raw_string(&rule.pattern));
    let kind = actions.variant(rule);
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

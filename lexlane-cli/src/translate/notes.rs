//! Finds the places where the lexer can behave otherwise than flex's scanner.

use crate::lexer::{Lexer, Step};
use crate::regex::{class, overlap};
use crate::syntax::{File, Item, Pattern};
use crate::{Message, c};

/// The macros by which a file changes flex's scanner, each with what takes its place.
const HOOKS: [(&str, &str); 4] = [
    ("YY_USER_ACTION", "it belongs in `before { .. }`"),
    ("YY_USER_INIT", "it belongs in `pre { .. }`"),
    ("YY_INPUT", "give the lexer a reader"),
    ("YY_BREAK", "it runs after every action"),
];

/// The notes, in the order of their lines.
pub fn notes(file: &File, lexer: &Lexer) -> Vec<Message> {
    let mut notes = Vec::new();
    code_outside_actions(file, &mut notes);
    repeated_eof(file, &mut notes);
    line_start_after_less(file, lexer, &mut notes);
    let alternatives = lexer.rules.iter().flat_map(|rule| &rule.alternatives);
    let dangerous = alternatives.filter(|alternative| alternative.has_dangerous_context);
    notes.extend(dangerous.filter_map(|alternative| alternative.line).map(|line| {
        Message::new(
            line,
            "flex may take some of this context into the token, and lexlane never does",
        )
    }));
    notes.sort_by_key(|note| note.line);
    notes.dedup();
    notes
}

fn code_outside_actions(file: &File, notes: &mut Vec<Message>) {
    for item in &file.items {
        let (Item::Prologue(code) | Item::Code(code)) = item else { continue };
        if matches!(item, Item::Code(_)) && !c::words(&code.text).is_empty() {
            notes.push(Message::new(
                code.line,
                "this C code belongs to no rule, and is not translated",
            ));
        }
        for (line, text) in
            (code.line..).zip(code.text.lines()).filter(|(_, text)| text.contains("YY_"))
        {
            let ["#", "define", name, ..] = c::words(text)[..] else { continue };
            let hook = HOOKS.iter().find(|(hook, _)| *hook == name);
            notes.extend(hook.map(|(_, advice)| {
                Message::new(line, format!("`{name}` is not translated; {advice}"))
            }));
        }
    }
}

fn repeated_eof(file: &File, notes: &mut Vec<Message>) {
    let mut has_eof = vec![false; file.conditions.len()];
    for rule in file.rules.iter().filter(|rule| rule.pattern.is_none()) {
        if let Some(taken) = rule.conditions.iter().find(|condition| has_eof[condition.index()]) {
            let name = &file.conditions[taken.index()].name;
            notes.push(Message::new(
                rule.line,
                format!("`{name}` keeps its earlier `<<EOF>>` rule, as in flex"),
            ));
        }
        if rule.conditions.is_empty() {
            has_eof.fill(true);
        }
        rule.conditions.iter().for_each(|condition| has_eof[condition.index()] = true);
    }
}

/// flex notes whether a line starts before the action runs, and `yyless` does not correct that.
fn line_start_after_less(file: &File, lexer: &Lexer, notes: &mut Vec<Message>) {
    if !file.rules.iter().flat_map(|rule| &rule.pattern).any(|pattern| pattern.starts_line) {
        return;
    }
    let keeps_text = lexer.actions.iter().any(|action| action.steps.contains(&Step::More));
    for rule in &lexer.rules {
        for line in rule.alternatives.iter().filter_map(|alternative| alternative.line) {
            let origin = &file.rules[file.rules.partition_point(|rule| rule.line < line)];
            let Some(Pattern { head, .. }) = &origin.pattern else { continue };
            let has_line_feed = || overlap(head.all_bytes(), &class([(b'\n', b'\n')]));
            let can_mislead = |step: &Step| match *step {
                Step::Keep(len) => len == 0 || keeps_text || has_line_feed(),
                Step::GiveBack(len @ 1..) => len >= head.shortest() || has_line_feed(),
                _ => false,
            };
            if lexer.actions[rule.action].steps.iter().any(can_mislead) {
                let text = "after this `yyless`, `^` looks at the byte before the cursor, and flex's at the match's last";
                notes.push(Message::new(line, text));
            }
        }
    }
}

//! Makes a [`Lexer`] of a flex file, item by item.

mod action;
mod names;
mod notes;
mod spell;

use action::Actions;
use lexer_compiler::grammar::{Condition, ConditionId};
use names::Names;
use spell::Speller;

use crate::c;
use crate::lexer::{
    Action, Alternative, Code, Definition, Item, Lexer, Pattern, Prefix, Rule, Step, Unfinished,
};
use crate::regex::{Edge, overlap};
use crate::syntax::{self, File};

pub fn translate(file: &File) -> Lexer {
    let (mut conditions, mut definitions) = (Names::of_conditions(), Names::of_definitions());
    let rename =
        |condition: &Condition| Condition { name: conditions.fresh(&condition.name), ..*condition };
    let names =
        file.definitions.iter().map(|definition| definitions.fresh(&definition.name)).collect();
    let mut translator = Translator {
        file,
        lexer: Lexer {
            ignore_case: file.options.ignore_case,
            conditions: file.conditions.iter().map(rename).collect(),
            flex_names: file.conditions.iter().map(|condition| condition.name.clone()).collect(),
            condition_lines: file.condition_lines.clone(),
            ..Lexer::default()
        },
        speller: Speller { file, names },
        actions: Actions::new(file),
        waiting: Vec::new(),
    };
    file.items.iter().for_each(|item| translator.item(item));
    translator.implied_rules();
    let Translator { mut lexer, actions, .. } = translator;
    lexer.variants = actions.variants;
    lexer.notes = notes::notes(file, &lexer);
    lexer
}

struct Translator<'a> {
    file: &'a File,
    lexer: Lexer,
    speller: Speller<'a>,
    actions: Actions<'a>,
    /// The rules whose action is the next one.
    waiting: Vec<&'a syntax::Rule>,
}

impl<'a> Translator<'a> {
    fn item(&mut self, item: &'a syntax::Item) {
        let item = match item {
            syntax::Item::Blank => Item::Blank,
            syntax::Item::Conditions(range) => Item::Conditions(range.clone()),
            syntax::Item::Definition(index) => self.definition(*index),
            syntax::Item::Open(prefix) => Item::Open(prefix.clone()),
            syntax::Item::Close => Item::Close,
            syntax::Item::Code(code) if c::words(&code.text).is_empty() => {
                Item::Comment(c::prose(&code.text))
            }
            syntax::Item::Code(code) => Item::Comment(c::dedent(&format!("\n{}", code.text))),
            syntax::Item::Prologue(code) => return self.prologue(code),
            syntax::Item::Epilogue(code) => return self.append(code.clone()),
            syntax::Item::Rule(index) => return self.rule(&self.file.rules[*index]),
        };
        self.lexer.items.push(item);
    }

    /// Leaves the comments that `code` starts with in their place, and moves the rest out of the way.
    fn prologue(&mut self, code: &Code) {
        let (comments, rest) = c::split_leading_comments(&code.text);
        if self.lexer.items.is_empty() {
            self.lexer.header.push(c::prose(comments));
        } else {
            self.lexer.items.push(Item::Comment(c::prose(comments)));
        }
        self.append(Code { line: code.line + comments.matches('\n').count(), text: rest.into() });
    }

    fn append(&mut self, code: Code) {
        self.lexer.appendix.extend((!code.text.trim().is_empty()).then_some(code));
    }

    fn definition(&mut self, index: usize) -> Item {
        let syntax::Definition { line, name, text, regex } = &self.file.definitions[index];
        let Some(regex) = regex else {
            let text = Code::new(*line, text).text;
            return Item::Comment(format!(
                "{name} is no pattern by itself, so rules have its text: {text}"
            ));
        };
        let (name, pattern) =
            (self.speller.names[index].clone(), self.speller.pattern(regex, false));
        self.lexer.definitions.push(Definition { name, pattern });
        Item::Definition(self.lexer.definitions.len() - 1)
    }

    fn rule(&mut self, rule: &'a syntax::Rule) {
        match &rule.pattern {
            Some(pattern) => self.patterns(rule, pattern),
            None => self.add(Some(rule), Pattern::Eof, None),
        }
        self.waiting.push(rule);
        if !rule.shares_next_action {
            let action = self.actions.translate(&rule.code, &self.waiting);
            self.add_action(action);
        }
    }

    fn patterns(&mut self, rule: &syntax::Rule, pattern: &syntax::Pattern) {
        let syntax::Pattern { starts_line, head, context } = pattern;
        let spelled = context.as_ref().map(|context| self.speller.pattern(context, false));
        if context.is_none() || !head.can_be_empty() || !head.all_bytes().ranges().is_empty() {
            self.add(Some(rule), self.speller.pattern(head, *starts_line), spelled);
        }
        // In `lexer!`, only `""` matches empty text. Without a context, the default rule would win.
        if let Some(context) = context.as_ref().filter(|_| head.can_be_empty()) {
            let context = self.speller.pattern(context, *starts_line);
            self.add(Some(rule), Pattern::Literal(Vec::new()), Some(context));
        }
    }

    /// Adds a pattern for the next action, as an alternative of the last rule where that can be.
    fn add(&mut self, origin: Option<&syntax::Rule>, pattern: Pattern, context: Option<Pattern>) {
        let all = || (0..).map(ConditionId).zip(&self.file.conditions);
        let (prefix, conditions) = match origin {
            Some(rule) if !rule.conditions.is_empty() => {
                (rule.prefix.clone(), rule.conditions.clone())
            }
            Some(rule) if rule.pattern.is_some() || all().all(|(_, each)| !each.is_exclusive) => (
                Prefix::None,
                all().filter(|(_, each)| !each.is_exclusive).map(|(id, _)| id).collect(),
            ),
            _ => (Prefix::All, all().map(|(id, _)| id).collect()),
        };
        let has_dangerous_context = origin.is_some_and(|rule| self.has_dangerous_context(rule));
        let alternative =
            Alternative { pattern, line: origin.map(|rule| rule.line), has_dangerous_context };
        let Lexer { rules, items, actions, .. } = &mut self.lexer;
        match (items.last(), rules.last_mut()) {
            (Some(Item::Rule(_)), Some(last))
                if last.action == actions.len()
                    && last.prefix == prefix
                    && last.context == context =>
            {
                last.alternatives.push(alternative);
            }
            _ => {
                items.push(Item::Rule(rules.len()));
                let alternatives = vec![alternative];
                rules.push(Rule {
                    prefix,
                    conditions,
                    alternatives,
                    context,
                    action: actions.len(),
                });
            }
        }
    }

    /// Where it cannot count, flex ends the token at the last place at which the head matches,
    /// even if the context does not match from there.
    fn has_dangerous_context(&self, rule: &syntax::Rule) -> bool {
        let Some(syntax::Pattern { head, context: Some(context), .. }) = &rule.pattern else {
            return false;
        };
        let never_counts = rule.is_after_bar || self.file.options.is_lex_compatible;
        (never_counts || context.looks_variable())
            && overlap(head.optional_bytes(), &context.bytes_at(Edge::Start))
            && overlap(head.bytes_at(Edge::End), &context.all_bytes())
    }

    fn add_action(&mut self, mut action: Action) {
        let sharing = self.waiting.drain(..).filter(|rule| rule.shares_next_action);
        let comments = sharing.map(|rule| c::prose(&rule.code.text)).chain([action.comment]);
        action.comment =
            comments.filter(|comment| !comment.is_empty()).collect::<Vec<_>>().join("\n");
        self.lexer.actions.push(action);
    }

    /// Adds the rules for what flex does unasked.
    fn implied_rules(&mut self) {
        self.lexer.items.push(Item::Blank);
        if !self.file.options.has_no_default {
            self.lexer.items.push(Item::Comment("flex's default rule.".into()));
            self.add(None, Pattern::Other, None);
            self.add_action(Action { steps: vec![Step::Echo], ..Action::default() });
        } else if let Some(last) = self.waiting.last() {
            // A last `|` shares the default rule's action, which ends the program.
            let code =
                Code { line: last.line, text: r#"YY_FATAL_ERROR("flex scanner jammed");"#.into() };
            let unfinished = Some(Unfinished { code, can_reject: false });
            self.add_action(Action { unfinished, ..Action::default() });
        }
        let mut has_eof = vec![false; self.file.conditions.len()];
        for rule in &self.lexer.rules {
            if rule.alternatives.iter().any(|alternative| alternative.pattern == Pattern::Eof) {
                rule.conditions.iter().for_each(|condition| has_eof[condition.index()] = true);
            }
        }
        let mut steps = self.lexer.actions.iter().flat_map(|action| &action.steps);
        if has_eof.contains(&false) && steps.any(|step| matches!(step, Step::Push(_) | Step::More))
        {
            let comment = "In flex the input can end inside a pushed condition, or after `yymore`.";
            self.lexer.items.push(Item::Comment(comment.into()));
            self.add(None, Pattern::Eof, None);
            self.add_action(Action::default());
        }
    }
}

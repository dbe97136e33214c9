//! Translates the actions that are only flex's calls and a `return`.

use std::collections::{HashMap, HashSet};

use lexer_compiler::grammar::ConditionId;

use super::names::Names;
use crate::c;
use crate::lexer::{Action, Code, Step, Unfinished};
use crate::syntax::{File, Pattern, Rule};

pub struct Actions<'a> {
    conditions: HashMap<&'a str, ConditionId>,
    /// The names that the file gives a `#define`. A call of flex that is among them may do anything.
    macros: HashSet<&'a str>,
    /// The names that the file assigns to, which are no tokens.
    variables: HashSet<&'a str>,
    names: Names,
    /// The Rust name of each variant, by its name in C and its fields.
    variant_names: HashMap<(&'a str, &'static str), String>,
    pub variants: Vec<String>,
}

impl<'a> Actions<'a> {
    pub fn new(file: &'a File) -> Self {
        let names = file.conditions.iter().map(|condition| condition.name.as_str());
        let (mut macros, mut variables) = (HashSet::new(), HashSet::new());
        for code in file.all_code() {
            let (words, mut is_in_enum) = (c::words(&code.text), false);
            for (at, &word) in words.iter().enumerate() {
                is_in_enum = word == "enum" || is_in_enum && !matches!(word, "}" | ";");
                match words[at..] {
                    ["#", "define", name, ..] => macros.extend([name]),
                    [name, "=", ..] if !is_in_enum && name.contains(char::is_lowercase) => {
                        variables.extend([name])
                    }
                    _ => {}
                }
            }
        }
        Self {
            conditions: names
                .zip((0..).map(ConditionId))
                .chain([("0", ConditionId::INITIAL)])
                .collect(),
            macros,
            variables,
            names: Names::of_variants(),
            variant_names: HashMap::new(),
            variants: Vec::new(),
        }
    }

    /// Translates the `code` that is the action of all these `rules`.
    pub fn translate(&mut self, code: &'a Code, rules: &[&Rule]) -> Action {
        let runs_at_eof = rules.iter().any(|rule| rule.pattern.is_none());
        let mut len = rules.iter().map(|rule| shortest_text(rule)).min().unwrap_or_default();
        let words = c::words(&code.text);
        let (mut steps, mut is_translated) = (Vec::new(), true);
        for statement in c::statements(&words) {
            if statement == ["break"] {
                break;
            }
            let is_plain =
                |step: &Step| matches!(step, Step::Echo | Step::Keep(_) | Step::GiveBack(_));
            let step = self.step(statement).filter(|step| match step {
                // After a reject, flex keeps `yymore` and the old condition's matches.
                Step::Reject => !runs_at_eof && steps.iter().all(is_plain),
                // C finds a NUL in an empty text, where Rust would panic.
                Step::Return(_) => len > 0 || !statement.contains(&"yytext"),
                _ => true,
            });
            len = match step {
                Some(Step::Keep(kept)) => kept,
                Some(Step::GiveBack(given)) => len.saturating_sub(given),
                _ => len,
            };
            is_translated &= step.is_some();
            steps.extend(step);
            if let Some(Step::Reject | Step::Stop | Step::Return(_)) = steps.last() {
                break;
            }
        }
        if is_translated {
            return Action { steps, comment: c::prose(&code.text), unfinished: None };
        }
        self.declare_returned(&words);
        let unfinished = Unfinished { code: code.clone(), can_reject: words.contains(&"REJECT") };
        Action { steps, comment: String::new(), unfinished: Some(unfinished) }
    }

    /// Adds the tokens that an unfinished action returns, since its translation will need them.
    fn declare_returned(&mut self, words: &[&'a str]) {
        for statement in words.split(|&word| word == ";") {
            let Some(at) = statement.iter().rposition(|&word| word == "return") else { continue };
            // Here a name in lower case is most likely a local variable.
            if !matches!(c::unparenthesized(&statement[at + 1..]), [name] if c::is_name(name) && !name.contains(char::is_uppercase))
            {
                self.step(&statement[at..]);
            }
        }
    }

    fn step(&mut self, statement: &[&'a str]) -> Option<Step> {
        let (name, arguments) =
            statement.split_first().filter(|(name, _)| !self.macros.contains(*name))?;
        let condition = |name: &str| self.conditions.get(name).copied();
        let count = |word: &str| usize::try_from(c::integer(word)?).ok();
        Some(match (*name, c::unparenthesized(arguments)) {
            ("BEGIN", [name]) => Step::Switch(condition(name)?),
            // A reentrant scanner passes itself last.
            ("yy_push_state", [name] | [name, ",", _]) => match *name {
                "YY_START" | "YYSTATE" => Step::Push(None),
                _ => Step::Push(Some(condition(name)?)),
            },
            ("yy_pop_state", [] | [_]) => Step::Pop,
            ("yyless", ["yyleng"]) => Step::GiveBack(0),
            ("yyless", ["yyleng", "-", number]) => Step::GiveBack(count(number)?),
            ("yyless", [number]) => Step::Keep(count(number)?),
            ("yymore", []) => Step::More,
            ("ECHO", []) => Step::Echo,
            ("REJECT", []) => Step::Reject,
            ("yyterminate", []) => Step::Stop,
            ("return", value) => self.returned(value)?,
            _ => return None,
        })
    }

    fn returned(&mut self, value: &[&'a str]) -> Option<Step> {
        let (name, field, argument) = match *value {
            // A parser takes 0 for the end of input.
            ["0" | "YY_NULL" | r"'\0'"] => return Some(Step::Stop),
            ["yytext", "[", "0", "]"] | ["*", "yytext"] => {
                ("Byte", "(u8)", "(lex.text()[0])".into())
            }
            [word] if word.starts_with('\'') => {
                let escaped = c::character(word)?.escape_ascii().to_string().replace("\\\"", "\"");
                ("Byte", "(u8)", format!("(b'{escaped}')"))
            }
            ["-", number] => ("Code", "(i32)", format!("(-{})", c::integer(number)?)),
            [number] if !c::is_name(number) => {
                ("Code", "(i32)", format!("({})", c::integer(number)?))
            }
            [ref path @ .., name] if self.is_token(path, name) => (name, "", String::new()),
            _ => return None,
        };
        let variant = self.variant_names.entry((name, field)).or_insert_with(|| {
            let variant = self.names.fresh(name);
            self.variants.push(format!("{variant}{field}"));
            variant
        });
        Some(Step::Return(format!("Token::{variant}{argument}")))
    }

    /// Whether `name` is a constant, after a `path` of C++ that may be empty.
    fn is_token(&self, path: &[&str], name: &str) -> bool {
        path.chunks(2).all(|scope| matches!(scope, [outer, "::"] if c::is_name(outer)))
            && c::is_name(name)
            && !self.variables.contains(name)
            && !name.starts_with("yy")
            && !matches!(name, "YY_START" | "YYSTATE")
    }
}

/// The fewest bytes that the rule's action can see. Only a context lets an empty match win.
fn shortest_text(rule: &Rule) -> usize {
    let shortest =
        |pattern: &Pattern| pattern.head.shortest().max(pattern.context.is_none().into());
    rule.pattern.as_ref().map_or(0, shortest)
}

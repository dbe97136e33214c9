//! The first section: definitions, conditions, directives and C code.

use lexer_compiler::grammar::{Condition, ConditionId, Grammar};

use super::input::is_blank;
use super::{Reader, Result, code, options};
use crate::syntax::{Code, Definition, Item};

impl Reader {
    /// Reads up to and including the first `%%` line.
    pub fn declarations(&mut self) -> Result<()> {
        while !self.input.eat("%%") {
            let item = self.declaration()?;
            self.file.items.extend(item);
        }
        self.input.take_line();
        self.file.items.push(Item::Blank);
        Ok(())
    }

    /// Reads one or more whole lines.
    fn declaration(&mut self) -> Result<Option<Item>> {
        let item = match self.input.past_blanks() {
            (_, []) => return Err(self.input.error("the file has no `%%` line, and so no rules")),
            (_, [b'\n', ..]) => Item::Blank,
            (1.., _) => return Ok(Some(Item::Prologue(self.indented_code()))),
            (_, [b'%', b'{', ..]) => {
                return Ok(Some(Item::Prologue(code::block(&mut self.input)?)));
            }
            (_, [b'/', b'*', ..]) => Item::Prologue(code::comment(&mut self.input)?),
            (_, [b'%', ..]) => return self.directive(),
            (_, [b'#', ..]) => return self.line_directive().map(|()| None),
            _ => self.definition()?,
        };
        self.end_line("the end of the line")?;
        Ok(Some(item))
    }

    /// Takes the indented lines that are next.
    pub fn indented_code(&mut self) -> Code {
        let (line, mut text) = (self.input.line(), Vec::new());
        while self.input.past_blanks().0 > 0 {
            text.extend(self.input.take_line());
        }
        Code::new(line, &text)
    }

    fn end_line(&mut self, wanted: &str) -> Result<()> {
        self.input.take_while(is_blank);
        if self.input.eat("\n") { Ok(()) } else { Err(self.input.expected(wanted)) }
    }

    /// Passes over a `#line`, since messages are about the file as it is.
    fn line_directive(&mut self) -> Result<()> {
        self.input.take(1);
        self.input.take_while(is_blank);
        if !self.input.eat("line") || self.input.past_blanks().0 == 0 {
            return Err(self
                .input
                .error("C code must be indented here, or be inside `%{` and `%}`"));
        }
        self.input.take_line();
        Ok(())
    }

    fn directive(&mut self) -> Result<Option<Item>> {
        let input = &mut self.input;
        if input.eat("%top") {
            input.take_while(is_blank);
            if !input.eat("{") || !input.past_blanks().1.starts_with(b"\n") {
                return Err(input.error("`%top{` must be alone on its line"));
            }
            let code = code::top_block(input)?;
            self.end_line("the end of the line")?;
            return Ok(Some(Item::Prologue(code)));
        }
        if input.sees("%s") || input.sees("%x") {
            return self.declare_conditions().map(Some);
        }
        if input.eat("%option") {
            options::read(input, &mut self.file.options)?;
        } else if input.sees("%pointer") || input.sees("%array") || is_table_size(input.rest()) {
            input.take_line();
        } else {
            input.take(1);
            let name = input.take_name().unwrap_or_default();
            return Err(input.error(format!("flex has no directive `%{name}`")));
        }
        Ok(None)
    }

    fn declare_conditions(&mut self) -> Result<Item> {
        let (is_exclusive, first) = (self.input.sees("%x"), self.file.conditions.len());
        self.input.take(2);
        // Only the first letter counts, as in `%start`.
        self.input.take_name();
        self.input.take_while(is_blank);
        while let Some(name) = self.input.take_name() {
            let count = self.file.conditions.len();
            if count == Grammar::MOST_CONDITIONS {
                return Err(self
                    .input
                    .error(format!("a lexer can have at most {count} conditions")));
            }
            if self.conditions.insert(name.clone(), ConditionId(count as u16)).is_some() {
                return Err(self.input.error(format!("the condition `{name}` is declared twice")));
            }
            self.file.conditions.push(Condition { name, is_exclusive });
            self.file.condition_lines.push(self.input.line());
            self.input.take_while(is_blank);
        }
        if self.file.conditions.len() == first || !self.input.eat("\n") {
            return Err(self.input.expected("the name of a condition"));
        }
        Ok(Item::Conditions(first..self.file.conditions.len()))
    }

    fn definition(&mut self) -> Result<Item> {
        let (line, index) = (self.input.line(), self.file.definitions.len());
        let wanted = "a definition, a directive, `/*` or indented C code";
        let name = self.input.take_name().ok_or_else(|| self.input.expected(wanted))?;
        self.input.take_while(is_blank);
        let mut text = self.input.take_while(|byte| !matches!(byte, b'\r' | b'\n')).to_vec();
        text.truncate(text.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1));
        if text.is_empty() {
            return Err(self.input.error(format!("the definition `{name}` has no pattern")));
        }
        if !self.expansions.declare(&name, index) {
            return Err(self.input.error(format!("`{name}` is defined twice")));
        }
        self.file.definitions.push(Definition { line, name, text, regex: None });
        Ok(Item::Definition(index))
    }
}

/// Whether `text` starts with a line such as `%e 2000`, which sized a table of lex.
fn is_table_size(text: &[u8]) -> bool {
    let [b'%', letter, rest @ ..] = text else { return false };
    let after_digits = rest.iter().skip_while(|byte| byte.is_ascii_digit());
    b"aceknopr".contains(&letter.to_ascii_lowercase())
        && (is_blank(rest[0]) || after_digits.copied().find(|&byte| !is_blank(byte)) == Some(b'\n'))
}

//! Parses a pattern. As in flex, a definition is expanded as text, so it need not be a whole pattern.

use std::collections::HashMap;

use lexer_compiler::text::unknown;

use super::input::{Input, is_blank, name_in};
use super::{Result, class, code};
use crate::Message;
use crate::regex::{self, Regex};
use crate::syntax::{File, Options, Pattern};

/// Groups, definitions and repeats that enclose one another. This bounds all recursion on a `Regex`.
const DEEPEST: usize = 100;
/// Definitions that each use the one before twice would otherwise grow without bound.
const MOST_EXPANDED_IN_PATTERN: usize = 1 << 17;
const MOST_EXPANDED_IN_FILE: usize = 1 << 22;

/// The definitions by name, and how much text they have added to the file.
#[derive(Default)]
pub struct Expansions {
    definitions: HashMap<String, usize>,
    len: usize,
}

impl Expansions {
    /// Whether the name is new.
    pub fn declare(&mut self, name: &str, definition: usize) -> bool {
        self.definitions.insert(name.into(), definition).is_none()
    }
}

/// The name of the `{name}` that `text` starts with.
pub fn reference_in(text: &[u8]) -> Option<&str> {
    name_in(text.strip_prefix(b"{")?).filter(|name| text.get(1 + name.len()) == Some(&b'}'))
}

/// Reads a rule's pattern. A `^` is an anchor only if `can_anchor`.
pub fn read(
    input: &mut Input,
    file: &File,
    expansions: &mut Expansions,
    can_anchor: bool,
) -> Result<Pattern> {
    let mut parser = Parser::new(input, file, expansions);
    let is_anchored = can_anchor && parser.input.eat("^");
    let name = parser.bare_reference();
    let starts_line = is_anchored || parser.expand_leading()?;
    let (head, mut context) = (named(name, parser.alternation()?), None);
    if parser.input.eat("/") {
        context = Some(parser.context()?);
    } else if parser.input.eat("$") {
        context = Some(parser.literal(vec![b'\n']));
    }
    match parser.input.rest() {
        [b'/' | b'$', ..] => {
            Err(parser.input.error("a rule can have only one context, and `$` is one"))
        }
        [b')', ..] => Err(parser.input.error("this `)` closes no group")),
        _ => Ok(Pattern { starts_line, head, context }),
    }
}

/// Gives a `regex` to each definition that is a pattern by itself.
pub fn parse_definitions(file: &mut File, expansions: &mut Expansions) {
    expansions.len = 0;
    for index in 0..file.definitions.len() {
        let definition = &file.definitions[index];
        let mut input = Input::new([b"(", &definition.text[..], b")"].concat(), definition.line);
        let regex = Parser::new(&mut input, file, expansions).group().ok();
        let has_anchor = match definition.text[..] {
            [b'^', ..] => true,
            [.., b'\\', b'$'] => false,
            _ => definition.text.ends_with(b"$"),
        };
        let is_whole = input.rest().is_empty() && !has_anchor;
        file.definitions[index].regex = regex.filter(|_| is_whole);
    }
}

/// Notes that `regex` starts with a `definition` that was expanded without parentheses. It keeps
/// that name if it turns out to be no more than the definition.
fn named(definition: Option<usize>, regex: Regex) -> Regex {
    match definition {
        Some(definition) => Regex::Named { definition, sub: Box::new(regex) },
        None => regex,
    }
}

/// The flags of `(?isx:..)`.
#[derive(Clone, Copy)]
struct Flags {
    ignore_case: bool,
    dot_is_any: bool,
    skips_space: bool,
}

struct Parser<'a> {
    input: &'a mut Input,
    file: &'a File,
    expansions: &'a mut Expansions,
    /// The length of the file's expansions before this pattern.
    expanded_before: usize,
    /// The definitions that are being read, each with the length of the input after it.
    open: Vec<(usize, usize)>,
    flags: Flags,
    depth: usize,
    /// The greatest depth within the innermost repeatable part.
    deepest: usize,
    is_in_context: bool,
}

impl<'a> Parser<'a> {
    fn new(input: &'a mut Input, file: &'a File, expansions: &'a mut Expansions) -> Self {
        let flags =
            Flags { ignore_case: file.options.ignore_case, dot_is_any: false, skips_space: false };
        let (expanded_before, open) = (expansions.len, Vec::new());
        Self {
            input,
            file,
            expansions,
            expanded_before,
            open,
            flags,
            depth: 0,
            deepest: 0,
            is_in_context: false,
        }
    }

    /// Whether counts bind loosely, and `(?` has no meaning.
    fn is_posix(&self) -> bool {
        self.file.options.is_posix_compatible || self.file.options.is_lex_compatible
    }

    /// The definition that is next, if it is one that flex expands without parentheses.
    fn bare_reference(&self) -> Option<usize> {
        let name = reference_in(self.input.rest())?;
        let &definition = self.expansions.definitions.get(name)?;
        let ends_context = self.is_in_context
            && !self.flags.skips_space
            && self.input.rest().get(name.len() + 2).is_some_and(u8::is_ascii_whitespace);
        let is_bare = self.file.options.is_lex_compatible
            || ends_context
            || matches!(self.file.definitions[definition].text[..], [b'^', ..] | [.., b'$']);
        is_bare.then_some(definition)
    }

    /// Replaces the `{name}` that is next with the definition's text, between the two `brackets`.
    fn expand(&mut self, definition: usize, brackets: [&[u8]; 2]) -> Result<()> {
        let (name, text) =
            (&self.file.definitions[definition].name, &self.file.definitions[definition].text);
        let unread = self.input.rest().len();
        while self.open.pop_if(|&mut (_, after)| after >= unread).is_some() {}
        if self.open.iter().any(|&(open, _)| open == definition) {
            return Err(self.input.error(format!("`{name}` is defined by itself")));
        }
        self.check_depth(self.open.len())?;
        self.expansions.len += text.len();
        for (len, most, whole) in [
            (self.expansions.len - self.expanded_before, MOST_EXPANDED_IN_PATTERN, "pattern"),
            (self.expansions.len, MOST_EXPANDED_IN_FILE, "file"),
        ] {
            if len > most {
                return Err(self
                    .input
                    .error(format!("definitions add more than {most} bytes to this {whole}")));
            }
        }
        self.input.take(name.len() + 2);
        self.open.push((definition, self.input.rest().len()));
        self.input.push(&[brackets[0], text, brackets[1]].concat());
        Ok(())
    }

    /// Expands the definitions that a rule starts with, and takes the `^` that one may start with.
    fn expand_leading(&mut self) -> Result<bool> {
        while let Some(definition) = self.bare_reference() {
            self.expand(definition, [b"", b""])?;
            if self.input.eat("^") {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves to the next operator or operand, past all that only stands for text or for nothing.
    fn advance(&mut self) -> Result<()> {
        loop {
            if let Some(definition) = self.bare_reference() {
                self.expand(definition, [b"", b""])?;
                if self.input.sees("^") {
                    let name = &self.file.definitions[definition].name;
                    return Err(self
                        .input
                        .error(format!("`{name}` starts with `^`, so it must start the rule")));
                }
            } else if !self.is_posix() && self.input.sees("(?#") {
                let unclosed = self.input.error("this comment is never closed");
                self.input.take_while(|byte| byte != b')');
                self.input.eat(")").then_some(()).ok_or(unclosed)?;
            } else if !self.flags.skips_space {
                return Ok(());
            } else if self.input.sees("/*") {
                code::comment(self.input)?;
            } else if self.input.take_while(|byte| is_blank(byte) || byte == b'\n').is_empty() {
                return Ok(());
            }
        }
    }

    /// Reads what follows a `/`.
    fn context(&mut self) -> Result<Regex> {
        self.is_in_context = true;
        let name = self.bare_reference();
        Ok(named(name, self.alternation()?))
    }

    fn alternation(&mut self) -> Result<Regex> {
        let mut branches = vec![self.series()?];
        while self.input.eat("|") {
            branches.push(self.series()?);
        }
        Ok(if branches.len() == 1 { branches.remove(0) } else { Regex::Alternation(branches) })
    }

    fn series(&mut self) -> Result<Regex> {
        let mut parts = vec![self.repeated()?];
        loop {
            match self.input.rest() {
                []
                | [b' ' | b'\t' | b'\n' | b'|' | b')' | b'/', ..]
                | [b'$', b' ' | b'\t' | b'\n', ..] => {
                    return Ok(Regex::concat(parts));
                }
                [b'{', b'0'..=b'9', ..] => {
                    let counts = self.counts()?;
                    parts = vec![self.repeat(Regex::concat(parts), counts)?];
                }
                _ => parts.push(self.repeated()?),
            }
        }
    }

    /// Reads an operand and the repeats that bind tightly to it.
    fn repeated(&mut self) -> Result<Regex> {
        let deepest_before = std::mem::replace(&mut self.deepest, self.depth);
        let mut regex = self.operand()?;
        self.advance()?;
        loop {
            let counts = match self.input.rest() {
                [b'{', b'0'..=b'9', ..] if !self.is_posix() => self.counts()?,
                [b'*' | b'+' | b'?', ..] => match self.input.take(1) {
                    b"*" => (0, None),
                    b"+" => (1, None),
                    _ => (0, Some(1)),
                },
                _ => break,
            };
            regex = self.repeat(regex, counts)?;
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(regex)
    }

    fn repeat(&mut self, sub: Regex, (min, max): (u32, Option<u32>)) -> Result<Regex> {
        self.deepest += 1;
        self.check_depth(self.deepest)?;
        self.advance()?;
        Ok(Regex::Repeat { sub: Box::new(sub), min, max })
    }

    fn check_depth(&self, depth: usize) -> Result<()> {
        let text = || format!("groups, repeats and definitions nest more than {DEEPEST} deep here");
        if depth > DEEPEST { Err(self.input.error(text())) } else { Ok(()) }
    }

    /// Reads `{2}`, `{2,}` or `{2,5}`.
    fn counts(&mut self) -> Result<(u32, Option<u32>)> {
        let input = &mut *self.input;
        let number = |input: &mut Input| {
            let digits = String::from_utf8_lossy(input.take_while(|byte| byte.is_ascii_digit()));
            // The compiler refuses a count that is anywhere near this large.
            (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
        };
        input.take(1);
        let min = number(input).unwrap_or_default();
        let max = if input.eat(",") { number(input) } else { Some(min) };
        match max {
            _ if !input.eat("}") => Err(input.expected("`}`, to end the count")),
            Some(0) | None if min == 0 => {
                Err(input.error("flex has no count `{0}`, `{0,0}` or `{0,}`"))
            }
            Some(max) if max < min => Err(input.error("this count ends before it starts")),
            _ => Ok((min, max)),
        }
    }

    fn operand(&mut self) -> Result<Regex> {
        self.advance()?;
        match self.input.rest() {
            [b'(', ..] => self.group(),
            [b'"', ..] => self.quoted(),
            [b'[', rest @ ..] if !matches!(rest, [b'\n', ..] | [b'\\', b'\n', ..]) => self.class(),
            [b'.', ..] => {
                self.input.take(1);
                let left_out = (!self.flags.dot_is_any).then_some((b'\n', b'\n'));
                Ok(Regex::Class(regex::complement(regex::class(left_out))))
            }
            text if reference_in(text).is_some() => self.reference(),
            [b'$', b' ' | b'\t' | b'\n', ..] => {
                Err(self.input.error("`$` needs a pattern before it"))
            }
            _ if self.input.sees("<<EOF>>") => {
                Err(self.input.error("`<<EOF>>` cannot be part of a pattern"))
            }
            [next, ..] if b" \t|)/*+?{}".contains(next) => Err(self.input.expected("a pattern")),
            _ => {
                let byte = class::byte(self.input, self.file.options, "a pattern")?;
                Ok(self.literal(vec![byte]))
            }
        }
    }

    fn literal(&self, bytes: Vec<u8>) -> Regex {
        Regex::Literal { bytes, ignore_case: self.flags.ignore_case }
    }

    fn quoted(&mut self) -> Result<Regex> {
        self.input.take(1);
        let mut bytes = Vec::new();
        while !self.input.eat("\"") {
            bytes.push(class::byte(self.input, self.file.options, "a closing `\"`")?);
        }
        Ok(self.literal(bytes))
    }

    /// Reads classes that are joined by `{-}` and `{+}`.
    fn class(&mut self) -> Result<Regex> {
        let mut class = self.bracketed()?;
        loop {
            self.advance()?;
            if self.input.eat("{-}") {
                class = class.difference(self.bracketed()?);
            } else if self.input.eat("{+}") {
                class = class.union(&self.bracketed()?);
            } else {
                return Ok(Regex::Class(class.members()));
            }
        }
    }

    fn bracketed(&mut self) -> Result<class::Class> {
        self.advance()?;
        if !self.input.sees("[") {
            return Err(self.input.expected("a class in brackets"));
        }
        class::read(
            self.input,
            Options { ignore_case: self.flags.ignore_case, ..self.file.options },
        )
    }

    /// Reads a `{name}` that flex puts in parentheses.
    fn reference(&mut self) -> Result<Regex> {
        let name = reference_in(self.input.rest()).unwrap_or_default();
        let Some(&definition) = self.expansions.definitions.get(name) else {
            let known = self.file.definitions.iter().map(|definition| definition.name.as_str());
            return Err(self.input.error(unknown(
                "definition",
                name,
                known,
                "define it before `%%`",
            )));
        };
        self.expand(definition, [b"(", b")"])?;
        Ok(Regex::Named { definition, sub: Box::new(self.group()?) })
    }

    fn group(&mut self) -> Result<Regex> {
        let (outer_flags, line) = (self.flags, self.input.line());
        self.depth += 1;
        self.check_depth(self.depth)?;
        self.input.take(1);
        if !self.is_posix() && self.input.eat("?") {
            self.set_flags()?;
        }
        let regex = self.alternation()?;
        if !self.input.eat(")") {
            return Err(self.unclosed_group(line));
        }
        self.flags = outer_flags;
        self.depth -= 1;
        Ok(regex)
    }

    fn unclosed_group(&self, line: usize) -> Message {
        if self.input.rest().is_empty() {
            return Message::new(line, "this `(` is never closed");
        }
        let mut error = self.input.expected("`)`");
        let unread = self.input.rest().len();
        if let Some(&(open, _)) = self.open.iter().rfind(|&&(_, after)| after < unread) {
            let definition = &self.file.definitions[open];
            error.text +=
                &format!(" in the definition `{}` on line {}", definition.name, definition.line);
        }
        error
    }

    /// Reads the `is-x:` of `(?is-x:..)`.
    fn set_flags(&mut self) -> Result<()> {
        let mut is_on = true;
        while !self.input.eat(":") {
            match self.input.rest().first().map(u8::to_ascii_lowercase) {
                Some(b'i') => self.flags.ignore_case = is_on,
                Some(b's') => self.flags.dot_is_any = is_on,
                Some(b'x') => self.flags.skips_space = is_on,
                Some(b'-') if is_on => is_on = false,
                _ => return Err(self.input.expected("`i`, `s`, `x` or `:`")),
            }
            self.input.take(1);
        }
        Ok(())
    }
}

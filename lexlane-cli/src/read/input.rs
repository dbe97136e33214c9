//! The unread part of a flex file. Definitions are expanded by putting their text before it.

use lexer_compiler::text::printable;

use crate::Message;

pub struct Input {
    bytes: Vec<u8>,
    at: usize,
    line: usize,
    starts_line: bool,
}

pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// The name that `text` starts with, which can have hyphens.
pub fn name_in(text: &[u8]) -> Option<&str> {
    text.first().filter(|&&first| first.is_ascii_alphabetic() || first == b'_')?;
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    str::from_utf8(&text[..text.iter().take_while(is_part).count()]).ok()
}

impl Input {
    pub fn new(bytes: Vec<u8>, line: usize) -> Self {
        Self { bytes, at: 0, line, starts_line: true }
    }

    /// The file without a byte-order mark, and with `\n` at the end of every line.
    pub fn of_file(source: &[u8]) -> Self {
        let source = source.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(source);
        let mut bytes = Vec::new();
        for line in source.split_inclusive(|&byte| byte == b'\n') {
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            bytes.extend(line.strip_suffix(b"\r").unwrap_or(line));
            bytes.push(b'\n');
        }
        Self::new(bytes, 1)
    }

    pub fn rest(&self) -> &[u8] {
        &self.bytes[self.at..]
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn starts_line(&self) -> bool {
        self.starts_line
    }

    /// Whether `text` is next. flex reads its own words in any case.
    pub fn sees(&self, text: &str) -> bool {
        self.rest().get(..text.len()).is_some_and(|next| next.eq_ignore_ascii_case(text.as_bytes()))
    }

    /// Takes `text` if it is next.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.sees(text);
        self.take(if is_next { text.len() } else { 0 });
        is_next
    }

    pub fn take(&mut self, len: usize) -> &[u8] {
        let taken = &self.bytes[self.at..][..len];
        self.at += len;
        self.line += taken.iter().filter(|&&byte| byte == b'\n').count();
        self.starts_line = taken.last().map_or(self.starts_line, |&last| last == b'\n');
        taken
    }

    pub fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &[u8] {
        self.take(self.rest().iter().take_while(|&&byte| is_wanted(byte)).count())
    }

    /// Takes the rest of the line with its line feed.
    pub fn take_line(&mut self) -> &[u8] {
        let end = self.rest().iter().position(|&byte| byte == b'\n');
        self.take(end.map_or(self.rest().len(), |end| end + 1))
    }

    pub fn take_name(&mut self) -> Option<String> {
        let name = name_in(self.rest())?.to_string();
        self.take(name.len());
        Some(name)
    }

    /// The number of blanks that are next, and what comes after them.
    pub fn past_blanks(&self) -> (usize, &[u8]) {
        let count = self.rest().iter().take_while(|&&byte| is_blank(byte)).count();
        (count, &self.rest()[count..])
    }

    /// Makes `text`, which has no line feed, the next input.
    pub fn push(&mut self, text: &[u8]) {
        if self.at < text.len() {
            // Doubling keeps the cost of all pushes linear.
            let room = text.len() + self.bytes.len();
            self.bytes.splice(..0, std::iter::repeat_n(0, room));
            self.at += room;
        }
        self.at -= text.len();
        self.bytes[self.at..][..text.len()].copy_from_slice(text);
    }

    pub fn error(&self, text: impl Into<String>) -> Message {
        // The end of the file is on its last line, not after it.
        let is_past_end = self.rest().is_empty() && self.starts_line && self.line > 1;
        Message::new(self.line - usize::from(is_past_end), text)
    }

    /// The error that `wanted` should be next.
    pub fn expected(&self, wanted: &str) -> Message {
        let next = String::from_utf8_lossy(&self.rest()[..self.rest().len().min(4)]);
        let found = match next.chars().next() {
            None => "the end of the file".into(),
            Some('\n') => "the end of the line".into(),
            Some(' ' | '\t') => "white space".into(),
            Some(other) => format!("`{}`", printable(&other.to_string())),
        };
        self.error(format!("expected {wanted}, found {found}"))
    }
}

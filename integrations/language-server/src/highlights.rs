//! Semantic tokens: one for each line of a token, as the protocol writes them, and what an edit
//! changes of those that a client has.

use std::ops::Range;

use gen_lsp_types::{SemanticToken, SemanticTokensEdit, SemanticTokensLegend};
use lexlane::Unit;

use crate::rust::Token;
use crate::text::Text;

const LINE_ENDS: [char; 2] = ['\r', '\n'];
const TYPES: [&str; 7] =
    ["comment", "keyword", "variable", "typeParameter", "number", "string", "operator"];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.map(String::from).into(),
        token_modifiers: Vec::new(),
    }
}

/// The place in [`TYPES`].
fn type_of(token: Token) -> u32 {
    match token {
        Token::Comment | Token::Shebang => 0,
        Token::Keyword => 1,
        Token::Name => 2,
        Token::Lifetime => 3,
        Token::Integer | Token::Float => 4,
        Token::Char | Token::String => 5,
        Token::Punctuation => 6,
    }
}

/// The parts of the tokens that lie in `lines`. Each counts from the one before it, and the first from
/// the start of the line `origin`.
pub fn encode(text: &mut Text, lines: Range<usize>, origin: usize) -> Vec<SemanticToken> {
    let (bytes, unit) = (text.bytes(lines.clone()), text.unit);
    let source = text.slice(bytes.clone()).into_owned();
    let (mut encoded, mut last_start, mut lines_passed) = (Vec::new(), 0, lines.start - origin);
    for (item, span) in text.items(bytes.clone()) {
        let Ok(token) = item else { continue };
        let [mut start, end] =
            [span.start, span.end].map(|at| at.clamp(bytes.start, bytes.end) - bytes.start);
        // Not every client takes a token of several lines.
        for part in source[start..end].split(LINE_ENDS) {
            if !part.is_empty() {
                let between = &source[last_start..start];
                lines_passed +=
                    between.matches(LINE_ENDS).count() - between.matches("\r\n").count();
                encoded.push(SemanticToken {
                    delta_line: std::mem::take(&mut lines_passed) as u32,
                    delta_start: between
                        .rsplit(LINE_ENDS)
                        .next()
                        .map_or(0, |rest| width(rest, unit)),
                    length: width(part, unit),
                    token_type: type_of(token),
                    token_modifiers_bitset: 0,
                });
                last_start = start;
            }
            start += part.len() + 1;
        }
    }
    encoded
}

fn width(text: &str, unit: Unit) -> u32 {
    (match unit {
        Unit::Utf8 => text.len(),
        Unit::Utf16 => text.encode_utf16().count(),
        Unit::Utf32 => text.chars().count(),
    }) as u32
}

/// The tokens that the client has, and the lines in which they still hold.
pub struct Sent {
    tokens: Vec<SemanticToken>,
    /// How many lines the text had then, and how many at its top and at its end are as they were.
    line_count: usize,
    top: usize,
    bottom: usize,
}

impl Sent {
    pub fn new(tokens: Vec<SemanticToken>, line_count: usize) -> Self {
        Self { tokens, line_count, top: line_count, bottom: line_count }
    }

    /// Notes that an edit has changed `lines` of a text that now has `line_count`.
    pub fn invalidate(&mut self, lines: Range<usize>, line_count: usize) {
        (self.top, self.bottom) =
            (self.top.min(lines.start), self.bottom.min(line_count - lines.end));
    }

    /// The edit that brings the client up to `text`, if it needs one.
    pub fn update(&mut self, text: &mut Text) -> Option<SemanticTokensEdit> {
        let line_count = text.line_count();
        if self.top == self.line_count {
            return None;
        }
        let (start, origin) = self.before(self.top);
        let (mut end, old_last) = self.before(self.line_count - self.bottom);
        let mut fresh = encode(text, self.top..line_count - self.bottom, origin);
        // The token after them counts from another line now.
        if let Some(&next) = self.tokens.get(end) {
            let line = old_last + next.delta_line as usize + line_count - self.line_count;
            let last = origin + fresh.iter().map(|token| token.delta_line as usize).sum::<usize>();
            fresh.push(SemanticToken { delta_line: (line - last) as u32, ..next });
            end += 1;
        }
        let numbers = |token: &SemanticToken| {
            [
                token.delta_line,
                token.delta_start,
                token.length,
                token.token_type,
                token.token_modifiers_bitset,
            ]
        };
        let edit = SemanticTokensEdit {
            start: 5 * start as u32,
            delete_count: 5 * (end - start) as u32,
            data: Some(fresh.iter().flat_map(numbers).collect()),
        };
        self.tokens.splice(start..end, fresh);
        *self = Self::new(std::mem::take(&mut self.tokens), line_count);
        Some(edit)
    }

    /// How many tokens lie before `line`, and the line of the last of them, or 0.
    fn before(&self, line: usize) -> (usize, usize) {
        let lines = self.tokens.iter().scan(0, |line, token| {
            *line += token.delta_line as usize;
            Some(*line)
        });
        (1..).zip(lines.take_while(|&own| own < line)).last().unwrap_or((0, 0))
    }
}

//! An open file. After an edit, only what that has changed is lexed again for highlights and errors.

use gen_lsp_types::{self as lsp, SemanticTokens, TextDocumentContentChangeEvent as Change};
use lexlane::{Span, Unit};

use crate::Result;
use crate::highlights::{self, Sent};
use crate::text::Text;

/// A file in another language can have an error at each character.
const MAX_DIAGNOSTICS: usize = 100;

pub struct File {
    text: Text,
    /// What the client has, and the number by which it knows that.
    sent: Option<Sent>,
    result_id: u64,
    /// Each error overlaps one of these: the known errors, and the text that has changed since.
    suspects: Vec<Span>,
}

impl File {
    pub fn new(text: &str, unit: Unit) -> Self {
        let all = 0..text.len();
        Self { text: Text::new(text, unit), sent: None, result_id: 0, suspects: vec![all] }
    }

    pub fn change(&mut self, change: Change) -> Result<()> {
        let (old, new) = match change {
            Change::TextDocumentContentChangePartial(part) => {
                (self.text.span(part.range)?, part.text)
            }
            Change::TextDocumentContentChangeWholeDocument(all) => (0..self.text.len(), all.text),
        };
        let changed = self.text.replace(old.clone(), &new);
        if let Some(sent) = &mut self.sent {
            sent.invalidate(self.text.lines(changed.clone()), self.text.line_count());
        }
        let moved =
            |at: usize| if at < old.end { at.min(old.start) } else { at - old.len() + new.len() };
        self.suspects.iter_mut().for_each(|span| *span = moved(span.start)..moved(span.end));
        self.suspects.push(changed);
        self.suspects.sort_by_key(|span| span.start);
        self.suspects.dedup_by(|later, span| {
            let touches = later.start <= span.end;
            span.end = if touches { span.end.max(later.end) } else { span.end };
            touches
        });
        Ok(())
    }

    pub fn tokens_in(&mut self, range: lsp::Range) -> Result<SemanticTokens> {
        let lines = self.text.lines(self.text.span(range)?);
        Ok(SemanticTokens { result_id: None, data: highlights::encode(&mut self.text, lines, 0) })
    }

    pub fn all_tokens(&mut self) -> SemanticTokens {
        let line_count = self.text.line_count();
        let data = highlights::encode(&mut self.text, 0..line_count, 0);
        self.sent = Some(Sent::new(data.clone(), line_count));
        SemanticTokens { result_id: self.next_result_id(), data }
    }

    /// A delta, or all tokens if the client does not have the last that were sent.
    pub fn tokens_since(&mut self, result_id: &str) -> lsp::SemanticTokensDeltaResponse {
        let Some(sent) = self.sent.as_mut().filter(|_| result_id.parse() == Ok(self.result_id))
        else {
            return self.all_tokens().into();
        };
        let edits = Vec::from_iter(sent.update(&mut self.text));
        lsp::SemanticTokensDelta { result_id: self.next_result_id(), edits }.into()
    }

    fn next_result_id(&mut self) -> Option<String> {
        self.result_id += 1;
        Some(self.result_id.to_string())
    }

    pub fn diagnostics(&mut self) -> Vec<lsp::Diagnostic> {
        let mut errors = Vec::new();
        for Span { start, end } in std::mem::take(&mut self.suspects) {
            // An item without text counts with the byte after it.
            let found = self
                .text
                .items(start..end + 1)
                .filter_map(|(item, span)| Some((item.err()?, span)));
            let last = errors.last().cloned();
            let new = found.skip_while(|error| Some(error) == last.as_ref());
            errors.extend(new.take(MAX_DIAGNOSTICS - errors.len()));
        }
        self.suspects = errors.iter().map(|(_, span)| span.clone()).collect();
        if let Some(last) = self.suspects.get_mut(MAX_DIAGNOSTICS - 1) {
            last.end = self.text.len();
        }
        // The error of an unclosed comment comes at the end of the text, but points at the opener.
        let diagnostic = |(error, _): &(lexlane::Error, _)| lsp::Diagnostic {
            range: self.text.range(error.span()),
            severity: Some(lsp::DiagnosticSeverity::Error),
            message: error.kind().to_string().into(),
            ..Default::default()
        };
        errors.iter().map(diagnostic).collect()
    }
}

//! The lines that `lexlane try` prints, one for each match.

use std::io::{self, BufWriter, Write};

use lexer_compiler::grammar::ConditionId;
use lexer_compiler::text::quoted;
use lexlane_cli::Compiled;
use lexlane_cli::lexer::Lexer;
use lexlane_cli::run::{Match, Matcher};

use crate::Failure;

pub fn show_matches(
    compiled: &Compiled<'_>,
    condition: ConditionId,
    input: &[u8],
) -> Result<(), Failure> {
    let (lexer, matcher) = (compiled.lexer, Matcher::new(compiled).map_err(Failure::InFile)?);
    let (mut out, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
    let (mut position, mut unmatched) = (Position::default(), None);
    let width = lexer.flex_names.iter().map(String::len).max().unwrap_or_default();
    let outcome = matcher.run(condition, input, |found| {
        position.advance(input, found.span.start);
        if found.origin.is_none() {
            unmatched.get_or_insert(position.to_string());
        }
        let (name, text) =
            (&lexer.flex_names[found.condition.index()], literal(&input[found.span.clone()]));
        written = writeln!(
            out,
            "{:<7} {name:width$} {text:20} {}",
            position.to_string(),
            rule(lexer, &found)
        );
        written.is_ok()
    });
    written.and_then(|()| out.flush()).map_err(Failure::Output)?;
    outcome.map_err(|cause| Failure::Other(format!("at {position} of the input, {cause}")))?;
    unmatched.map_or(Ok(()), |first| {
        Err(Failure::Other(format!("no rule matches at {first} of the input")))
    })
}

/// The start of `text` as a Rust literal.
fn literal(text: &[u8]) -> String {
    // This holds more characters than `quoted` shows, so a long token costs no more.
    const ENOUGH: usize = 256;
    let start = &text[..text.len().min(ENOUGH)];
    let valid = start.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    match valid.len() == text.len() || valid.len() + 4 > ENOUGH {
        true => quoted(&valid.chars().map(u32::from).collect::<Vec<_>>(), true),
        false => quoted(&start.iter().map(|&byte| byte.into()).collect::<Vec<_>>(), false),
    }
}

/// The rule of a match, and what its action does.
fn rule(lexer: &Lexer, found: &Match<'_>) -> String {
    let Some((rule, alternative)) = found.origin else { return "no rule matches".into() };
    let action = &lexer.actions[rule.action];
    let place = alternative.line.map_or("default".into(), |line| format!("line {line}"));
    let steps = action.steps.iter().map(|step| lexer.spell(step));
    let steps: Vec<_> = action.unfinished.iter().map(|_| "C code".into()).chain(steps).collect();
    let steps = if steps.is_empty() { "()".into() } else { steps.join("; ") };
    format!("{place}: {} => {steps}", rule.label(alternative))
}

/// A place in the input, which only moves forward.
#[derive(Default)]
struct Position {
    offset: usize,
    line_feeds: usize,
    line_start: usize,
}

impl Position {
    fn advance(&mut self, input: &[u8], offset: usize) {
        for at in (self.offset..offset).filter(|&at| input[at] == b'\n') {
            (self.line_feeds, self.line_start) = (self.line_feeds + 1, at + 1);
        }
        self.offset = offset;
    }
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.line_feeds + 1, self.offset - self.line_start + 1)
    }
}

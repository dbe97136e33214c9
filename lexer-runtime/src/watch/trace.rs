//! Writes a line for each action that runs.

use alloc::format;
use alloc::string::String;
use core::cell::RefCell;
use core::cmp::Ordering;

use super::{Arrival, Departure, Verdict, Written};
use crate::error::Error;
use crate::position::Place;
use crate::printable::{Printable, padded};
use crate::tables::ConditionId;

/// How many bytes of a token are shown.
const LONGEST_TEXT: usize = 40;

std::thread_local! {
    static CAPTURED: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`, and returns what lexers with the option `trace` wrote on this thread meanwhile.
/// Those lines do not go to standard error.
pub fn capture_trace(work: impl FnOnce()) -> String {
    /// Puts the outer capture back, after a panic too.
    struct Outer(Option<String>);
    impl Drop for Outer {
        fn drop(&mut self) {
            CAPTURED.set(self.0.take());
        }
    }
    let _outer = Outer(CAPTURED.replace(Some(String::new())));
    work();
    CAPTURED.take().unwrap_or_default()
}

#[inline]
fn write(line: &str) {
    let capture = |text: &RefCell<Option<String>>| {
        text.borrow_mut().as_mut().map(|text| text.extend([line, "\n"]))
    };
    if CAPTURED.try_with(capture).ok().flatten().is_none() {
        std::eprintln!("{line}");
    }
}

#[inline]
fn position(source: Option<&str>, Place { line, column, .. }: Place) -> String {
    let source = source.map(|name| format!("{}:", Printable(name))).unwrap_or_default();
    padded(&format!("{source}{line}:{column}"), 6)
}

pub(super) fn fault<E>(error: &Error<E>) {
    let position = position(error.source_name(), error.site().place);
    write(&format!("{position} error: {}", error.kind().map(|_| "")));
}

/// The line of an action that is running. It is written when it is dropped, so that the trace of
/// an action that panics ends with that action.
pub(super) struct Line {
    /// What matched, and what came of it. Without the latter there is no line.
    head: String,
    effects: Option<String>,
    conditions: &'static [&'static str],
    condition: ConditionId,
    depth: usize,
    end: usize,
}

impl Line {
    #[inline]
    pub fn new(
        arrival: &Arrival<'_>,
        Written(pattern, file, line): &Written,
        conditions: &'static [&'static str],
        condition: ConditionId,
    ) -> Self {
        let &Arrival { bytes, found, place, source, depth, .. } = arrival;
        let widest = conditions.iter().map(|name| name.len()).max().unwrap_or(0);
        let head = format!(
            "{} {} {} {} {}:{line}",
            position(source, place),
            padded(conditions[usize::from(condition)], widest),
            padded(&quoted(&bytes[found.start..found.end]), 14),
            padded(pattern, 18),
            Printable(file),
        );
        Self { head, effects: Some("panic".into()), conditions, condition, depth, end: found.end }
    }

    #[inline]
    pub fn finish(mut self, departure: &Departure) {
        let mut effects = String::from(match departure.verdict {
            Verdict::Nothing => "no token",
            Verdict::Token => "token",
            Verdict::Error => "error",
            Verdict::Reject => "reject",
            Verdict::Wait => return self.effects = None,
        });
        let name = self.conditions[usize::from(departure.condition)];
        match departure.depth.cmp(&self.depth) {
            Ordering::Greater => effects += &format!(", begin {name}"),
            Ordering::Less => effects += &format!(", back to {name}"),
            _ if departure.condition != self.condition => effects += &format!(", switch to {name}"),
            _ => {}
        }
        if departure.cursor != self.end && departure.verdict != Verdict::Reject {
            effects += &format!(", cursor {:+}", departure.cursor as isize - self.end as isize);
        }
        self.effects = Some(effects);
    }
}

impl Drop for Line {
    #[inline]
    fn drop(&mut self) {
        if let Some(effects) = &self.effects {
            write(&format!("{}  {effects}", self.head));
        }
    }
}

#[inline]
fn quoted(text: &[u8]) -> String {
    // A cut goes before a character, not into it.
    let mut cuts = (LONGEST_TEXT - 3..=LONGEST_TEXT).rev();
    let cut = cuts.find(|&at| text.get(at).is_none_or(|byte| byte & 0xC0 != 0x80));
    let shown = &text[..text.len().min(cut.unwrap_or(LONGEST_TEXT))];
    let quoted = match str::from_utf8(shown) {
        Ok(text) => format!("{text:?}"),
        Err(_) => format!("b\"{}\"", shown.escape_ascii()),
    };
    if shown.len() == text.len() { quoted } else { format!("{quoted}.. ({} bytes)", text.len()) }
}

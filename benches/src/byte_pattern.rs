//! Turns a regex into a pattern over bytes that both re2c and flex read.
//!
//! The patterns are those that a C programmer would write. A class with any letter beyond ASCII
//! takes all such characters, which keeps the automata small, and no class takes the NUL that
//! ends the input. Both can only speed these scanners up, and the race compares their tokens.

use regex_syntax::hir::{Class, ClassUnicode, Hir, HirKind};

use crate::system::Result;

pub fn literal(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.iter().copied().map(spell).collect::<String>())
}

pub fn word(text: &str) -> String {
    let either_case = |byte: u8| [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()].map(spell);
    text.bytes().map(|byte| format!("[{}]", either_case(byte).concat())).collect()
}

pub fn regex(pattern: &str) -> Result<String> {
    translate(&regex_syntax::parse(pattern).map_err(|error| error.to_string())?, false)
}

fn spell(byte: u8) -> String {
    if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("\\x{byte:02X}") }
}

/// Inside a loop, a character can be taken byte by byte.
fn translate(hir: &Hir, in_loop: bool) -> Result<String> {
    let all = |parts: &[Hir]| -> Result<Vec<String>> {
        parts.iter().map(|part| translate(part, in_loop)).collect()
    };
    Ok(match hir.kind() {
        HirKind::Empty => literal(b""),
        HirKind::Literal(text) => literal(&text.0),
        HirKind::Class(Class::Unicode(class)) => characters(class, in_loop),
        HirKind::Capture(group) => translate(&group.sub, in_loop)?,
        HirKind::Concat(parts) => all(parts)?.concat(),
        HirKind::Alternation(parts) => format!("({})", all(parts)?.join("|")),
        HirKind::Repetition(repeat) if repeat.greedy => {
            let count = match (repeat.min, repeat.max) {
                (0, None) => "*".into(),
                (1, None) => "+".into(),
                (0, Some(1)) => "?".into(),
                (min, None) => format!("{{{min},}}"),
                (min, Some(max)) => format!("{{{min},{max}}}"),
            };
            format!("({}){count}", translate(&repeat.sub, in_loop || repeat.max.is_none())?)
        }
        _ => return Err(format!("re2c and flex have nothing like `{hir}`")),
    })
}

fn characters(class: &ClassUnicode, in_loop: bool) -> String {
    let bounds = class.iter().map(|range| (u32::from(range.start()), u32::from(range.end())));
    let ascii: String = bounds
        .map(|(low, high)| (low.max(1), high.min(0x7F)))
        .filter(|(low, high)| low <= high)
        .map(|(low, high)| format!("\\x{low:02X}-\\x{high:02X}"))
        .collect();
    match (class.is_ascii(), in_loop) {
        (true, _) => format!("[{ascii}]"),
        (false, true) => format!("[{ascii}\\x80-\\xFF]"),
        (false, false) => format!("([{ascii}]|[\\xC0-\\xFF][\\x80-\\xBF]+)"),
    }
}

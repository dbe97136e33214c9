//! From the text of a pattern to its HIR, for both front ends.

mod gap;
mod groups;
mod mistake;

pub use groups::{Edge, Group, edges, groups};
pub use mistake::{Lack, Mistake};
use regex_syntax::ast::parse::Parser;
use regex_syntax::hir::Hir;
use regex_syntax::hir::translate::TranslatorBuilder;

/// The flags that a pattern starts with.
#[derive(Clone, Copy)]
pub struct Flags {
    /// Whether the input is `str`, so that matches must be UTF-8.
    pub is_text: bool,
    pub is_unicode: bool,
    pub ignore_case: bool,
    pub is_multi_line: bool,
}

pub fn parse(regex: &str, flags: Flags) -> Result<Hir, Mistake> {
    let mut ast = Parser::new().parse(regex).map_err(|error| Mistake::of(&error.into(), regex))?;
    gap::bridge(&mut ast, regex);
    let mut translator = TranslatorBuilder::new();
    translator.utf8(flags.is_text).unicode(flags.is_unicode);
    translator.case_insensitive(flags.ignore_case).multi_line(flags.is_multi_line);
    let hir = translator
        .build()
        .translate(regex, &ast)
        .map_err(|error| Mistake::of(&error.into(), regex))?;
    if !flags.is_text && hir.properties().look_set().contains_word_unicode() {
        let at = regex.find(r"\b").or(regex.find(r"\B")).unwrap_or(0);
        let text =
            r"a lexer of bytes has no Unicode word boundaries; write `(?-u:\b)` for ASCII ones"
                .into();
        return Err(Mistake { text, range: at..at + 2, lack: None });
    }
    Ok(hir)
}

/// The HIR that matches just `literal`, in any case if the flags say so.
pub fn literal(literal: &[u8], flags: Flags) -> Result<Hir, Mistake> {
    if flags.ignore_case || flags.is_text && str::from_utf8(literal).is_err() {
        parse(&escape(literal, flags.is_unicode), flags)
    } else {
        Ok(Hir::literal(literal))
    }
}

/// A regex that matches just `literal`, under any flags but `i`.
pub fn escape(literal: &[u8], is_unicode: bool) -> String {
    let symbol = |code: u32| match char::from_u32(code) {
        Some(c) if c.is_ascii_alphanumeric() => c.to_string(),
        _ if code < 256 => format!(r"\x{code:02X}"),
        _ => format!(r"\x{{{code:X}}}"),
    };
    match str::from_utf8(literal) {
        Ok(text) if is_unicode || text.is_ascii() => {
            text.chars().map(|c| symbol(c.into())).collect()
        }
        _ => {
            format!("(?-u:{})", literal.iter().map(|&byte| symbol(byte.into())).collect::<String>())
        }
    }
}

/// The regex that a byte string spells: its bytes past ASCII become escapes.
pub fn spell(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(
            |&byte| {
                if byte.is_ascii() {
                    char::from(byte).to_string()
                } else {
                    format!(r"\x{byte:02X}")
                }
            },
        )
        .collect()
}

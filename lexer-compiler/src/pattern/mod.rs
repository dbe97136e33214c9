//! From the text of a pattern to its HIR, for both front ends.

mod budget;
mod case;
mod gap;
mod groups;
mod lines;
mod mistake;
mod pieces;
mod tree;

pub use budget::Budget;
pub use groups::{Edge, Group, edges, groups};
pub use mistake::{Lack, Mistake};
pub use pieces::references;
pub(crate) use pieces::{Piece, PieceKind, pieces};
use regex_syntax::ast::parse::Parser;
use regex_syntax::hir::translate::TranslatorBuilder;
use regex_syntax::hir::{Class, ClassBytes, ClassBytesRange, ClassUnicode, ClassUnicodeRange, Hir};
use tree::InlineFlags;

/// The flags that a pattern starts with.
#[derive(Clone, Copy)]
pub struct Flags {
    /// Whether the input is `str`, so that matches must be UTF-8.
    pub is_text: bool,
    pub is_unicode: bool,
    pub case: Case,
    /// Whether `^` and `$` are the start and end of a line that ends in `\n`, `\r\n` or `\r`. If
    /// not, they mean what they do in the `regex` crate.
    pub is_multi_line: bool,
    /// Whether a repeat that ends the pattern stops before `\r`, if it is of `.` or of a negated
    /// class that leaves out `\n`.
    pub stops_before_return: bool,
}

impl Flags {
    /// The flags of a `lexer!` without options, for text or for bytes. The text of a rule that has
    /// a positive context takes [`Flags::before_context`].
    pub fn of_lexer(is_text: bool) -> Self {
        Self {
            is_text,
            is_unicode: is_text,
            case: Case::Exact,
            is_multi_line: true,
            stops_before_return: is_text,
        }
    }

    /// The flags for the `a` of `a / b`. It does not end the match, and `b` may need it to take a
    /// `\r`, as `\n` does.
    pub fn before_context(self) -> Self {
        Self { stops_before_return: false, ..self }
    }
}

/// Which letters match in any case.
#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Exact,
    Any,
    AnyAscii,
}

/// The HIR of `regex`, within a [`Budget`] of its own.
pub fn parse(regex: &str, flags: Flags) -> Result<Hir, Mistake> {
    parse_within(regex, flags, &mut Budget::default())
}

/// The HIR of `regex`. It is a mistake if the work is more than is left of `budget`.
pub fn parse_within(regex: &str, flags: Flags, budget: &mut Budget) -> Result<Hir, Mistake> {
    if !budget.pay_for_text(regex) {
        return Err(Mistake::too_large());
    }
    let mut ast = Parser::new().parse(regex).map_err(|error| Mistake::of(&error.into(), regex))?;
    if !budget.pay_for_tree(&mut ast, flags.case == Case::Any && flags.is_unicode) {
        return Err(Mistake::too_large());
    }
    if flags.stops_before_return {
        lines::stop_before_return(&mut ast, InlineFlags::default());
    }
    if flags.is_multi_line {
        lines::widen_anchors(&mut ast, InlineFlags::default());
    }
    if flags.case == Case::AnyAscii {
        case::ignore_ascii_case(&mut ast, InlineFlags::default());
    }
    gap::bridge(&mut ast);
    let translate = |only_utf8| {
        let mut translator = TranslatorBuilder::new();
        translator.utf8(only_utf8).unicode(flags.is_unicode);
        translator.case_insensitive(flags.case == Case::Any).multi_line(flags.is_multi_line);
        translator.build().translate(regex, &ast).map_err(|error| Mistake::of(&error.into(), regex))
    };
    // The translator refuses every byte past ASCII, even in a row of bytes that is a character.
    let hir = translate(flags.is_text).or_else(|mistake| {
        translate(false).ok().filter(|hir| hir.properties().is_utf8()).ok_or(mistake)
    })?;
    if !flags.is_text && hir.properties().look_set().contains_word_unicode() {
        let at = regex.find(r"\b").or(regex.find(r"\B")).unwrap_or(0);
        let text =
            r"a lexer of bytes has no Unicode word boundaries; write `(?-u:\b)` for ASCII ones"
                .into();
        return Err(Mistake { text, range: at..at + 2, lack: None });
    }
    Ok(hir)
}

/// The HIR that matches just `literal`, in any case if the flags say so, or `None` if the input is
/// text and the literal is not.
pub fn literal(literal: &[u8], flags: Flags) -> Option<Hir> {
    let any_case = |c| {
        let mut class = ClassUnicode::new([ClassUnicodeRange::new(c, c)]);
        class.case_fold_simple();
        Hir::class(Class::Unicode(class))
    };
    let any_ascii_case = |&byte: &u8| {
        let cases = [byte.to_ascii_uppercase(), byte.to_ascii_lowercase()];
        Hir::class(Class::Bytes(ClassBytes::new(
            cases.map(|case| ClassBytesRange::new(case, case)),
        )))
    };
    Some(match (str::from_utf8(literal), flags.case) {
        (Err(_), _) if flags.is_text => return None,
        (_, Case::Exact) => Hir::literal(literal),
        (Ok(text), Case::Any) if flags.is_unicode => {
            Hir::concat(text.chars().map(any_case).collect())
        }
        _ => Hir::concat(literal.iter().map(any_ascii_case).collect()),
    })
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

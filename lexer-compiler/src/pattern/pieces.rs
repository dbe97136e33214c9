//! Splits the text of a regex, which may have mistakes and the names of definitions, into pieces.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum PieceKind {
    /// A character that stands for itself, or an operator.
    Char,
    Escape,
    /// A bracketed class, with all that is nested in it.
    Class,
    /// `{name}`.
    Reference,
    /// The opening of a group with its flags, or flags that stand alone.
    Open,
}

pub struct Piece<'a> {
    pub kind: PieceKind,
    pub text: &'a str,
    pub start: usize,
    /// The number of groups around it.
    pub depth: usize,
}

impl Piece<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The pieces of `regex`, without the blanks and comments that the flag `x` allows.
pub fn pieces(regex: &str) -> Vec<Piece<'_>> {
    // Whether `x` holds here, and whether it did outside each open group.
    let (mut is_verbose, mut outer) = (false, Vec::new());
    let (mut all, mut start) = (Vec::new(), 0);
    while let Some(first) = regex[start..].chars().next() {
        let (rest, mut depth) = (&regex[start..], outer.len());
        let (kind, len) = match first {
            _ if is_verbose && (first == '#' || first.is_whitespace()) => {
                start += if first == '#' { comment_len(rest) } else { first.len_utf8() };
                continue;
            }
            '\\' => (PieceKind::Escape, escape_len(rest)),
            '[' => (PieceKind::Class, class_len(rest, is_verbose)),
            '{' => {
                reference_len(rest).map_or((PieceKind::Char, 1), |len| (PieceKind::Reference, len))
            }
            '(' => {
                let opening = &rest[..opening_len(rest)];
                if !opening.ends_with(')') {
                    outer.push(is_verbose);
                }
                if let Some(at) = opening.find('x') {
                    is_verbose = !opening[..at].contains('-');
                }
                (PieceKind::Open, opening.len())
            }
            ')' => {
                is_verbose = outer.pop().unwrap_or(is_verbose);
                depth = outer.len();
                (PieceKind::Char, 1)
            }
            _ => (PieceKind::Char, first.len_utf8()),
        };
        all.push(Piece { kind, text: &rest[..len], start, depth });
        start += len;
    }
    all
}

/// Where `regex` has a `{name}`. Braces in a class, a count, an escape or a comment are not one.
pub fn references(regex: &str) -> Vec<Range<usize>> {
    let pieces = if regex.contains('{') { pieces(regex) } else { Vec::new() };
    pieces.iter().filter(|piece| piece.kind == PieceKind::Reference).map(Piece::range).collect()
}

fn comment_len(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

fn escape_len(rest: &str) -> usize {
    let has_braces = matches!(rest.as_bytes(), [_, b'p' | b'P' | b'x' | b'u' | b'U', b'{', ..])
        || [r"\b{start}", r"\b{end}"].iter().any(|edge| rest.starts_with(edge));
    if has_braces {
        rest.find('}').map_or(rest.len(), |at| at + 1)
    } else {
        1 + rest[1..].chars().next().map_or(0, char::len_utf8)
    }
}

fn class_len(text: &str, is_verbose: bool) -> usize {
    let (mut at, mut depth) = (0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        at += match first {
            '\\' => escape_len(rest),
            '#' if is_verbose => comment_len(rest),
            '[' => {
                depth += 1;
                // A `]` that comes first is a member.
                ["[^]", "[]"]
                    .iter()
                    .find(|start| rest.starts_with(**start))
                    .map_or(1, |start| start.len())
            }
            ']' if depth == 1 => return at + 1,
            ']' => {
                depth -= 1;
                1
            }
            _ => first.len_utf8(),
        };
    }
    at
}

fn reference_len(rest: &str) -> Option<usize> {
    let name = &rest[1..];
    let len = name.find(|c: char| c != '_' && !c.is_alphanumeric())?;
    (len > 0 && !name.as_bytes()[0].is_ascii_digit() && name[len..].starts_with('}'))
        .then_some(len + 2)
}

/// The length of `(?flags:` or `(?flags)`, and otherwise that of the parenthesis alone.
fn opening_len(rest: &str) -> usize {
    let Some(flags) = rest.strip_prefix("(?") else { return 1 };
    let len = flags.bytes().take_while(|byte| b"imsRUux-".contains(byte)).count();
    if flags[len..].starts_with([':', ')']) { len + 3 } else { 1 }
}

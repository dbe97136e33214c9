//! `flex_syntax`: a valid regex that was surely written for flex, where it means something else.

use crate::pattern::{Piece, PieceKind, pieces};
use crate::text::printable;

/// The warning's text, if `regex` deserves one. It speaks of `lexer!`.
pub fn flex_syntax(regex: &str, is_text: bool) -> Option<String> {
    if !regex.contains(['"', '/', '<', '>']) && !regex.contains(r"\x80-") {
        return None;
    }
    if regex == "<<EOF>>" {
        return Some(
            "this matches the text \"<<EOF>>\", not the end of input\nfor that, write `eof`, without quotes".into(),
        );
    }
    let pieces = pieces(regex);
    quotes(regex, &pieces)
        .or_else(|| slash(regex, &pieces))
        .or_else(|| angle(&pieces))
        .or_else(|| high_bytes(&pieces).filter(|_| is_text))
}

/// Quotes around an operator, as in `"--".*`, or around each word of a list.
fn quotes(regex: &str, pieces: &[Piece<'_>]) -> Option<String> {
    let marks: Vec<_> =
        pieces.iter().filter(|piece| piece.text == "\"").map(|piece| piece.start).collect();
    let is_word =
        |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_quoted_word = |text: &str| {
        text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).is_some_and(is_word)
    };
    let is_list = regex.contains('|') && regex.split('|').all(is_quoted_word);
    let is_for_flex = |&&[open, close]: &&[usize; 2]| match &regex[open + 1..close] {
        // These are a string's contents, or what stands between two strings.
        "" | "|" | "," | ":" | ".*" | ".+" => false,
        "." => regex.len() > 3,
        inside if inside.bytes().all(|byte| b"-+*/<>=!&|%#;:,.~@^".contains(&byte)) => true,
        inside => {
            is_list
                || is_word(inside)
                    && inside.starts_with('0')
                    && regex[close + 1..].starts_with(['[', '{'])
        }
    };
    let &[open, close] = marks.as_chunks().0.iter().find(is_for_flex)?;
    let (quoted, inside) = (&regex[open..=close], &regex[open + 1..close]);
    let mut escaped = String::new();
    for c in inside.chars() {
        escaped += if "+*|.^".contains(c) { "\\" } else { "" };
        escaped.push(c);
    }
    Some(format!(
        "unlike in flex, the quotes of `{quoted}` are characters that this regex must match\n\
         for the text between them alone, write `{escaped}`"
    ))
}

/// One slash, before what looks like a context. Paths, fractions and comments do not.
fn slash(regex: &str, pieces: &[Piece<'_>]) -> Option<String> {
    let at = pieces.iter().position(|piece| piece.text == "/")?;
    let (before, after) = (&pieces[..at], &pieces[at + 1..]);
    if pieces[at].depth > 0 || after.iter().any(|piece| piece.text == "/") {
        return None;
    }
    let (head, tail) = (&regex[..pieces[at].start], &regex[pieces[at].start + 1..]);
    let last = before.last()?;
    let ends_a_name = matches!(last.kind, PieceKind::Class | PieceKind::Reference)
        || matches!(last.text, "+" | "*");
    let ends_a_word = last.kind == PieceKind::Char && last.text.starts_with(char::is_alphanumeric);
    let blanks = [r"[ \t]*", r"[ \t\n]*", r"\s*", " *"];
    let is_context = match after {
        [only] if only.text.starts_with("[^") => true,
        _ if blanks.iter().any(|blank| head.ends_with(blank)) => false,
        _ => [r"\(", r"\.\.", r"\n", r"\r", "\"", ":", "="]
            .iter()
            .chain(&blanks)
            .any(|start| tail.starts_with(start)),
    };
    ((ends_a_name || ends_a_word) && is_context).then(|| {
        format!(
            "unlike in flex, the `/` before `{}` is a character that this regex must match\n\
             write a context as a pattern of its own, as in `r\"a\" / r\"b\"`",
            printable(tail)
        )
    })
}

/// `\<` or `\>` where no word can start or end.
fn angle(pieces: &[Piece<'_>]) -> Option<String> {
    let is_no_word = |piece: Option<&Piece<'_>>| {
        piece.is_none_or(|piece| match piece.kind {
            PieceKind::Char => {
                piece.text.starts_with(['-', '=', '!', '/', '<', '>', ':', '%', '|', '~'])
            }
            PieceKind::Escape => !piece.text[1..].starts_with(char::is_alphabetic),
            PieceKind::Class => piece.text.starts_with("[^>") || piece.text.starts_with(r"[^\>"),
            _ => false,
        })
    };
    let (_, piece) = pieces.iter().enumerate().find(|&(at, piece)| match piece.text {
        r"\<" => is_no_word(pieces.get(at + 1)),
        r"\>" => is_no_word(pieces[..at].last()),
        _ => false,
    })?;
    let edge = if piece.text == r"\<" { "start" } else { "end" };
    Some(format!(
        "unlike in flex, `{}` is the {edge} of a word, and takes no text\nfor the character, write just `{}`",
        piece.text,
        &piece.text[1..]
    ))
}

/// The range of all bytes past ASCII, or that of UTF-8's continuation bytes.
fn high_bytes(pieces: &[Piece<'_>]) -> Option<String> {
    let mut classes = pieces.iter().filter(|piece| piece.kind == PieceKind::Class);
    let ranges = [r"\x80-\xFF", r"\x80-\xff", r"\x80-\xBF", r"\x80-\xbf"];
    let range =
        classes.find_map(|class| ranges.iter().find(|range| class.text.contains(**range)))?;
    Some(format!(
        "in a lexer for text, `{range}` is only the characters U+0080 to U+00{}, not bytes as in flex\n\
         for all characters past ASCII write `\\x80-\\x{{10FFFF}}`, or put `#[lexlane(bytes)]` on the struct",
        range[7..].to_uppercase()
    ))
}

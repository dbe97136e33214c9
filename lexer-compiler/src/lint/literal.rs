//! `regex_in_literal`: a literal that was surely meant as a regex.
//!
//! Languages have operators such as `.*`, `[]` and `||`, and a lexer of regexes has `\d`, so none of
//! those is enough.

use crate::text::printable;

/// The warning's text, if the literal `text` deserves one. `as_regex` says how its front end writes
/// a regex.
pub fn regex_in_literal(text: &[u8], as_regex: fn(&str) -> String) -> Option<String> {
    if text.len() < 3 || !looks_like_regex(text) {
        return None;
    }
    let text = String::from_utf8_lossy(text);
    let advice = as_regex(&raw_string(&printable(&text)));
    Some(format!(
        "this is a literal, which matches just the text {text:?}\nfor a regex, write {advice}"
    ))
}

fn raw_string(text: &str) -> String {
    let fence = if text.contains('"') { "#" } else { "" };
    format!("r{fence}\"{text}\"{fence}")
}

fn looks_like_regex(text: &[u8]) -> bool {
    let (mut rest, mut opened, mut has_bar) = (text, None, false);
    while let [first, tail @ ..] = rest {
        let at = text.len() - rest.len();
        let is_sign = match rest {
            [b'\\', b'd' | b's' | b'w' | b'D' | b'S' | b'W' | b'n', b'+' | b'*', ..] => true,
            [b'\\', b'p', b'{', b'A'..=b'Z', ..] | [b'(', b'?', b'i' | b's', b')', _, ..] => true,
            [b'/' | b'#' | b'-' | b';' | b'%' | b'"' | b'\'', b'.', b'*', ..] => true,
            [b'a'..=b'z' | b'A'..=b'Z', b'}', b'+' | b'*', ..] => text.contains(&b'{'),
            [b']', after @ ..] => opened.is_some_and(|open| is_class(&text[open..at], after)),
            _ => false,
        };
        if is_sign {
            return true;
        }
        match first {
            b'[' => opened = Some(at + 1),
            b'|' => has_bar = true,
            _ => {}
        }
        rest = tail;
    }
    let is_word = |word: &[u8]| word.len() > 1 && word.iter().all(u8::is_ascii_alphanumeric);
    has_bar && text.split(|&byte| byte == b'|').all(is_word)
}

/// Whether `members` between brackets, with `after` behind them, make a class.
fn is_class(members: &[u8], after: &[u8]) -> bool {
    let has_range = members.windows(3).any(|three| {
        matches!(three, [b'a', b'-', b'b'..=b'z'] | [b'A', b'-', b'B'..=b'Z'])
            || matches!(three, [b'0' | b'1', b'-', b'1'..=b'9'])
    });
    let is_word =
        members.len() > 3 && members.iter().all(|&byte| byte == b'-' || byte.is_ascii_lowercase());
    let is_repeated = matches!(after, [b'+' | b'*', ..]);
    !members.is_empty() && is_repeated
        || has_range && (!is_word || members.len().is_multiple_of(3) && members[1] == b'-')
}

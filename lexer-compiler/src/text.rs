//! Puts a user's text into messages.

use lexer_format::needs_escape;

/// Code points or bytes as a Rust literal, which is short and has no control characters.
pub fn quoted(symbols: &[u32], is_text: bool) -> String {
    const LONGEST: usize = 60;
    let (shown, rest) = symbols.split_at(symbols.len().min(LONGEST));
    let literal = if is_text {
        format!("{:?}", shown.iter().copied().filter_map(char::from_u32).collect::<String>())
    } else {
        let bytes: Vec<_> = shown.iter().map(|&byte| byte as u8).collect();
        format!("b\"{}\"", bytes.escape_ascii())
    };
    literal + if rest.is_empty() { "" } else { "..." }
}

/// `text` with escapes for the characters that a terminal would obey or hide, line ends too.
pub fn printable(text: &str) -> String {
    let show =
        |c: char| if needs_escape(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(show).collect()
}

/// The one of `known` that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distances = known
        .into_iter()
        .map(|other| (distance(&name.to_lowercase(), &other.to_lowercase()), other));
    let is_near = |&(distance, other): &(usize, &str)| 2 * distance <= name.len().max(other.len());
    distances.filter(is_near).min_by_key(|&(distance, _)| distance).map(|(_, other)| other)
}

/// Says that there is no `what` called `name`, and suggests one of `known` or else `advice`.
pub fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    advice: &str,
) -> String {
    match nearest(name, known) {
        Some(other) => format!("there is no {what} `{name}`; did you mean `{other}`?"),
        None => format!("there is no {what} `{name}`; {advice}"),
    }
}

/// Levenshtein's.
fn distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.chars().count()).collect();
    for (i, x) in a.chars().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, y) in b.chars().enumerate() {
            let best = (diagonal + usize::from(x != y)).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    row[row.len() - 1]
}

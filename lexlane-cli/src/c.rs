//! Cuts C into words, statements and comments. It needs no headers, and takes any text.

lexlane::lexer! {
    struct Words;
    type Token<'s> = &'s str;

    r"/\*(?s:.)*?\*/" | r"//(\\\n|.)*" => lex.text(),
    r#""([^"\\\n]|\\(?s:.))*"?"# | r"'([^'\\\n]|\\.)*'?" => lex.text(),
    r"[A-Za-z0-9_]+" | "::" | "==" | "->" => lex.text(),
    r"\s+" | "\\\n" => (),
    _ => lex.text(),
}

/// The tokens of `code`, comments among them, each with its offset.
fn tokens(code: &str) -> impl Iterator<Item = (&str, usize)> {
    Words::new().tokens(code).spanned().filter_map(|(word, span)| Some((word.ok()?, span.start)))
}

fn is_comment(token: &str) -> bool {
    token.starts_with("/*") || token.starts_with("//")
}

pub fn words(code: &str) -> Vec<&str> {
    tokens(code).map(|(token, _)| token).filter(|token| !is_comment(token)).collect()
}

/// The comments that `code` starts with, and the rest from the start of its line on.
pub fn split_leading_comments(code: &str) -> (&str, &str) {
    let first_word = tokens(code).find(|(token, _)| !is_comment(token));
    let Some((_, offset)) = first_word else { return (code, "") };
    code.split_at(code[..offset].trim_end_matches([' ', '\t']).len())
}

/// The text of the comments in `code`, without their markers and margins.
pub fn prose(code: &str) -> String {
    let mut lines = Vec::new();
    for (comment, _) in tokens(code).filter(|(token, _)| is_comment(token)) {
        let text = comment[2..].strip_suffix("*/").unwrap_or(&comment[2..]);
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        let is_starred = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('*');
        let rest: Vec<_> = match rest.lines().all(is_starred) {
            true => rest.lines().map(|line| line.trim_start().trim_start_matches('*')).collect(),
            false => rest.lines().collect(),
        };
        lines.push(dedent(&format!(
            "{}\n{}",
            first.trim_start_matches(['*', '/']),
            rest.join("\n")
        )));
    }
    lines.join("\n")
}

/// `text` without blank lines at its ends and without its margin, which the first line has no say in.
pub fn dedent(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| expand_tabs(line.trim_end())).collect();
    let margin_of = |line: &String| line.len() - line.trim_start_matches(' ').len();
    let Some((first, rest)) = lines.split_first() else { return String::new() };
    let margin = rest.iter().filter(|line| !line.is_empty()).map(margin_of).min().unwrap_or(0);
    let rest = rest.iter().map(|line| line.get(margin..).unwrap_or_default());
    let lines: Vec<_> = [first.trim_start()].into_iter().chain(rest).collect();
    lines.join("\n").trim_matches('\n').into()
}

fn expand_tabs(line: &str) -> String {
    let (mut expanded, mut width) = (String::new(), 0);
    for c in line.chars() {
        let (shown, count) = if c == '\t' { (' ', 8 - width % 8) } else { (c, 1) };
        expanded.extend(std::iter::repeat_n(shown, count));
        width += count;
    }
    expanded
}

/// `code` without the braces that enclose all of it, if there are such.
pub fn unbraced(code: &str) -> &str {
    let Some(inner) = code.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
        return code;
    };
    let mut depth = 0;
    let stays_inside = words(inner).into_iter().all(|word| {
        depth += nesting(word);
        depth >= 0
    });
    if stays_inside { inner } else { code }
}

fn nesting(word: &str) -> isize {
    isize::from(matches!(word, "{" | "(")) - isize::from(matches!(word, "}" | ")"))
}

/// The statements that no `if`, loop or `switch` governs, without their semicolons. One of those
/// is a single statement here, and an `else` starts another.
pub fn statements<'a, 's>(mut words: &'a [&'s str]) -> Vec<&'a [&'s str]> {
    let mut statements = Vec::new();
    while let [first, rest @ ..] = words {
        if matches!(*first, "{" | "}" | ";") {
            words = rest;
            continue;
        }
        let mut depth = 0;
        let end = words.iter().position(|&word| {
            depth += nesting(word);
            matches!(word, ";" | "}") && depth <= 0
        });
        let statement;
        (statement, words) = words.split_at(end.unwrap_or(words.len()));
        statements.push(statement);
    }
    statements
}

/// `words` without the parentheses at both of its ends.
pub fn unparenthesized<'a, 's>(mut words: &'a [&'s str]) -> &'a [&'s str] {
    while let ["(", inner @ .., ")"] = words {
        words = inner;
    }
    words
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
}

/// The value of an integer without a suffix.
pub fn integer(word: &str) -> Option<i32> {
    let (digits, radix) = match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&word[2..], 16),
        [b'0', ..] => (word, 8),
        _ => (word, 10),
    };
    i32::from_str_radix(digits, radix).ok()
}

/// The value of a constant such as `'+'` or `'\n'`.
pub fn character(word: &str) -> Option<u8> {
    let text = word.strip_prefix('\'')?.strip_suffix('\'')?;
    match *text.as_bytes() {
        [b'\\', b'x', ..] => u8::from_str_radix(&text[2..], 16).ok(),
        [b'\\', b'0'..=b'7', ..] => u8::from_str_radix(&text[1..], 8).ok(),
        [b'\\', letter] => Some(escaped(letter)),
        [byte] => Some(byte),
        _ => None,
    }
}

/// What `letter` means after a backslash, in C and in flex's patterns.
pub fn escaped(letter: u8) -> u8 {
    b"abtnvfr".iter().zip(7..).find(|&(&known, _)| known == letter).map_or(letter, |(_, code)| code)
}

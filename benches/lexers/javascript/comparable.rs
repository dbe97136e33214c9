/// Describes the tokens, each a span and whether it starts a line, on which oxc's lexer needs no help.
/// Only its parser makes it read a regex or a `>=`, so the lines with a `/` or a `>` are left out.
fn comparable(
    text: &str,
    tokens: impl IntoIterator<Item = (std::ops::Range<usize>, bool)>,
) -> Vec<String> {
    let is_plain = |at: usize| {
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        !text[start..].lines().next().unwrap_or_default().contains(['/', '>'])
    };
    let plain = tokens.into_iter().filter(|(span, _)| is_plain(span.start));
    plain
        .map(|(span, starts_line)| format!("{span:?} {} {starts_line}", &text[span.clone()]))
        .collect()
}

//! Grammars that are built at run time.

/// The text and kind of each item, with errors in `<>`. They must be the same in one pass, from a
/// reader, and in chunks of every size.
fn listing<X: lexlane::Text + ?Sized>(
    grammar: &lexlane::dynamic::Grammar<char, X>,
    input: &(impl AsRef<X> + AsRef<[u8]> + ?Sized),
) -> String {
    let (bytes, whole): (&[u8], Vec<_>) =
        (input.as_ref(), grammar.tokens(input).spanned().collect());
    assert_eq!(grammar.read(bytes).spanned().collect::<Vec<_>>(), whole, "from a reader");
    for size in 1..=bytes.len() {
        let mut lexer = grammar.lexer();
        let mut items: Vec<_> = lexer.start("").spanned().collect();
        bytes.chunks(size).for_each(|chunk| items.extend(lexer.continue_(chunk).spanned()));
        items.extend(lexer.finish().spanned());
        assert_eq!(items, whole, "in chunks of {size}");
    }
    let show = |(item, span): (Result<char, lexlane::Error>, lexlane::Span)| match item {
        Ok(kind) => format!("{kind}:{}", bytes[span].escape_ascii()),
        Err(error) => format!("<{error}>"),
    };
    whole.into_iter().map(show).collect::<Vec<_>>().join(" ")
}

mod mistakes;
mod rules;
mod runs;

//! `opener` and `close`: the token that entered a condition, and the item that reaches back to it.

use lexlane::{Document, ErrorKind, Misuse, lexer};

lexer! {
    #[derive(Clone, PartialEq)]
    struct Pieces;
    type Token = String;
    exclusive Quoted, Note, Tag;

    '"' => lex.begin(Quoted),
    <Initial, Note> '(' => lex.begin(Note),
    '<' => lex.switch(Tag),
    <Quoted> '"' => { lex.close(); "string".to_owned() }
    <Note> ')' => { lex.close(); "note".to_owned() }
    <Tag> '>' => { lex.close(); "tag".to_owned() }
    <*> '!' => { lex.close(); Err("cut short") }
    <*> '?' => format!("{:?}", lex.opener()),
    <*> '^' => Err(lex.error_at(lex.opener().ok_or("none")?, "opened here")),
    <*> r"[a-zé\s]+" => (),
}

fn spans(input: &str) -> Vec<lexlane::Span> {
    // This also compares them with those of all chunk sizes.
    items!(Pieces::new(), input);
    Pieces::new().tokens(input).spanned().map(|(_, span)| span).collect()
}

#[test]
fn the_opener_is_the_token_that_entered_the_current_condition() {
    assert_eq!(
        items!(Pieces::new(), "? (a (?) ?) <?> ?"),
        "None Some(5..6) note Some(2..3) note Some(12..13) tag None"
    );
}

#[test]
fn the_closer_gives_its_token_the_span_of_the_whole() {
    assert_eq!(spans(" \"aé\" <b> \"\""), [1..6, 7..10, 11..13]);
    assert_eq!(spans("(a (b) c)"), [3..6, 0..9]);
    let mut run = Pieces::new().tokens("\n é\"a\nb\"");
    run.next();
    assert_eq!((run.slice(), run.line(), run.column()), ("\"a\nb\"", 2, 3));
}

#[test]
fn and_its_error_too() {
    assert_eq!(
        kinds!(Pieces::new(), " \"a\n! <!"),
        r#"<Action("cut short") 1..5> <Action("cut short") 6..8>"#
    );
    assert_eq!(items!(Pieces::new(), " \"a\n!"), "<1:2: cut short>");
}

#[test]
fn closing_with_no_opener_is_a_misuse() {
    let error = Pieces::new().eval("\"a\" !").unwrap_err();
    assert_eq!((error.kind(), error.span()), (&ErrorKind::Misuse(Misuse::Close), 4..5));
}

#[test]
fn a_stream_knows_the_place_of_an_opener_whose_text_it_has_dropped() {
    let (mut lexer, line) = (Pieces::new(), "a".repeat(999) + "\n");
    assert_eq!(lexer.start("\n é\"").count(), 0);
    (0..300).for_each(|_| assert_eq!(lexer.continue_(&line).count(), 0));
    let mut run = lexer.continue_("^\"");
    assert_eq!(run.next().unwrap().unwrap_err().to_string(), "2:3: opened here");
    assert_eq!((run.next(), run.span()), (Some(Ok("string".to_owned())), 4..300_007));
    assert_eq!((run.line(), run.column()), (2, 3));
}

#[test]
fn the_end_of_a_document_has_the_error_for_an_opener_far_above() {
    let text = " (".to_owned() + &"a \n".repeat(2000);
    let (mut document, end) = (Document::new(Pieces::new(), &text), text.len());
    let errors = document.tokens(&text, end..end).map(|(item, _)| item.unwrap_err().span());
    assert!(errors.eq(std::iter::once(1..2)));
}

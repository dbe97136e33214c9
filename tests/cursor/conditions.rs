//! A parser sets the condition, and what it has peeked at is lexed again.

use lexlane::{Cursor, ErrorKind, Limit, Misuse, lexer};

use ShellCondition::{Initial, Line, Quiet};

lexer! {
    #[lexlane(max_condition_depth = 3)]
    pub struct Shell { pub words: usize = 0, pub posts: usize = 0 }
    type Token = String;
    #[allow(unreachable_condition)]
    exclusive Line;
    inclusive Quiet;
    post { self.posts += 1 }

    r"[a-z]+" => { self.words += 1; lex.text().to_owned() }
    r"\s+" => (),
    "2" => { lex.emit("one".to_owned()); "two".to_owned() }
    "{" => { lex.begin(Quiet); "{".to_owned() }
    "}" => { lex.end(); "}".to_owned() }
    "@" => lex.push_text("pushed "),
    "<" => lex.include("file", "a b"),
    <Line> r".+\n?" => format!("[{}]", lex.text()),
}

/// Takes `count` tokens, peeks at all the others, and then has the rest lexed as lines.
fn lines_after(count: usize, input: &str) -> Vec<String> {
    let mut cursor = Cursor::new(Shell::new().tokens(input));
    let mut tokens: Vec<_> = cursor.by_ref().take(count).collect();
    cursor.peek_nth(usize::MAX);
    cursor.switch(Line);
    tokens.extend(cursor);
    tokens.into_iter().map(Result::unwrap).collect()
}

#[test]
fn lexing_starts_again_at_the_end_of_the_last_token() {
    assert_eq!(lines_after(1, "echo  a ? b\nc"), ["echo", "[  a ? b\n]", "[c]"]);
    assert_eq!(lines_after(0, "\u{FEFF} a"), ["[ a]"]);
}

#[test]
fn an_action_that_is_partly_taken_keeps_its_tokens() {
    assert_eq!(lines_after(1, "2 a"), ["one", "two", "[ a]"]);
    assert_eq!(lines_after(1, "a 2"), ["a", "[ 2]"]);
}

#[test]
fn pushed_and_included_text_is_taken_back() {
    assert_eq!(lines_after(1, "x @y <z"), ["x", "[ @y <z]"]);
    assert_eq!(lines_after(2, "x @y <z"), ["x", "pushed", "[ y <z]"]);
    assert_eq!(lines_after(2, "x <z"), ["x", "a", "[ b]", "[z]"]);
}

#[test]
fn the_stack_is_as_it_was_after_the_last_token() {
    let mut cursor = Cursor::new(Shell::new().tokens("{ a } { {"));
    cursor.next();
    cursor.peek_nth(1);
    assert_eq!(cursor.condition(), Quiet);
    cursor.end().unwrap();
    assert_eq!(cursor.condition(), Initial);
    let error = cursor.nth(1).unwrap().unwrap_err();
    assert_eq!(error.kind(), &ErrorKind::Misuse(Misuse::EndOfLastCondition));
}

#[test]
fn actions_run_again_unless_the_condition_is_the_same() {
    let mut cursor = Cursor::new(Shell::new().tokens("a b"));
    cursor.peek_nth(2);
    cursor.switch(Initial);
    cursor.peek_nth(2);
    assert_eq!((cursor.state().words, cursor.state().posts), (2, 1));
    cursor.switch(Quiet);
    assert_eq!((cursor.state().words, cursor.state().posts), (0, 0));
    cursor.peek_nth(2);
    assert_eq!((cursor.state().words, cursor.state().posts), (2, 1));
}

#[test]
fn the_stack_has_its_errors() {
    let mut run = Shell::new().tokens("a\nbc d");
    run.nth(1);
    assert_eq!(run.end().unwrap_err().kind(), &ErrorKind::Misuse(Misuse::EndOfLastCondition));
    run.begin(Line).unwrap();
    let error = run.nth(1).unwrap().unwrap_err();
    assert_eq!(error.to_string(), "2:1: the input ends inside `Line`, which begins here");
    run.begin(Line).unwrap();
    assert_eq!(run.begin(Line).unwrap_err().kind(), &ErrorKind::Limit(Limit::MaxConditionDepth, 3));
}

#[test]
fn a_peek_lasts_from_chunk_to_chunk() {
    let mut lexer = Shell::new();
    let mut run = lexer.start("echo  ");
    assert_eq!(run.next(), Some(Ok("echo".into())));
    assert_eq!(run.peek(), None);
    drop(run);
    let mut run = lexer.continue_(" a b\n");
    assert_eq!(run.peek(), Some(&Ok("a".into())));
    run.switch(Line);
    assert_eq!(run.next(), Some(Ok("[   a b\n]".into())));
}

/// Copying the stack or the text for each token would take hours.
#[test]
fn going_back_does_not_depend_on_the_depth() {
    lexer! {
        struct Deep {}
        type Token = usize;
        #[allow(unreachable_condition)]
        inclusive Even, Odd;
        "(" => { lex.begin(Even); lex.conditions().len() }
        ")" => { lex.end(); lex.conditions().len() }
    }
    const DEPTH: usize = 60_000;
    let input = "(".repeat(DEPTH) + &")".repeat(DEPTH);
    let mut cursor = Cursor::new(Deep::new().read(input.as_bytes()));
    for (step, depth) in (2..=DEPTH).chain((1..=DEPTH + 1).rev()).enumerate() {
        cursor.peek_nth(1);
        cursor.switch([DeepCondition::Initial, DeepCondition::Odd][step % 2]);
        assert_eq!(cursor.next(), Some(Ok(depth)));
    }
}

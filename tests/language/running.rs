//! The iterator that `tokens` gives, and its errors.

use lexlane::{Error, ErrorKind, lexer};

lexer! {
    #[derive(Clone)]
    struct Words { count: usize = 0 }
    type Token<'s> = &'s str;
    exclusive Quoted;
    r"\s+" => (),
    r"[0-9]+" => lex.text(),
    r"\pL+" => { self.count += 1; lex.text() }
    '"' => lex.begin(Quoted),
    <Quoted> r#"[^"]+"# => "quoted",
    <Quoted> '"' => lex.end(),
}

#[test]
fn the_run_describes_the_last_item() {
    let mut run = Words::new().tokens("é 12\n  ?");
    let mut rows = Vec::new();
    while let Some(item) = run.next() {
        rows.push((item.is_ok(), run.slice(), run.span(), run.line(), run.column()));
    }
    assert_eq!(rows, [(true, "é", 0..2, 1, 1), (true, "12", 3..5, 1, 3), (false, "?", 8..9, 2, 3)]);
    assert_eq!((run.next(), run.span(), run.slice()), (None, 9..9, ""));
}

#[test]
fn peek_runs_the_action_once_and_moves_nothing() {
    let mut run = Words::new().tokens("1 a 2");
    run.next();
    assert_eq!(run.peek(), Some(&Ok("a")));
    assert_eq!(run.peek(), Some(&Ok("a")));
    assert_eq!((run.slice(), run.lexer().count), ("1", 1));
    assert_eq!((run.next(), run.slice(), run.lexer().count), (Some(Ok("a")), "a", 1));
    assert_eq!(run.spanned().collect::<Vec<_>>(), [(Ok("2"), 4..5)]);
}

#[test]
fn actions_run_only_as_their_tokens_are_asked_for() {
    let input = "a ".repeat(5000);
    let mut run = Words::new().tokens(&input);
    run.nth(9);
    assert_eq!(run.lexer().count, 10);
    run.lexer_mut().count = 0;
    assert_eq!(run.by_ref().count(), 4990);
    assert_eq!(run.into_lexer().count, 4990);
}

#[test]
fn a_clone_goes_on_by_itself() {
    let mut run = Words::new().tokens("a \"b\" c");
    run.nth(1);
    run.peek();
    let copy = run.clone();
    assert_eq!(run.collect::<Vec<_>>(), [Ok("c")]);
    assert_eq!(copy.collect::<Vec<_>>(), [Ok("c")]);
}

#[test]
fn each_run_starts_in_the_initial_condition() {
    let mut lexer = Words::new();
    assert_eq!(lexer.eval("\"a").unwrap_err().kind(), &ErrorKind::Unclosed("Quoted"));
    assert_eq!(lexer.eval("a"), Ok(vec!["a"]));
}

#[test]
fn an_error_is_small_and_standard() {
    let error = Words::new().eval("a\né €").unwrap_err();
    assert_eq!((error.span(), error.line(), error.column()), (5..8, 2, 3));
    assert_eq!(size_of::<Error>(), size_of::<usize>());
    let boxed: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert_eq!(boxed.to_string(), "2:3: unexpected character '€'");
}

#[test]
fn a_run_can_move_to_another_thread() {
    let run = Words::new().tokens("a b");
    assert_eq!(std::thread::spawn(|| run.count()).join().unwrap(), 2);
}

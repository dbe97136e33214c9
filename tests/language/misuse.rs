//! Calls that cannot work, and lexers that would never end.

use lexlane::{ErrorKind, Limit, Misuse, lexer};

lexer! {
    #[lexlane(max_stalls = 50, max_condition_depth = 3, max_include_depth = 4, max_pushed_len = 99)]
    struct Careless;
    type Token = char;
    exclusive Ping, Pong, Inner;
    inclusive Open;

    '.' => '.',
    'e' => { lex.end(); 'e' }
    'é' => lex.less(1),
    'l' => lex.less(2),
    'n' needs 1 => { lex.peek(2); }
    'p' => { lex.push_text("."); lex.peek(1); }
    'r' => lex.resume_indent(),

    '0' => lex.less(0),
    '1' => { lex.unput(1); '1' }
    '2' => { lex.unput(1); lex.switch(Ping) }
    <Ping> _ => { lex.unput(1); lex.switch(Pong) }
    <Pong> _ => { lex.unput(1); lex.switch(Ping) }
    '3' => lex.push_text("3"),
    '4' => lex.push_text("4444444444"),
    '5' => lex.include("again", "5"),
    '(' => lex.begin(Open),
    '[' => lex.begin(Inner),
    <Inner> '(' => lex.begin(Open),
}

#[test]
fn misuse_is_an_error_at_its_token_and_lexing_goes_on() {
    for (input, misuse) in [
        (".e.", Misuse::EndOfLastCondition),
        (".é.", Misuse::Less),
        (".l.", Misuse::Less),
        (".n.", Misuse::ReadPastNeeds),
        (".p", Misuse::ReadAfterPush),
        (".r.", Misuse::ResumeIndent),
    ] {
        let error = Careless::new().eval(input).unwrap_err();
        assert_eq!((error.kind(), error.column()), (&ErrorKind::Misuse(misuse), 2), "{input}");
        assert_eq!(items!(Careless::new(), input), format!("'.' <{error}> '.'"));
    }
}

#[test]
fn a_lexer_that_makes_no_progress_ends_with_an_error() {
    for (input, limit, value) in [
        (".0.", Limit::MaxStalls, 50),
        (".1.", Limit::MaxStalls, 50),
        (".2.", Limit::MaxStalls, 50),
        (".3.", Limit::MaxStalls, 50),
        (".4.", Limit::MaxPushedLen, 99),
        (".5.", Limit::MaxIncludeDepth, 4),
        ("(((.", Limit::MaxConditionDepth, 3),
    ] {
        let last = Careless::new().tokens(input).take(1000).last().unwrap();
        assert_eq!(last.unwrap_err().kind(), &ErrorKind::Limit(limit, value), "{input}");
    }
}

#[test]
fn only_an_exclusive_condition_must_be_closed() {
    assert_eq!(items!(Careless::new(), "(."), "'.'");
    assert_eq!(
        items!(Careless::new(), ".[(."),
        "'.' '.' <1:2: the input ends inside `Inner`, which begins here>"
    );
}

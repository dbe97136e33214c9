//! Conditions, and the variants for unmatched text and for the end of input.

use lexlane::Lex;

use crate::{items, spanned, tokens};

#[derive(Lex, Clone, Debug, PartialEq)]
#[lexlane(exclusive(Comment, String), inclusive(Loud), max_condition_depth = 4)]
#[lexlane(skip " +")]
#[lexlane(skip(r"/\*", in(Initial, Comment), then = begin(Comment)))]
#[lexlane(skip(r"\*/", in(Comment), then = end), skip("(?s).", in(Comment), priority = 0))]
enum Token<'s> {
    #[regex("[a-z]+")]
    Name(&'s str),
    #[regex("[a-z]+", in(Loud))]
    Shout(&'s str),
    #[token("\"", then = begin(String))]
    #[token("\"", in(String), then = end)]
    Quote,
    #[regex(r#"[^"{~]+"#, in(String))]
    String(&'s str),
    #[token("{", in(String), then = begin(Initial))]
    #[token("}", then = end)]
    Brace,
    #[token("!", then = switch(Loud))]
    #[token("?", |lex| lex.begin(TokenCondition::Loud))]
    #[token("~", in(*), then = reset)]
    Mode,
}
use Token::*;

#[test]
fn conditions_nest() {
    let round = "a /* x /* y */ \" */ \"b {c \"d\"} e\" ";
    let expected = [
        Name("a"),
        Quote,
        String("b "),
        Brace,
        Name("c"),
        Quote,
        String("d"),
        Quote,
        Brace,
        String(" e"),
        Quote,
    ];
    for count in [1, 500] {
        let all: Vec<_> = expected.iter().cycle().take(count * expected.len()).cloned().collect();
        assert_eq!(tokens::<Token>(&round.repeat(count)), all);
    }
}

#[test]
fn rules_and_callbacks_change_the_stack() {
    let expected = [Mode, Shout("a"), Mode, Name("b"), Mode, Shout("c"), Brace, Name("d")];
    assert_eq!(tokens::<Token>("!a~b?c}d"), expected);
}

#[test]
fn a_parser_changes_the_stack() {
    let input = "a b\"".repeat(300);
    let mut lexer = Token::lexer(&input);
    for _ in 0..300 {
        assert_eq!(lexer.next(), Some(Ok(Name("a"))));
        assert!(lexer.begin(TokenCondition::String));
        let stack: Vec<_> = lexer.conditions().collect();
        assert_eq!(stack, [TokenCondition::Initial, TokenCondition::String]);
        assert_eq!(lexer.by_ref().take(2).collect::<Vec<_>>(), [Ok(String(" b")), Ok(Quote)]);
    }
    assert_eq!((lexer.condition(), lexer.end()), (TokenCondition::Initial, false));
}

#[test]
fn a_change_that_cannot_be_made_is_an_error() {
    assert_eq!(items("}a"), [Err(()), Ok(Name("a"))]);
    assert_eq!(
        items("\"{\"{x~"),
        [Ok(Quote), Ok(Brace), Ok(Quote), Err(()), Ok(String("x")), Ok(Mode)]
    );
}

#[test]
fn ending_in_an_exclusive_condition_is_one_error() {
    assert_eq!(spanned("a /* b"), [(Ok(Name("a")), 0..1), (Err(()), 6..6)]);
    assert_eq!(items("?"), [Ok(Mode)]);
}

#[test]
fn each_enum_keeps_its_conditions_through_a_morph() {
    #[derive(Lex, Debug, PartialEq)]
    enum Other {
        #[token("#")]
        Hash,
    }
    let mut lexer = Token::lexer("\"#a\"b");
    lexer.next();
    let mut other = lexer.morph::<Other>();
    assert_eq!((other.next(), other.conditions().count()), (Some(Ok(Other::Hash)), 1));
    let rest: Vec<_> = other.morph::<Token>().collect();
    assert_eq!(rest, [Ok(String("a")), Ok(Quote), Ok(Name("b"))]);
}

#[test]
fn variants_take_unmatched_text_and_the_end() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(exclusive(Raw), skip " ")]
    enum Total<'s> {
        #[token("abc")]
        #[token("<", then = begin(Raw))]
        Known,
        #[token("!", |_| false)]
        Refused,
        #[lexlane(unmatched)]
        Junk(&'s str),
        #[lexlane(unmatched, in(Raw), |lex| lex.slice().len())]
        RawJunk(usize),
        #[lexlane(eof)]
        End,
        #[lexlane(eof, in(Raw))]
        RawEnd,
    }
    use Total::*;
    let expected =
        [(Ok(Junk("ab")), 0..2), (Err(()), 2..3), (Ok(Junk("é")), 3..5), (Ok(End), 6..6)];
    assert_eq!(spanned("ab!é "), expected);
    assert_eq!(tokens::<Total>("<é"), [Known, RawJunk(2), RawEnd]);
    assert_eq!(tokens::<Total>(""), [End]);
    assert_eq!(lexlane::Lexer::<Total>::new_partial("").next(), None);
}

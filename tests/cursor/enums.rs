//! Token enums under a cursor.

use lexlane::{Chunked, Lex, Lexer, TokenSource};

use crate::Trickle;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Fault {
    #[default]
    Unknown,
    TooLarge,
}

#[derive(Lex, Clone, Debug, PartialEq)]
#[lexlane(error = Fault, inclusive(Nested, Loose), exclusive(Raw, Quote), skip r"\s+")]
#[lexlane(skip(r"\[", then = begin(Loose)), skip(r"\]", then = end))]
pub enum Token {
    #[regex("[a-zé]+")]
    Word,
    #[regex("[0-9]+", |lex| lex.slice().parse().map_err(|_| Fault::TooLarge))]
    Int(u8),
    #[token("(", then = begin(Nested))]
    #[token(")", then = end)]
    #[token("~", then = reset)]
    #[token("*", then = switch(Loose))]
    #[token("'", then = begin(Quote))]
    #[token("'", in(Quote), then = end)]
    #[token(";", in(Raw), then = end)]
    Mark,
    #[token("?", in(*), |lex| lex.conditions().collect::<Vec<_>>())]
    Stack(Vec<TokenCondition>),
    #[regex("[^'?]+", in(Quote))]
    #[regex("[^;?]{1,5}", in(Raw))]
    Text,
    #[lexlane(eof, in(Initial, Nested))]
    End,
}

fn errors(run: impl TokenSource<Text = str, Error = lexlane::Invalid<Fault>>) -> Vec<String> {
    let mut cursor = run.cursor();
    cursor.peek_nth(9);
    let mut errors = vec![cursor.expected("nothing")];
    errors.extend(cursor.filter_map(Result::err));
    errors.iter().map(ToString::to_string).collect()
}

#[test]
fn errors_have_positions_and_text() {
    let input = "\u{FEFF} é\n  \u{1B} 300";
    let want = [
        "1:2: expected nothing, found `é`",
        r"2:3: invalid token `\u{1b}`",
        "2:5: invalid token `300`: TooLarge",
    ];
    assert_eq!(errors(Token::lexer(input)), want);
    assert_eq!(errors(Chunked::<Token>::new().read(Trickle(input.as_bytes(), 1))), want);
}

#[test]
fn a_lexer_that_a_callback_replaced_comes_back() {
    fn jump<'s>(lex: &mut Lexer<'s, Word<'s>>) {
        *lex = Word::lexer("\n other text");
    }

    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(skip r"\s+", skip("@", jump), exclusive(Line))]
    enum Word<'s> {
        #[regex("[a-z]+")]
        #[regex("[^\n]+", in(Line), allow_greedy = true)]
        Text(&'s str),
    }

    let mut cursor = Word::lexer("one two @ three").cursor();
    cursor.next();
    assert_eq!(cursor.peek_nth(2), Some(&Ok(Word::Text("text"))));
    assert_eq!(cursor.expected("more").to_string(), "1:5: expected more, found `two`");
    cursor.switch(WordCondition::Line);
    assert_eq!(cursor.next(), Some(Ok(Word::Text(" two @ three"))));
}

use std::ops::Range;

use cssparser::{ParseError, Parser, ParserInput, Token};

/// cssparser's tokenizer is private. Its `Parser` is a thin layer that matches brackets.
fn each_token<'s>(parser: &mut Parser<'s, '_>, take: &mut impl FnMut(&Token<'s>, Range<usize>)) {
    loop {
        parser.skip_whitespace();
        let start = parser.position().byte_index();
        let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else { return };
        take(&token, start..parser.position().byte_index());
        if let Token::Function(_)
        | Token::ParenthesisBlock
        | Token::SquareBracketBlock
        | Token::CurlyBracketBlock = token
        {
            let block = parser.parse_nested_block(|inner| Ok(each_token(inner, take)));
            block.unwrap_or_else(|error: ParseError<()>| panic!("{error:?}"));
        }
    }
}

pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    each_token(&mut Parser::new(&mut ParserInput::new(piece.text)), &mut |token, span| {
        std::hint::black_box((token, span));
        tally.tokens += 1;
    });
    tally
}

pub fn list(text: &str) -> Vec<String> {
    let mut listed = Vec::new();
    each_token(&mut Parser::new(&mut ParserInput::new(text)), &mut |token, span| {
        let value = match token {
            Token::Ident(text) | Token::Function(text) | Token::AtKeyword(text) => text.to_string(),
            Token::Hash(text) | Token::IDHash(text) => text.to_string(),
            Token::QuotedString(text) | Token::UnquotedUrl(text) => text.to_string(),
            Token::Number { value, .. } => value.to_string(),
            Token::Dimension { value, unit, .. } => format!("{value} {unit}"),
            _ => String::new(),
        };
        listed.push(format!("{span:?} {value}"));
    });
    listed
}

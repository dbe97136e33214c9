use sqlparser::dialect::PostgreSqlDialect;
use sqlparser::tokenizer::{Token, TokenWithSpan, Tokenizer};

fn tokens(text: &str) -> Vec<TokenWithSpan> {
    Tokenizer::new(&PostgreSqlDialect {}, text)
        .tokenize_with_location()
        .expect("the input is valid")
}

pub fn run(piece: &mut Piece) -> Tally {
    Tally { digest: 0, tokens: std::hint::black_box(tokens(piece.text)).len() as u64 }
}

pub fn list(text: &str) -> Vec<String> {
    let describe = |token: TokenWithSpan| match token.token {
        Token::Word(word) => Some(format!("word {}", word.value)),
        Token::SingleQuotedString(value) | Token::EscapedStringLiteral(value) => {
            Some(format!("text {value}"))
        }
        Token::DollarQuotedString(text) => Some(format!("text {}", text.value)),
        Token::Number(digits, _) => Some(match digits.parse::<u64>() {
            Ok(integer) => format!("number {integer}"),
            Err(_) => format!("number {}", digits.parse::<f64>().unwrap()),
        }),
        Token::Placeholder(name) => Some(format!("parameter {name}")),
        _ => None,
    };
    tokens(text).into_iter().filter_map(describe).collect()
}

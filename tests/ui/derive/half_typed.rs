use lexlane::Lex;

#[derive(Lex)]
enum Token {
    #[regex("[a-z]+", |lex| lex.)]
    Name(usize),
}

fn main() {
    let _ = Token::lexer("a");
}

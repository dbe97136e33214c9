use lexlane::Lex;

#[derive(Lex)]
#[lexlane(skip(" ", |lex| lex.slice().len()))]
enum Token {
    #[regex("[0-9]+")]
    NoCallback(u64),
    #[regex("a+", |lex| lex.slice())]
    WrongValue(u64),
    #[regex("b+", |lex| lex.slice().len())]
    NoField,
    #[regex("c+", |lex| lex.slice().parse::<u8>())]
    WrongError(u8),
    #[regex("d+", |lex| lex.slice().find('d')? + 1)]
    NotWrapped(usize),
}

fn main() {
    Token::lexer("").count();
}

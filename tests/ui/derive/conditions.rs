use lexlane::Lex;

#[derive(Lex)]
#[lexlane(exclusive(Comment, Comment))]
enum Token {
    #[token("/*", then = begin(Coment))]
    Open,
    #[token("*/", in(Comment), then = pop)]
    Close,
    #[token("\"", in(Text))]
    Quote,
    #[token("(*", begin(Comment))]
    Old,
    #[token("#", |lex| lex.begin(TokenCondition::Coment))]
    Hash,
    #[lexlane(eof, in(*))]
    End,
    #[lexlane(eof)]
    Last,
}

fn main() {
    Token::lexer("").count();
}

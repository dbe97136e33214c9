use lexlane::Lex;

#[derive(Lex)]
#[lexlane(subpattern digit = "[0-9]", subpattern digit = "[0-7]", subpattern open = "(a")]
enum Token {
    #[regex("(?&digt)+")]
    Misspelt,
    #[regex("(?&letter)+")]
    Unknown,
    #[regex("(?&open)b")]
    Reported,
    #[regex("[z-a]+")]
    Backwards,
    #[regex(r"[a-z]+(?=\()")]
    Call,
    #[token(b"\xFF")]
    Byte,
    #[regex(b"[\x80-\xFF]+")]
    Bytes,
    #[regex("$")]
    End,
}

fn main() {
    Token::lexer("").count();
}

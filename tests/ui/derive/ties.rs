use lexlane::Lex;

#[derive(Lex)]
#[lexlane(skip r"[ \t]+", skip r"[\t\n]+")]
enum Token {
    #[regex("[a-z]+")]
    Name,
    #[regex("[0-9a-f]+")]
    Hex,
    #[token("==")]
    Equal,
    #[token("==")]
    Same,
    #[regex(r"\$[a-z]+")]
    #[regex(r"\$[x-z0-9]{1,3}")]
    Variable,
}

#[derive(Lex)]
#[lexlane(utf8 = false)]
enum Bytes {
    #[regex(b"\xFF[\0-\x10]")]
    Low,
    #[regex(b"[\xF0-\xFF]\x01")]
    High,
}

fn main() {
    Token::lexer("").count();
}

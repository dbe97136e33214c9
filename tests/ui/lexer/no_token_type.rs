enum Token<'s> {
    Plus,
    Minus,
    Name(&'s str),
}

lexlane::lexer! {
    struct Script;
    "+" => Token::Plus,
    "-" => Token::Minus,
    r"[a-z]+" => Token::Name(lex.text()),
}

fn main() {
    for _ in Script::new().tokens("a+b") {}
}

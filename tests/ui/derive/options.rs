use lexlane::Lex;

#[derive(Lex)]
#[lexlane(extra = u8, error = u8, error = u16)]
#[lexlane(source = String, lifetime = never)]
#[regex(" ")]
enum Token {
    #[token("a", priorty = 3)]
    A,
    #[token("b", ignore(caps))]
    B,
    #[token(c)]
    C,
    #[token("d", |_| true, callback = |_| false)]
    D,
    #[token("e", priority = 1 ignore(case))]
    E,
    #[token("f", || true)]
    F,
    #[lexlane(skip " ")]
    G,
    #[lexlane(eof, priority = 1)]
    H,
    #[token("i", before = "a", not_before = "b")]
    I,
}

fn main() {
    Token::lexer("").count();
}

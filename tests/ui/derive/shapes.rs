use lexlane::{Chunked, Lex};

#[derive(Lex)]
struct Word(String);

#[derive(Lex)]
enum Fields {
    #[token("a")]
    Pair(u8, u8),
    #[token("b")]
    Named { value: u8 },
}

#[derive(Lex)]
#[lexlane(type U = u8)]
enum Lifetimes<'a, 'b> {
    #[token("a")]
    Word(&'a str),
    Other(&'b str),
}

#[derive(Lex)]
#[lexlane(lifetime = 'b)]
enum Misnamed<'a> {
    #[token("a")]
    Word(&'a str),
}

#[derive(Lex)]
#[lexlane(extras = Vec<&'s str>)]
enum Remembers {
    #[token("a")]
    Word,
}

fn main() {
    Fields::lexer("").count();
    let _: Chunked<Remembers>;
}

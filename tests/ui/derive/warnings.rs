#![deny(deprecated)]

use lexlane::Lex;

#[derive(Lex)]
#[lexlane(subpattern digit = "[0-9]", skip r"\s+", exclusive(Text, Comment))]
enum Token {
    #[regex("[a-z]+", priority = 20)]
    Name,
    #[token("while")]
    While,
    #[token("[0-9]+")]
    Number,
    #[regex("<.*>")]
    Tag,
    #[regex("(?m)^ +#")]
    Directive,
    #[token("'", then = begin(Text))]
    Quote,
}

fn main() {}

//! The program that `check-packages` builds outside the checkout. It names no crate but `lexlane`.

use lexlane::{Lex, TokenSource};

#[derive(Lex, Debug, PartialEq)]
#[lexlane(skip " +")]
enum Token<'s> {
    #[regex(r"\pL+")]
    Name(&'s str),
    #[token("=")]
    Equals,
}

lexlane::lexer! {
    struct Numbers;
    type Token = u64;
    exclusive Comment;

    r"[0-9]+" => lex.text().parse::<u64>()?,
    r"\s+" => (),
    "(" => lex.begin(Comment),
    <Comment> ")" => lex.end(),
    <Comment> _ => (),
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Long enough for the vectorized scanner.
    let input = "1 (not 100) 20\n".repeat(1000);
    let in_memory: u64 = Numbers::new().eval(&input)?.iter().sum();
    let from_reader = Numbers::new().read(input.as_bytes()).sum::<Result<u64, _>>()?;

    let mut cursor = Token::lexer("café au").cursor();
    let first = cursor.next().transpose()?;
    println!("{in_memory} {from_reader} {first:?} {}", cursor.expect_text("=").unwrap_err());
    Ok(())
}

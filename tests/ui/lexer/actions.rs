enum Token<'s> {
    Name(&'s str),
    Int(u64),
    Dot,
}

struct Overflow;

lexlane::lexer! {
    struct Script { depth: usize = 0 }
    type Token<'s> = Token<'s>;

    "a" => lex.text(),
    "b" => if self.depth > 0 { Token::Dot } else { 0 },
    "c" => Token::Int(lex.text()),
    "d" => Err(Overflow),
    "e" => Some(self.depth),
    "g" => lex.emit(1),
    "h" => lex.push_text("a"),
    "i" => lex.include("name", String::new()),
    "j" if self.depth => Token::Dot,
    "k" needs "two" => Token::Dot,
    "l" => lex.text().parse::<u64>(),
}

lexlane::lexer! {
    struct Strict;
    type Token = u8;
    type Error = Overflow;
    r"[0-9]+" => lex.text().parse::<u8>()?,
}

lexlane::lexer! {
    struct Counter { words: usize = 0 }
    r"\w+" => self.words + 1,
}

lexlane::lexer! {
    struct Uncalled;
    type Token<'s> = Token<'s>;
    "f" => Token::Name,
}

fn main() {}

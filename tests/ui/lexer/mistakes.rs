#[derive(Debug)]
enum Token<'s> {
    Int(u64),
    Name(&'s str),
    Sign,
}

lexlane::lexer! {
    struct Dropped;
    type Token<'s> = Token<'s>;
    r"[0-9]+" => { Token::Int(lex.text().parse()?); }
    '+' => if lex.column() > 1 { Token::Sign; } else { lex.stop(); }
    r"[a-z]+" => |lex| Token::Name(lex.text()),
}

lexlane::lexer! {
    struct Lifetime;
    type Token = Token<'s>;
    r"[a-z]+" => Token::Name(lex.text()),
}

lexlane::lexer! {
    struct Elided;
    type Token = &str;
    before -> u8 { }
    r"[a-z]+" => lex.text(),
}

lexlane::lexer! {
    struct Calls;
    let sign = include_str!("sign");
    concat!("a", "b") => (),
    "c" | std::stringify!(d) => (),
    more_rules!();
    sign => (),
}

fn main() {
    let _ = (Dropped::new().eval("1"), Lifetime::new().eval("a"), Elided::new().eval("a"));
}

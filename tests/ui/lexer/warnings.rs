#![deny(deprecated)]

lexlane::lexer! {
    struct Hidden;
    type Token = u8;
    r"[a-z]+" => 0,
    "while" => 1,
    "if" | "else" | "for" => 2,
    "return" => 3,
    "do" => 4,
    r"[0-9]+" => 5,
    r"[0-7]+" => 6,
    r"=^=" => 7,
    eof => 8,
    eof => 9,
}

lexlane::lexer! {
    #[lexlane(first_match, bytes)]
    struct First;
    type Token = u8;
    "=" => 0,
    "==" => 1,
}

lexlane::lexer! {
    struct Conditions;
    exclusive Comment, Text, Escape;
    "/*" => lex.begin(Comment),
    <Comment> "*/" => lex.begin(Initial),
    <Text> "\\" => lex.switch(Escape),
    <Escape> _ => (),
}

lexlane::lexer! {
    struct Unclosed;
    exclusive Body;
    "\n\n" => lex.begin(Body),
    <*> _ => (),
}

lexlane::lexer! {
    struct Patterns;
    type Token = u8;
    let letter = r"[a-z]";
    "[0-9]+" => 0,
    "//.*" => (),
    "true|false" => 1,
    r#"".*""# => 2,
    r"/\*(.|\n)*\*/" => (),
    r"^[ \t]*#[a-z]+" => 3,
    r"\s+" => (),
}

fn main() {}

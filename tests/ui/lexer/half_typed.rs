lexlane::lexer! {
    struct Script { depth: usize = 0 }
    type Token = u8;

    "a" => lex.,
    "b" => self.
    "c" => { self.depth += 1; lex. }
    "d" if self. => 1,
    "e" => 2,
}

fn main() {
    let _: Vec<u8> = Script::new().eval("e").unwrap();
}

lexlane::lexer! {
    #[lexlane(firstmatch, ignore_case = true, max_states, unicode)]
    #[lexlane(max_stalls = "many", max_states = many)]
    struct Options;
    #[lexlane(bytes)]
    type Token = u8;
    "a" => 1,
}

lexlane::lexer! {
    struct Types;
    type token = u8;
    type Error<T> = String;
    type Error = String;
    type Output = u8;
    #[inline]
    exclusive Comment;
    "a" => 1,
}

lexlane::lexer! {
    struct Hooks;
    type Token = u8;
    pre -> u8 {}
    post -> u8 { 1 }
    mid {}
    mid {}
    mid -> u8;
    "a" => 1,
}

lexlane::lexer! {
    struct Fields { depth = 0, name: String, lines: usize = 0 words: usize = 0 }
    "(" => self.depth += 1,
    "\n" => self.lines += self.name.len() + self.words,
}

lexlane::lexer! {
    type Token = u8;
    "a" => 1,
}

fn main() {
    let _: Vec<u8> = Options::new().eval("a").unwrap();
    let _: Vec<u8> = Types::new().eval("a").unwrap();
    let _: Vec<u8> = Hooks::new().eval("a").unwrap();
    Fields::new(String::new()).eval("(").unwrap();
}

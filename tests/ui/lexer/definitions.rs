lexlane::lexer! {
    struct Script;
    type Token = usize;

    let digit = r"[0-9]";
    let digit = r"\d";
    let value = r"{list}|{digit}";
    let list = r"\[{value}*\]";
    let broken = r"[a-z";
    let eof = "\x04";

    r"{digits}+" => 1,
    r"{letter}+" => 2,
    digt => 3,
    r"{broken}+" | value => 4,
    r"//.*{eof}" => 5,
    r"(?<whole>{digt}+)\.(?<part>{digit}+)" => whole.len() + part.len(),
    eof / "x" => 6,
}

fn main() {
    for _ in Script::new().tokens("1") {}
}

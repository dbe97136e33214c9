lexlane::lexer! {
    struct Script;
    type Token = u8
    exclusive Comment Text;
    let digit = r"[0-9]"

    "a" => 1
    "b" => 2;
    "c" { 3 }
    "d" -> 4,
    5 => 5,
    "e" => ,
    <> "f" => 6,
    <Comment "g" => 7,
    #[inline] "h" => 8,
    "i" "j" => 9,
    'a'..='z' => 10,
    fn helper(&self) {}
    <Text> r"{digit}+" => 11,
}

fn main() {
    let _: Vec<u8> = Script::new().eval("a").unwrap();
}

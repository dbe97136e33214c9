lexlane::lexer! {
    struct Window;
    type Token = u8;
    r"[a-z]+" => 1,
    r"(a|b)*a(a|b){18}" => 2,
    r"[0-9]{1,40}" => 3,
}

lexlane::lexer! {
    #[lexlane(max_states = 50)]
    struct Small;
    "if" => (),
    r"[0-9a-f]{64}" => (),
}

lexlane::lexer! {
    struct Doubling;
    let a = r"0123456789012345678901234567890123456789012345678901234567890123456789";
    let b = r"{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}{a}";
    let c = r"{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}{b}";
    let d = r"{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}{c}";
    d => (),
}

fn main() {
    let _: Vec<u8> = Window::new().eval("a").unwrap();
}

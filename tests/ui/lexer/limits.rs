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

lexlane::lexer! {
    #[lexlane(max_states = 30)]
    struct Words;
    "select" | "insert" | "update" | "delete" | "create" | "having" | "between" => (),
    r"[a-z]+" | r"[0-9]{4}" => (),
}

lexlane::lexer! {
    #[lexlane(max_states = 200)]
    struct Filters;
    r".*a.*b" => (),
    r".*c.*d" => (),
    r".*e.*f" | r".*g.*h" | r".*i.*j" | r".*k.*l" | r".*m.*n" => (),
}

macro_rules! doubled {
    ([] $($patterns:tt)*) => {
        lexlane::lexer! {
            struct Many;
            $($patterns)* => (),
        }
    };
    ([$first:tt $($times:tt)*] $($patterns:tt)*) => {
        doubled!([$($times)*] $($patterns)* | $($patterns)*);
    };
}

doubled!([1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] 'a');

fn main() {
    let _: Vec<u8> = Window::new().eval("a").unwrap();
}

lexlane::lexer! {
    struct Script;
    type Token = usize;
    let digit = r"[0-9]";

    r"{digit}+(?=\.\.)" => 1,
    r"{digit}+\.(?!\.)" => 2,
    r"(?<=\.)[a-z]+" => 3,
    r#"(['"]).*?\1"# => 4,
    r"+=" => 5,
    r"a{,3}" => 6,
    r"(?<name>[a-z]+)(" => name.len(),
    r"名前[z-a]" => 7,
    r"\p{Letters}+" => 8,
    r"(?-u:\xFF)" => 9,
    b"\xFF" => 10,
    r"\0" => 11,
    r"(?x)
        [0-9]+   # the whole part
        \. \y+   # the fraction
    " => 12,
    r"alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa)|lambda|mu|nu|xi|omicron|pi|rho|sigma|tau" => 13,
    r"(?<Self>x)" => Self::len(),
}

lexlane::lexer! {
    #[lexlane(bytes)]
    struct Bytes;
    r"(?u:\b)a" => (),
    r"\p{Greek}" => (),
}

impl Script {
    fn len() -> usize {
        1
    }
}

fn main() {}

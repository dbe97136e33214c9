lexlane::rules! {
    unused {
        type Token = u8;
        'a' (),
    }
    letters {
        let name = r"[a-z]+";
        exclusive Quoted;
        name => missing_function(),
        r"[0-9" => 1,
        <Missing> 'x' => 2,
    }
    capitals {
        let name = r"[A-Z]+";
        inclusive Quoted;
    }
    pub { }
}

lexlane::lexer! {
    #[lexlane(ignore_case, ignore_ascii_case, crate = "lexlane")]
    struct Uses;
    type Token = u8;
    use unused;
    use letters;
    use capitals;
    use std::fmt::Debug;
    use Token::*;
}

fn main() {}

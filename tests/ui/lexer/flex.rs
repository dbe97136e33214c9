#![deny(deprecated)]

lexlane::lexer! {
    #[allow(unreachable_rule)]
    struct Misread;
    r#""--".*"# => (),
    r#"[0-9]+"."[0-9]*"# => (),
    r#""if"|"else""# => (),
    r"[a-z]+/[ \t]*\(" => (),
    r"\<=" => (),
    r"-\>" => (),
    r"[a-z\x80-\xFF]+" => (),
    r"<<EOF>>" => (),
}

lexlane::lexer! {
    struct Refused;
    exclusive Quoted;
    r"[\200-\377]" => (),
    r"\33" => (),
    r"[a-z]{-}[aeiou]" => (),
    r"[a-z]{+}[0-9]" => (),
    r#"[a-z]+"(""# => (),
    r#""{"[a-z]"# => (),
    <<EOF>> => (),
    <Quoted><<EOF>> => (),
}

lexlane::lexer! {
    struct Negated;
    "" / !'a' => (),
    r"^" / 'a' => (),
}

fn main() {}

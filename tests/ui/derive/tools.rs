use lexlane::Lex;

#[derive(Lex)]
#[lexlane(allow(unreachable_rules))]
enum Misspelt {
    #[token("a", allow(dead_code))]
    A,
}

fn main() {}

#[derive(Lex)]
#[lexlane(export_dir = "Cargo.toml/pictures")]
enum UnwrittenPicturesAreNoError {
    #[token("a")]
    A,
}

/// The least program that uses a lexer, for the rows on building.
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tokens = tokens!(&text);
    while let Some(token) = tokens.next() {
        println!("{} {:?}", token.map_or(u16::MAX, |kind| kind as u16), tokens.span());
    }
}

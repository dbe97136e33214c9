/// Computes the sum of threads.rs, token by token.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = tokens!(piece.text);
    while let Some(token) = tokens.next() {
        tally.add(Tally::of_one(token.map_or(ERROR, |kind| kind as u16), tokens.span()));
    }
    tally
}

/// Takes the kind and the span of each token.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = tokens!(piece.text);
    while let Some(token) = tokens.next() {
        tally.token(token.map_or(ERROR, |kind| kind as u16), tokens.span());
    }
    tally
}

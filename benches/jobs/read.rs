/// Pulls the input through `std::io::Read`.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = Scanner::new().read(piece.bytes);
    while let Some(token) = tokens.next() {
        tally.token(token.map_or(ERROR, |kind| kind as u16), tokens.span());
    }
    tally
}

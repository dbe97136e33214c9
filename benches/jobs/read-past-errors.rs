/// Pulls the input through `std::io::Read`, and passes over the errors for its invalid bytes.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = Scanner::new().read(piece.bytes);
    while let Some(token) = tokens.next() {
        if let Ok(kind) = token {
            tally.token(kind as u16, tokens.span());
        }
    }
    tally
}

/// Takes each token and its span, and does no more with them than the peers' consumers do.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = Scanner::new().tokens(piece.text);
    while let Some(token) = tokens.next() {
        std::hint::black_box((token.expect("the input is valid"), tokens.span()));
        tally.tokens += 1;
    }
    tally
}

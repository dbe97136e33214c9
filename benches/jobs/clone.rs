/// Looks one token ahead at every token, on a clone of the lexer.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = tokens!(piece.text);
    while let Some(token) = tokens.next() {
        tally.token(token.map_or(ERROR, |kind| kind as u16), tokens.span());
        if let Some(Ok(ahead)) = tokens.clone().next() {
            tally.value(ahead as u64);
        }
    }
    tally
}

/// Reads each string with a second enum.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = tokens!(piece.text);
    while let Some(token) = tokens.next() {
        tally.token(token.map_or(ERROR, |kind| kind as u16), tokens.span());
        if let Ok(Kind::Quote) = token {
            let mut parts = tokens.morph::<InText>();
            while let Some(Ok(part @ (InText::Characters | InText::Escape))) = parts.next() {
                tally.token(part as u16, parts.span());
            }
            tokens = parts.morph();
        }
    }
    tally
}

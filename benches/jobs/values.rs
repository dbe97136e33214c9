/// Takes the text or the number that each token carries.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = tokens!(piece.text);
    while let Some(token) = tokens.next() {
        tally.token(token.as_ref().map_or(ERROR, variant_index), tokens.span());
        tally.value(match token {
            Ok(Kind::Name(text) | Kind::Text(text)) => text.len() as u64 + text.as_bytes()[0] as u64,
            Ok(Kind::Int(int)) => int,
            Ok(Kind::Float(float)) => float.to_bits(),
            _ => 0,
        });
    }
    tally
}

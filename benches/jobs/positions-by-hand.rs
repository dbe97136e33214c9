/// Reads the line and the column of each token from the extras of templates/positions.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = tokens!(piece.text);
    while let Some(token) = tokens.next() {
        tally.token(token.map_or(ERROR, |kind| kind as u16), tokens.span());
        let column = tokens.span().start - tokens.extras.line_start + 1;
        tally.value((tokens.extras.lines_before as u64 + 1) << 32 | column as u64);
        if let Ok(Kind::Char | Kind::Text | Kind::Other) = token {
            pass_over(&mut tokens);
        }
    }
    tally
}

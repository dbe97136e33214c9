/// Has the crate lex a query into its list of tokens.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    for (token, span) in &published::lexer::lex(piece.text).expect("the query is valid") {
        tally.token(variant_index(token), span.start..span.end);
    }
    tally
}

/// Looks at each token before it takes that, as a parser does.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = with_peek!(tokens!(piece.text));
    while let Some(Ok(ahead)) = tokens.peek() {
        // The derive gives a token of its own, and all others a reference.
        tally.value(variant_index::<Kind>(&ahead).into());
        let Some(Ok(kind)) = pull(&mut tokens) else { panic!("it was there") };
        tally.token(variant_index(&kind), 0..0);
    }
    tally
}

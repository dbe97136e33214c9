/// Takes each token through a call, with its span and its value.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = tokens!(piece.text);
    while let Some(token) = pull(&mut tokens) {
        let Ok(kind) = token else { panic!("the rules take every character") };
        tally.token(variant_index(&kind), tokens.span());
        tally.value(match &kind {
            @payloads
            _ => 0,
        });
    }
    tally.value(state!(tokens).names << 16 | u64::from(state!(tokens).last));
    tally
}

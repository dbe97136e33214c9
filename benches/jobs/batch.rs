/// Takes kinds and spans from arrays that one call fills.
pub fn run(piece: &mut Piece) -> Tally {
    let (mut tally, mut batch) = (Tally::default(), lexlane::Batch::new());
    let mut tokens = tokens!(piece.text);
    while tokens.fill(&mut batch, 1024) > 0 {
        assert!(batch.errors().is_empty(), "the rules take every character");
        for (&kind, span) in batch.tokens().iter().zip(batch.spans()) {
            tally.token(kind as u16, span.clone());
        }
    }
    tally
}

/// Lexes and consumes pieces of the input on all cores.
pub fn run(piece: &mut Piece) -> Tally {
    let parts = lexlane::Parallel::new(tokens!(piece.text)).map(|batch| {
        assert!(batch.errors().is_empty(), "the rules take every character");
        let mut part = Tally::default();
        for (&kind, span) in batch.tokens().iter().zip(batch.spans()) {
            part.add(Tally::of_one(kind as u16, span.clone()));
        }
        part
    });
    let mut tally = Tally::default();
    parts.into_iter().for_each(|part| tally.add(part));
    tally
}

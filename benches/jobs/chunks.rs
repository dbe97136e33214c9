/// Pushes the input in chunks of 4 kB, which may end inside a character.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    macro_rules! drain {
        ($tokens:expr) => {{
            let mut tokens = $tokens;
            while let Some(token) = tokens.next() {
                tally.token(token.map_or(ERROR, |kind| kind as u16), tokens.span());
            }
        }};
    }
    let mut scanner = Scanner::new();
    drain!(scanner.start(""));
    for chunk in piece.bytes.chunks(4096) {
        drain!(scanner.continue_(chunk));
    }
    drain!(scanner.finish());
    tally
}

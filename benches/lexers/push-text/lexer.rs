// Treats each word in lower case as a macro that stands for itself in upper case.

lexlane::lexer! {
    struct Scanner { expansion: String = String::new() }
    type Token = usize;

    r"[a-z]+" => {
        self.expansion.clear();
        self.expansion.push_str(lex.text());
        self.expansion.make_ascii_uppercase();
        lex.push_text(self.expansion.as_str())
    }
    r"[A-Z]+" => lex.text().len(),
    r"[^a-zA-Z]+" => (),
}

/// Takes lengths, since pushed text has no span.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    for len in Scanner::new().tokens(piece.text) {
        tally.token(0, 0..len.expect("the rules take every character"));
    }
    tally
}

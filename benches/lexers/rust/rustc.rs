use ra_ap_rustc_lexer::{FrontmatterAllowed, TokenKind, tokenize};

pub fn run(piece: &mut Piece) -> Tally {
    let tokens = tokenize(piece.text, FrontmatterAllowed::No).map(std::hint::black_box);
    Tally { digest: 0, tokens: tokens.count() as u64 }
}

pub fn list(text: &str) -> Vec<String> {
    let (mut listed, mut span) = (Vec::new(), 0..0);
    for token in tokenize(text, FrontmatterAllowed::No) {
        span = span.end..span.end + token.len as usize;
        let kind = match token.kind {
            TokenKind::Whitespace => continue,
            TokenKind::LineComment { .. } | TokenKind::BlockComment { .. } => "Comment",
            TokenKind::Ident | TokenKind::RawIdent => "Name",
            TokenKind::Lifetime { .. } | TokenKind::RawLifetime => "Lifetime",
            TokenKind::Literal { .. } => "Literal",
            _ => "Other",
        };
        listed.push(format!("{kind} {span:?}"));
    }
    listed
}

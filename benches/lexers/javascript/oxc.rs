use std::cell::RefCell;

use oxc_allocator::Allocator;
use oxc_parser::config::NoTokensLexerConfig;
use oxc_parser::lexer::{Kind, Lexer, Token};
use oxc_span::SourceType;

thread_local! {
    /// A compiler keeps its arena from one file to the next.
    static ARENA: RefCell<Allocator> = RefCell::default();
}

fn each_token(text: &str, mut take: impl FnMut(Token)) {
    ARENA.with_borrow_mut(|arena| {
        arena.reset();
        let mut lexer =
            Lexer::new_for_benchmarks(arena, text, SourceType::mjs(), NoTokensLexerConfig);
        let mut token = lexer.first_token();
        while token.kind() != Kind::Eof {
            take(token);
            token = lexer.next_token_for_benchmarks();
        }
    })
}

pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    each_token(piece.text, |token| {
        std::hint::black_box(token);
        tally.tokens += 1;
    });
    tally
}

pub fn list(text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    each_token(text, |token| {
        tokens.push((token.start() as usize..token.end() as usize, token.is_on_new_line()))
    });
    comparable(text, tokens)
}

#[path = r"$PROJECT/examples/python/lexer.rs"]
mod example;

use example::Python as Scanner;

/// Lists only kinds, since ruff's lexer keeps its spans to itself.
pub fn list(text: &str) -> Vec<String> {
    Scanner::new().tokens(text).map(|token| format!("{:?}", token.unwrap())).collect()
}

//! `lexer!`, as the manual describes it.

mod cases;
mod first_lexer;

//! `lexer!`, as the manual describes it.

mod first_lexer;

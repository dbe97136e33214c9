//! `#[derive(Lex)]`.

mod against_logos;
mod enums;

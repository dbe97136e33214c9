//! A compile-time lexer generator.

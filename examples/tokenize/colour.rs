//! The colour of each token on a terminal.

use std::env;
use std::io::{self, IsTerminal};

use crate::{c, json, rust};

#[derive(Clone, Copy)]
pub enum Colour {
    Plain,
    Grey,
    Red,
    Green,
    Yellow,
    Magenta,
    Cyan,
}

#[derive(Clone, Copy)]
pub struct Palette {
    is_on: bool,
}

impl Palette {
    pub fn of_stdout() -> Self {
        let is_wanted = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self { is_on: is_wanted && io::stdout().is_terminal() }
    }

    /// What to print before and after the text.
    pub fn codes(self, colour: Colour) -> [&'static str; 2] {
        let on = match if self.is_on { colour } else { Colour::Plain } {
            Colour::Plain => return ["", ""],
            Colour::Grey => "\x1b[90m",
            Colour::Red => "\x1b[1;31m",
            Colour::Green => "\x1b[32m",
            Colour::Yellow => "\x1b[33m",
            Colour::Magenta => "\x1b[35m",
            Colour::Cyan => "\x1b[36m",
        };
        [on, "\x1b[0m"]
    }
}

impl From<c::Token> for Colour {
    fn from(token: c::Token) -> Self {
        use c::Token;
        match token {
            Token::Name | Token::Punctuation => Self::Plain,
            Token::Comment => Self::Grey,
            Token::String | Token::Char | Token::Header | Token::Message => Self::Green,
            Token::Directive => Self::Yellow,
            Token::Keyword => Self::Magenta,
            Token::Number => Self::Cyan,
        }
    }
}

impl From<rust::Token> for Colour {
    fn from(token: rust::Token) -> Self {
        use rust::Token;
        match token {
            Token::Name | Token::Punctuation => Self::Plain,
            Token::Comment | Token::Shebang => Self::Grey,
            Token::String | Token::Char => Self::Green,
            Token::Lifetime => Self::Yellow,
            Token::Keyword => Self::Magenta,
            Token::Integer | Token::Float => Self::Cyan,
        }
    }
}

impl From<json::Token> for Colour {
    fn from(token: json::Token) -> Self {
        use json::Token;
        match token {
            Token::String => Self::Green,
            Token::True | Token::False | Token::Null => Self::Magenta,
            Token::Number => Self::Cyan,
            _ => Self::Plain,
        }
    }
}

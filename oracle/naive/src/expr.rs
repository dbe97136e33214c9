//! Patterns as trees, and how they are spelled as regexes.

/// A code point, or a byte in a grammar of bytes.
pub type Symbol = u32;

pub const LF: Symbol = 10;
pub const CR: Symbol = 13;
/// The byte-order mark.
pub const MARK: Symbol = 0xFEFF;

#[derive(Clone, Debug)]
pub enum Expr {
    Set {
        ranges: Vec<(Symbol, Symbol)>,
        is_negated: bool,
    },
    /// `\w`.
    Word,
    /// A Unicode class in a grammar of bytes.
    Encoded(Vec<char>),
    Look(Look),
    Concat(Vec<Expr>),
    Either(Vec<Expr>),
    Repeat {
        body: Box<Expr>,
        min: usize,
        max: Option<usize>,
        is_lazy: bool,
    },
    /// The group `g0`, `g1` and so on, or one without a name.
    Group(Option<usize>, Box<Expr>),
}

#[derive(Clone, Copy, Debug)]
pub enum Look {
    Start,
    End,
    LineStart,
    LineEnd,
    Word { edge: WordEdge, is_ascii: bool },
}

#[derive(Clone, Copy, Debug)]
pub enum WordEdge {
    Any,
    None,
    Start,
    End,
    StartHalf,
    EndHalf,
}

impl Expr {
    pub fn symbol(symbol: Symbol) -> Self {
        Self::Set { ranges: vec![(symbol, symbol)], is_negated: false }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Concat(parts) | Self::Either(parts) => parts,
            Self::Repeat { body, .. } | Self::Group(_, body) => std::slice::from_ref(body),
            _ => &[],
        }
    }

    pub fn is_lazy(&self) -> bool {
        matches!(self, Self::Repeat { is_lazy: true, .. }) || self.parts().iter().any(Self::is_lazy)
    }

    pub fn can_be_empty(&self) -> bool {
        match self {
            Self::Set { .. } | Self::Word | Self::Encoded(_) => false,
            Self::Look(_) | Self::Repeat { min: 0, .. } => true,
            Self::Either(parts) => parts.iter().any(Self::can_be_empty),
            _ => self.parts().iter().all(Self::can_be_empty),
        }
    }

    /// Whether this is `""`, the text of a rule that takes none.
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Concat(parts) if parts.is_empty())
    }

    /// Gives this the meaning that it has at the end of a pattern in a `lexer!` for text, where a
    /// repeat that runs to the end of its line stops before `\r`.
    pub fn stop_before_return(&mut self) {
        match self {
            Self::Concat(parts) => parts.last_mut().into_iter().for_each(Self::stop_before_return),
            Self::Either(parts) => parts.iter_mut().for_each(Self::stop_before_return),
            Self::Group(_, body) => body.stop_before_return(),
            Self::Repeat { body, max, .. } => {
                body.leave_out_return();
                // A round that another can follow on the next line does not end the pattern.
                if *max == Some(1) || !body.has_line_feed() {
                    body.stop_before_return();
                }
            }
            _ => {}
        }
    }

    /// Takes `\r` out of a negated class that leaves out `\n`, in any number of groups.
    fn leave_out_return(&mut self) {
        let has_line_feed = self.has_line_feed();
        match self {
            Self::Set { ranges, is_negated: true } if !has_line_feed => ranges.push((CR, CR)),
            Self::Group(_, body) => body.leave_out_return(),
            _ => {}
        }
    }

    fn has_line_feed(&self) -> bool {
        match self {
            Self::Set { ranges, is_negated } => {
                ranges.iter().any(|&(first, last)| (first..=last).contains(&LF)) != *is_negated
            }
            _ => self.parts().iter().any(Self::has_line_feed),
        }
    }

    /// In the syntax of the `regex` crate.
    pub fn regex(&self) -> String {
        let all = || self.parts().iter().map(Self::regex).collect::<Vec<_>>();
        match self {
            Self::Set { ranges, is_negated } => match ranges[..] {
                [(first, last)] if first == last && !is_negated => escape(first),
                _ => {
                    let range = |&(first, last): &(Symbol, Symbol)| match first == last {
                        true => escape(first),
                        false => format!("{}-{}", escape(first), escape(last)),
                    };
                    let sign = if *is_negated { "^" } else { "" };
                    format!("[{sign}{}]", ranges.iter().map(range).collect::<String>())
                }
            },
            Self::Word => r"\w".into(),
            Self::Encoded(chars) => format!("(?u:[{}])", String::from_iter(chars)),
            Self::Look(look) => look.regex(),
            Self::Concat(_) => all().concat(),
            Self::Either(_) => format!("(?:{})", all().join("|")),
            Self::Repeat { body, min, max, is_lazy } => {
                let count = match (min, max) {
                    (0, None) => "*".into(),
                    (1, None) => "+".into(),
                    (0, Some(1)) => "?".into(),
                    (_, None) => format!("{{{min},}}"),
                    (_, Some(max)) => format!("{{{min},{max}}}"),
                };
                format!("(?:{}){count}{}", body.regex(), if *is_lazy { "?" } else { "" })
            }
            Self::Group(Some(number), body) => format!("(?<g{number}>{})", body.regex()),
            Self::Group(None, body) => format!("({})", body.regex()),
        }
    }
}

fn escape(symbol: Symbol) -> String {
    match char::from_u32(symbol) {
        Some(c) if c.is_ascii_alphanumeric() => c.into(),
        _ if symbol < 256 => format!(r"\x{symbol:02X}"),
        _ => format!(r"\x{{{symbol:X}}}"),
    }
}

impl Look {
    fn regex(self) -> String {
        match self {
            Self::Start => r"\A".into(),
            Self::End => r"\z".into(),
            Self::LineStart => "^".into(),
            Self::LineEnd => "$".into(),
            Self::Word { edge, is_ascii } => {
                let edge = match edge {
                    WordEdge::Any => r"\b",
                    WordEdge::None => r"\B",
                    WordEdge::Start => r"\b{start}",
                    WordEdge::End => r"\b{end}",
                    WordEdge::StartHalf => r"\b{start-half}",
                    WordEdge::EndHalf => r"\b{end-half}",
                };
                format!("(?{}:{edge})", if is_ascii { "-u" } else { "" })
            }
        }
    }
}

//! The offset, line and column of each symbol of an input.

use super::expr::{CR, LF, MARK, Symbol};

/// Where a symbol is in the input. A pushed one has the spot of what follows it.
#[derive(Clone, Copy)]
pub struct Spot {
    pub offset: usize,
    pub line: usize,
    pub column: usize,
}

/// The bytes that a symbol takes.
pub fn width(symbol: Symbol, is_text: bool) -> usize {
    char::from_u32(symbol).filter(|_| is_text).map_or(1, char::len_utf8)
}

/// The spot of each symbol, and that of the end. The first is at the byte `offset`.
pub fn spots(symbols: &[Symbol], is_text: bool, offset: usize) -> Vec<Spot> {
    let mut spots = vec![Spot { offset, line: 1, column: 1 }];
    for (at, &symbol) in symbols.iter().enumerate() {
        let Spot { offset, line, column } = spots[at];
        let (line, column) = match (symbol, symbols.get(at + 1)) {
            (CR, Some(&LF)) => (line, column + 1),
            (CR | LF, _) => (line + 1, 1),
            (MARK, _) if offset == 0 => (line, column),
            _ => (line, column + 1),
        };
        spots.push(Spot { offset: offset + width(symbol, is_text), line, column });
    }
    spots
}

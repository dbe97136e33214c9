//! Keeps negated classes right at the gap of the surrogates.
//!
//! regex-syntax takes U+D7FF and U+E000 for characters with others between them. It negates a class
//! that has them in two ranges, as XML's has, into one that still holds both. So those are joined.

use regex_syntax::ast::{Ast, ClassBracketed};

use super::tree::{InlineFlags, add, for_each_nested, for_each_part, members};

const EDGES: [char; 2] = ['\u{D7FF}', '\u{E000}'];

pub fn bridge(ast: &mut Ast) {
    match ast {
        Ast::ClassBracketed(class) => bridge_class(class),
        _ => for_each_part(ast, InlineFlags::default(), &mut |part, _| bridge(part)),
    }
}

fn bridge_class(class: &mut ClassBracketed) {
    for_each_nested(&mut class.kind, &mut bridge_class);
    let is_gap = |pair: &[(u32, u32)]| [pair[0].1, pair[1].0] == EDGES.map(u32::from);
    if class.negated && members(&class.kind).windows(2).any(is_gap) {
        add(&mut class.kind, &[EDGES]);
    }
}

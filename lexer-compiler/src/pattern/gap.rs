//! Keeps negated classes right at the gap of the surrogates.
//!
//! regex-syntax takes U+D7FF and U+E000 for characters with others between them. It negates a class
//! that has them in two ranges, as XML's has, into one that still holds both. So those are joined.

use regex_syntax::ast::{
    Ast, ClassBracketed, ClassSet, ClassSetItem, ClassSetRange, ClassSetUnion, Literal, LiteralKind,
};
use regex_syntax::hir::translate::Translator;
use regex_syntax::hir::{Class, HirKind};

const EDGES: [char; 2] = ['\u{D7FF}', '\u{E000}'];

pub fn bridge(ast: &mut Ast, regex: &str) {
    let parts = match ast {
        Ast::ClassBracketed(class) => return bridge_class(class, regex),
        Ast::Repetition(repetition) => std::slice::from_mut(&mut *repetition.ast),
        Ast::Group(group) => std::slice::from_mut(&mut *group.ast),
        Ast::Alternation(alternation) => &mut alternation.asts,
        Ast::Concat(concat) => &mut concat.asts,
        _ => return,
    };
    for part in parts {
        bridge(part, regex);
    }
}

fn bridge_class(class: &mut ClassBracketed, regex: &str) {
    bridge_set(&mut class.kind, regex);
    if !class.negated {
        return;
    }
    let (span, inner) = (class.span, ClassBracketed { negated: false, ..class.clone() });
    // A mistake is reported when the whole pattern is translated.
    let Ok(hir) = Translator::new().translate(regex, &Ast::class_bracketed(inner.clone())) else {
        return;
    };
    let HirKind::Class(Class::Unicode(members)) = hir.kind() else { return };
    if members.ranges().windows(2).any(|pair| [pair[0].end(), pair[1].start()] == EDGES) {
        let [start, end] = EDGES.map(|c| Literal { span, kind: LiteralKind::Verbatim, c });
        let items = vec![
            ClassSetItem::Bracketed(Box::new(inner)),
            ClassSetItem::Range(ClassSetRange { span, start, end }),
        ];
        class.kind = ClassSet::union(ClassSetUnion { span, items });
    }
}

fn bridge_set(set: &mut ClassSet, regex: &str) {
    let items = match set {
        ClassSet::BinaryOp(operation) => {
            bridge_set(&mut operation.lhs, regex);
            return bridge_set(&mut operation.rhs, regex);
        }
        ClassSet::Item(ClassSetItem::Union(union)) => &mut union.items[..],
        ClassSet::Item(item) => std::slice::from_mut(item),
    };
    for item in items {
        if let ClassSetItem::Bracketed(class) = item {
            bridge_class(class, regex);
        }
    }
}
